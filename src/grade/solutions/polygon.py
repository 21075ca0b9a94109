"""Whether a point is in a polygon, by the even-odd rule.

Exact for every input, because the coordinates are fractions. With floats the same code is faster,
and misjudges points that are very near an edge.

    geostep grade polygon -- python3 polygon.py
"""

from __future__ import annotations

import sys
from fractions import Fraction
from math import isfinite
from typing import Literal, NamedTuple


class Point(NamedTuple):
    x: Fraction
    y: Fraction


def locate(q: Point, ring: list[Point]) -> Literal["inside", "outside", "boundary"]:
    """Where q lies. The ring may run either way, repeat its first point, and cross itself."""
    count = 0
    # cut
    for a, b in zip(ring, ring[1:] + ring[:1]):
        # Positive when q is on the left hand of someone who walks from a to b.
        side = (b.x - a.x) * (q.y - a.y) - (b.y - a.y) * (q.x - a.x)
        between = (a.x - q.x) * (b.x - q.x) + (a.y - q.y) * (b.y - q.y) <= 0
        if side == 0 and between:
            return "boundary"

        # A vertex on the ray counts as below it, so a ring that passes through it counts once.
        straddles = (a.y > q.y) != (b.y > q.y)
        to_the_right = (side > 0) == (b.y > a.y)
        if straddles and to_the_right:
            count += 1
    # end cut
    # starter: # TODO: count the edges that a ray from q to the right crosses. Then handle a q
    # starter: # that is on an edge, and a ray that goes through a vertex.
    # note: note("count", count)
    return "inside" if count % 2 == 1 else "outside"


# The rest talks to `geostep grade`. Leave it out of your own project.

notes: list[str] = []


def note(name: str, value: int) -> None:
    """Sends a value along with the answer, for geostep to compare with its own."""
    notes.append(f"{name}={value}")


def parse(word: str) -> Fraction | float:
    """No fraction stands for NaN or infinity, so those stay floats."""
    value = float(word)
    return Fraction(value) if isfinite(value) else value


def main() -> None:
    for line in sys.stdin:
        if not line.strip():
            continue
        qx, qy, _n, *rest = (parse(word) for word in line.split())
        print(locate(Point(qx, qy), list(map(Point, rest[0::2], rest[1::2]))), *notes)
        notes.clear()


if __name__ == "__main__":
    main()
