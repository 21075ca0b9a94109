// How far a moving ball gets before it hits a triangle.
//
// Limits: every triangle is tested, and compared with every other, so give it only those near
// the path. The tolerances suit a scene that lies within about a million radii of the origin.
//
//     g++ -std=c++17 ball.cpp -o ball && geostep grade TASK -- ./ball
//
// TASK is face, edge, vertex or sweep. For `--normal surface`, run it as `./ball surface`.

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdlib>
#include <iomanip>
#include <iostream>
#include <optional>
#include <sstream>
#include <string>
#include <vector>

// A path that sinks in by less than this share of the radius only grazes.
constexpr double GRAZE = 1e-9;
// Points within this share of the radius count as one. So do directions within this angle.
constexpr double SAME = 1e-6;
// starter: const double TODO = std::nan("");

struct Vector {
    double x, y, z;
};

Vector operator+(Vector u, Vector w) { return {u.x + w.x, u.y + w.y, u.z + w.z}; }
Vector operator-(Vector u, Vector w) { return {u.x - w.x, u.y - w.y, u.z - w.z}; }
Vector operator-(Vector u) { return {-u.x, -u.y, -u.z}; }
Vector operator*(Vector u, double k) { return {u.x * k, u.y * k, u.z * k}; }
Vector operator*(double k, Vector u) { return u * k; }
Vector operator/(Vector u, double k) { return {u.x / k, u.y / k, u.z / k}; }
bool operator==(Vector u, Vector w) { return u.x == w.x && u.y == w.y && u.z == w.z; }
bool operator!=(Vector u, Vector w) { return !(u == w); }

constexpr Vector ZERO = {0, 0, 0};

double dot(Vector u, Vector w) { return u.x * w.x + u.y * w.y + u.z * w.z; }

Vector cross(Vector u, Vector w) {
    return {u.y * w.z - u.z * w.y, u.z * w.x - u.x * w.z, u.x * w.y - u.y * w.x};
}

double length(Vector u) { return std::sqrt(dot(u, u)); }

Vector unit(Vector u) { return u == ZERO ? ZERO : u / length(u); }

using Triangle = std::vector<Vector>;

template <class Item>
bool contains(const std::vector<Item>& list, const Item& item) {
    return std::find(list.begin(), list.end(), item) != list.end();
}

struct Touch {
    double t;
    Vector contact;
    Vector normal;                // Of length 1, from the contact toward the centre.
    std::vector<Vector> corners;  // Three for a face, two for an edge, one for a vertex.
    std::size_t triangle = 0;
};

struct Hit {
    double alpha;
    Vector contact_normal;  // The one to bounce with.
    Vector surface_normal;
    Vector contact;        // Where several points are touched at once, this is one of them.
    std::size_t triangle;  // The index of a triangle that the contact lies on.
};

// The centre starts at p0 and moves by v, so at time t it is at p0 + t·v. The radius is r.
// starter: // Replace each TODO. The `note` lines send your values to geostep, which checks them.
// note: void note(const std::string& name, double value);
// note: void note(const std::string& name, Vector value);

// Of length 1, on the side from which the corners run counter-clockwise.
Vector normal(Vector A, Vector B, Vector C) {
    return unit(cross(B - A, C - A));  // starter: return {TODO, TODO, TODO};  // face: (B − A) × (C − A), at length 1
}

// Rule 1: only a ball that moves toward a triangle's front can hit it.
bool toward_front(Vector v, double r, Vector n) {
    double v_dot_n = dot(v, n);  // starter: double v_dot_n = TODO;  // face: v·n
    // note: note("v_dot_n", v_dot_n);
    // Rounding leaves a rolling ball's v·n a hair from 0, on either side.  // starter:
    return v_dot_n < -GRAZE * std::min(r, length(v));  // starter: return true;  // TODO face: is v·n < 0? For sweep, leave a margin of GRAZE·r.
}

// When a ball that passes rule 1 touches the flat part of the triangle.
std::optional<Touch> face_test(Vector p0, Vector v, double r, Vector A, Vector B, Vector C) {
    Vector n = normal(A, B, C);
    double dist = dot(p0 - A, n);  // starter: double dist = TODO;  // face: (p0 − A)·n
    // note: note("dist", dist);
    if (dist <= 0) {  // starter: if (false) {  // TODO face: is the centre on or behind the plane?
        return std::nullopt;
    }
    double t = std::max(0.0, (dist - r) / -dot(v, n));  // starter: double t = TODO;  // face: (dist − r) / −v·n. For sweep, a negative t becomes 0.
    // note: note("t", t);
    if (t >= 1) {  // starter: if (false) {  // TODO face: does the path end first?
        return std::nullopt;
    }
    Vector centre = p0 + t * v;  // starter: Vector centre = {TODO, TODO, TODO};  // face: p0 + t·v
    // note: note("centre", centre);
    // A sunk ball's centre is less than r from the plane.  // starter:
    Vector contact = centre - std::min(r, dist) * n;  // starter: Vector contact = {TODO, TODO, TODO};  // face: centre − r·n
    // note: note("contact", contact);
    double side_0 = dot(cross(n, B - A), contact - A);  // starter: double side_0 = TODO;  // face: (n × (B − A))·(contact − A)
    double side_1 = dot(cross(n, C - B), contact - B);  // starter: double side_1 = TODO;  // face: the same from B to C
    double side_2 = dot(cross(n, A - C), contact - C);  // starter: double side_2 = TODO;  // face: and from C to A
    // note: note("side_0", side_0);
    // note: note("side_1", side_1);
    // note: note("side_2", side_2);
    if (side_0 < 0 || side_1 < 0 || side_2 < 0) {  // starter: if (true) {  // TODO face: is any of them negative?
        return std::nullopt;
    }
    return Touch{t, contact, n, {A, B, C}};
}

// The first t on the path at which w + t·v has the length r, if it is getting shorter.
std::optional<double> entry(Vector w, Vector v, double r) {
    double a = dot(v, v);  // starter: double a = TODO;  // edge: v·v
    double b = 2 * dot(w, v);  // starter: double b = TODO;  // edge: 2 w·v
    double c = dot(w, w) - r * r;  // starter: double c = TODO;  // edge: w·w − r²
    // note: note("a", a);
    // note: note("b", b);
    // note: note("c", c);
    // Rule 2: it has to be closing in.  // starter:
    if (b >= -GRAZE * r * r) {  // starter: if (false) {  // TODO edge: rule 2 asks for b < 0. Does it fail?
        return std::nullopt;
    }
    double disc = b * b - 4 * a * c;  // starter: double disc = TODO;  // edge: b² − 4·a·c
    // note: note("disc", disc);
    // A path that only just dips in gets disc / (8·a·r) deep.  // starter: // For sweep: a path that only just dips in gets disc / (8·a·r) deep.
    if (disc <= 8 * a * r * GRAZE * r) {  // starter: if (false) {  // TODO edge: is disc 0 or less? For sweep, is the dip within GRAZE·r?
        return std::nullopt;
    }
    double t = std::max(0.0, (-b - std::sqrt(disc)) / (2 * a));  // starter: double t = TODO;  // edge: (−b − √disc) / (2·a). For sweep, a negative t becomes 0.
    // note: note("t", t);
    if (t >= 1) {  // starter: if (true) {  // TODO edge: does the path end first?
        return std::nullopt;
    }
    return t;
}

// When the ball touches the edge. Seen down its length, an edge is a point.
std::optional<Touch> edge_test(Vector p0, Vector v, double r, Vector A, Vector B) {
    Vector e = unit(B - A);  // starter: Vector e = {TODO, TODO, TODO};  // edge: B − A, at length 1
    Vector v_flat = v - dot(v, e) * e;  // starter: Vector v_flat = {TODO, TODO, TODO};  // edge: v' = v − (v·e)·e
    Vector w_flat = (p0 - A) - dot(p0 - A, e) * e;  // starter: Vector w_flat = {TODO, TODO, TODO};  // edge: w' is p0 − A, flattened too
    // note: note("e", e);
    // note: note("v_flat", v_flat);
    // note: note("w_flat", w_flat);
    std::optional<double> found = entry(w_flat, v_flat, r);
    if (!found) {
        return std::nullopt;
    }
    double t = found.value();
    Vector centre = p0 + t * v;  // starter: Vector centre = {TODO, TODO, TODO};  // edge: p0 + t·v, with the whole move
    double s = dot(centre - A, e) / length(B - A);  // starter: double s = TODO;  // edge: (centre − A)·e / |B − A|
    // note: note("centre", centre);
    // note: note("s", s);
    if (s < 0 || s > 1) {  // starter: if (true) {  // TODO edge: is that beyond an end?
        return std::nullopt;
    }
    Vector contact = A + s * (B - A);  // starter: Vector contact = {TODO, TODO, TODO};  // edge: A + s·(B − A)
    // note: note("contact", contact);
    return Touch{t, contact, unit(centre - contact), {A, B}};
}

// When the ball touches the vertex.
std::optional<Touch> vertex_test(Vector p0, Vector v, double r, Vector V) {
    Vector w = p0 - V;  // starter: Vector w = {TODO, TODO, TODO};  // vertex: p0 − V
    // note: note("w", w);
    std::optional<double> found = entry(w, v, r);
    if (!found) {
        return std::nullopt;
    }
    double t = found.value();
    return Touch{t, V, unit(w + t * v), {V}};  // starter: return std::nullopt;  // TODO vertex: Touch{t, V, the unit arrow from V to the centre, {V}}
}

// Whether the touch is the triangle's nearest point. In a sunk ball it need not be.
bool is_nearest(const Touch& touch, const Triangle& triangle) {
    // cut
    for (Vector corner : triangle) {
        Vector way = corner - touch.contact;
        if (!contains(touch.corners, corner) && dot(way, touch.normal) > SAME * length(way)) {
            return false;
        }
    }
    // end cut
    // starter: // TODO sweep: with t = 0 it is not, if the way from the contact to one of the other
    // starter: // corners has a positive dot product with the normal.
    return true;
}

// Whether the touch is on an edge or vertex of the face or edge with these corners.
bool on_rim(const Touch& touch, const std::vector<Vector>& corners) {
    for (Vector p : touch.corners) {
        if (!contains(corners, p)) return false;
    }
    return touch.corners.size() < corners.size();
}

// The touches at time alpha, one for each distinct point.
std::vector<Touch> contacts(Vector v, double r, const std::vector<Touch>& touches, double alpha) {
    std::vector<Touch> tied;
    for (const Touch& touch : touches) {
        if ((touch.t - alpha) * length(v) <= GRAZE * r) tied.push_back(touch);
    }
    // cut
    std::vector<Touch> kept;
    for (const Touch& touch : tied) {
        bool keep = true;
        for (const Touch& other : kept) {
            if (length(touch.contact - other.contact) <= SAME * r) keep = false;
        }
        for (const Touch& other : tied) {
            if (on_rim(touch, other.corners)) keep = false;
        }
        if (keep) kept.push_back(touch);
    }
    return kept;
    // end cut
    // starter: // TODO sweep: keep them all, but for repeats and for any that is on_rim of another.
    // starter: if (tied.size() > 1) tied.resize(1);
    // starter: return tied;
}

// starter: // The rest is written for you.
// starter:
// Whether the list has the triangle ABC, starting from any of its corners.
bool is_listed(const std::vector<Triangle>& triangles, Vector A, Vector B, Vector C) {
    return contains(triangles, {A, B, C}) || contains(triangles, {B, C, A}) ||
           contains(triangles, {C, A, B});
}

// The mean direction, or zero where they cancel.
Vector mean(const std::vector<Vector>& normals) {
    Vector total = ZERO;
    for (Vector n : normals) total = total + n;
    return length(total) > GRAZE ? unit(total) : ZERO;
}

// What stops the ball, if anything does.
std::optional<Hit> sweep(Vector p0, Vector v, double r, const std::vector<Triangle>& triangles) {
    std::vector<Triangle> faces;
    std::vector<Touch> touches;
    for (std::size_t index = 0; index < triangles.size(); ++index) {
        const Triangle& triangle = triangles[index];
        Vector A = triangle[0], B = triangle[1], C = triangle[2];
        Vector n = normal(A, B, C);
        if (n == ZERO || is_listed(faces, A, B, C)) continue;
        faces.push_back(triangle);
        // note: note("face", index);
        // note: note("n", n);
        std::vector<std::optional<Touch>> found;
        if (toward_front(v, r, n)) {
            found.push_back(face_test(p0, v, r, A, B, C));
        } else if (!is_listed(triangles, C, B, A)) {
            continue;  // The rim of a two-sided triangle is the one exception to rule 1.
        }
        for (std::size_t k = 0; k < 3; ++k) {
            // note: note("edge", 3 * index + k);
            found.push_back(edge_test(p0, v, r, triangle[k], triangle[(k + 1) % 3]));
            // note: note("vertex", 3 * index + k);
            found.push_back(vertex_test(p0, v, r, triangle[k]));
        }
        for (std::optional<Touch>& touch : found) {
            if (touch && is_nearest(*touch, triangle)) {
                touch->triangle = index;
                touches.push_back(*touch);
            }
        }
    }
    if (touches.empty()) return std::nullopt;

    double alpha = touches[0].t;
    for (const Touch& touch : touches) alpha = std::min(alpha, touch.t);
    std::vector<Touch> kept = contacts(v, r, touches, alpha);
    if (kept.empty()) return std::nullopt;
    std::vector<Vector> normals, surfaces;
    for (const Touch& touch : kept) {
        std::vector<Vector> adjacent_normals;
        for (const Triangle& face : faces) {
            if (on_rim(touch, face)) adjacent_normals.push_back(normal(face[0], face[1], face[2]));
        }
        normals.push_back(touch.normal);
        surfaces.push_back(adjacent_normals.empty() ? touch.normal : mean(adjacent_normals));
    }
    return Hit{alpha, mean(normals), mean(surfaces), kept[0].contact, kept[0].triangle};
}

// The rest talks to `geostep grade`. Leave it out of your own project.

std::ostringstream notes;

// Sends a value along with the answer, for geostep to compare with its own.
void note(const std::string& name, double value) {
    notes << ' ' << name << '=' << std::setprecision(17) << value;
}

void note(const std::string& name, Vector value) {
    note(name, value.x);
    notes << ',' << value.y << ',' << value.z;
}

int main(int argc, char** argv) {
    bool surface = argc > 1 && std::string(argv[1]) == "surface";
    std::cout.precision(17);
    for (std::string line; std::getline(std::cin, line); notes.str("")) {
        std::istringstream words(line);
        std::vector<double> numbers;
        for (std::string word; words >> word;) numbers.push_back(std::atof(word.c_str()));
        if (numbers.empty()) continue;
        auto at = [&](std::size_t i) {
            return Vector{numbers.at(i), numbers.at(i + 1), numbers.at(i + 2)};
        };
        double r = numbers[0];
        Vector p0 = at(1), p1 = at(4);
        std::vector<Triangle> triangles;
        for (std::size_t i = 8; i < numbers.size(); i += 9) {
            triangles.push_back({at(i), at(i + 3), at(i + 6)});
        }
        if (std::optional<Hit> hit = sweep(p0, p1 - p0, r, triangles)) {
            Vector n = surface ? hit->surface_normal : hit->contact_normal;
            std::cout << hit->alpha << ' ' << n.x << ' ' << n.y << ' ' << n.z;
        } else {
            std::cout << 1;
        }
        std::cout << notes.str() << std::endl;
    }
}
