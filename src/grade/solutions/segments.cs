// Where two segments meet.
//
// Limits: the decisions are exact for whole coordinates up to 2^25 in size. With other numbers,
// rounding can misjudge segments that are nearly parallel or that barely touch, so this fails
// the hard group's `needle` cases. The cure is exact arithmetic, as in the Python version.
//
// Mono:     mcs segments.cs && geostep grade segments -- mono segments.exe
// .NET 10:  dotnet build segments.cs -o out -p:PublishAot=false -p:Nullable=disable
//           geostep grade segments -- dotnet out/segments.dll

using System;
using System.Globalization;
using System.Linq;

public struct Point
{
    public readonly double x, y;

    public Point(double x, double y)
    {
        this.x = x;
        this.y = y;
    }

    public static Point operator -(Point p, Point q) => new Point(p.x - q.x, p.y - q.y);

    // Points compare by x, then y. On any one line, that is their order along it.
    public static bool operator <(Point p, Point q) => p.x < q.x || (p.x == q.x && p.y < q.y);
    public static bool operator >(Point p, Point q) => q < p;
}

public static class Segments
{
    // starter: const double TODO = double.NaN;
    // starter:
    static Point min(Point p, Point q) => p < q ? p : q;

    static Point max(Point p, Point q) => p < q ? q : p;

    static double cross(Point u, Point w) => u.x * w.y - u.y * w.x;

    // What p1→p2 and p3→p4 share: no point, one point, or the two ends of an overlap.
    public static Point[] intersect(Point p1, Point p2, Point p3, Point p4)
    {
        Point a = p2 - p1, b = p4 - p3, w = p1 - p3;
        double d = cross(a, b);  // starter: double d = TODO;  // a × b
        // note: note("d", d);
        if (d != 0)
        {
            // The lines meet na of the way along a, and nb of the way along b.
            double na = cross(b, w) / d;  // starter: double na = TODO;  // (b × w) / d
            double nb = cross(a, w) / d;  // starter: double nb = TODO;  // (a × w) / d
            // note: note("na", na);
            // note: note("nb", nb);
            if (0 <= na && na <= 1 && 0 <= nb && nb <= 1)  // starter: if (false)  // TODO: are both from 0 to 1?
                return new[] { new Point(p1.x + na * a.x, p1.y + na * a.y) };
            return new Point[0];
        }

        // cut
        // Two separate lines never meet. Both a and b are tested, as either may have length 0.
        if (cross(a, w) != 0 || cross(b, w) != 0)
            return new Point[0];

        // On one line, they share what lies between the later start and the earlier end.
        Point start = max(min(p1, p2), min(p3, p4));
        Point end = min(max(p1, p2), max(p3, p4));
        if (start > end)
            return new Point[0];
        return start < end ? new[] { start, end } : new[] { start };
        // end cut
        // starter: // TODO: with d = 0 they may still lie on one line, or be single points.
        // starter: return new Point[0];
    }

    // The rest talks to `geostep grade`. Leave it out of your own project.

    static string notes = "";

    // Sends a value along with the answer, for geostep to compare with its own.
    static void note(string name, double value) => notes += $" {name}={text(value)}";

    // The invariant culture writes 0.5 in every country, never 0,5. "R" keeps every digit.
    static string text(double value) => value.ToString("R", CultureInfo.InvariantCulture);

    static double parse(string word) =>
        word == "nan" ? double.NaN : double.Parse(word, CultureInfo.InvariantCulture);

    static void Main()
    {
        string[] kinds = { "none", "point", "overlap" };
        for (string line; (line = Console.ReadLine()) != null; notes = "")
        {
            double[] numbers = line.Split().Where(word => word != "").Select(parse).ToArray();
            if (numbers.Length == 0)
                continue;
            Func<int, Point> at = i => new Point(numbers[i], numbers[i + 1]);
            Point[] shared = intersect(at(0), at(2), at(4), at(6));
            string answer = kinds[shared.Length];
            foreach (Point p in shared)
                answer += $" {text(p.x)} {text(p.y)}";
            Console.WriteLine(answer + notes);
        }
    }
}
