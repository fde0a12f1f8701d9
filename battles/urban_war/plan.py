"""A Sprawl Splash set-up as a drawing and as tape measurements. North is up, at y = 0."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest
from string import ascii_uppercase
from typing import Literal

from django.template.defaultfilters import floatformat
from django.utils.translation import gettext as _

from rulesets.urban_war import layout as rules
from rulesets.urban_war.layout import DEPTH, WIDTH, Building, Point, TableLayout

Unit = Literal["in", "cm"]

SCALE = 10  # drawing units to the inch, which the template assumes
STOREY = 3  # inches, a house value
_CM = 2.54


@dataclass(frozen=True)
class PlanPoint:
    """A commander or a marker."""

    label: str
    name: str
    colour: int | None
    x: int
    y: int
    across: str  # from the nearer of the west and east edges
    along: str  # from the nearer of the north and south edges


@dataclass(frozen=True)
class BuildingOutline:
    x: int
    y: int
    width: int
    depth: int
    storeys: int
    height: str
    label_at: tuple[int, int]


@dataclass(frozen=True)
class TablePlan:
    commanders: list[PlanPoint]  # in deployment order
    markers: list[PlanPoint]
    buildings: list[BuildingOutline]
    width: str
    depth: str
    deployment_range: str
    commander_gap: str
    marker_range: str
    foot: str


def plan_of(
    layout: TableLayout,
    sides: Sequence[tuple[str, int]],
    marker_names: Sequence[str],
    unit: Unit = "in",
) -> TablePlan:
    """`sides` gives a name and a colour for each team. Markers may go without names."""
    names = marker_names[: len(layout.markers)]
    return TablePlan(
        commanders=[
            _spot(letter, *sides[team], layout.commanders[team], unit)
            for letter, team in zip(ascii_uppercase, layout.order, strict=False)
        ],
        markers=[
            _spot(str(n), name or _("Marker %(number)d") % {"number": n}, None, at, unit)
            for n, (at, name) in enumerate(zip_longest(layout.markers, names), 1)
        ],
        buildings=[_block(building, layout.markers, unit) for building in layout.buildings],
        width=_length(WIDTH, unit),
        depth=_length(DEPTH, unit),
        deployment_range=_length(rules.DEPLOYMENT_RANGE, unit),
        commander_gap=_length(rules.COMMANDER_GAP, unit),
        marker_range=_length(rules.MARKER_RANGE, unit),
        foot=_length(12, unit),
    )


def _length(inches: float, unit: Unit, places: int = 1) -> str:
    number = floatformat(round(inches * _CM if unit == "cm" else inches, places), -1)
    return (_("%(number)s\xa0cm") if unit == "cm" else _("%(number)s″")) % {"number": number}


def _spot(label: str, name: str, colour: int | None, at: Point, unit: Unit) -> PlanPoint:
    x, y = at
    across = min(
        (x, _("On the west edge"), _("%(length)s from the west")),
        (WIDTH - x, _("On the east edge"), _("%(length)s from the east")),
    )
    along = min(
        (y, _("On the north edge"), _("%(length)s from the north")),
        (DEPTH - y, _("On the south edge"), _("%(length)s from the south")),
    )
    tapes = [
        away % {"length": _length(inches, unit)} if round(inches, 1) else on_edge
        for inches, on_edge, away in (across, along)
    ]
    return PlanPoint(label, name, colour, _drawn(x), _drawn(y), *tapes)


def _block(building: Building, markers: Sequence[Point], unit: Unit) -> BuildingOutline:
    x, y, width, depth = building.x, building.y, building.width, building.depth
    # The height is written where no marker hides it.
    rows = (y + depth / 2, y + 0.9, y + depth - 0.9)
    row = max(rows, key=lambda r: min(3.5, *(math.dist((x + width / 2, r), m) for m in markers)))
    height = _length(building.storeys * STOREY, unit, places=0)
    label_at = _drawn(x + width / 2), _drawn(row)
    return BuildingOutline(
        _drawn(x), _drawn(y), _drawn(width), _drawn(depth), building.storeys, height, label_at
    )


def _drawn(inches: float) -> int:
    return round(inches * SCALE)
