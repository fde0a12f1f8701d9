"""Which zones border, judged by how carefully the map was drawn.

Gaps and lengths are shares of the smaller zone's width, the square root of its area.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import compress
from typing import NamedTuple

import numpy as np
import shapely
from shapely import STRtree
from shapely.errors import GEOSException
from shapely.geometry.base import BaseGeometry

from battles.rosters.notices import gettext_noop
from campaign.maps.chart import Chart
from campaign.maps.errors import MapError
from campaign.maps.paths import shape_of
from campaign.maps.survey import Pair


class _Slack(NamedTuple):
    """Two outlines border if they keep within `gap` of each other for the length `run`."""

    gap: float
    run: float


_SLIVER = 0.01  # a gap that is a border on any map, unless too short to tell from a corner
_SURVEYED = _Slack(0.03, 0.5)  # where most borders are exact, a gap is more likely a strait
_FREEHAND = _Slack(0.06, 0.15)
_NEAR_MISS = _Slack(0.12, 0.12)
_WIDEST_GUTTER = 0.3
_MOST_CONTACTS = 30_000  # a flat map of 2,000 zones has under 6,000 borders
_SAMPLE = 60


class Contacts(NamedTuple):
    """The smaller zone of each pair comes first."""

    borders: list[Pair]
    overlaps: list[Pair]
    gutter: float  # the widest gap that a drawing should show as land, in the map's units


def find_contacts(shapes: Sequence[BaseGeometry]) -> Contacts:
    zones = np.array(shapes)
    widths = np.sqrt(shapely.area(zones))
    shapely.prepare(zones)
    gutter = _Slack(1.5 * _gutter(shapes), _FREEHAND.run)
    pairs = _within(shapes, max(gutter.gap, _FREEHAND.gap))
    if not pairs:
        return Contacts([], [], 0)
    small, large = np.array(pairs).T
    shared = shapely.intersection(zones[small], zones[large])
    overlap = shapely.area(shared) > 0
    # Where outlines are loosely drawn, a very short shared edge is only a corner that missed.
    loose = np.isin(small, [small[overlap], large[overlap]])
    shortest = widths[small] * np.where(loose, _SLIVER, 1e-6)
    exact = ~overlap & (shapely.length(shared) > shortest)
    doubtful = list(compress(pairs, ~exact))

    slack = max(gutter, _FREEHAND)
    long = [(a, b) for a, b in doubtful if _keeps_beside(shapes[a], shapes[b], slack)]
    slop = 0.0
    if 2 * len(long) > exact.sum():
        slop = float(np.median([_misfit(shapes[a], shapes[b], slack) for a, b in long[:_SAMPLE]]))
    else:
        long = [(a, b) for a, b in long if _keeps_beside(shapes[a], shapes[b], _SURVEYED)]
    # Corners that are each a little out overlap, and pass for a short border.
    corner = _Slack(_SLIVER, min(12 * slop, _FREEHAND.run))
    found = set(long)
    short = [
        (a, b)
        for a, b in doubtful
        if (a, b) not in found
        and _nearly_borders(shapes[a], shapes[b], widths[a] * _SLIVER)
        and (corner.run < _SLIVER or _keeps_beside(shapes[a], shapes[b], corner))
    ]
    widest = max((zones[a].distance(zones[b]) for a, b in long), default=0) if slop else 0
    widest = max(widest, 3 * slop * float(np.median(widths))) if widest else 0
    return Contacts(
        [*compress(pairs, exact), *long, *short], list(compress(pairs, overlap)), widest
    )


def near_misses(chart: Chart) -> list[tuple[str, str]]:
    """Zones that run close beside each other with no border, and were not parted on purpose."""
    if chart.picture:
        return []
    keys = [zone.key for zone in chart.zones]
    settled = {frozenset(pair) for pair in (*chart.borders, *chart.cuts)}
    close = _side_by_side(tuple(zone.outline for zone in chart.zones))
    return [(keys[a], keys[b]) for a, b in close if frozenset((keys[a], keys[b])) not in settled]


@lru_cache(maxsize=8)  # the editor asks again after each edit
def _side_by_side(outlines: tuple[str, ...]) -> list[Pair]:
    try:
        shapes = [shape_of(outline) for outline in outlines]
        return sorted(
            (min(a, b), max(a, b))
            for a, b in _within(shapes, _NEAR_MISS.gap)
            if not shapes[a].relate_pattern(shapes[b], "****1****")  # no edge in common
            and _keeps_beside(shapes[a], shapes[b], _NEAR_MISS)
        )
    except (MapError, GEOSException):  # an exported map may hold any outlines
        return []


def _within(shapes: Sequence[BaseGeometry], gap: float) -> list[Pair]:
    tree, widths = STRtree(shapes), np.sqrt(shapely.area(shapes))
    pairs: list[Pair] = []
    for a in np.flatnonzero(widths).tolist():
        near = tree.query(shapes[a], "dwithin", widths[a] * gap).tolist()
        pairs += [(a, b) for b in sorted(near) if (widths[a], a) < (widths[b], b)]
        if len(pairs) > _MOST_CONTACTS:
            raise MapError(
                gettext_noop("Too many shapes lie on top of one another. Keep one layer of zones.")
            )
    return pairs


def _gutter(shapes: Sequence[BaseGeometry]) -> float:
    """The gap that nearly every zone keeps from the next, as tiles do. 0 if there is none."""
    tree, sample = STRtree(shapes), shapes[:: len(shapes) // _SAMPLE + 1]
    gaps = []
    for shape in sample:
        near = tree.geometries[tree.query(shape, "dwithin", shape.area**0.5 * _WIDEST_GUTTER)]
        others = [other for other in near[:_SAMPLE] if other is not shape]
        gaps.append(shapely.distance(shape, others).min() if others else np.inf)
    usual = float(np.median(gaps))
    if len(shapes) < 3 or not 0 < usual < np.inf:
        return 0
    is_even = np.mean(np.abs(np.array(gaps) / usual - 1) < 0.45) >= 0.8
    gutter = float(usual / np.median(shapely.area(sample)) ** 0.5)
    return min(gutter, _WIDEST_GUTTER) if is_even else 0


def _keeps_beside(zone: BaseGeometry, other: BaseGeometry, slack: _Slack) -> bool:
    """What lies close round a corner doubles with the gap, and so can be taken off."""
    width: float = zone.area**0.5
    stretches = _stretches(zone, other, slack.gap * width, slack.run * width)
    close = next(stretches).length
    return close >= slack.run * width and 2 * close - next(stretches).length >= slack.run * width


def _misfit(zone: BaseGeometry, other: BaseGeometry, slack: _Slack) -> float:
    """How far the two sides of a border usually are from each other."""
    edge = next(_stretches(zone, other, slack.gap * zone.area**0.5, 0))
    corners = shapely.get_coordinates(edge.segmentize(edge.length / 20))
    points = shapely.points(corners[:: len(corners) // 40 + 1])
    return float(np.median(shapely.distance(points, other.boundary)) / zone.area**0.5)


def _nearly_borders(zone: BaseGeometry, other: BaseGeometry, widest: float) -> bool:
    """The closer two outlines fit, the shorter the border that can be told from a corner."""
    if _runs_beside(zone, other, widest):
        return True
    shared = zone.intersection(other)
    misfit = 2 * shared.area / shared.length if shared.area else zone.distance(other)
    gap = max(2 * misfit, widest / 8)
    return gap < widest and _runs_beside(zone, other, gap)


def _runs_beside(zone: BaseGeometry, other: BaseGeometry, gap: float) -> bool:
    """Whether a good length of one outline lies in, or within a sliver of, the other zone."""
    stretches = _stretches(zone, other, gap, 8 * gap)
    close = next(stretches).length
    # Two outlines that part from one point stay close for twice as long at twice the gap.
    return close >= 8 * gap and close > 0.65 * next(stretches).length


def _stretches(
    zone: BaseGeometry, other: BaseGeometry, gap: float, shortest: float
) -> Iterator[BaseGeometry]:
    """The outline that lies within the gap of the other zone, and then within twice the gap."""
    west, south, east, north = np.add(other.bounds, (-2 * gap, -2 * gap, 2 * gap, 2 * gap))
    edge = shapely.clip_by_rect(zone.boundary, west, south, east, north)
    if edge.length <= shortest:
        yield from [shapely.LineString()] * 2
        return
    window = edge.envelope.buffer(3 * gap, join_style="mitre")
    nearby = other.intersection(window).simplify(gap / 10)
    edge = edge.simplify(gap / 10)
    for reach in (gap, 2 * gap):
        yield edge.intersection(nearby.buffer(reach, quad_segs=2))
