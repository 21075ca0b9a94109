// Whether a point is in a polygon, by the even-odd rule.
//
// Limits: exact for whole coordinates up to 2^25 in size. With other numbers, rounding can
// misjudge a point that is very near an edge, so this fails the hard group's `needle` cases.
// The cure is exact arithmetic, as in the Python version.
//
//     g++ -std=c++17 polygon.cpp -o polygon && geostep grade polygon -- ./polygon

#include <cstddef>
#include <cstdlib>
#include <iostream>
#include <sstream>
#include <string>
#include <vector>

struct Point {
    double x, y;
};

enum class Location { inside, outside, boundary };
// note: void note(const std::string& name, int value);

// Where q lies. The ring may run either way, repeat its first point, and cross itself.
Location locate(Point q, const std::vector<Point>& ring) {
    int count = 0;
    // cut
    for (std::size_t i = 0; i < ring.size(); ++i) {
        const Point a = ring[i], b = ring[(i + 1) % ring.size()];

        // Positive when q is on the left hand of someone who walks from a to b.
        const double side = (b.x - a.x) * (q.y - a.y) - (b.y - a.y) * (q.x - a.x);
        const bool between = (a.x - q.x) * (b.x - q.x) + (a.y - q.y) * (b.y - q.y) <= 0;
        if (side == 0 && between) return Location::boundary;

        // A vertex on the ray counts as below it, so a ring that passes through it counts once.
        const bool straddles = (a.y > q.y) != (b.y > q.y);
        const bool to_the_right = (side > 0) == (b.y > a.y);
        if (straddles && to_the_right) count += 1;
    }
    // end cut
    // starter: // TODO: count the edges that a ray from q to the right crosses. Then handle a q
    // starter: // that is on an edge, and a ray that goes through a vertex.
    // note: note("count", count);
    return count % 2 == 1 ? Location::inside : Location::outside;
}

// The rest talks to `geostep grade`. Leave it out of your own project.

std::string notes;

// Sends a value along with the answer, for geostep to compare with its own.
void note(const std::string& name, int value) { notes += ' ' + name + '=' + std::to_string(value); }

int main() {
    const char* const answers[] = {"inside", "outside", "boundary"};
    for (std::string line; std::getline(std::cin, line); notes.clear()) {
        std::istringstream words(line);
        std::vector<double> numbers;
        for (std::string word; words >> word;) numbers.push_back(std::atof(word.c_str()));
        if (numbers.empty()) continue;
        auto at = [&](std::size_t i) { return Point{numbers.at(i), numbers.at(i + 1)}; };
        std::vector<Point> ring;
        for (std::size_t i = 3; i < numbers.size(); i += 2) ring.push_back(at(i));
        const Location location = locate(at(0), ring);
        std::cout << answers[static_cast<int>(location)] << notes << '\n';
    }
}
