"""An imported map's shapes made sound: mended, parted where they overlap, joined by sea."""

import heapq
from collections.abc import Sequence

import numpy as np
import shapely
from shapely import MultiPolygon, Polygon, STRtree
from shapely.geometry.base import BaseGeometry

from campaign.maps.paths import polygons

Pair = tuple[int, int]


def repair(parts: Sequence[Polygon]) -> tuple[BaseGeometry, bool]:
    """One valid shape, and whether that took any mending."""
    whole = MultiPolygon(list(parts))
    if whole.is_valid:
        return whole, False
    valid = shapely.make_valid(parts, method="structure", keep_collapsed=False)
    shape = MultiPolygon(polygons(shapely.union_all(valid)))
    # Sound parts that merely adjoin, as at the antimeridian, are nobody's mistake.
    return shape, not (shapely.is_valid(parts).all() and shape.area > whole.area * (1 - 1e-9))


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
