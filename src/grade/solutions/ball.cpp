// How far a moving ball gets before it hits a triangle.
//
// Limits: every triangle is tested, and compared with every other, so give it only those near
// the path. The tolerances suit a scene that lies within about a million radii of the origin.
//
//     g++ -std=c++17 ball.cpp -o ball && geostep grade TASK -- ./ball
//
// TASK is face, edge, vertex or sweep. For `--normal surface`, run it as `./ball surface`.

#include <algorithm>
#include <array>
#include <cmath>
#include <iostream>
#include <optional>
#include <string>
#include <utility>
#include <vector>

// A path that sinks in by less than this share of the radius only grazes.
constexpr double GRAZE = 1e-9;
// Points this share of the radius apart, or directions this angle apart, are one.
constexpr double SAME = 1e-6;

struct Vec {
    double x = 0, y = 0, z = 0;
};

Vec operator+(Vec u, Vec w) { return {u.x + w.x, u.y + w.y, u.z + w.z}; }
Vec operator-(Vec u, Vec w) { return {u.x - w.x, u.y - w.y, u.z - w.z}; }
Vec operator*(Vec u, double k) { return {u.x * k, u.y * k, u.z * k}; }
Vec operator/(Vec u, double k) { return {u.x / k, u.y / k, u.z / k}; }
bool operator==(Vec u, Vec w) { return u.x == w.x && u.y == w.y && u.z == w.z; }
double dot(Vec u, Vec w) { return u.x * w.x + u.y * w.y + u.z * w.z; }
Vec cross(Vec u, Vec w) {
    return {u.y * w.z - u.z * w.y, u.z * w.x - u.x * w.z, u.x * w.y - u.y * w.x};
}
double length(Vec u) { return std::sqrt(dot(u, u)); }
Vec unit(Vec u) { return length(u) > 0 ? u / length(u) : Vec{}; }

using Triangle = std::array<Vec, 3>;

// At time t, from 0 to 1, the centre is at p0 + v·t.
struct Ball {
    Vec p0, v;
    double r;
};

struct Touch {
    double t;
    Vec point;
    Vec normal;                // Of length 1, from the point toward the centre.
    std::vector<Vec> corners;  // Three for a face, two for an edge, one for a vertex.
};

struct Hit {
    double alpha;
    Vec contact_normal;  // The one to bounce with.
    Vec surface_normal;
};

// The unit normal on the side from which the corners run counter-clockwise.
Vec front(const Triangle& p) { return unit(cross(p[1] - p[0], p[2] - p[0])); }

template <class List, class Item>
bool contains(const List& list, const Item& item) {
    return std::find(list.begin(), list.end(), item) != list.end();
}

// Whether the touch is on an edge or vertex of the face or edge with these corners.
template <class List>
bool on_rim(const Touch& touch, const List& corners) {
    for (const Vec p : touch.corners)
        if (!contains(corners, p)) return false;
    return touch.corners.size() < corners.size();
}

// starter: void note(const std::string& name, double value);
// starter:
// Rule 1: only a ball that moves toward a triangle's front can hit it.
bool toward_front(const Ball& ball, Vec n) {
    // cut
    // Rounding leaves a rolling ball's v·n a hair from 0, on either side.
    return dot(ball.v, n) < -GRAZE * std::min(ball.r, length(ball.v));
    // end cut
    // starter: // TODO (face): look at the sign of v·n.
    // starter: return true;
}

// When a ball that passes rule 1 touches the flat part of the triangle.
std::optional<Touch> face_test(const Ball& ball, const Triangle& triangle, Vec n) {
    // cut
    const double dist = dot(ball.p0 - triangle[0], n), v_dot_n = dot(ball.v, n);
    if (dist <= 0) return {};  // The centre is past the plane, and moves away from it.
    const double t = std::max((dist - ball.r) / -v_dot_n, 0.0);
    if (t >= 1) return {};
    const Vec contact = ball.p0 + ball.v * t - n * (dist + t * v_dot_n);
    for (int i = 0; i < 3; ++i) {
        const Vec a = triangle[i], b = triangle[(i + 1) % 3];
        if (dot(cross(b - a, contact - a), n) < 0) return {};
    }
    return Touch{t, contact, n, {triangle[0], triangle[1], triangle[2]}};
    // end cut
    // starter: // TODO (face): find dist, t and the contact, and check that it is inside. After
    // starter: // note("dist", dist), and the same for t and an edge's s, geostep checks those too.
    // starter: return {};
}

// The first t in [0, 1) at which w + v·t is within r of the origin, and closing in.
std::optional<double> entry(Vec w, Vec v, double r) {
    // cut
    const double speed = length(v);
    if (dot(w, v) >= 0 || speed <= GRAZE * r) return {};  // Rule 2: it is not getting any closer.
    // This is the quadratic's smaller root, in a form that does not subtract two huge squares.
    const double nearest = length(cross(w, v)) / speed;
    if (std::min(length(w), r) - nearest <= GRAZE * r) return {};
    const double t = (-dot(w, v) / speed - std::sqrt((r - nearest) * (r + nearest))) / speed;
    if (t >= 1) return {};
    return std::max(t, 0.0);
    // end cut
    // starter: // TODO (edge): solve a·t² + b·t + c = 0. The vertex test needs this too.
    // starter: return {};
}

// When the ball touches the edge, between its ends.
std::optional<Touch> edge_test(const Ball& ball, Vec start, Vec end) {
    // cut
    // Seen down its length an edge is a point, so the parts along it are taken out.
    const Vec e = unit(end - start), offset = ball.p0 - start;
    const Vec v = ball.v - e * dot(ball.v, e), w = offset - e * dot(offset, e);
    const std::optional<double> t = entry(w, v, ball.r);
    if (!t) return {};
    const double s = dot(offset + ball.v * *t, e) / length(end - start);
    if (s < 0 || s > 1) return {};
    return Touch{*t, start + (end - start) * s, unit(w + v * *t), {start, end}};
    // end cut
    // starter: // TODO (edge): take the parts along the edge out of v and w, find t with entry,
    // starter: // and check s.
    // starter: return {};
}

// When the ball touches the vertex.
std::optional<Touch> vertex_test(const Ball& ball, Vec vertex) {
    // cut
    const Vec w = ball.p0 - vertex;
    const std::optional<double> t = entry(w, ball.v, ball.r);
    if (!t) return {};
    return Touch{*t, vertex, unit(w + ball.v * *t), {vertex}};
    // end cut
    // starter: // TODO (vertex): find t with entry.
    // starter: return {};
}

// Whether the touch is the triangle's nearest point. In a sunk ball it need not be.
bool is_nearest(const Touch& touch, const Triangle& triangle) {
    // cut
    for (const Vec p : triangle) {
        const Vec way = p - touch.point;
        if (!contains(touch.corners, p) && dot(way, touch.normal) > SAME * length(way)) return false;
    }
    return true;
    // end cut
    // starter: // TODO (sweep): it is, unless the way from it to some corner leads toward the centre.
    // starter: return true;
}

// The touches at time alpha, one for each distinct point.
std::vector<Touch> contacts(const Ball& ball, const std::vector<Touch>& touches, double alpha) {
    // cut
    std::vector<Touch> tied, kept;
    for (const Touch& touch : touches)
        if ((touch.t - alpha) * length(ball.v) <= GRAZE * ball.r) tied.push_back(touch);
    for (const Touch& touch : tied) {
        bool drop = false;
        for (const Touch& other : tied) drop |= on_rim(touch, other.corners);
        for (const Touch& other : kept) drop |= length(touch.point - other.point) <= SAME * ball.r;
        if (!drop) kept.push_back(touch);
    }
    return kept;
    // end cut
    // starter: // TODO (sweep): keep them all, but for repeats, and for an edge or vertex that
    // starter: // belongs to the face or edge of another.
    // starter: for (const Touch& touch : touches)
    // starter:     if (touch.t == alpha) return {touch};
    // starter: return {};
}

// The direction of a sum of normals, or zero where they cancel.
Vec mean(Vec total) { return length(total) > GRAZE ? unit(total) : Vec{}; }

bool listed(const std::vector<Triangle>& list, Vec a, Vec b, Vec c) {
    return contains(list, Triangle{a, b, c}) || contains(list, Triangle{b, c, a}) ||
           contains(list, Triangle{c, a, b});
}

// What stops the ball, if anything does.
std::optional<Hit> sweep(const Ball& ball, const std::vector<Triangle>& triangles) {
    std::vector<Triangle> faces;
    for (const Triangle& p : triangles)
        if (length(front(p)) > 0 && !listed(faces, p[0], p[1], p[2])) faces.push_back(p);

    std::vector<Touch> touches;
    for (const Triangle& face : faces) {
        const auto offer = [&](const std::optional<Touch>& touch) {
            if (touch && is_nearest(*touch, face)) touches.push_back(*touch);
        };
        if (toward_front(ball, front(face))) {
            offer(face_test(ball, face, front(face)));
        } else if (!listed(faces, face[2], face[1], face[0])) {
            continue;  // Only the rim of a two-sided triangle stops a ball from every direction.
        }
        for (int i = 0; i < 3; ++i) offer(edge_test(ball, face[i], face[(i + 1) % 3]));
        for (const Vec vertex : face) offer(vertex_test(ball, vertex));
    }
    if (touches.empty()) return {};

    double alpha = 1;
    for (const Touch& touch : touches) alpha = std::min(alpha, touch.t);
    Vec contact, surface;
    for (const Touch& touch : contacts(ball, touches, alpha)) {
        Vec holders = touch.corners.size() == 3 ? touch.normal : Vec{};
        for (const Triangle& face : faces)
            if (on_rim(touch, face)) holders = holders + front(face);
        contact = contact + touch.normal;
        surface = surface + mean(holders);
    }
    return Hit{alpha, mean(contact), mean(surface)};
}

// The rest talks to `geostep grade`. Leave it out of your own project.

std::vector<std::pair<std::string, double>> notes;

// Sends a value along with the answer, for geostep to compare with its own.
void note(const std::string& name, double value) { notes.emplace_back(name, value); }

std::istream& operator>>(std::istream& in, Vec& p) { return in >> p.x >> p.y >> p.z; }

int main(int argc, char** argv) {
    const bool surface = argc > 1 && std::string(argv[1]) == "surface";
    std::cout.precision(17);
    double r;
    Vec p0, p1;
    for (std::size_t count; std::cin >> r >> p0 >> p1 >> count; notes.clear()) {
        std::vector<Triangle> triangles(count);
        for (Triangle& p : triangles) std::cin >> p[0] >> p[1] >> p[2];
        if (const std::optional<Hit> hit = sweep({p0, p1 - p0, r}, triangles)) {
            const Vec n = surface ? hit->surface_normal : hit->contact_normal;
            std::cout << hit->alpha << ' ' << n.x << ' ' << n.y << ' ' << n.z;
        } else {
            std::cout << 1;
        }
        for (const auto& [name, value] : notes) std::cout << ' ' << name << '=' << value;
        std::cout << '\n';
    }
}
