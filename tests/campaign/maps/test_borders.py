import math
from itertools import product
from random import Random

import pytest

from campaign.maps import edits
from campaign.maps.borders import near_misses
from campaign.maps.pierria import pierria
from tests.campaign.maps.sketches import box, named_pairs, polygon, read, shape_of

SQUARES = list(product(range(4), repeat=2))
GRID = {(f"{x}-{y}", f"{x + i}-{y + j}") for x, y in SQUARES for i, j in ((0, 1), (1, 0))}
GRID = {pair for pair in GRID if "4" not in pair[1]}


def freehand(random, slop, north, size):
    def corner(x, y):
        x, y = (value + random.uniform(-slop, slop) for value in (x, y))
        return x * size, north + y * size

    corners = ((0, 0), (1, 0), (1, 1), (0, 1))
    return {f"{x}-{y}": polygon(*(corner(x + i, y + j) for i, j in corners)) for x, y in SQUARES}


@pytest.mark.parametrize("slop", [0.002, 0.005, 0.01, 0.02])
@pytest.mark.parametrize(("north", "size"), [(0, 1), (55, 0.1), (5000, 300)])
def test_a_freehand_grid_has_its_24_borders_and_no_diagonal(slop, north, size):
    for seed in range(4):
        chart = read(**freehand(Random(seed), slop, north, size))
        assert (len(GRID), named_pairs(chart, chart.borders)) == (24, GRID)
        assert near_misses(chart) == []


@pytest.mark.parametrize("gutter", [0.005, 0.04, 0.1, 0.2])
def test_hexes_with_a_gutter_are_neighbours_on_one_land(gutter):
    def tile(q, r):
        x, y, turns = 1.5 * q, 3**0.5 * (r + q / 2), [math.pi * n / 3 for n in range(6)]
        radius = 1 - gutter
        return polygon(*((x + radius * math.cos(a), y + radius * math.sin(a)) for a in turns))

    cells = [(q, r) for q, r in product(range(-2, 3), repeat=2) if abs(q + r) <= 2]
    chart = read(**{f"h{n}": tile(*cell) for n, cell in enumerate(cells)})
    assert (len(chart.zones), len(chart.borders), chart.sea_routes) == (19, 42, ())
    assert chart.coast.count("M") == 1
    assert shape_of(chart.coast).is_valid


@pytest.mark.parametrize("gutter", [0.02, 0.08, 0.15])
def test_squares_with_a_gutter_have_no_diagonals(gutter):
    chart = read(**{f"{x}-{y}": box(x, y, x + 1 - gutter, y + 1 - gutter) for x, y in SQUARES})
    assert named_pairs(chart, chart.borders) == GRID


def test_one_freehand_border_among_exact_ones_is_found():
    zones = {f"{x}-{y}": box(x, y, x + 1, y + 1) for x, y in SQUARES}
    chart = read(**zones | {"0-0": box(0, 0, 0.98, 1)})
    assert named_pairs(chart, chart.borders) == GRID


def test_a_wider_gap_is_a_near_miss_until_it_is_joined():
    chart = read(a=box(0, 0, 1, 1), b=box(1.09, 0, 2, 1), c=box(0, 1, 2, 2), far=box(3, 0, 4, 1))
    assert (chart.borders, near_misses(chart)) == ((("a", "c"), ("b", "c")), [("a", "b")])
    assert near_misses(edits.link(chart, "a", "b", "border")) == []


def test_a_border_that_was_cut_is_no_near_miss():
    chart = read(a=box(0, 0, 1, 1), b=box(1.02, 0, 2, 1))
    assert near_misses(edits.link(chart, "a", "b", "none")) == near_misses(pierria()) == []
