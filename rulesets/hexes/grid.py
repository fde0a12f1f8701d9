"""Hexes with a corner at the top, in axial coordinates, and all in whole numbers.

Directions run clockwise from 0, east. Corner `c` lies between directions `c` and `c + 1`, so corner
1 is south and corner 4 is north. Maps are written in rows, with odd rows set half a hex right.
"""

import heapq
from collections.abc import Callable, Hashable, Iterable
from fractions import Fraction
from functools import cache
from itertools import count
from typing import NamedTuple, Self, TypeVar

Place = TypeVar("Place", bound=Hashable)

STEPS = ((1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1))


class Hex(NamedTuple):
    q: int
    r: int

    @classmethod
    def at(cls, column: int, row: int) -> Self:
        """Both count from 0."""
        return cls(column - row // 2, row)

    @classmethod
    def named(cls, name: str) -> Self:
        return cls.at(int(name[:2]) - 1, int(name[2:]) - 1)

    @property
    def column(self) -> int:
        return self.q + self.r // 2

    @property
    def name(self) -> str:
        """As printed on a wargame's map: column and row, from 0101."""
        return f"{self.column + 1:02d}{self.r + 1:02d}"

    def step(self, direction: int, times: int = 1) -> "Hex":
        dq, dr = STEPS[direction % 6]
        return Hex(self.q + dq * times, self.r + dr * times)

    def distance(self, other: "Hex") -> int:
        dq, dr = self.q - other.q, self.r - other.r
        return max(abs(dq), abs(dr), abs(dq + dr))


class HexLine(NamedTuple):
    """What lies between two centres. A hex touched only at a corner is in neither list."""

    through: tuple[Hex, ...]  # nearest first
    along: tuple[tuple[Hex, Hex], ...]  # the two hexes of each hexside that it runs along


@cache
def neighbours(centre: Hex) -> tuple[Hex, ...]:
    """In the order of the directions."""
    return tuple(centre.step(direction) for direction in range(6))


def within(centre: Hex, radius: int) -> list[Hex]:
    return [
        Hex(centre.q + dq, centre.r + dr)
        for dr in range(-radius, radius + 1)
        for dq in range(max(-radius, -dr - radius), min(radius, radius - dr) + 1)
    ]


def turns_between(one: int, other: int) -> int:
    """Sixths of a circle from one facing to another, the short way round."""
    return min((one - other) % 6, (other - one) % 6)


def line(start: Hex, end: Hex) -> HexLine:
    def moved(place: Hex) -> Hex:
        return Hex(place.q + start.q, place.r + start.r)

    through, along = _line_from_origin(Hex(end.q - start.q, end.r - start.r))
    return HexLine(tuple(map(moved, through)), tuple((moved(a), moved(b)) for a, b in along))


def reach(
    start: Place, budget: int, steps: Callable[[Place, int], Iterable[tuple[Place, int]]]
) -> dict[Place, tuple[int, Place]]:
    """The least cost of each place within the budget, and the place before it on that way.

    `steps(place, spent)` gives the next places, each with its cost. A place may be a hex, or a hex
    with a facing.
    """
    best = {start: (0, start)}
    order = count()
    frontier = [(0, next(order), start)]
    while frontier:
        spent, _order, place = heapq.heappop(frontier)
        if spent > best[place][0]:
            continue
        for onward, cost in steps(place, spent):
            total = spent + cost
            if total <= budget and (onward not in best or total < best[onward][0]):
                best[onward] = (total, place)
                heapq.heappush(frontier, (total, next(order), onward))
    return best


def way_to(goal: Place, reached: dict[Place, tuple[int, Place]]) -> list[Place]:
    """From the start to the goal, with both."""
    way = [goal]
    while (before := reached[way[-1]][1]) != way[-1]:
        way.append(before)
    return way[::-1]


@cache
def _line_from_origin(end: Hex) -> HexLine:
    origin = Hex(0, 0)
    length = origin.distance(end)
    through: list[tuple[Fraction, Hex]] = []
    beside: list[tuple[Fraction, Hex]] = []
    for place in within(origin, length):
        if place in (origin, end) or origin.distance(place) + place.distance(end) > length + 1:
            continue
        # A point is in a hex while each of its three axes is within 1 of the hex's own.
        enters, leaves, on_edge = Fraction(0), Fraction(1), False
        for slope, middle in zip(_axes(end), _axes(place), strict=True):
            if slope:
                low, high = sorted((Fraction(middle - 1, slope), Fraction(middle + 1, slope)))
                enters, leaves = max(enters, low), min(leaves, high)
            elif abs(middle) > 1:
                leaves = Fraction(0)
            else:
                on_edge = on_edge or abs(middle) == 1
        if enters < leaves:
            (beside if on_edge else through).append((enters, place))
    sides = [place for _enters, place in sorted(beside)]
    return HexLine(
        tuple(place for _enters, place in sorted(through)),
        tuple(zip(sides[::2], sides[1::2], strict=True)),
    )


def _axes(place: Hex) -> tuple[int, int, int]:
    q, r, s = place.q, place.r, -place.q - place.r
    return q - r, r - s, s - q
