"""Sea, coast, land and names: all that depends on the chart alone, and so is cached."""

import textwrap
import unicodedata
import zlib
from collections.abc import Mapping
from functools import lru_cache
from html import escape
from typing import NamedTuple

from django.urls import reverse

from campaign.drawing import scenery
from campaign.drawing.pieces import HAIRLINE, PAPER, RED
from campaign.drawing.sides import INK
from campaign.maps.chart import Chart, ChartZone
from campaign.maps.paths import shared_edge

LAND = ("#efe4c2", "#e9dfb8", "#e4dfb6", "#f1e8cc", "#e8d9b2")
SHALLOWS = ((92, 0.13), (60, 0.16), (34, 0.22), (14, 0.38))  # width and opacity
CROSSINGS = {  # the colour and width of a line, of the line on top of it, and the latter's dashes
    "barrier": ((INK, 6), (RED, 3.5), "3 6"),
    "bridge": ((PAPER, 4), (INK, 1.6), "none"),
    "near-miss": ((PAPER, 5), (RED, 3), "7 6"),
    "sea-route": (("#2c6b80", 4.5), (PAPER, 2.5), ".1 6"),
}
TYPE_SIZE = 13
LINE = 13.5

Box = tuple[float, float, float, float]


class Label(NamedTuple):
    text: str  # its <tspan> lines
    scale: float
    width: float
    height: float
    crowded: bool  # it would overlap a roomier zone's name until the map is zoomed


class Terrain(NamedTuple):
    zones: Mapping[str, ChartZone]
    shapes: str  # for <defs>
    ground: str
    lines: str
    labels: Mapping[str, Label]
    is_tiled: bool  # its zones are small and alike, so each name must keep within its own


@lru_cache(maxsize=32)
def terrain(chart: Chart) -> Terrain:
    zones = {zone.key: zone for zone in chart.zones}
    shapes = "".join(f'<path id="z-{z.key}" d="{z.outline}" {HAIRLINE}/>' for z in chart.zones)
    shapes += (
        f'<path id="coast" d="{chart.coast}"/>'
        '<pattern id="waves" width="150" height="110" patternUnits="userSpaceOnUse">'
        '<path d="M10 25q6 6 12 0q6 6 12 0q6 6 12 0M90 80q6 6 12 0q6 6 12 0" fill="none" '
        'stroke="#fff" stroke-opacity=".22" stroke-width="1.5"/></pattern>'
    )
    looks = scenery.looks_of(chart)
    is_tiled = bool(looks) and len({zone.room for zone in chart.zones}) == 1
    shapes += scenery.signs(looks.values())
    around = _beyond() if chart.is_land else _sea(chart)
    ground = _picture(chart) if chart.picture else around + _land(chart, looks)
    lines = _edges(chart) + scenery.placed(chart.zones, list(looks)) + _crossings(chart, zones)
    return Terrain(zones, shapes, ground, lines, _labels(chart, is_tiled), is_tiled)


def picture_url(chart: Chart) -> str:
    return reverse("map_background", args=[chart.picture])


def _picture(chart: Chart) -> str:
    return (
        '<rect x="-4000" y="-4000" width="9000" height="9000" fill="#14303e"/>'
        f'<image href="{picture_url(chart)}" width="{chart.width:g}" height="{chart.height:g}" '
        'preserveAspectRatio="none"/>'
    )


def _edges(chart: Chart) -> str:
    outlines = "".join(f'<use href="#z-{zone.key}"/>' for zone in chart.zones)
    if chart.picture:  # light under dark, to show on any ground
        return (
            f'<g fill="none" stroke="{PAPER}" stroke-opacity=".5" stroke-width="3">{outlines}</g>'
            f'<g fill="none" stroke="{INK}" stroke-opacity=".7" stroke-width="1">{outlines}</g>'
        )
    return (
        f'<g fill="none" stroke="#5d4f33" stroke-opacity=".5" stroke-width=".9">{outlines}</g>'
        f'<path d="{chart.coast}" fill="none" stroke="#3c4038" stroke-width="1.6" {HAIRLINE}/>'
    )


def _crossings(chart: Chart, zones: Mapping[str, ChartZone]) -> str:
    """What the outlines alone would hide: barriers, borders between far zones, and sea routes."""
    by_sea = set(map(frozenset, chart.sea_routes))
    barred = (pair for pair in chart.cuts if frozenset(pair) not in by_sea)
    marks = [crossing("barrier", shared_edge(zones[a], zones[b])) for a, b in barred]
    for kind, pairs in (("bridge", chart.bridges), ("sea-route", chart.sea_routes)):
        marks += [crossing(kind, between(zones[a], zones[b])) for a, b in pairs]
    return "".join(marks)


def between(one: ChartZone, other: ChartZone) -> str:
    return f"M{one.x:.1f} {one.y:.1f}L{other.x:.1f} {other.y:.1f}"


def crossing(kind: str, way: str) -> str:
    under, over, dashes = CROSSINGS[kind]
    return (
        f'<g class="{kind}" fill="none">'
        f'<path d="{way}" stroke="{under[0]}" stroke-width="{under[1]}" {HAIRLINE}/>'
        f'<path d="{way}" stroke="{over[0]}" stroke-width="{over[1]}" '
        f'stroke-dasharray="{dashes}" {HAIRLINE}/></g>'
    )


def _sea(chart: Chart) -> str:
    # The sea runs far past the chart, to fill a frame of any shape.
    ocean = 'x="-4000" y="-4000" width="9000" height="9000"'
    shallows = "".join(
        f'<use href="#coast" stroke-width="{width}" stroke-opacity="{opacity}"/>'
        for width, opacity in SHALLOWS
    )
    return (
        f'<rect class="sea" {ocean} fill="#4f93a8"/><rect {ocean} fill="url(#waves)"/>'
        f'<g class="shallows" fill="none" stroke="#c9efe8">{shallows}</g>'
        f'<g transform="translate(48 {chart.height - 48:.0f})" fill="{PAPER}" opacity=".6">'
        f'<circle r="19" fill="none" stroke="{PAPER}" stroke-width="1.5"/>'
        '<path d="M0-36L5-5 28 0 5 5 0 28-5 5-28 0-5-5z"/></g>'
        '<use class="relief" href="#coast" y="5" fill="#12323f" fill-opacity=".35"/>'
    )


def _beyond() -> str:
    return (
        '<rect class="beyond" x="-4000" y="-4000" width="9000" height="9000" fill="#b9b39c"/>'
        '<use class="relief" href="#coast" y="5" fill="#2b2a20" fill-opacity=".35"/>'
    )


def _land(chart: Chart, looks: Mapping[str, scenery.Look]) -> str:
    def tint(zone: ChartZone) -> str:
        plain = LAND[zlib.crc32(zone.key.encode()) % len(LAND)]
        return looks[zone.kind].tint if zone.kind else plain

    tiles = "".join(f'<use href="#z-{zone.key}" fill="{tint(zone)}"/>' for zone in chart.zones)
    return (
        f'<use href="#coast" fill="{LAND[0]}"/>{tiles}'
        '<use class="dusk" href="#coast" fill="#16303d" fill-opacity="0"/>'
    )


def _labels(chart: Chart, is_tiled: bool) -> dict[str, Label]:
    labels = {}
    largest, reach = (1.9, 1.95) if is_tiled else (1.45, 2.3)
    taken: list[Box] = []
    for zone in sorted(chart.zones, key=lambda zone: (zone.key != chart.centre, -zone.room)):
        span = max(8, len(zone.name) // 2 + 2)  # two lines suit a roundish zone
        lines = textwrap.wrap(zone.name, span, break_long_words=False) or [zone.name]
        width, height = max(map(_width, lines)), LINE * len(lines)
        scale = min(largest, max(0.8, reach * zone.room / width))
        across, down = width * scale / 2, height * scale / 2
        box = (zone.x - across, zone.y - down, zone.x + across, zone.y + down)
        crowded = any(_overlap(box, other) for other in taken)
        if not crowded:
            taken.append(box)
        text = "".join(
            f'<tspan x="0" y="{LINE * number + 10.5:g}">{escape(line)}</tspan>'
            for number, line in enumerate(lines)
        )
        labels[zone.key] = Label(text, scale, width, height, crowded)
    return labels


def enlarged(
    land: Terrain, scales: Mapping[str, float], tops: Mapping[str, float]
) -> dict[str, float]:
    """The scale of each name that shows, once it has grown as far as it can without hiding any."""
    grown = {key: scale for key, scale in scales.items() if not land.labels[key].crowded}

    def box(key: str, scale: float) -> Box:
        zone, label = land.zones[key], land.labels[key]
        across, top = label.width * scale / 2, zone.y + tops[key] * scale
        # The pieces stand above a name that is not in the middle of its zone.
        return zone.x - across, min(top, zone.y - 24), zone.x + across, top + label.height * scale

    boxes = {key: box(key, scale) for key, scale in grown.items()}
    for _step in range(0 if land.is_tiled else 3):
        for key, scale in grown.items():
            larger = min(2.1, scale * 1.14, 3.2 * land.zones[key].room / land.labels[key].width)
            if larger > scale:
                new = box(key, larger)
                if not any(_overlap(new, other) for each, other in boxes.items() if each != key):
                    grown[key], boxes[key] = larger, new
    return grown


def lettering(names: str, land: Terrain) -> str:
    face = 'class="names" font-family="Georgia, \'Noto Serif\', serif" font-weight="700"'
    if land.is_tiled:
        face = 'class="names snug" font-family="system-ui, sans-serif" font-weight="500"'
    return (
        f'<g {face} font-size="{TYPE_SIZE}" text-anchor="middle" fill="{INK}" '
        f'stroke="{PAPER}" stroke-width="3" '
        f'stroke-opacity=".8" paint-order="stroke">{names}</g>'
    )


def _width(line: str) -> float:
    return TYPE_SIZE * sum(1 if unicodedata.east_asian_width(c) in "WF" else 0.58 for c in line)


def _overlap(one: Box, other: Box) -> bool:
    return one[0] < other[2] and other[0] < one[2] and one[1] < other[3] and other[1] < one[3]
