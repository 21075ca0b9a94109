# piece: imports
from __future__ import annotations

import math
import sys
from dataclasses import dataclass
from typing import Callable, TypeVar

# piece: head
@dataclass
class Vector:
    x: float
    y: float
    z: float = 0

    def __add__(self, w: Vector) -> Vector:
        return Vector(self.x + w.x, self.y + w.y, self.z + w.z)

    def __sub__(self, w: Vector) -> Vector:
        return Vector(self.x - w.x, self.y - w.y, self.z - w.z)

    def __neg__(self) -> Vector:
        return Vector(-self.x, -self.y, -self.z)

    def __mul__(self, k: float) -> Vector:
        if isinstance(k, Vector):
            raise TypeError("two vectors have no plain product: use dot or cross")
        return Vector(self.x * k, self.y * k, self.z * k)

    __rmul__ = __mul__

    def __truediv__(self, k: float) -> Vector:
        return Vector(self.x / k, self.y / k, self.z / k)

# piece: TODO
TODO = math.nan

# piece: TODO_VECTOR
TODO_VECTOR = Vector(TODO, TODO, TODO)

# piece: PI
PI = math.pi

# piece: sqrt
sqrt = math.sqrt

# piece: floor
floor = math.floor

# piece: sin
sin = math.sin

# piece: cos
cos = math.cos

# piece: tan
tan = math.tan

# piece: asin
asin = math.asin

# piece: acos
acos = math.acos

# piece: atan2
atan2 = math.atan2

# piece: sign
def sign(x: float) -> float:
    return (x > 0) - (x < 0)

# piece: edges
Corner = TypeVar("Corner")


def edges(*rings: list[Corner]) -> list[tuple[Corner, Corner]]:
    """Each corner with the next, and the last with the first."""
    return [edge for ring in rings for edge in zip(ring, ring[1:] + ring[:1])]

# piece: dot
def dot(u: Vector, w: Vector) -> float:
    return u.x * w.x + u.y * w.y + u.z * w.z

# piece: cross
def cross(u: Vector, w: Vector) -> Vector:
    return Vector(u.y * w.z - u.z * w.y, u.z * w.x - u.x * w.z, u.x * w.y - u.y * w.x)

# piece: cross2
def cross2(u: Vector, w: Vector) -> float:
    return u.x * w.y - u.y * w.x

# piece: length
def length(u: Vector) -> float:
    return sqrt(u.x * u.x + u.y * u.y + u.z * u.z)

# piece: unit
def unit(u: Vector) -> Vector:
    return u / length(u)

# piece: perp
def perp(u: Vector) -> Vector:
    return Vector(-u.y, u.x, 0.0)

# piece: clamp
def clamp(x: float, low: float, high: float) -> float:
    return min(max(x, low), high)

# piece: lowest
def lowest(u: Vector, w: Vector) -> Vector:
    return Vector(min(u.x, w.x), min(u.y, w.y), min(u.z, w.z))

# piece: highest
def highest(u: Vector, w: Vector) -> Vector:
    return Vector(max(u.x, w.x), max(u.y, w.y), max(u.z, w.z))

# piece: degrees
def degrees(x: float) -> float:
    return x * 180.0 / PI

# piece: radians
def radians(x: float) -> float:
    return x * PI / 180.0

# piece: notes
notes: list[str] = []


def note(name: str, value: float | Vector) -> None:
    """Sends a value along with the answer, for geostep to compare with its own."""
    parts = [value.x, value.y, value.z] if isinstance(value, Vector) else [value]
    notes.append(name + "=" + ",".join(str(float(part)) for part in parts))

# piece: main
Item = TypeVar("Item")


class Reader:
    def __init__(self, line: str) -> None:
        self.words = iter(line.split())

    def number(self) -> float:
        return float(next(self.words))

    def flat(self) -> Vector:
        return Vector(self.number(), self.number())

    def spatial(self) -> Vector:
        return Vector(self.number(), self.number(), self.number())

    def list(self, item: Callable[[], Item]) -> list[Item]:
        return [item() for _ in range(int(self.number()))]


def reply(kind: str, numbers: list[float]) -> str:
    return " ".join([kind, *(str(float(number)) for number in numbers), *notes])


def answer_case(reader: Reader) -> str:
    # CASE


if __name__ == "__main__":
    for case in sys.stdin:
        print(answer_case(Reader(case)), flush=True)
        notes.clear()
