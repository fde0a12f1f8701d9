"""A land of hexes from a seed: the very grid and kinds that a simulation would play on."""

from math import sqrt
from random import Random

import numpy as np
import shapely

from battles.rosters.notices import gettext_noop
from campaign.maps.chart import Chart, ChartZone
from campaign.maps.errors import MapError
from campaign.maps.grounds import ground_of
from campaign.maps.names import land_name, tile_names
from campaign.maps.paths import SIZE, path
from rulesets.systems.hex_grid import Cell, hex_grid
from rulesets.systems.land import deal_kinds
from rulesets.systems.system import PlaceRules

MAX_TILES = 1000
_MARGIN = 14
# In half widths across and quarter heights down, so that neighbours share their corners exactly.
_CORNERS = ((0, -2), (1, -1), (1, 1), (0, 2), (-1, 1), (-1, -1))
_STEP = np.array([1 / 2, sqrt(3) / 6])


def usual_size(rules: PlaceRules, players: int) -> int:
    return min(MAX_TILES, rules.each * players)


def hex_map(rules: PlaceRules, players: int, seed: str, tiles: int | None = None) -> Chart:
    tiles = tiles or usual_size(rules, players)
    if not players <= tiles <= MAX_TILES:
        raise MapError(
            gettext_noop("For %(players)s players, a grid has from %(players)s to %(most)s tiles."),
            players=players,
            most=MAX_TILES,
        )
    grid = hex_grid(tiles, players, seed)
    kinds = deal_kinds(rules, list(grid.cells), grid.starts, seed)
    random = Random(f"names / {seed}")
    names = tile_names([ground_of(kinds[key]) for key in grid.cells], random)
    corners = np.array([_corners(cell) for cell in grid.cells.values()])
    corners = (corners - corners.min(axis=(0, 1))) * _STEP
    apart = (SIZE - 2 * _MARGIN) / corners.max()
    corners = np.rint(corners * apart) + _MARGIN
    shapes = shapely.polygons(corners)
    zones = tuple(
        ChartZone(
            key=key,
            name=name,
            kind=kinds[key],
            outline=path(shape),
            x=round(shape.centroid.x, 1),
            y=round(shape.centroid.y, 1),
            room=round(apart / 2, 1),
        )
        for key, name, shape in zip(grid.cells, names, shapes, strict=True)
    )
    width, height = corners.max(axis=(0, 1)) + _MARGIN
    return Chart(
        name=land_name(random),
        width=width,
        height=height,
        coast=path(shapely.union_all(shapes)),
        zones=zones,
        borders=grid.borders,
        centre="",
        starts=grid.starts,
        is_land=True,
    )


def _corners(cell: Cell) -> list[tuple[int, int]]:
    along, row = cell
    return [(2 * along + row + x, 3 * row + y) for x, y in _CORNERS]
