// How far a moving ball gets before it hits a triangle.
//
// Limits: every triangle is tested, and compared with every other, so give it only those near
// the path. The tolerances suit a scene that lies within about a million radii of the origin.
//
// Mono:     mcs ball.cs && geostep grade TASK -- mono ball.exe
// .NET 10:  dotnet build ball.cs -o out -p:PublishAot=false -p:Nullable=disable
//           geostep grade TASK -- dotnet out/ball.dll
//
// TASK is face, edge, vertex or sweep. For `--normal surface`, add `surface` at the end.

using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;

public struct Vector
{
    public readonly double x, y, z;

    public Vector(double x, double y, double z)
    {
        this.x = x;
        this.y = y;
        this.z = z;
    }

    public static Vector operator +(Vector u, Vector w) =>
        new Vector(u.x + w.x, u.y + w.y, u.z + w.z);
    public static Vector operator -(Vector u, Vector w) =>
        new Vector(u.x - w.x, u.y - w.y, u.z - w.z);
    public static Vector operator -(Vector u) => new Vector(-u.x, -u.y, -u.z);
    public static Vector operator *(Vector u, double k) => new Vector(u.x * k, u.y * k, u.z * k);
    public static Vector operator *(double k, Vector u) => u * k;
    public static Vector operator /(Vector u, double k) => new Vector(u.x / k, u.y / k, u.z / k);
    public static bool operator ==(Vector u, Vector w) => u.x == w.x && u.y == w.y && u.z == w.z;
    public static bool operator !=(Vector u, Vector w) => !(u == w);

    public override bool Equals(object other) => other is Vector && this == (Vector)other;
    // Adding 0 turns −0 into 0, which it equals.
    public override int GetHashCode() => (x + 31 * y + 961 * z + 0.0).GetHashCode();
}

class Touch
{
    public double t;
    public Vector contact;
    public Vector normal;  // Of length 1, from the contact toward the centre.
    public Vector[] corners;  // Three for a face, two for an edge, one for a vertex.
    public int triangle;

    public Touch(double t, Vector contact, Vector normal, params Vector[] corners)
    {
        this.t = t;
        this.contact = contact;
        this.normal = normal;
        this.corners = corners;
    }
}

public class Hit
{
    public double alpha;
    public Vector contact_normal;  // The one to bounce with.
    public Vector surface_normal;
    public Vector contact;  // Where several points are touched at once, this is one of them.
    public int triangle;  // The index of a triangle that the contact lies on.
}

public static class Ball
{
    // A path that sinks in by less than this share of the radius only grazes.
    const double GRAZE = 1e-9;
    // Points within this share of the radius count as one. So do directions within this angle.
    const double SAME = 1e-6;
    // starter: const double TODO = double.NaN;

    static readonly Vector ZERO = new Vector(0, 0, 0);

    static double dot(Vector u, Vector w) => u.x * w.x + u.y * w.y + u.z * w.z;

    static Vector cross(Vector u, Vector w) =>
        new Vector(u.y * w.z - u.z * w.y, u.z * w.x - u.x * w.z, u.x * w.y - u.y * w.x);

    static double length(Vector u) => Math.Sqrt(dot(u, u));

    static Vector unit(Vector u) => u == ZERO ? ZERO : u / length(u);

    // The centre starts at p0 and moves by v, so at time t it is at p0 + t·v. The radius is r.
    // starter: // Replace each TODO. The `note` lines send your values to geostep, which checks them.

    // Of length 1, on the side from which the corners run counter-clockwise.
    static Vector normal(Vector A, Vector B, Vector C)
    {
        return unit(cross(B - A, C - A));  // starter: return new Vector(TODO, TODO, TODO);  // face: (B − A) × (C − A), at length 1
    }

    // Rule 1: only a ball that moves toward a triangle's front can hit it.
    static bool toward_front(Vector v, double r, Vector n)
    {
        double v_dot_n = dot(v, n);  // starter: double v_dot_n = TODO;  // face: v·n
        // note: note("v_dot_n", v_dot_n);
        // Rounding leaves a rolling ball's v·n a hair from 0, on either side.  // starter:
        return v_dot_n < -GRAZE * Math.Min(r, length(v));  // starter: return true;  // TODO face: is v·n < 0? For sweep, leave a margin of GRAZE·r.
    }

    // When a ball that passes rule 1 touches the flat part of the triangle.
    static Touch face_test(Vector p0, Vector v, double r, Vector A, Vector B, Vector C)
    {
        Vector n = normal(A, B, C);
        double dist = dot(p0 - A, n);  // starter: double dist = TODO;  // face: (p0 − A)·n
        // note: note("dist", dist);
        if (dist <= 0)  // starter: if (false)  // TODO face: is the centre on or behind the plane?
            return null;
        double t = Math.Max(0, (dist - r) / -dot(v, n));  // starter: double t = TODO;  // face: (dist − r) / −v·n. For sweep, a negative t becomes 0.
        // note: note("t", t);
        if (t >= 1)  // starter: if (false)  // TODO face: does the path end first?
            return null;
        Vector centre = p0 + t * v;  // starter: Vector centre = new Vector(TODO, TODO, TODO);  // face: p0 + t·v
        // note: note("centre", centre);
        // A sunk ball's centre is less than r from the plane.  // starter:
        Vector contact = centre - Math.Min(r, dist) * n;  // starter: Vector contact = new Vector(TODO, TODO, TODO);  // face: centre − r·n
        // note: note("contact", contact);
        double side_0 = dot(cross(n, B - A), contact - A);  // starter: double side_0 = TODO;  // face: (n × (B − A))·(contact − A)
        double side_1 = dot(cross(n, C - B), contact - B);  // starter: double side_1 = TODO;  // face: the same from B to C
        double side_2 = dot(cross(n, A - C), contact - C);  // starter: double side_2 = TODO;  // face: and from C to A
        // note: note("side_0", side_0);
        // note: note("side_1", side_1);
        // note: note("side_2", side_2);
        if (side_0 < 0 || side_1 < 0 || side_2 < 0)  // starter: if (true)  // TODO face: is any of them negative?
            return null;
        return new Touch(t, contact, n, A, B, C);
    }

    // The first t on the path at which w + t·v has the length r, if it is getting shorter.
    static double? entry(Vector w, Vector v, double r)
    {
        double a = dot(v, v);  // starter: double a = TODO;  // edge: v·v
        double b = 2 * dot(w, v);  // starter: double b = TODO;  // edge: 2 w·v
        double c = dot(w, w) - r * r;  // starter: double c = TODO;  // edge: w·w − r²
        // note: note("a", a);
        // note: note("b", b);
        // note: note("c", c);
        // Rule 2: it has to be closing in.  // starter:
        if (b >= -GRAZE * r * r)  // starter: if (false)  // TODO edge: rule 2 asks for b < 0. Does it fail?
            return null;
        double disc = b * b - 4 * a * c;  // starter: double disc = TODO;  // edge: b² − 4·a·c
        // note: note("disc", disc);
        // A path that only just dips in gets disc / (8·a·r) deep.  // starter: // For sweep: a path that only just dips in gets disc / (8·a·r) deep.
        if (disc <= 8 * a * r * GRAZE * r)  // starter: if (false)  // TODO edge: is disc 0 or less? For sweep, is the dip within GRAZE·r?
            return null;
        double t = Math.Max(0, (-b - Math.Sqrt(disc)) / (2 * a));  // starter: double t = TODO;  // edge: (−b − √disc) / (2·a). For sweep, a negative t becomes 0.
        // note: note("t", t);
        if (t >= 1)  // starter: if (true)  // TODO edge: does the path end first?
            return null;
        return t;
    }

    // When the ball touches the edge. Seen down its length, an edge is a point.
    static Touch edge_test(Vector p0, Vector v, double r, Vector A, Vector B)
    {
        Vector e = unit(B - A);  // starter: Vector e = new Vector(TODO, TODO, TODO);  // edge: B − A, at length 1
        Vector v_flat = v - dot(v, e) * e;  // starter: Vector v_flat = new Vector(TODO, TODO, TODO);  // edge: v' = v − (v·e)·e
        Vector w_flat = (p0 - A) - dot(p0 - A, e) * e;  // starter: Vector w_flat = new Vector(TODO, TODO, TODO);  // edge: w' is p0 − A, flattened too
        // note: note("e", e);
        // note: note("v_flat", v_flat);
        // note: note("w_flat", w_flat);
        double? found = entry(w_flat, v_flat, r);
        if (found == null)
            return null;
        double t = found.Value;
        Vector centre = p0 + t * v;  // starter: Vector centre = new Vector(TODO, TODO, TODO);  // edge: p0 + t·v, with the whole move
        double s = dot(centre - A, e) / length(B - A);  // starter: double s = TODO;  // edge: (centre − A)·e / |B − A|
        // note: note("centre", centre);
        // note: note("s", s);
        if (s < 0 || s > 1)  // starter: if (true)  // TODO edge: is that beyond an end?
            return null;
        Vector contact = A + s * (B - A);  // starter: Vector contact = new Vector(TODO, TODO, TODO);  // edge: A + s·(B − A)
        // note: note("contact", contact);
        return new Touch(t, contact, unit(centre - contact), A, B);
    }

    // When the ball touches the vertex.
    static Touch vertex_test(Vector p0, Vector v, double r, Vector V)
    {
        Vector w = p0 - V;  // starter: Vector w = new Vector(TODO, TODO, TODO);  // vertex: p0 − V
        // note: note("w", w);
        double? found = entry(w, v, r);
        if (found == null)
            return null;
        double t = found.Value;
        return new Touch(t, V, unit(w + t * v), V);  // starter: return null;  // TODO vertex: new Touch(t, V, the unit arrow from V to the centre, V)
    }

    // Whether the touch is the triangle's nearest point. In a sunk ball it need not be.
    static bool is_nearest(Touch touch, Vector[] triangle)
    {
        // cut
        foreach (Vector corner in triangle)
        {
            Vector way = corner - touch.contact;
            if (!touch.corners.Contains(corner) && dot(way, touch.normal) > SAME * length(way))
                return false;
        }
        // end cut
        // starter: // TODO sweep: with t = 0 it is not, if the way from the contact to one of the other
        // starter: // corners has a positive dot product with the normal.
        return true;
    }

    // Whether the touch is on an edge or vertex of the face or edge with these corners.
    static bool on_rim(Touch touch, Vector[] corners)
    {
        return touch.corners.Length < corners.Length && touch.corners.All(p => corners.Contains(p));
    }

    // The touches at time alpha, one for each distinct point.
    static List<Touch> contacts(Vector v, double r, List<Touch> touches, double alpha)
    {
        List<Touch> tied = touches.FindAll(touch => (touch.t - alpha) * length(v) <= GRAZE * r);
        // cut
        var kept = new List<Touch>();
        foreach (Touch touch in tied)
        {
            bool repeated = kept.Any(other => length(touch.contact - other.contact) <= SAME * r);
            if (!repeated && !tied.Any(other => on_rim(touch, other.corners)))
                kept.Add(touch);
        }
        return kept;
        // end cut
        // starter: // TODO sweep: keep them all, but for repeats and for any that is on_rim of another.
        // starter: return tied.Take(1).ToList();
    }

    // starter: // The rest is written for you.
    // starter:
    // Whether the list has the triangle ABC, starting from any of its corners.
    static bool is_listed(List<Vector[]> triangles, Vector A, Vector B, Vector C)
    {
        return triangles.Any(p => (p[0] == A && p[1] == B && p[2] == C)
            || (p[0] == B && p[1] == C && p[2] == A)
            || (p[0] == C && p[1] == A && p[2] == B));
    }

    // The mean direction, or zero where they cancel.
    static Vector mean(IEnumerable<Vector> normals)
    {
        Vector total = normals.Aggregate(ZERO, (sum, n) => sum + n);
        return length(total) > GRAZE ? unit(total) : ZERO;
    }

    // What stops the ball, if anything does.
    public static Hit sweep(Vector p0, Vector v, double r, List<Vector[]> triangles)
    {
        var faces = new List<Vector[]>();
        var touches = new List<Touch>();
        for (int index = 0; index < triangles.Count; index++)
        {
            Vector[] triangle = triangles[index];
            Vector A = triangle[0], B = triangle[1], C = triangle[2];
            Vector n = normal(A, B, C);
            if (n == ZERO || is_listed(faces, A, B, C))
                continue;
            faces.Add(triangle);
            // note: note("face", index);
            // note: note("n", n);
            var found = new List<Touch>();
            if (toward_front(v, r, n))
                found.Add(face_test(p0, v, r, A, B, C));
            else if (!is_listed(triangles, C, B, A))
                continue; // The rim of a two-sided triangle is the one exception to rule 1.
            for (int k = 0; k < 3; k++)
            {
                // note: note("edge", 3 * index + k);
                found.Add(edge_test(p0, v, r, triangle[k], triangle[(k + 1) % 3]));
                // note: note("vertex", 3 * index + k);
                found.Add(vertex_test(p0, v, r, triangle[k]));
            }
            foreach (Touch touch in found)
            {
                if (touch != null && is_nearest(touch, triangle))
                {
                    touch.triangle = index;
                    touches.Add(touch);
                }
            }
        }
        if (touches.Count == 0)
            return null;

        double alpha = touches.Min(touch => touch.t);
        List<Touch> kept = contacts(v, r, touches, alpha);
        if (kept.Count == 0)
            return null;
        var surfaces = new List<Vector>();
        foreach (Touch touch in kept)
        {
            List<Vector> adjacent_normals = faces
                .FindAll(face => on_rim(touch, face))
                .ConvertAll(face => normal(face[0], face[1], face[2]));
            surfaces.Add(adjacent_normals.Count > 0 ? mean(adjacent_normals) : touch.normal);
        }
        return new Hit
        {
            alpha = alpha,
            contact_normal = mean(kept.Select(touch => touch.normal)),
            surface_normal = mean(surfaces),
            contact = kept[0].contact,
            triangle = kept[0].triangle,
        };
    }

    // The rest talks to `geostep grade`. Leave it out of your own project.

    static string notes = "";

    // Sends a value along with the answer, for geostep to compare with its own.
    static void note(string name, double value) => notes += $" {name}={text(value)}";

    static void note(string name, Vector value) =>
        notes += $" {name}={text(value.x)},{text(value.y)},{text(value.z)}";

    // The invariant culture writes 0.5 in every country, never 0,5. "R" keeps every digit.
    static string text(double value) => value.ToString("R", CultureInfo.InvariantCulture);

    static double parse(string word) =>
        word == "nan" ? double.NaN : double.Parse(word, CultureInfo.InvariantCulture);

    static void Main(string[] arguments)
    {
        for (string line; (line = Console.ReadLine()) != null; notes = "")
        {
            double[] numbers = line.Split().Where(word => word != "").Select(parse).ToArray();
            if (numbers.Length == 0)
                continue;
            Func<int, Vector> at = i => new Vector(numbers[i], numbers[i + 1], numbers[i + 2]);
            double r = numbers[0];
            Vector p0 = at(1), p1 = at(4);
            var triangles = new List<Vector[]>();
            for (int i = 8; i < numbers.Length; i += 9)
                triangles.Add(new[] { at(i), at(i + 3), at(i + 6) });
            Hit hit = sweep(p0, p1 - p0, r, triangles);
            string answer = "1";
            if (hit != null)
            {
                Vector n = arguments.Contains("surface") ? hit.surface_normal : hit.contact_normal;
                answer = $"{text(hit.alpha)} {text(n.x)} {text(n.y)} {text(n.z)}";
            }
            Console.WriteLine(answer + notes);
            Console.Out.Flush();
        }
    }
}
