"""The terrain. Its colours are in static/css/board.css."""

import hashlib
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from django.utils.safestring import SafeString

from battles.web.board.drawing.geometry import (
    MARGIN,
    RADIUS,
    WIDTH,
    centre,
    hexagon,
    outline,
    stamps,
)
from rulesets.hexes.grid import Hex
from rulesets.hexes.views import Tile

TREE = (
    '<g id="tree"><ellipse class="shade" cx="1.5" cy="7" rx="6" ry="2"/>'
    '<path class="fir" d="M0-9l4 6H2.3l3.7 5H3.6L7 6.5H-7L-3.6 2H-6l3.7-5H-4z"/>'
    '<path class="lit" d="M0-9V6.5H-7L-3.6 2H-6l3.7-5H-4z"/></g>'
)
ROCK = (
    '<g id="rock"><path class="stone" d="M-6 3l1.5-5L0-4.5l4 2L6 3z"/>'
    '<path class="shade" d="M0-4.5l4 2L6 3H1.5z"/></g>'
)
TUFT = '<path id="tuft" class="grass" d="M-1.5 0l-1.5-3M0 0v-4.5M1.5 0L3-3"/>'
DRIFT = '<path id="drift" class="drift" d="M-8 0q4-3.5 8-1t8-.5M-2 3q3-1.5 6 0"/>'
KNOLL = (
    '<g id="knoll"><path class="mound" d="M-11 5Q-5-7 0-7T11 5"/>'
    '<path class="hachure" d="M2-4l1 4M5-1.5L6 3M8 2l.4 2.5"/></g>'
)
# Three ways to scatter each terrain's symbol, so that neighbours differ.
SCATTER = {
    "plain": ("tuft", (((-11, 9), (12, -3)), ((7, 15),), ((-13, -2), (4, 6)))),
    "snow": ("drift", (((-7, 9),), ((8, -2), (-5, 14)), ((6, 11),))),
    "forest": (
        "tree",
        (
            ((-14, -7), (13, -8), (0, -3), (-13, 8), (14, 7), (1, 15)),
            ((-11, -8), (9, -7), (-2, 2), (16, 4), (-15, 7), (4, 16)),
            ((14, -7), (-15, -5), (-2, -5), (8, 6), (-11, 10), (1, 17)),
        ),
    ),
    "hill": ("knoll", (((-7, -2), (6, 10)), ((7, -3), (-6, 10)), ((0, -4), (-9, 8), (10, 11)))),
    "rough": (
        "rock",
        (
            ((-12, -5), (8, -7), (14, 7), (-2, 4), (-7, 15)),
            ((-6, -7), (13, -2), (-15, 6), (3, 13)),
            ((11, -8), (-13, -3), (1, 1), (-8, 12), (9, 14)),
        ),
    ),
}


class GroundPicture(NamedTuple):
    svg: SafeString
    width: int
    height: int
    digest: str  # a page that already shows this ground is not sent it again


def draw_ground(tiles: Mapping[Hex, Tile]) -> GroundPicture:
    return _drawn(tuple(sorted(tiles.items())))


@lru_cache(maxsize=32)
def _drawn(tiles: tuple[tuple[Hex, Tile], ...]) -> GroundPicture:
    places = [place for place, _tile in tiles]
    is_winter = any(tile.terrain == "snow" for _place, tile in tiles)
    parts = [f'<defs>{_definitions()}</defs><g class="{"winter" if is_winter else "summer"}">']
    for terrain in SCATTER:
        own = [place for place, tile in tiles if tile.terrain == terrain]
        parts.append(f'<g class="land-{terrain}">{stamps("hex", own)}</g>')
    parts.append(f'<g class="mottle">{stamps("hex", (p for p in places if _lot(p) % 4 == 0))}</g>')
    for height in sorted({tile.height for _place, tile in tiles if tile.height > 0}):
        above = [place for place, tile in tiles if tile.height >= height]
        parts.append(
            f'<g class="height">{stamps("hex", above)}</g>'
            f'<path class="slope" d="{outline(above, (0, 1, 2))}"/>'
            f'<path class="contour" d="{outline(above)}"/>'
        )
    parts += [stamps(f"{tile.terrain}-{_lot(place) % 3}", [place]) for place, tile in tiles]
    parts.append(f'<path class="rim" d="{outline(places)}"/><g class="numbers">')
    for place, tile in tiles:
        x, y = centre(place)
        parts.append(f'<text x="{x:.1f}" y="{y - 18:.1f}">{place.name}</text>')
        if tile.height:
            parts.append(f'<text x="{x:.1f}" y="{y + 25:.1f}">▲{tile.height:d}</text>')
    parts.append('</g><g class="cells">')
    for place in places:
        x, y = centre(place)
        parts.append(f'<use href="#hex" x="{x:.1f}" y="{y:.1f}" data-hex="{place.name}"/>')
    svg = "".join(parts) + "</g></g>"
    return GroundPicture(
        SafeString(svg),
        round(max(centre(place)[0] for place in places) + WIDTH / 2 + MARGIN),
        round(max(centre(place)[1] for place in places) + RADIUS + MARGIN),
        hashlib.sha256(svg.encode()).hexdigest()[:12],
    )


def _definitions() -> str:
    shapes = [f'<path id="hex" d="{hexagon((0, 0))}"/>', TREE, ROCK, TUFT, DRIFT, KNOLL]
    for terrain, (symbol, ways) in SCATTER.items():
        for number, spots in enumerate(ways):
            uses = "".join(f'<use href="#{symbol}" x="{x}" y="{y}"/>' for x, y in spots)
            shapes.append(f'<g id="{terrain}-{number}">{uses}</g>')
    return "".join(shapes)


def _lot(place: Hex) -> int:
    """A number that looks random, and is always the same for a hex."""
    return hashlib.sha256(place.name.encode()).digest()[0]
