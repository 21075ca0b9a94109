// Where two segments meet.
//
// Limits: the decisions are exact for whole coordinates up to 2^25 in size. With other numbers,
// rounding can misjudge segments that are nearly parallel or that barely touch, so this fails
// part of the hard group. The cure is exact arithmetic, as in the Python version.
//
//     g++ -std=c++17 segments.cpp -o segments && geostep grade segments -- ./segments

#include <algorithm>
#include <iostream>
#include <string>
#include <utility>
#include <vector>

struct Point {
    double x, y;
};

Point operator-(Point p, Point q) { return {p.x - q.x, p.y - q.y}; }

// By x, then y. On any one line, that is the order along it.
bool operator<(Point p, Point q) { return p.x < q.x || (p.x == q.x && p.y < q.y); }

double cross(Point u, Point w) { return u.x * w.y - u.y * w.x; }

// starter: void note(const std::string& name, double value);
// starter:
// What p1→p2 and p3→p4 share: no point, one point, or the two ends of an overlap.
std::vector<Point> intersect(Point p1, Point p2, Point p3, Point p4) {
    // cut
    const Point a = p2 - p1, b = p4 - p3, w = p1 - p3;
    const double d = cross(a, b);
    if (d != 0) {
        // The lines meet na of the way along a, and nb of the way along b.
        const double na = cross(b, w) / d, nb = cross(a, w) / d;
        if (na < 0 || na > 1 || nb < 0 || nb > 1) return {};
        return {Point{p1.x + na * a.x, p1.y + na * a.y}};
    }

    // Two separate lines never meet. Both are asked, as a segment of no length has no line.
    if (cross(a, w) != 0 || cross(b, w) != 0) return {};

    // On one line, they share what lies between the later start and the earlier end.
    const Point start = std::max(std::min(p1, p2), std::min(p3, p4));
    const Point end = std::min(std::max(p1, p2), std::max(p3, p4));
    if (end < start) return {};
    if (start < end) return {start, end};
    return {start};
    // end cut
    // starter: // TODO: find d, na and nb, then the point. Leave d = 0 for last.
    // starter: // After note("d", d), and the same for na and nb, geostep checks those too.
    // starter: return {};
}

// The rest talks to `geostep grade`. Leave it out of your own project.

std::vector<std::pair<std::string, double>> notes;

// Sends a value along with the answer, for geostep to compare with its own.
void note(const std::string& name, double value) { notes.emplace_back(name, value); }

std::istream& operator>>(std::istream& in, Point& p) { return in >> p.x >> p.y; }

int main() {
    const char* const kinds[] = {"none", "point", "overlap"};
    std::cout.precision(17);
    for (Point p1, p2, p3, p4; std::cin >> p1 >> p2 >> p3 >> p4; notes.clear()) {
        const std::vector<Point> shared = intersect(p1, p2, p3, p4);
        std::cout << kinds[shared.size()];
        for (const Point p : shared) std::cout << ' ' << p.x << ' ' << p.y;
        for (const auto& [name, value] : notes) std::cout << ' ' << name << '=' << value;
        std::cout << '\n';
    }
}
