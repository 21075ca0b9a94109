"""How far a moving ball gets before it hits a triangle.

Limits: every triangle is tested, so give it only those near the path. The tolerances suit a scene
that lies within about a million radii of the origin.

    geostep grade TASK -- python3 ball.py         TASK is face, edge, vertex or sweep
    geostep grade TASK --normal surface -- python3 ball.py surface
"""

from __future__ import annotations

import sys
from dataclasses import dataclass
from math import sqrt
from typing import Iterable, Iterator, NamedTuple

GRAZE = 1e-9  # A path that sinks in by less than this share of the radius only grazes.
SAME = 1e-6  # Points this share of the radius apart, or directions this angle apart, are one.


@dataclass(frozen=True)
class Vec:
    x: float
    y: float
    z: float

    def __add__(self, w: Vec) -> Vec:
        return Vec(self.x + w.x, self.y + w.y, self.z + w.z)

    def __sub__(self, w: Vec) -> Vec:
        return Vec(self.x - w.x, self.y - w.y, self.z - w.z)

    def __mul__(self, k: float) -> Vec:
        return Vec(self.x * k, self.y * k, self.z * k)


ZERO = Vec(0, 0, 0)


def dot(u: Vec, w: Vec) -> float:
    return u.x * w.x + u.y * w.y + u.z * w.z


def cross(u: Vec, w: Vec) -> Vec:
    return Vec(u.y * w.z - u.z * w.y, u.z * w.x - u.x * w.z, u.x * w.y - u.y * w.x)


def length(u: Vec) -> float:
    return sqrt(dot(u, u))


def unit(u: Vec) -> Vec:
    size = length(u)
    return Vec(u.x / size, u.y / size, u.z / size) if size > 0 else ZERO


class Ball(NamedTuple):
    """At time t, from 0 to 1, the centre is at p0 + v·t."""

    p0: Vec
    v: Vec
    r: float


class Touch(NamedTuple):
    t: float
    point: Vec
    normal: Vec  # Of length 1, from the point toward the centre.
    corners: list[Vec]  # Three for a face, two for an edge, one for a vertex.


class Hit(NamedTuple):
    alpha: float
    contact_normal: Vec  # The one to bounce with.
    surface_normal: Vec


def front(triangle: list[Vec]) -> Vec:
    """The unit normal on the side from which the corners run counter-clockwise."""
    a, b, c = triangle
    return unit(cross(b - a, c - a))


def edges(triangle: list[Vec]) -> Iterable[tuple[Vec, Vec]]:
    return zip(triangle, triangle[1:] + triangle[:1])


def toward_front(ball: Ball, n: Vec) -> bool:
    """Rule 1: only a ball that moves toward a triangle's front can hit it."""
    # cut
    # Rounding leaves a rolling ball's v·n a hair from 0, on either side.
    return dot(ball.v, n) < -GRAZE * min(ball.r, length(ball.v))
    # end cut
    # starter: # TODO (face): look at the sign of v·n.
    # starter: return True


def face_test(ball: Ball, triangle: list[Vec], n: Vec) -> Touch | None:
    """When a ball that passes rule 1 touches the flat part of the triangle."""
    # cut
    dist, v_dot_n = dot(ball.p0 - triangle[0], n), dot(ball.v, n)
    if dist <= 0:
        return None  # The centre is past the plane, and moves away from it.
    t = max((dist - ball.r) / -v_dot_n, 0.0)
    if t >= 1:
        return None
    contact = ball.p0 + ball.v * t - n * (dist + t * v_dot_n)
    if any(dot(cross(b - a, contact - a), n) < 0 for a, b in edges(triangle)):
        return None
    return Touch(t, contact, n, triangle)
    # end cut
    # starter: # TODO (face): find dist, t and the contact, and check that it is inside. Then
    # starter: # return Touch(t, contact, n, triangle). After note("dist", dist), and the same
    # starter: # for t and an edge's s, geostep checks those too.
    # starter: return None


def entry(w: Vec, v: Vec, r: float) -> float | None:
    """The first t in [0, 1) at which w + v·t is within r of the origin, and closing in."""
    # cut
    speed = length(v)
    if dot(w, v) >= 0 or speed <= GRAZE * r:
        return None  # Rule 2: it is not getting any closer.
    # This is the quadratic's smaller root, in a form that does not subtract two huge squares.
    nearest = length(cross(w, v)) / speed
    if min(length(w), r) - nearest <= GRAZE * r:
        return None
    t = (-dot(w, v) / speed - sqrt((r - nearest) * (r + nearest))) / speed
    return max(t, 0.0) if t < 1 else None
    # end cut
    # starter: # TODO (edge): solve a·t² + b·t + c = 0. The vertex test needs this too.
    # starter: return None


def edge_test(ball: Ball, start: Vec, end: Vec) -> Touch | None:
    """When the ball touches the edge, between its ends."""
    # cut
    # Seen down its length an edge is a point, so the parts along it are taken out.
    e, offset = unit(end - start), ball.p0 - start
    v, w = ball.v - e * dot(ball.v, e), offset - e * dot(offset, e)
    t = entry(w, v, ball.r)
    if t is None:
        return None
    s = dot(offset + ball.v * t, e) / length(end - start)
    if not 0 <= s <= 1:
        return None
    return Touch(t, start + (end - start) * s, unit(w + v * t), [start, end])
    # end cut
    # starter: # TODO (edge): take the parts along the edge out of v and w, find t with entry,
    # starter: # and check s. Then return Touch(t, contact, normal, [start, end]).
    # starter: return None


def vertex_test(ball: Ball, vertex: Vec) -> Touch | None:
    """When the ball touches the vertex."""
    # cut
    w = ball.p0 - vertex
    t = entry(w, ball.v, ball.r)
    return None if t is None else Touch(t, vertex, unit(w + ball.v * t), [vertex])
    # end cut
    # starter: # TODO (vertex): find t with entry. Then return Touch(t, vertex, normal, [vertex]).
    # starter: return None


def is_nearest(touch: Touch, triangle: list[Vec]) -> bool:
    """Whether the touch is the triangle's nearest point. In a sunk ball it need not be."""
    # cut
    return all(dot(p - touch.point, touch.normal) <= SAME * length(p - touch.point)
               for p in triangle if p not in touch.corners)
    # end cut
    # starter: # TODO (sweep): it is, unless the way from it to some corner leads toward the centre.
    # starter: return True


def contacts(ball: Ball, touches: list[Touch], alpha: float) -> list[Touch]:
    """The touches at time alpha, one for each distinct point."""
    # cut
    tied = [touch for touch in touches if (touch.t - alpha) * length(ball.v) <= GRAZE * ball.r]
    kept: list[Touch] = []
    for touch in tied:
        on_a_rim = any(set(touch.corners) < set(other.corners) for other in tied)
        repeated = any(length(touch.point - other.point) <= SAME * ball.r for other in kept)
        if not on_a_rim and not repeated:
            kept.append(touch)
    return kept
    # end cut
    # starter: # TODO (sweep): keep them all, but for repeats, and for an edge or vertex that
    # starter: # belongs to the face or edge of another.
    # starter: return [min(touches, key=lambda touch: touch.t)]


def touches_of(ball: Ball, triangle: list[Vec], two_sided: bool) -> Iterator[Touch | None]:
    n = front(triangle)
    if toward_front(ball, n):
        yield face_test(ball, triangle, n)
    elif not two_sided:
        return
    yield from (edge_test(ball, a, b) for a, b in edges(triangle))
    yield from (vertex_test(ball, p) for p in triangle)


def mean(normals: Iterable[Vec]) -> Vec:
    """The mean direction, or zero where they cancel."""
    total = sum(normals, ZERO)
    return unit(total) if length(total) > GRAZE else ZERO


def sweep(ball: Ball, triangles: list[list[Vec]]) -> Hit | None:
    """What stops the ball, if anything does."""
    # Filed by its directed edges, a repeated triangle counts once and its opposite is easy to find.
    faces = {frozenset(edges(face)): face for face in triangles if front(face) != ZERO}
    touches = [
        touch
        for face in faces.values()
        for touch in touches_of(ball, face, frozenset(edges(face[::-1])) in faces)
        if touch and is_nearest(touch, face)
    ]
    if not touches:
        return None

    def surface(touch: Touch) -> Vec:
        if len(touch.corners) == 3:
            return touch.normal
        return mean(front(face) for face in faces.values() if set(touch.corners) < set(face))

    alpha = min(touch.t for touch in touches)
    kept = contacts(ball, touches, alpha)
    return Hit(alpha, mean(touch.normal for touch in kept), mean(map(surface, kept)))


# The rest talks to `geostep grade`. Leave it out of your own project.

notes: list[str] = []


def note(name: str, value: float) -> None:
    """Sends a value along with the answer, for geostep to compare with its own."""
    notes.append(f"{name}={value}")


def main() -> None:
    for line in sys.stdin:
        numbers = [float(word) for word in line.split()]
        p0, p1 = Vec(*numbers[1:4]), Vec(*numbers[4:7])
        points = [Vec(*numbers[i : i + 3]) for i in range(8, len(numbers), 3)]
        triangles = [points[i : i + 3] for i in range(0, len(points), 3)]
        hit = sweep(Ball(p0, p1 - p0, numbers[0]), triangles)
        if hit:
            n = hit.surface_normal if "surface" in sys.argv else hit.contact_normal
            print(hit.alpha, n.x, n.y, n.z, *notes)
        else:
            print(1, *notes)
        notes.clear()


if __name__ == "__main__":
    main()
