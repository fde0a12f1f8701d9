from functools import cache
from itertools import combinations

import pytest
import shapely

from campaign.maps.errors import MapError
from campaign.maps.generator import generate
from campaign.maps.pierria import pierria
from campaign.maps.plan import plan_island
from campaign.maps.starts import problems
from rulesets.island.state import Geography
from tests.campaign.maps.sketches import shape_of

SIZES = [(2, 1), (2, 2), (3, 3), (4, 4), (5, 5), (7, 6), (8, 7), (12, 8), (13, 9), (32, 10)]


@cache
def island(players, seed):
    return pierria() if seed == "Pierria" else generate(players, seed)


def symmetry(graph, partial):
    """Extend a pairing of zones to one that keeps every border, or give None."""
    rest = [zone for zone in graph if zone not in partial]
    if not rest:
        return partial
    zone = max(rest, key=lambda z: sum(other in partial for other in graph[z]))
    for image in graph.keys() - partial.values():
        fits = all((a in graph[zone]) == (b in graph[image]) for a, b in partial.items())
        if fits and (whole := symmetry(graph, {**partial, zone: image})):
            return whole
    return None


@pytest.mark.parametrize("players", range(2, 33))
def test_every_plan_has_fair_starts(players):
    plan = plan_island(players)
    geography = Geography.from_borders(0, plan.borders(), range(len(plan.zones)))
    graph, steps = geography.neighbours, geography.to_centre
    assert len(steps) == len(graph)
    assert 5 * players < len(graph) <= 5 * players + 2
    assert len(plan.starts) == players
    assert {steps[start] for start in plan.starts} in ({3}, {4})
    assert not any(b in graph[a] for a, b in combinations(plan.starts, 2))
    if players <= 12:
        turn = dict(zip(plan.starts, plan.starts[1:] + plan.starts[:1], strict=True))
        assert symmetry(graph, {0: 0, **turn})


@pytest.mark.parametrize(("players", "seed"), [(4, 4), (12, 8), (7, "Pierria")])
def test_the_island_looks_the_same_from_every_start(players, seed):
    chart = island(players, seed)
    turn = dict(zip(chart.starts, chart.starts[1:] + chart.starts[:1], strict=True))
    graph = {zone: set(near) for zone, near in chart.geography().neighbours.items()}
    assert symmetry(graph, {chart.centre: chart.centre, **turn})

    a, b = chart.borders[-1]
    graph[a].remove(b)
    graph[b].remove(a)
    assert not symmetry(graph, {chart.centre: chart.centre, **turn})


@pytest.mark.parametrize(("players", "seed"), [*SIZES, (7, "Pierria")])
def test_outlines_touch_exactly_where_zones_border(players, seed):
    chart = island(players, seed)
    shapes = {zone.key: shape_of(zone.outline) for zone in chart.zones}
    borders = set(map(frozenset, chart.borders))
    for a, b in combinations(shapes, 2):
        if {a, b} in borders:
            shared = shapes[a].intersection(shapes[b])
            assert shared.area == 0
            assert shared.length >= 10
        else:
            assert not shapely.dwithin(shapes[a], shapes[b], 3)
    land = shape_of(chart.coast)
    assert land.equals(shapely.union_all(list(shapes.values())))
    assert shapely.box(20, 20, chart.width - 20, chart.height - 20).contains(land)


@pytest.mark.parametrize(("players", "seed"), [*SIZES, (7, "Pierria")])
def test_zones_are_named_and_have_room(players, seed):
    chart = island(players, seed)
    assert len(chart.starts) == players
    assert problems(chart, players) == []
    assert len({zone.name for zone in chart.zones}) == len(chart.zones)
    for zone in chart.zones:
        assert len(zone.name) <= 14
        assert zone.room > 130 / len(chart.zones) ** 0.5
        label = shapely.Point(zone.x, zone.y).buffer(zone.room - 1)
        assert shape_of(zone.outline).contains(label)


def test_the_seed_settles_the_island():
    assert generate(2, 1) == island(2, 1)
    assert island(2, 1).coast != island(2, 2).coast


@pytest.mark.parametrize("players", [1, 33])
def test_sizes_out_of_range_are_refused(players):
    with pytest.raises(MapError, match="2 to 32 players"):
        generate(players, 1)


def test_pierria_is_light_and_has_the_grey_cells_at_its_centre():
    chart = pierria()
    assert {zone.key: zone.name for zone in chart.zones}[chart.centre] == "Grey Cells"
    assert len(chart.coast) + sum(len(zone.outline) for zone in chart.zones) < 15_000
