import math
from itertools import combinations

import pytest

from rulesets.dice import SeededDice
from rulesets.urban_war.layout import CENTRE, TableLayout, lay_out


def layouts(players, many, **options):
    return [lay_out(players, SeededDice(str(seed)), **options) for seed in range(many)]


@pytest.mark.parametrize("players", range(2, 10))
def test_every_set_up_is_legal(players):
    for layout in layouts(players, 12):
        assert sorted(layout.order) == list(range(players))
        assert len(layout.commanders) == len(layout.markers) == players
        for x, y in layout.commanders:
            assert min(x, 60 - x, y, 48 - y) == 0
        for scale in (1, 2.54):  # as read from the plan, in inches and in centimetres
            read = [(round(x * scale, 1), round(y * scale, 1)) for x, y in layout.commanders]
            assert min(math.dist(a, b) for a, b in combinations(read, 2)) > 16 * scale
        ring = layout.markers
        radii = [math.dist(marker, CENTRE) for marker in ring]
        steps = [math.dist(ring[n - 1], ring[n]) for n in range(players)]
        assert max(radii) - min(radii) < 0.03
        assert max(radii) < 18.01
        assert steps == pytest.approx(
            [2 * radii[0] * math.sin(math.pi / players)] * players, abs=0.03
        )
        assert min(steps) > 12


def test_the_bearing_is_uniform_and_not_the_place_along_the_edge():
    firsts = [layout.commanders[layout.order[0]] for layout in layouts(2, 600)]
    angles = sorted(math.atan2(y - 24, x - 30) % math.tau / math.tau for x, y in firsts)
    assert max(abs(angle - n / 600) for n, angle in enumerate(angles)) < 0.066
    # Near a corner lie 17.8% of bearings, and 29.6% of the edge.
    cornered = sum(min(x, 60 - x) < 8 and min(y, 48 - y) < 8 for x, y in firsts)
    assert cornered / 600 == pytest.approx(0.178, abs=0.05)


def test_scatter_moves_each_marker_a_d10_and_keeps_it_on_the_table():
    moved = set()
    for plain, scattered in zip(layouts(9, 12), layouts(9, 12, scatter=True), strict=True):
        assert plain.commanders == scattered.commanders
        for before, (x, y) in zip(plain.markers, scattered.markers, strict=True):
            assert 0 <= x <= 60 and 0 <= y <= 48
            moved.add(round(math.dist(before, (x, y)), 1))
    assert moved == set(range(1, 11))


def test_buildings_stand_apart_and_rise_towards_the_middle():
    for layout in layouts(4, 5):
        plots = [(b.x, b.y, b.x + b.width, b.y + b.depth) for b in layout.buildings]
        assert all(w > 0 and n > 0 and e < 60 and s < 48 for w, n, e, s in plots)
        for a, b in combinations(plots, 2):
            assert max(a[0] - b[2], b[0] - a[2], a[1] - b[3], b[1] - a[3]) > 1.8
        outwards = sorted(
            layout.buildings,
            key=lambda b: math.dist((b.x + b.width / 2, b.y + b.depth / 2), CENTRE),
        )
        assert (outwards[0].storeys, outwards[-1].storeys) == (5, 1)


def test_a_layout_repeats_and_survives_json():
    [layout] = layouts(5, 1)
    assert [TableLayout.model_validate_json(layout.model_dump_json())] == layouts(5, 1)
