"""What must hold between the parts of a chart that came from a file."""

import re
from collections import Counter
from collections.abc import Iterator

from battles.rosters.notices import gettext_noop
from campaign.maps.chart import Chart
from campaign.maps.errors import MapError
from campaign.maps.growing import MAX_PLACED, crowding
from campaign.maps.paths import MAX_STROKES, rings, strokes

_LONGEST_SIDE = 4000
MOST_PAIRS = 30_000
CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f\ufffe\uffff]")
_NOT_IN_A_NAME = re.compile(CONTROL.pattern + r"|[\t\n]")  # names go into mail subjects


def faults(chart: Chart) -> Iterator[MapError]:
    """Where a chart contradicts itself. One that is merely unfinished has no fault."""
    if not (1 <= chart.width <= _LONGEST_SIDE and 1 <= chart.height <= _LONGEST_SIDE):
        yield MapError(gettext_noop("width and height: each must be from 1 to 4,000."))
    if _NOT_IN_A_NAME.search(chart.name):
        yield MapError(gettext_noop("name: there is a control character."))
    if strokes([chart.coast, *(zone.outline for zone in chart.zones)]) > MAX_STROKES:
        yield MapError(gettext_noop("The outlines have too many pieces. Simplify them."))
        return
    if chart.coast and not is_outline(chart.coast):
        yield MapError(gettext_noop("coast: this is not an outline."))
    if chart.picture and len(chart.zones) > MAX_PLACED:
        yield MapError(gettext_noop("zones: a picture can have at most %(most)s."), most=MAX_PLACED)
    yield from _zone_faults(chart)
    yield from _key_faults(chart)


def _zone_faults(chart: Chart) -> Iterator[MapError]:
    counts = Counter(zone.key for zone in chart.zones)
    for number, zone in enumerate(chart.zones, 1):
        if counts[zone.key] > 1:
            yield MapError(
                gettext_noop("zones, %(number)s: another zone has the key “%(key)s”."),
                number=number,
                key=zone.key,
            )
        names = "".join([zone.name, zone.kind, *(zone.yields or ())])
        is_plain = not (_NOT_IN_A_NAME.search(names) or CONTROL.search(zone.rules + zone.boon))
        if not (zone.name.strip() and is_plain):
            yield MapError(
                gettext_noop(
                    "zones, %(number)s: its name is blank, or it has a control character."
                ),
                number=number,
            )
        if not is_outline(zone.outline):
            yield MapError(
                gettext_noop("zones, %(number)s, outline: this is not an outline."), number=number
            )
        inside = 0 <= zone.x <= chart.width and 0 <= zone.y <= chart.height
        if not inside or not 0 <= zone.room <= _LONGEST_SIDE:
            yield MapError(
                gettext_noop("zones, %(number)s: x, y or room lies outside the map."), number=number
            )
        if chart.picture and len(crowding(chart, zone.x, zone.y)) > 1:
            yield MapError(
                gettext_noop("zones, %(number)s: it lies on top of another zone."), number=number
            )


def _key_faults(chart: Chart) -> Iterator[MapError]:
    keys = {zone.key for zone in chart.zones}
    if chart.centre and chart.centre not in keys:
        yield MapError(gettext_noop("centre: no zone has the key “%(key)s”."), key=chart.centre)
    for key, count in Counter(chart.starts).items():
        if key not in keys or count > 1:
            yield MapError(
                gettext_noop("starts: “%(key)s” is no zone's key, or is listed twice."), key=key
            )
    seen: dict[str, set[frozenset[str]]] = {}
    for field in ("borders", "sea_routes", "bridges", "cuts"):
        seen[field] = set()
        if len(getattr(chart, field)) > MOST_PAIRS:
            yield MapError(gettext_noop("%(field)s: there can be at most 30,000."), field=field)
        for number, pair in enumerate(map(frozenset, getattr(chart, field)), 1):
            if unknown := pair - keys:
                yield MapError(
                    gettext_noop("%(field)s, %(number)s: no zone has the key “%(key)s”."),
                    field=field,
                    number=number,
                    key=min(unknown),
                )
            if len(pair) < 2 or pair in seen[field]:
                yield MapError(
                    gettext_noop(
                        "%(field)s, %(number)s: it joins a zone to itself, or is listed twice."
                    ),
                    field=field,
                    number=number,
                )
            if field != "borders" and (pair in seen["borders"]) != (field == "bridges"):
                if field == "bridges":
                    yield MapError(
                        gettext_noop("%(field)s, %(number)s: this pair must also be in borders."),
                        field=field,
                        number=number,
                    )
                else:
                    yield MapError(
                        gettext_noop("%(field)s, %(number)s: this pair cannot also be in borders."),
                        field=field,
                        number=number,
                    )
            seen[field].add(pair)


def is_outline(outline: str) -> bool:
    try:
        return all(abs(ring).max() <= 10 * _LONGEST_SIDE for ring in rings(outline))
    except ValueError:
        return False
