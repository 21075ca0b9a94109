// Whether a point is in a polygon, by the even-odd rule.
//
// Limits: exact for whole coordinates up to 2^25 in size. With other numbers, rounding can
// misjudge a point that is very near an edge, so this fails part of the hard group. The cure is
// exact arithmetic, as in the Python version.
//
//     g++ -std=c++17 polygon.cpp -o polygon && geostep grade polygon -- ./polygon

#include <cstddef>
#include <iostream>
#include <vector>

struct Point {
    double x, y;
};

enum class Location { inside, outside, boundary };

// Where q lies. The ring may run either way, repeat its first point, and cross itself.
Location locate(Point q, const std::vector<Point>& ring) {
    // cut
    bool inside = false;
    for (std::size_t i = 0; i < ring.size(); ++i) {
        const Point a = ring[i], b = ring[(i + 1) % ring.size()];

        // Positive when q is on the left hand of someone who walks from a to b.
        const double side = (b.x - a.x) * (q.y - a.y) - (b.y - a.y) * (q.x - a.x);
        const bool between = (a.x - q.x) * (b.x - q.x) + (a.y - q.y) * (b.y - q.y) <= 0;
        if (side == 0 && between) return Location::boundary;

        // A vertex on the ray counts as below it, so a ring that passes through it counts once.
        const bool straddles = (a.y > q.y) != (b.y > q.y);
        const bool to_the_right = (side > 0) == (b.y > a.y);
        if (straddles && to_the_right) inside = !inside;
    }
    return inside ? Location::inside : Location::outside;
    // end cut
    // starter: // TODO: count the edges that a ray from q to the right crosses. Then see to a q
    // starter: // that is on an edge, and a ray that goes through a vertex.
    // starter: return Location::outside;
}

// The rest talks to `geostep grade`. Leave it out of your own project.

int main() {
    const char* const words[] = {"inside", "outside", "boundary"};
    Point q;
    for (std::size_t count; std::cin >> q.x >> q.y >> count;) {
        std::vector<Point> ring(count);
        for (Point& p : ring) std::cin >> p.x >> p.y;
        std::cout << words[static_cast<int>(locate(q, ring))] << '\n';
    }
}
