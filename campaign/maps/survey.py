"""What touches what on an imported map: overlaps, borders and sea routes."""

import heapq
from collections.abc import Sequence

import numpy as np
import shapely
from shapely import MultiPolygon, Polygon, STRtree
from shapely.geometry.base import BaseGeometry

from battles.rosters.notices import gettext_noop
from campaign.maps.errors import MapError
from campaign.maps.paths import polygons

Pair = tuple[int, int]

_SLIVER = 0.01  # the widest gap that is still a border, as a share of the smaller zone's width
_MOST_CONTACTS = 30_000  # a flat map of 2,000 zones has under 6,000 borders


def mend(parts: Sequence[Polygon]) -> tuple[BaseGeometry, bool]:
    """One valid shape, and whether that took any mending."""
    whole = MultiPolygon(list(parts))
    if whole.is_valid:
        return whole, False
    valid = shapely.make_valid(parts, method="structure", keep_collapsed=False)
    shape = MultiPolygon(polygons(shapely.union_all(valid)))
    # Sound parts that merely adjoin, as at the antimeridian, are nobody's mistake.
    return shape, not (shapely.is_valid(parts).all() and shape.area > whole.area * (1 - 1e-9))


def survey(shapes: Sequence[BaseGeometry]) -> tuple[list[Pair], list[Pair]]:
    """The pairs that border, and the pairs that overlap. The smaller zone comes first."""
    zones, tree = np.array(shapes), STRtree(shapes)
    widths = np.sqrt(shapely.area(zones))
    shapely.prepare(zones)
    pairs: list[Pair] = []
    for a, shape in enumerate(shapes):
        near = tree.query(shape, "dwithin", widths[a] * _SLIVER).tolist()
        pairs += [(a, b) for b in sorted(near) if (widths[a], a) < (widths[b], b)]
        if len(pairs) > _MOST_CONTACTS:
            raise MapError(
                gettext_noop("Too many shapes lie on top of one another. Keep one layer of zones.")
            )
    if not pairs:
        return [], []
    small, large = np.array(pairs).T
    shared = shapely.intersection(zones[small], zones[large])
    overlap = shapely.area(shared) > 0
    # Where outlines are loosely drawn, a very short shared edge is only a corner that missed.
    loose = np.isin(small, [small[overlap], large[overlap]])
    shortest = widths[small] * np.where(loose, _SLIVER, 1e-6)
    exact = ~overlap & (shapely.length(shared) > shortest)
    borders = [
        (a, b)
        for (a, b), certain in zip(pairs, exact, strict=True)
        if certain or _nearly_borders(shapes[a], shapes[b], widths[a] * _SLIVER)
    ]
    return borders, [pair for pair, overlaps in zip(pairs, overlap, strict=True) if overlaps]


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
    west, south, east, north = np.add(other.bounds, (-2 * gap, -2 * gap, 2 * gap, 2 * gap))
    edge = shapely.clip_by_rect(zone.boundary, west, south, east, north)
    if edge.length < 8 * gap:
        return False
    window = edge.envelope.buffer(3 * gap, join_style="mitre")
    nearby = other.intersection(window).simplify(gap / 10)
    edge = edge.simplify(gap / 10)
    close = edge.intersection(nearby.buffer(gap, quad_segs=2)).length
    if close < 8 * gap:
        return False
    # Two outlines that part from one point stay close for twice as long at twice the gap.
    return close > 0.65 * edge.intersection(nearby.buffer(2 * gap, quad_segs=2)).length


def carve(shapes: Sequence[BaseGeometry], overlaps: Sequence[Pair]) -> list[BaseGeometry]:
    """Give shared ground to the smaller zone, so that a city shows inside its county."""
    covers: dict[int, list[BaseGeometry]] = {}
    for small, large in overlaps:
        covers.setdefault(large, []).append(shapes[small])
    return [
        shape.difference(shapely.union_all(covers[zone])) if zone in covers else shape
        for zone, shape in enumerate(shapes)
    ]


def sea_routes(shapes: Sequence[BaseGeometry], borders: Sequence[Pair]) -> list[Pair]:
    """The shortest crossings that join every group of zones: a minimum spanning tree."""
    zones, everywhere = np.array(shapes), STRtree(shapes)
    group = np.arange(len(shapes))
    for a, b in borders:
        group[group == group[a]] = group[b]
    waiting = [(int(size), label) for label, size in enumerate(np.bincount(group)) if size]
    heapq.heapify(waiting)
    routes: list[Pair] = []
    while True:
        size, label = heapq.heappop(waiting)
        inside, outside = np.flatnonzero(group == label), np.flatnonzero(group != label)
        if not len(outside):
            return routes
        if len(inside) != size:  # it has been joined to another since it was queued
            continue
        if size == 1:
            a, b = inside[0], everywhere.query_nearest(zones[inside[0]], exclusive=True).min()
        else:
            found, lengths = STRtree(zones[outside]).query_nearest(
                zones[inside], return_distance=True, all_matches=False
            )
            a, b = inside[found[0, lengths.argmin()]], outside[found[1, lengths.argmin()]]
        routes.append((int(min(a, b)), int(max(a, b))))
        group[inside] = group[b]
        heapq.heappush(waiting, (int((group == group[b]).sum()), int(group[b])))
