"""The Sprawl Splash table: where commanders, markers and buildings go, in inches from a corner."""

import math
from itertools import count, product

from pydantic import BaseModel, ConfigDict

from rulesets.dice import Dice, shuffled

Point = tuple[float, float]

WIDTH, DEPTH = 60, 48
CENTRE = (WIDTH / 2, DEPTH / 2)
ALLOWED_TEAMS = range(2, 10)
USUAL_TEAMS = range(4, 8)
COMMANDER_GAP = 16
DEPLOYMENT_RANGE = 6
MARKER_RANGE = 6
TALLEST = 5

_BEARINGS = 3600
_ROUNDING_MARGIN = 0.05  # what two positions can lose when each is shown to the millimetre
_SMALLEST_RING = 15
_COLUMNS, _ROWS = 6, 5


class Building(BaseModel):
    """A suggestion. `x` and `y` are its corner nearest to the table's origin."""

    model_config = ConfigDict(frozen=True)

    x: float
    y: float
    width: float
    depth: float
    storeys: int


class TableLayout(BaseModel):
    model_config = ConfigDict(frozen=True)

    order: list[int]  # indexes into the teams, the first to deploy first
    commanders: list[Point]  # one for each team, in the teams' own order
    markers: list[Point]  # marker 1 first
    buildings: list[Building]


def lay_out(players: int, dice: Dice, *, scatter: bool = False) -> TableLayout:
    if players not in ALLOWED_TEAMS:
        raise ValueError(f"Sprawl Splash takes 2 to 9 players, not {players}.")
    order = shuffled(range(players), dice, "deployment order")
    places = dict(zip(order, _deploy(players, dice), strict=True))
    markers = _ring(players, dice)
    if scatter:
        markers = [_scattered(at, dice, f"marker {n}") for n, at in enumerate(markers, 1)]
    return TableLayout(
        order=order,
        commanders=[places[team] for team in range(players)],
        markers=markers,
        buildings=[_building(*block, dice) for block in product(range(_COLUMNS), range(_ROWS))],
    )


def _edge_point(bearing: int) -> Point:
    """Rounded to a tenth here, so that the gaps are checked on the figures that players read."""
    angle = math.tau * bearing / _BEARINGS
    reach = 1 / max(abs(math.cos(angle)) / CENTRE[0], abs(math.sin(angle)) / CENTRE[1])
    x, y = _step(CENTRE, angle, reach)
    return abs(round(x, 1)), abs(round(y, 1))


def _step(start: Point, angle: float, inches: float) -> Point:
    return start[0] + inches * math.cos(angle), start[1] + inches * math.sin(angle)


_EDGE = [_edge_point(bearing) for bearing in range(_BEARINGS)]


def _deploy(players: int, dice: Dice) -> list[Point]:
    """Drawing among the bearings still free has the odds of rolling again, and always ends."""
    for attempt in count(1):
        free = _EDGE
        placed: list[Point] = []
        while free and len(placed) < players:
            place = free[dice.roll(len(free), f"bearing {len(placed) + 1}, try {attempt}") - 1]
            placed.append(place)
            free = [at for at in free if math.dist(at, place) > COMMANDER_GAP + _ROUNDING_MARGIN]
        if len(placed) == players:
            break
    return placed


def _ring(players: int, dice: Dice) -> list[Point]:
    # Wide enough that no two markers' circles overlap.
    radius = max(_SMALLEST_RING, math.ceil(MARKER_RANGE / math.sin(math.pi / players)))
    first = math.radians(dice.roll(360, "first marker"))
    return [_rounded(_step(CENTRE, first + math.tau * n / players, radius)) for n in range(players)]


def _scattered(marker: Point, dice: Dice, label: str) -> Point:
    inches = dice.roll(10, f"{label} scatter")
    landings = [_step(marker, math.radians(degrees), inches) for degrees in range(360)]
    on_table = [(x, y) for x, y in landings if 0 <= x <= WIDTH and 0 <= y <= DEPTH]
    return _rounded(on_table[dice.roll(len(on_table), f"{label} direction") - 1])


def _rounded(point: Point) -> Point:
    return round(point[0], 2), round(point[1], 2)


def _building(column: int, row: int, dice: Dice) -> Building:
    """One to a city block, with a street all round it."""
    label = f"building {column}, {row}"
    x, width = _plot(column, WIDTH / _COLUMNS, dice, f"{label} across")
    y, depth = _plot(row, DEPTH / _ROWS, dice, f"{label} along")
    outwards = math.hypot((2 * column + 1) / _COLUMNS - 1, (2 * row + 1) / _ROWS - 1)
    storeys = max(1, round(TALLEST + 0.6 - 4.4 * outwards))
    return Building(x=x, y=y, width=width, depth=depth, storeys=storeys)


def _plot(block: int, span: float, dice: Dice, label: str) -> tuple[float, float]:
    size = 3 + dice.roll(4, f"{label} size")
    slack = span - size - 2
    return round(block * span + 1 + slack * (dice.roll(5, label) - 1) / 4, 1), size
