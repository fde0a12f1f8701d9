"""Each holder's places as one country, and the front between teams."""

from collections.abc import Mapping
from functools import lru_cache

import shapely

from campaign.drawing.pieces import HAIRLINE, PAPER
from campaign.drawing.scene import MapScene
from campaign.drawing.sides import INK, livery
from campaign.maps.chart import Chart, ChartZone
from campaign.maps.paths import path, shape_of, shared_edge

_SEAM = 0.6  # rounding leaves gaps up to twice this between neighbours
_BAR = 14  # half of the mark across a border whose zones do not touch


def countries(chart: Chart, zones: Mapping[str, ChartZone], scene: MapScene) -> str:
    held: dict[str, list[str]] = {}
    for key, owner in sorted(scene.owners.items()):
        held.setdefault(owner, []).append(zones[key].outline)
    veil = 0 if chart.picture else 0.85  # or the ground's tints would muddy the holder's colour
    drawn = []
    for n, (owner, outlines) in enumerate(held.items()):
        colour = scene.sides[owner].colour
        # Half of the stroke is clipped away, which leaves a band just inside the border.
        drawn.append(
            f'<defs><path id="land-{n}" d="{_joined(tuple(outlines))}" {HAIRLINE}/></defs>'
            f'<clipPath id="in-land-{n}"><use href="#land-{n}"/></clipPath>'
            f'<use href="#land-{n}" fill="{PAPER}" fill-opacity="{veil}"/>'
            f'<use class="held" href="#land-{n}" clip-path="url(#in-land-{n})" stroke-width="7" '
            f'fill="url(#side-{colour})" stroke="{livery(colour).colour}"/>'
        )
    return "".join(drawn)


def fronts(chart: Chart, zones: Mapping[str, ChartZone], scene: MapScene) -> str:
    """Where teams' places meet and, in dots, where they met when the round began."""
    if not (scene.realm and scene.realm.has_teams):
        return ""
    now = _meetings(chart, scene.owners)
    before = _meetings(chart, {**scene.owners, **scene.realm.former})
    line = "".join(_edge(zones[a], zones[b]) for a, b in now)
    left = "".join(_edge(zones[a], zones[b]) for a, b in sorted({*before} - {*now}))
    return (left and former_front(left)) + (line and front(line))


def front(way: str) -> str:
    return _cased("front", way, 8, 4.5, "none")


def former_front(way: str) -> str:
    return _cased("former-front", way, 5.5, 3, ".1 6.5")


def _cased(kind: str, way: str, under: float, over: float, dashes: str) -> str:
    lines = (
        f'<path d="{way}" stroke="{colour}" stroke-width="{width}" stroke-dasharray="{dashes}" '
        f"{HAIRLINE}/>"
        for colour, width in ((PAPER, under), (INK, over))
    )
    return f'<g class="{kind}" fill="none">{"".join(lines)}</g>'


def _meetings(chart: Chart, owners: Mapping[str, str]) -> list[tuple[str, str]]:
    return [
        (a, b)
        for a, b in (*chart.borders, *chart.sea_routes)
        if owners.get(a) and owners.get(b) and owners[a] != owners[b]
    ]


@lru_cache(maxsize=256)
def _joined(outlines: tuple[str, ...]) -> str:
    grown = shapely.buffer(list(map(shape_of, outlines)), _SEAM, join_style="mitre", mitre_limit=2)
    return path(shapely.union_all(grown).simplify(_SEAM / 2), 1)


@lru_cache(maxsize=2048)
def _edge(one: ChartZone, other: ChartZone) -> str:
    if edge := shared_edge(one, other):
        return edge
    across, down = other.x - one.x, other.y - one.y
    reach = _BAR / (abs(complex(across, down)) or 1)
    x, y = one.x + across / 2 + down * reach, one.y + down / 2 - across * reach
    return f"M{x:.1f} {y:.1f}l{-2 * down * reach:.1f} {2 * across * reach:.1f}"
