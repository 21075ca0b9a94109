// Where two segments meet.
//
// Limits: the decisions are exact for whole coordinates up to 2^25 in size. With other numbers,
// rounding can misjudge segments that are nearly parallel or that barely touch, so this fails
// the hard group's `needle` cases. The cure is exact arithmetic, as in the Python version.
//
//     g++ -std=c++17 segments.cpp -o segments && geostep grade segments -- ./segments

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdlib>
#include <iostream>
#include <sstream>
#include <string>
#include <utility>
#include <vector>
// starter:
// starter: const double TODO = std::nan("");

struct Point {
    double x, y;
};

Point operator-(Point p, Point q) { return {p.x - q.x, p.y - q.y}; }

// By x, then y. On any one line, that is the order along it.
bool operator<(Point p, Point q) { return p.x < q.x || (p.x == q.x && p.y < q.y); }

double cross(Point u, Point w) { return u.x * w.y - u.y * w.x; }
// note: void note(const std::string& name, double value);

// What p1→p2 and p3→p4 share: no point, one point, or the two ends of an overlap.
std::vector<Point> intersect(Point p1, Point p2, Point p3, Point p4) {
    const Point a = p2 - p1, b = p4 - p3, w = p1 - p3;
    const double d = cross(a, b);  // starter: const double d = TODO;  // a × b
    // note: note("d", d);
    if (d != 0) {
        // The lines meet na of the way along a, and nb of the way along b.
        const double na = cross(b, w) / d;  // starter: const double na = TODO;  // (b × w) / d
        const double nb = cross(a, w) / d;  // starter: const double nb = TODO;  // (a × w) / d
        // note: note("na", na);
        // note: note("nb", nb);
        if (0 <= na && na <= 1 && 0 <= nb && nb <= 1) {  // starter: if (false) {  // TODO: are both from 0 to 1?
            return {Point{p1.x + na * a.x, p1.y + na * a.y}};
        }
        return {};
    }

    // cut
    // Two separate lines never meet. Both a and b are tested, as either may have length 0.
    if (cross(a, w) != 0 || cross(b, w) != 0) return {};

    // On one line, they share what lies between the later start and the earlier end.
    const Point start = std::max(std::min(p1, p2), std::min(p3, p4));
    const Point end = std::min(std::max(p1, p2), std::max(p3, p4));
    if (end < start) return {};
    if (start < end) return {start, end};
    return {start};
    // end cut
    // starter: // TODO: with d = 0 they may still lie on one line, or be single points.
    // starter: return {};
}

// The rest talks to `geostep grade`. Leave it out of your own project.

std::vector<std::pair<std::string, double>> notes;

// Sends a value along with the answer, for geostep to compare with its own.
void note(const std::string& name, double value) { notes.emplace_back(name, value); }

int main() {
    const char* const kinds[] = {"none", "point", "overlap"};
    std::cout.precision(17);
    for (std::string line; std::getline(std::cin, line); notes.clear()) {
        std::istringstream words(line);
        std::vector<double> numbers;
        for (std::string word; words >> word;) numbers.push_back(std::atof(word.c_str()));
        if (numbers.empty()) continue;
        auto at = [&](std::size_t i) { return Point{numbers.at(i), numbers.at(i + 1)}; };
        const std::vector<Point> shared = intersect(at(0), at(2), at(4), at(6));
        std::cout << kinds[shared.size()];
        for (const Point p : shared) std::cout << ' ' << p.x << ' ' << p.y;
        for (const auto& [name, value] : notes) std::cout << ' ' << name << '=' << value;
        std::cout << '\n';
    }
}
