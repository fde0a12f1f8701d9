"""A map of markers joined by lines: each marker is a place, and each line a route."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import shapely
from shapely import LineString, Point, STRtree
from shapely.geometry.base import BaseGeometry

from campaign.maps.survey import Pair

# As shares of the way from a marker to the next nearest.
_RADIUS = 0.36
_AT_AN_END = 0.35
_AT_A_BEND = 0.15
_IN_PASSING = 0.02


class Network(NamedTuple):
    discs: list[BaseGeometry]
    routes: list[Pair]
    stray: list[int]  # the lines that join nothing


def network(markers: Sequence[Point], lines: Sequence[LineString]) -> Network:
    """The markers must be two or more, and each in a place of its own."""
    stops = _Stops(markers)
    routes: set[Pair] = set()
    used: set[int] = set()
    # A road may be drawn in stretches, which meet away from any marker.
    loose: list[int] = []
    for number, line in enumerate(lines):
        met, open_ends = stops.along(line)
        if pairs := _legs(met):
            routes |= pairs
            used.add(number)
        if open_ends:
            loose.append(number)
    pieces = STRtree([lines[number] for number in loose])
    for road in shapely.get_parts(
        shapely.line_merge(shapely.MultiLineString([*pieces.geometries]))
    ):
        met, _open_ends = stops.along(road)
        if pairs := _legs(met):
            routes |= pairs
            used.update(np.array(loose)[pieces.query(road, "covers")].tolist())
    radii = _RADIUS * np.minimum(stops.spacing, np.median(stops.spacing))
    discs = [marker.buffer(radius, 6) for marker, radius in zip(markers, radii, strict=True)]
    return Network([*discs], sorted(routes), [n for n in range(len(lines)) if n not in used])


def _legs(stops: Sequence[int]) -> set[Pair]:
    return {(min(a, b), max(a, b)) for a, b in pairwise(stops) if a != b}


class _Stops:
    def __init__(self, markers: Sequence[Point]) -> None:
        self.tree = STRtree(markers)
        (own, _other), apart = self.tree.query_nearest(
            markers, exclusive=True, all_matches=False, return_distance=True
        )
        self.spacing = np.zeros(len(markers))
        self.spacing[own] = apart
        self.passing = STRtree(shapely.buffer(markers, _IN_PASSING * self.spacing, quad_segs=2))

    def along(self, line: LineString) -> tuple[list[int], bool]:
        """The markers that a line calls at, in order, and whether either end is at none."""
        corners = shapely.get_coordinates(line)
        (_each, nearest), gaps = self.tree.query_nearest(
            shapely.points(corners), all_matches=False, return_distance=True
        )
        reach = np.full(len(corners), _AT_A_BEND)
        reach[[0, -1]] = _AT_AN_END
        is_stop = gaps <= reach * self.spacing[nearest]
        legs = np.asarray(shapely.linestrings(np.stack([corners[:-1], corners[1:]], axis=1)))
        passed: dict[int, list[tuple[float, int]]] = defaultdict(list)
        for leg, marker in self.passing.query(legs, "intersects").T.tolist():
            passed[leg].append((legs[leg].project(self.tree.geometries[marker]), marker))
        met = []
        for corner in sorted({*np.flatnonzero(is_stop).tolist(), *passed}):
            if is_stop[corner]:
                met.append(int(nearest[corner]))
            met += [marker for _place, marker in sorted(passed.get(corner, []))]
        return met, not is_stop[[0, -1]].all()
