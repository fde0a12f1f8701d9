import math
from functools import cache

import pytest
from shapely import LineString, Polygon

from rulesets.hexes.grid import Hex, line, neighbours, reach, way_to, within

ORIGIN = Hex(0, 0)


def centre(place):
    return math.sqrt(3) * (place.q + place.r / 2), 1.5 * place.r


@cache
def shape(place, size):
    x, y = centre(place)
    angles = (math.radians(30 + 60 * corner) for corner in range(6))
    return Polygon((x + size * math.cos(a), y + size * math.sin(a)) for a in angles)


def test_a_hex_is_named_by_its_column_and_row():
    assert (ORIGIN.name, ORIGIN.step(1).name, ORIGIN.step(1, 2).name) == ("0101", "0102", "0203")
    assert all(Hex.named(Hex.at(c, r).name) == Hex.at(c, r) for c in range(9) for r in range(9))


@pytest.mark.parametrize("start", [ORIGIN, Hex(3, -7)])
def test_a_line_agrees_with_plane_geometry_and_is_the_same_both_ways(start):
    for end in set(within(start, 6)) - {start}:
        ray = LineString([centre(start), centre(end)])
        others = set(within(start, 7)) - {start, end}
        inside = {place for place in others if ray.intersects(shape(place, 0.999))}
        grazed = {p for p in others - inside if ray.intersection(shape(p, 1.001)).length > 0.5}
        through, along = line(start, end)
        assert set(through) == inside
        assert {place for pair in along for place in pair} == grazed
        assert all(one.distance(other) == 1 for one, other in along)
        assert line(end, start).through == through[::-1]


def test_a_line_along_a_hexside_goes_through_neither_hex():
    assert line(ORIGIN, Hex(1, 1)) == ((), ((Hex(0, 1), Hex(1, 0)),))


def test_reach_finds_the_cheapest_way_round():
    marsh = Hex(1, 0)
    reached = reach(ORIGIN, 3, lambda at, _: [(n, 5 if n == marsh else 1) for n in neighbours(at)])
    assert marsh not in reached
    assert reached[Hex(2, 0)][0] == 3
    assert len(way_to(Hex(2, 0), reached)) == 4
