"""Edits to a chart. Each gives a new chart, and takes keys that the caller has checked."""

from collections.abc import Iterable, Mapping
from typing import Literal

from campaign.maps.chart import Chart
from campaign.maps.growing import regrow
from campaign.maps.paths import path, shape_of
from campaign.maps.starts import propose_centre, propose_starts

Link = Literal["border", "sea", "none"]


def retitle(chart: Chart, name: str) -> Chart:
    return chart.model_copy(update={"name": name})


def describe(chart: Chart, key: str, *, name: str, rules: str) -> Chart:
    words = {"name": name, "rules": rules}
    zones = tuple(z.model_copy(update=words) if z.key == key else z for z in chart.zones)
    return chart.model_copy(update={"zones": zones})


def with_kinds(chart: Chart, kinds: Mapping[str, str]) -> Chart:
    zones = tuple(z.model_copy(update={"kind": kinds.get(z.key, z.kind)}) for z in chart.zones)
    return chart.model_copy(update={"zones": zones})


def make_centre(chart: Chart, key: str) -> Chart:
    return make_ordinary(chart, key).model_copy(update={"centre": key})


def make_start(chart: Chart, key: str) -> Chart:
    if key in chart.starts:
        return chart
    return make_ordinary(chart, key).model_copy(update={"starts": (*chart.starts, key)})


def make_ordinary(chart: Chart, key: str) -> Chart:
    starts = tuple(start for start in chart.starts if start != key)
    centre = "" if chart.centre == key else chart.centre
    return chart.model_copy(update={"centre": centre, "starts": starts})


def propose(chart: Chart, players: int, *, needs_centre: bool = True) -> Chart:
    """New starts, and a centre if one is needed and there is none."""
    if needs_centre and chart.zones and not chart.centre:
        chart = make_centre(chart, propose_centre(chart))
    return chart.model_copy(update={"starts": propose_starts(chart, players)})


def link_between(chart: Chart, one: str, other: str) -> Link:
    if _has(chart.borders, one, other):
        return "border"
    return "sea" if _has(chart.sea_routes, one, other) else "none"


def link(chart: Chart, one: str, other: str, kind: Link) -> Chart:
    """Joins or parts two zones, and notes where the outlines now say otherwise."""
    was = link_between(chart, one, other)
    if was == kind or one == other:
        return chart
    meet = _has(chart.cuts, one, other) or (was == "border" and not _has(chart.bridges, one, other))
    belongs = {
        "borders": kind == "border",
        "sea_routes": kind == "sea",
        "bridges": kind == "border" and not meet,
        "cuts": kind != "border" and meet,
    }
    update = {}
    for field, wanted in belongs.items():
        others = tuple(pair for pair in getattr(chart, field) if {*pair} != {one, other})
        update[field] = (*others, (one, other)) if wanted else others
    return chart.model_copy(update=update)


def remove(chart: Chart, key: str) -> Chart:
    """The zone's ground becomes water or void; on a picture, its neighbours grow into it."""
    gone = next(zone for zone in chart.zones if zone.key == key)
    pairs = {
        field: tuple(pair for pair in getattr(chart, field) if key not in pair)
        for field in ("borders", "sea_routes", "bridges", "cuts")
    }
    zones = tuple(zone for zone in chart.zones if zone is not gone)
    chart = make_ordinary(chart, key).model_copy(update={"zones": zones, **pairs})
    if chart.picture:
        return regrow(chart)
    # A little more than the zone, or rounding would leave threads of its old coast.
    water = shape_of(gone.outline).buffer(0.5, join_style="mitre", mitre_limit=2)
    return chart.model_copy(update={"coast": path(shape_of(chart.coast).difference(water), 1)})


def _has(pairs: Iterable[tuple[str, str]], one: str, other: str) -> bool:
    return any({*pair} == {one, other} for pair in pairs)
