// piece: imports
using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;

// piece: head
struct Vector {
    public double x, y, z;
    public Vector(double x, double y, double z = 0) { this.x = x; this.y = y; this.z = z; }

    public static Vector operator +(Vector u, Vector w) => new Vector(u.x + w.x, u.y + w.y, u.z + w.z);
    public static Vector operator -(Vector u, Vector w) => new Vector(u.x - w.x, u.y - w.y, u.z - w.z);
    public static Vector operator -(Vector u) => new Vector(-u.x, -u.y, -u.z);
    public static Vector operator *(Vector u, double k) => new Vector(u.x * k, u.y * k, u.z * k);
    public static Vector operator *(double k, Vector u) => u * k;
    public static Vector operator /(Vector u, double k) => new Vector(u.x / k, u.y / k, u.z / k);
    public static bool operator ==(Vector u, Vector w) => u.x == w.x && u.y == w.y && u.z == w.z;
    public static bool operator !=(Vector u, Vector w) => !(u == w);
    public override bool Equals(object other) => other is Vector && this == (Vector)other;
    public override int GetHashCode() => (x + y + z).GetHashCode();
}

// piece: TODO
static readonly double TODO = double.NaN;

// piece: TODO_VECTOR
static readonly Vector TODO_VECTOR = new Vector(TODO, TODO, TODO);

// piece: PI
const double PI = Math.PI;

// piece: sqrt
static double sqrt(double x) => Math.Sqrt(x);

// piece: abs
static double abs(double x) => Math.Abs(x);

// piece: floor
static double floor(double x) => Math.Floor(x);

// piece: sin
static double sin(double x) => Math.Sin(x);

// piece: cos
static double cos(double x) => Math.Cos(x);

// piece: tan
static double tan(double x) => Math.Tan(x);

// piece: asin
static double asin(double x) => Math.Asin(x);

// piece: acos
static double acos(double x) => Math.Acos(x);

// piece: min
static double min(double a, double b) => Math.Min(a, b);

// piece: max
static double max(double a, double b) => Math.Max(a, b);

// piece: atan2
static double atan2(double a, double b) => Math.Atan2(a, b);

// piece: pow
static double pow(double a, double b) => Math.Pow(a, b);

// piece: sign
static double sign(double x) => x > 0 ? 1 : x < 0 ? -1 : 0;

// piece: edges
// Each corner with the next, and the last with the first.
static IEnumerable<(T, T)> edges<T>(params List<T>[] rings) {
    foreach (var ring in rings) {
        for (int i = 0; i < ring.Count; i++) yield return (ring[i], ring[(i + 1) % ring.Count]);
    }
}

// piece: dot
static double dot(Vector u, Vector w) => u.x * w.x + u.y * w.y + u.z * w.z;

// piece: cross
static Vector cross(Vector u, Vector w) => new Vector(u.y * w.z - u.z * w.y, u.z * w.x - u.x * w.z, u.x * w.y - u.y * w.x);

// piece: cross2
static double cross2(Vector u, Vector w) => u.x * w.y - u.y * w.x;

// piece: length
static double length(Vector u) => sqrt(u.x * u.x + u.y * u.y + u.z * u.z);

// piece: unit
static Vector unit(Vector u) => u / length(u);

// piece: perp
static Vector perp(Vector u) => new Vector(-u.y, u.x, 0.0);

// piece: clamp
static double clamp(double x, double low, double high) => min(max(x, low), high);

// piece: lowest
static Vector lowest(Vector u, Vector w) => new Vector(min(u.x, w.x), min(u.y, w.y), min(u.z, w.z));

// piece: highest
static Vector highest(Vector u, Vector w) => new Vector(max(u.x, w.x), max(u.y, w.y), max(u.z, w.z));

// piece: degrees
static double degrees(double x) => x * 180.0 / PI;

// piece: radians
static double radians(double x) => x * PI / 180.0;

// piece: notes
static string notes = "";

static string Text(double x) => x.ToString("R", CultureInfo.InvariantCulture);

// Sends a value along with the answer, for geostep to compare with its own.
static void note(string name, double value) => notes += $" {name}={Text(value)}";
static void note(string name, bool value) => note(name, value ? 1 : 0);
static void note(string name, Vector u) => notes += $" {name}={Text(u.x)},{Text(u.y)},{Text(u.z)}";

// piece: main
class Reader {
    readonly Queue<string> words;
    public Reader(string line) { words = new Queue<string>(line.Split(' ')); }

    public double number() => double.Parse(words.Dequeue(), CultureInfo.InvariantCulture);
    public Vector flat() => new Vector(number(), number());
    public Vector spatial() => new Vector(number(), number(), number());
    public List<T> list<T>(Func<T> item) => Enumerable.Range(0, (int)number()).Select(_ => item()).ToList();
}

static string reply(string kind, double[] numbers) =>
    kind + string.Concat(numbers.Select(x => " " + Text(x))) + notes;

static string answer_case(Reader reader) {
    // CASE
}

static void Main() {
    for (string line; (line = Console.ReadLine()) != null; notes = "") {
        Console.WriteLine(answer_case(new Reader(line)));
    }
}
