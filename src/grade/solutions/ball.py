"""How far a moving ball gets before it hits a triangle.

Limits: every triangle is tested, and compared with every other, so give it only those near the
path. The tolerances suit a scene that lies within about a million radii of the origin.

    geostep grade TASK -- python3 ball.py         TASK is face, edge, vertex or sweep
    geostep grade TASK --normal surface -- python3 ball.py surface
"""

from __future__ import annotations

import sys
from dataclasses import dataclass
from math import sqrt

# A path that sinks in by less than this share of the radius only grazes.
GRAZE = 1e-9
# Points within this share of the radius count as one. So do directions within this angle.
SAME = 1e-6
# starter: TODO = float("nan")


@dataclass
class Vector:
    x: float
    y: float
    z: float

    def __add__(self, w: Vector) -> Vector:
        return Vector(self.x + w.x, self.y + w.y, self.z + w.z)

    def __sub__(self, w: Vector) -> Vector:
        return Vector(self.x - w.x, self.y - w.y, self.z - w.z)

    def __neg__(self) -> Vector:
        return Vector(-self.x, -self.y, -self.z)

    def __mul__(self, k: float) -> Vector:
        return Vector(self.x * k, self.y * k, self.z * k)

    __rmul__ = __mul__

    def __truediv__(self, k: float) -> Vector:
        return Vector(self.x / k, self.y / k, self.z / k)


ZERO = Vector(0, 0, 0)


def dot(u: Vector, w: Vector) -> float:
    return u.x * w.x + u.y * w.y + u.z * w.z


def cross(u: Vector, w: Vector) -> Vector:
    return Vector(u.y * w.z - u.z * w.y, u.z * w.x - u.x * w.z, u.x * w.y - u.y * w.x)


def length(u: Vector) -> float:
    return sqrt(dot(u, u))


def unit(u: Vector) -> Vector:
    return ZERO if u == ZERO else u / length(u)


@dataclass
class Touch:
    t: float
    contact: Vector
    normal: Vector  # Of length 1, from the contact toward the centre.
    corners: list[Vector]  # Three for a face, two for an edge, one for a vertex.
    triangle: int = 0


@dataclass
class Hit:
    alpha: float
    contact_normal: Vector  # The one to bounce with.
    surface_normal: Vector
    contact: Vector  # Where several points are touched at once, this is one of them.
    triangle: int  # The index of a triangle that the contact lies on.


# The centre starts at p0 and moves by v, so at time t it is at p0 + t·v. The radius is r.
# starter: # Replace each TODO. The `note` lines send your values to geostep, which checks them.


def normal(A: Vector, B: Vector, C: Vector) -> Vector:
    """Of length 1, on the side from which the corners run counter-clockwise."""
    return unit(cross(B - A, C - A))  # starter: return Vector(TODO, TODO, TODO)  # face: (B − A) × (C − A), at length 1


def toward_front(v: Vector, r: float, n: Vector) -> bool:
    """Rule 1: only a ball that moves toward a triangle's front can hit it."""
    v_dot_n = dot(v, n)  # starter: v_dot_n = TODO  # face: v·n
    # note: note("v_dot_n", v_dot_n)
    # Rounding leaves a rolling ball's v·n a hair from 0, on either side.  # starter:
    return v_dot_n < -GRAZE * min(r, length(v))  # starter: return True  # TODO face: is v·n < 0? For sweep, leave a margin of GRAZE·r.


def face_test(p0: Vector, v: Vector, r: float, A: Vector, B: Vector, C: Vector) -> Touch | None:
    """When a ball that passes rule 1 touches the flat part of the triangle."""
    n = normal(A, B, C)
    dist = dot(p0 - A, n)  # starter: dist = TODO  # face: (p0 − A)·n
    # note: note("dist", dist)
    if dist <= 0:  # starter: if False:  # TODO face: is the centre on or behind the plane?
        return None
    t = max(0.0, (dist - r) / -dot(v, n))  # starter: t = TODO  # face: (dist − r) / −v·n. For sweep, a negative t becomes 0.
    # note: note("t", t)
    if t >= 1:  # starter: if False:  # TODO face: does the path end first?
        return None
    centre = p0 + t * v  # starter: centre = Vector(TODO, TODO, TODO)  # face: p0 + t·v
    # note: note("centre", centre)
    # A sunk ball's centre is less than r from the plane.  # starter:
    contact = centre - min(r, dist) * n  # starter: contact = Vector(TODO, TODO, TODO)  # face: centre − r·n
    # note: note("contact", contact)
    side_0 = dot(cross(n, B - A), contact - A)  # starter: side_0 = TODO  # face: (n × (B − A))·(contact − A)
    side_1 = dot(cross(n, C - B), contact - B)  # starter: side_1 = TODO  # face: the same from B to C
    side_2 = dot(cross(n, A - C), contact - C)  # starter: side_2 = TODO  # face: and from C to A
    # note: note("side_0", side_0)
    # note: note("side_1", side_1)
    # note: note("side_2", side_2)
    if side_0 < 0 or side_1 < 0 or side_2 < 0:  # starter: if True:  # TODO face: is any of them negative?
        return None
    return Touch(t, contact, n, [A, B, C])


def entry(w: Vector, v: Vector, r: float) -> float | None:
    """The first t on the path at which w + t·v has the length r, if it is getting shorter."""
    a = dot(v, v)  # starter: a = TODO  # edge: v·v
    b = 2 * dot(w, v)  # starter: b = TODO  # edge: 2 w·v
    c = dot(w, w) - r * r  # starter: c = TODO  # edge: w·w − r²
    # note: note("a", a)
    # note: note("b", b)
    # note: note("c", c)
    # Rule 2: it has to be closing in.  # starter:
    if b >= -GRAZE * r * r:  # starter: if False:  # TODO edge: rule 2 asks for b < 0. Does it fail?
        return None
    disc = b * b - 4 * a * c  # starter: disc = TODO  # edge: b² − 4·a·c
    # note: note("disc", disc)
    # A path that only just dips in gets disc / (8·a·r) deep.  # starter: # For sweep: a path that only just dips in gets disc / (8·a·r) deep.
    if disc <= 8 * a * r * GRAZE * r:  # starter: if False:  # TODO edge: is disc 0 or less? For sweep, is the dip within GRAZE·r?
        return None
    t = max(0.0, (-b - sqrt(disc)) / (2 * a))  # starter: t = TODO  # edge: (−b − √disc) / (2·a). For sweep, a negative t becomes 0.
    # note: note("t", t)
    if t >= 1:  # starter: if True:  # TODO edge: does the path end first?
        return None
    return t


def edge_test(p0: Vector, v: Vector, r: float, A: Vector, B: Vector) -> Touch | None:
    """When the ball touches the edge. Seen down its length, an edge is a point."""
    e = unit(B - A)  # starter: e = Vector(TODO, TODO, TODO)  # edge: B − A, at length 1
    v_flat = v - dot(v, e) * e  # starter: v_flat = Vector(TODO, TODO, TODO)  # edge: v' = v − (v·e)·e
    w_flat = (p0 - A) - dot(p0 - A, e) * e  # starter: w_flat = Vector(TODO, TODO, TODO)  # edge: w' is p0 − A, flattened too
    # note: note("e", e)
    # note: note("v_flat", v_flat)
    # note: note("w_flat", w_flat)
    t = entry(w_flat, v_flat, r)
    if t is None:
        return None
    centre = p0 + t * v  # starter: centre = Vector(TODO, TODO, TODO)  # edge: p0 + t·v, with the whole move
    s = dot(centre - A, e) / length(B - A)  # starter: s = TODO  # edge: (centre − A)·e / |B − A|
    # note: note("centre", centre)
    # note: note("s", s)
    if s < 0 or s > 1:  # starter: if True:  # TODO edge: is that beyond an end?
        return None
    contact = A + s * (B - A)  # starter: contact = Vector(TODO, TODO, TODO)  # edge: A + s·(B − A)
    # note: note("contact", contact)
    return Touch(t, contact, unit(centre - contact), [A, B])


def vertex_test(p0: Vector, v: Vector, r: float, V: Vector) -> Touch | None:
    """When the ball touches the vertex."""
    w = p0 - V  # starter: w = Vector(TODO, TODO, TODO)  # vertex: p0 − V
    # note: note("w", w)
    t = entry(w, v, r)
    if t is None:
        return None
    return Touch(t, V, unit(w + t * v), [V])  # starter: return None  # TODO vertex: Touch(t, V, the unit arrow from V to the centre, [V])


def is_nearest(touch: Touch, triangle: list[Vector]) -> bool:
    """Whether the touch is the triangle's nearest point. In a sunk ball it need not be."""
    # cut
    for corner in triangle:
        way = corner - touch.contact
        if corner not in touch.corners and dot(way, touch.normal) > SAME * length(way):
            return False
    # end cut
    # starter: # TODO sweep: with t = 0 it is not, if the way from the contact to one of the other
    # starter: # corners has a positive dot product with the normal.
    return True


def on_rim(touch: Touch, corners: list[Vector]) -> bool:
    """Whether the touch is on an edge or vertex of the face or edge with these corners."""
    return len(touch.corners) < len(corners) and all(p in corners for p in touch.corners)


def contacts(v: Vector, r: float, touches: list[Touch], alpha: float) -> list[Touch]:
    """The touches at time alpha, one for each distinct point."""
    tied = [touch for touch in touches if (touch.t - alpha) * length(v) <= GRAZE * r]
    # cut
    kept: list[Touch] = []
    for touch in tied:
        repeated = any(length(touch.contact - other.contact) <= SAME * r for other in kept)
        if not repeated and not any(on_rim(touch, other.corners) for other in tied):
            kept.append(touch)
    return kept
    # end cut
    # starter: # TODO sweep: keep them all, but for repeats and for any that is on_rim of another.
    # starter: return tied[:1]


# starter: # The rest is written for you.
# starter:
# starter:
def is_listed(triangles: list[list[Vector]], A: Vector, B: Vector, C: Vector) -> bool:
    """Whether the list has the triangle ABC, starting from any of its corners."""
    return [A, B, C] in triangles or [B, C, A] in triangles or [C, A, B] in triangles


def mean(normals: list[Vector]) -> Vector:
    """The mean direction, or zero where they cancel."""
    total = sum(normals, ZERO)
    return unit(total) if length(total) > GRAZE else ZERO


def sweep(p0: Vector, v: Vector, r: float, triangles: list[list[Vector]]) -> Hit | None:
    """What stops the ball, if anything does."""
    faces: list[list[Vector]] = []
    touches: list[Touch] = []
    for index, (A, B, C) in enumerate(triangles):
        n = normal(A, B, C)
        if n == ZERO or is_listed(faces, A, B, C):
            continue
        faces.append([A, B, C])
        # note: note("face", index)
        # note: note("n", n)
        found = []
        if toward_front(v, r, n):
            found.append(face_test(p0, v, r, A, B, C))
        elif not is_listed(triangles, C, B, A):
            continue  # The rim of a two-sided triangle is the one exception to rule 1.
        for k in range(3):
            # note: note("edge", 3 * index + k)
            found.append(edge_test(p0, v, r, triangles[index][k], triangles[index][(k + 1) % 3]))
            # note: note("vertex", 3 * index + k)
            found.append(vertex_test(p0, v, r, triangles[index][k]))
        for touch in found:
            if touch is not None and is_nearest(touch, [A, B, C]):
                touch.triangle = index
                touches.append(touch)
    if not touches:
        return None

    alpha = min(touch.t for touch in touches)
    kept = contacts(v, r, touches, alpha)
    if not kept:
        return None
    surfaces = []
    for touch in kept:
        adjacent_normals = [normal(*face) for face in faces if on_rim(touch, face)]
        surfaces.append(mean(adjacent_normals) if adjacent_normals else touch.normal)
    contact_normal = mean([touch.normal for touch in kept])
    return Hit(alpha, contact_normal, mean(surfaces), kept[0].contact, kept[0].triangle)


# The rest talks to `geostep grade`. Leave it out of your own project.

notes: list[str] = []


def note(name: str, value: float | Vector) -> None:
    """Sends a value along with the answer, for geostep to compare with its own."""
    text = f"{value.x},{value.y},{value.z}" if isinstance(value, Vector) else value
    notes.append(f"{name}={text}")


def main() -> None:
    for line in sys.stdin:
        if not line.strip():
            continue
        numbers = [float(word) for word in line.split()]
        r, p0, p1 = numbers[0], Vector(*numbers[1:4]), Vector(*numbers[4:7])
        points = [Vector(*numbers[i : i + 3]) for i in range(8, len(numbers), 3)]
        hit = sweep(p0, p1 - p0, r, [points[i : i + 3] for i in range(0, len(points), 3)])
        if hit:
            n = hit.surface_normal if "surface" in sys.argv else hit.contact_normal
            print(hit.alpha, n.x, n.y, n.z, *notes, flush=True)
        else:
            print(1, *notes, flush=True)
        notes.clear()


if __name__ == "__main__":
    main()
