// piece: imports
#include <cmath>
#include <iostream>
#include <sstream>
#include <string>
#include <tuple>
#include <vector>

// piece: head
struct Vector {
    double x, y, z;
    Vector() : x(0), y(0), z(0) {}
    Vector(double x, double y, double z = 0) : x(x), y(y), z(z) {}
    bool operator==(const Vector&) const = default;
};

Vector operator+(Vector u, Vector w) { return Vector(u.x + w.x, u.y + w.y, u.z + w.z); }
Vector operator-(Vector u, Vector w) { return Vector(u.x - w.x, u.y - w.y, u.z - w.z); }
Vector operator-(Vector u) { return Vector(-u.x, -u.y, -u.z); }
Vector operator*(Vector u, double k) { return Vector(u.x * k, u.y * k, u.z * k); }
Vector operator*(double k, Vector u) { return u * k; }
Vector operator/(Vector u, double k) { return Vector(u.x / k, u.y / k, u.z / k); }

// piece: TODO
const double TODO = NAN;

// piece: TODO_VECTOR
const Vector TODO_VECTOR(TODO, TODO, TODO);

// piece: PI
const double PI = 3.141592653589793;

// piece: sqrt
using std::sqrt;

// piece: abs
using std::abs;

// piece: floor
using std::floor;

// piece: sin
using std::sin;

// piece: cos
using std::cos;

// piece: tan
using std::tan;

// piece: asin
using std::asin;

// piece: acos
using std::acos;

// piece: atan2
using std::atan2;

// piece: pow
using std::pow;

// piece: min
double min(double a, double b) {
    return b < a ? b : a;
}

// piece: max
double max(double a, double b) {
    return b > a ? b : a;
}

// piece: sign
double sign(double x) {
    return (x > 0) - (x < 0);
}

// piece: edges
// Each corner with the next, and the last with the first.
template <class T, class... More>
std::vector<std::tuple<T, T>> edges(const std::vector<T>& first, const More&... more) {
    std::vector<std::tuple<T, T>> all;
    for (const auto& ring : {first, more...}) {
        for (size_t i = 0; i < ring.size(); i++) all.push_back({ring[i], ring[(i + 1) % ring.size()]});
    }
    return all;
}

// piece: dot
double dot(Vector u, Vector w) {
    return u.x * w.x + u.y * w.y + u.z * w.z;
}

// piece: cross
Vector cross(Vector u, Vector w) {
    return Vector(u.y * w.z - u.z * w.y, u.z * w.x - u.x * w.z, u.x * w.y - u.y * w.x);
}

// piece: cross2
double cross2(Vector u, Vector w) {
    return u.x * w.y - u.y * w.x;
}

// piece: length
double length(Vector u) {
    return sqrt(u.x * u.x + u.y * u.y + u.z * u.z);
}

// piece: unit
Vector unit(Vector u) {
    return u / length(u);
}

// piece: perp
Vector perp(Vector u) {
    return Vector(-u.y, u.x, 0.0);
}

// piece: clamp
double clamp(double x, double low, double high) {
    return min(max(x, low), high);
}

// piece: lowest
Vector lowest(Vector u, Vector w) {
    return Vector(min(u.x, w.x), min(u.y, w.y), min(u.z, w.z));
}

// piece: highest
Vector highest(Vector u, Vector w) {
    return Vector(max(u.x, w.x), max(u.y, w.y), max(u.z, w.z));
}

// piece: degrees
double degrees(double x) {
    return x * 180.0 / PI;
}

// piece: radians
double radians(double x) {
    return x * PI / 180.0;
}

// piece: notes
std::ostringstream notes;

// Sends a value along with the answer, for geostep to compare with its own.
void note(const char* name, double value) {
    notes << ' ' << name << '=' << value;
}

void note(const char* name, Vector value) {
    notes << ' ' << name << '=' << value.x << ',' << value.y << ',' << value.z;
}

// piece: main
struct Reader {
    std::istringstream words;

    double number() {
        double x = 0;
        words >> x;
        return x;
    }

    // Braces read the numbers from left to right.
    Vector flat() { return Vector{number(), number()}; }
    Vector spatial() { return Vector{number(), number(), number()}; }

    template <class Item>
    auto list(Item item) {
        std::vector<decltype(item())> items;
        for (double count = number(); count > 0; count--) items.push_back(item());
        return items;
    }
};

std::string reply(std::string kind, std::vector<double> numbers) {
    std::ostringstream line;
    line.precision(17);
    for (double number : numbers) line << ' ' << number;
    return kind + line.str() + notes.str();
}

std::string answer_case(Reader reader) {
    // CASE
}

int main() {
    notes.precision(17);
    for (std::string line; std::getline(std::cin, line); notes.str("")) {
        std::cout << answer_case({std::istringstream(line)}) << std::endl;
    }
}
