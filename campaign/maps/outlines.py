"""Give a laid-out island its wandering borders, ragged coast and islets."""

import cmath
import math
from collections.abc import Iterable
from itertools import pairwise
from random import Random

import shapely
from shapely import MultiPolygon, Point, Polygon

from campaign.maps.layout import Points
from campaign.maps.plan import Edge, IslandPlan


def trace(plan: IslandPlan, corners: Points, random: Random) -> list[Polygon]:
    """Each edge is roughened once and shared by both its zones, so that no gap can open."""
    owners = plan.owners()
    grain = math.sqrt(len(plan.zones)) / 80  # about the same on the page, whatever the size
    wander = 0.19 if len(plan.starts) <= 20 else 0.11  # or the sides of narrow zones would cross
    lines: dict[Edge, list[complex]] = {}
    for a, b in owners:
        if (a, b) not in lines:
            ends = [complex(corners[a]), complex(corners[b])]
            if (b, a) in owners:
                line = _soften(_roughen(ends, wander, grain * 2.6, random))
            else:
                line = _soften(_roughen(ends, 0.32, grain * 1.7, random))
            lines[a, b], lines[b, a] = line, line[::-1]
    return [
        _polygon(point for edge in plan.sides(zone) for point in lines[edge][:-1])
        for zone in range(len(plan.zones))
    ]


def with_islets(zones: list[Polygon], random: Random) -> list[MultiPolygon]:
    """Scatter rocks off the coast. Each belongs to the nearest zone, and touches nothing."""
    land = shapely.union_all(zones)
    size = math.sqrt(land.area)
    frame = land.envelope.buffer(size * 0.01)  # rocks must not shrink the island on the page
    offing = land.buffer(size * 0.06).boundary
    parts = [[zone] for zone in zones]
    for _ in range(7):
        spot = offing.interpolate(random.random(), normalized=True)
        middle, radius = complex(spot.x, spot.y), size * random.uniform(0.016, 0.034)
        for _ in range(random.randint(1, 3)):
            islet = _islet(middle, radius, random)
            if islet.is_valid and frame.contains(islet) and land.distance(islet) > size * 0.014:
                parts[int(shapely.distance(zones, Point(islet.centroid)).argmin())].append(islet)
                land = land.union(islet)
            middle += cmath.rect(radius * 1.7 + size * 0.018, random.uniform(0, math.tau))
            radius = max(radius * 0.6, size * 0.009)
    return [MultiPolygon(each) for each in parts]


def _islet(middle: complex, radius: float, random: Random) -> Polygon:
    turn = cmath.rect(radius, random.uniform(0, math.tau))
    ring = [
        middle + turn * corner * random.uniform(0.7, 1.2) for corner in (1.2, 0.7j, -1.2, -0.7j)
    ]
    return _polygon(_soften(_roughen([*ring, ring[0]], 0.25, radius, random))[1:-1])


def _roughen(line: list[complex], roughness: float, grain: float, random: Random) -> list[complex]:
    """Push each midpoint aside, again and again, until the pieces are shorter than the grain."""
    rough = line[:1]
    for a, b in pairwise(line):
        if abs(b - a) <= grain:
            rough.append(b)
        else:
            aside = complex(random.uniform(0.4, 0.6), random.uniform(-roughness, roughness))
            rough += _roughen([a, a + (b - a) * aside, b], roughness, grain, random)[1:]
    return rough


def _soften(line: list[complex]) -> list[complex]:
    """Cut every corner, keeping the two ends."""
    cut = [a + (b - a) * share for a, b in pairwise(line) for share in (0.25, 0.75)]
    return [line[0], *cut[1:-1], line[-1]]


def _polygon(points: Iterable[complex]) -> Polygon:
    return Polygon([(point.real, point.imag) for point in points])
