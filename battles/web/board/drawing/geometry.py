"""Where hexes lie on the page."""

import math
from collections.abc import Iterable
from functools import lru_cache

from rulesets.hexes.grid import Hex

Point = tuple[float, float]

RADIUS = 30
WIDTH = RADIUS * math.sqrt(3)
MARGIN = 8


def centre(place: Hex) -> Point:
    return MARGIN + WIDTH * (place.q + place.r / 2 + 0.5), MARGIN + RADIUS * (1.5 * place.r + 1)


def towards(start: Point, degrees: float, distance: float) -> Point:
    """Degrees run clockwise from east."""
    angle = math.radians(degrees)
    return start[0] + distance * math.cos(angle), start[1] + distance * math.sin(angle)


def bearing(start: Point, end: Point) -> float:
    return math.degrees(math.atan2(end[1] - start[1], end[0] - start[0]))


def pair(point: Point) -> str:
    return f"{point[0]:.1f} {point[1]:.1f}"


def through(points: Iterable[Point]) -> str:
    return "M" + "L".join(map(pair, points))


def hexagon(at: Point, radius: float = RADIUS) -> str:
    return through(towards(at, 30 + 60 * corner, radius) for corner in range(6)) + "z"


def outline(places: Iterable[Hex], directions: Iterable[int] = range(6)) -> str:
    """The hexsides between these hexes and all others, as path data."""
    inside, directions = set(places), tuple(directions)
    edges = (_hexsides(place)[direction] for place in sorted(inside) for direction in directions)
    return "".join(side for beyond, side in edges if beyond not in inside)


@lru_cache(maxsize=4096)
def _hexsides(place: Hex) -> list[tuple[Hex, str]]:
    """In each direction: the hex beyond, and the side between them."""
    corners = [towards(centre(place), 60 * corner - 30, RADIUS) for corner in range(7)]
    return [(place.step(way), through(corners[way : way + 2])) for way in range(6)]


def stamps(shape: str, places: Iterable[Hex]) -> str:
    """A shape from the ground's definitions, once in each hex."""
    return "".join(f'<use href="#{shape}" {_coordinates(place)}/>' for place in places)


@lru_cache(maxsize=4096)
def _coordinates(place: Hex) -> str:
    return 'x="{:.1f}" y="{:.1f}"'.format(*centre(place))
