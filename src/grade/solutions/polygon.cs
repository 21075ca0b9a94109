// Whether a point is in a polygon, by the even-odd rule.
//
// Limits: exact for whole coordinates up to 2^25 in size. With other numbers, rounding can
// misjudge a point that is very near an edge, so this fails the hard group's `needle` cases.
// The cure is exact arithmetic, as in the Python version.
//
// Mono:     mcs polygon.cs && geostep grade polygon -- mono polygon.exe
// .NET 10:  dotnet build polygon.cs -o out -p:PublishAot=false -p:Nullable=disable
//           geostep grade polygon -- dotnet out/polygon.dll

using System;
using System.Collections.Generic;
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
}

public enum Location { Inside, Outside, Boundary }

public static class Polygon
{
    // Where q lies. The ring may run either way, repeat its first point, and cross itself.
    public static Location locate(Point q, List<Point> ring)
    {
        int count = 0;
        // cut
        for (int i = 0; i < ring.Count; i++)
        {
            Point a = ring[i], b = ring[(i + 1) % ring.Count];

            // Positive when q is on the left hand of someone who walks from a to b.
            double side = (b.x - a.x) * (q.y - a.y) - (b.y - a.y) * (q.x - a.x);
            bool between = (a.x - q.x) * (b.x - q.x) + (a.y - q.y) * (b.y - q.y) <= 0;
            if (side == 0 && between)
                return Location.Boundary;

            // A vertex on the ray counts as below it, so a ring that passes through it counts once.
            bool straddles = (a.y > q.y) != (b.y > q.y);
            bool to_the_right = (side > 0) == (b.y > a.y);
            if (straddles && to_the_right)
                count += 1;
        }
        // end cut
        // starter: // TODO: count the edges that a ray from q to the right crosses. Then handle a q
        // starter: // that is on an edge, and a ray that goes through a vertex.
        // note: note("count", count);
        return count % 2 == 1 ? Location.Inside : Location.Outside;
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
        for (string line; (line = Console.ReadLine()) != null; notes = "")
        {
            double[] numbers = line.Split().Where(word => word != "").Select(parse).ToArray();
            if (numbers.Length == 0)
                continue;
            var ring = new List<Point>();
            for (int i = 3; i < numbers.Length; i += 2)
                ring.Add(new Point(numbers[i], numbers[i + 1]));
            Location location = locate(new Point(numbers[0], numbers[1]), ring);
            Console.WriteLine(location.ToString().ToLowerInvariant() + notes);
        }
    }
}
