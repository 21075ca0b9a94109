"""Where two segments meet.

Exact for every input, because the coordinates are fractions: nothing is rounded before the answer
is printed. With floats the same code is faster, and misjudges nearly parallel segments.

    geostep grade segments -- python3 segments.py
"""

from __future__ import annotations

import sys
from fractions import Fraction
from math import isfinite
from typing import NamedTuple
# starter:
# starter: TODO = float("nan")


class Point(NamedTuple):
    """Points compare by x, then y. On any one line, that is their order along it."""

    x: Fraction
    y: Fraction


def minus(p: Point, q: Point) -> Point:
    return Point(p.x - q.x, p.y - q.y)


def cross(u: Point, w: Point) -> Fraction:
    return u.x * w.y - u.y * w.x


def intersect(p1: Point, p2: Point, p3: Point, p4: Point) -> list[Point]:
    """What p1→p2 and p3→p4 share: no point, one point, or the two ends of an overlap."""
    a, b, w = minus(p2, p1), minus(p4, p3), minus(p1, p3)
    d = cross(a, b)  # starter: d = TODO  # a × b
    # note: note("d", d)
    if d != 0:
        # The lines meet na of the way along a, and nb of the way along b.
        na = cross(b, w) / d  # starter: na = TODO  # (b × w) / d
        nb = cross(a, w) / d  # starter: nb = TODO  # (a × w) / d
        # note: note("na", na)
        # note: note("nb", nb)
        if 0 <= na <= 1 and 0 <= nb <= 1:  # starter: if False:  # TODO: are both from 0 to 1?
            return [Point(p1.x + na * a.x, p1.y + na * a.y)]
        return []

    # cut
    # Two separate lines never meet. Both a and b are tested, as either may have length 0.
    if cross(a, w) != 0 or cross(b, w) != 0:
        return []

    # On one line, they share what lies between the later start and the earlier end.
    start = max(min(p1, p2), min(p3, p4))
    end = min(max(p1, p2), max(p3, p4))
    if start > end:
        return []
    return [start] if start == end else [start, end]
    # end cut
    # starter: # TODO: with d = 0 they may still lie on one line, or be single points.
    # starter: return []


# The rest talks to `geostep grade`. Leave it out of your own project.

notes: list[str] = []


def note(name: str, value: float | Fraction) -> None:
    """Sends a value along with the answer, for geostep to compare with its own."""
    notes.append(f"{name}={float(value)}")


def parse(word: str) -> Fraction | float:
    """No fraction stands for NaN or infinity, so those stay floats."""
    value = float(word)
    return Fraction(value) if isfinite(value) else value


def main() -> None:
    for line in sys.stdin:
        if not line.strip():
            continue
        numbers = [parse(word) for word in line.split()]
        shared = intersect(*map(Point, numbers[0::2], numbers[1::2]))
        kind = ["none", "point", "overlap"][len(shared)]
        print(kind, *(float(x) for point in shared for x in point), *notes)
        notes.clear()


if __name__ == "__main__":
    main()
