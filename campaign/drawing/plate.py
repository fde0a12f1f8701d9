"""The island as a picture that stands alone, with a title above it and a key below."""

import re
import unicodedata
from collections.abc import Mapping
from html import escape
from math import ceil

from django.utils.translation import gettext as _

from campaign.drawing import pieces
from campaign.drawing.island import draw
from campaign.drawing.legend import realm_symbols, symbols
from campaign.drawing.scene import MapRealm, MapScene, MapSide
from campaign.drawing.sides import INK, livery
from campaign.maps.chart import Chart

WIDTH = 1000
MARGIN = 28
HEAD = 124
ROW = 52
COLUMNS = 2
KEY_SCALE = 1.5  # so that it can be read when the picture is as narrow as a phone
NAVY = "#16303d"
SERIF = 'font-family="Georgia, serif" font-weight="700"'
# One of these in a name would make the whole file unreadable.
NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def plate(
    chart: Chart, position: MapScene, points: Mapping[str, int], title: str, subtitle: str
) -> str:
    tall = min(1400, round(WIDTH * chart.height / chart.width))
    # The title and the key cover the sea that spills out. Clipping it is four times as slow.
    island = draw(chart, position, is_still=True).replace(
        "<svg ", f'<svg overflow="visible" y="{HEAD}" width="{WIDTH}" height="{tall}" ', 1
    )
    ranked = sorted(points, key=lambda key: (-points[key], key))
    sides = [_side(position.sides[key], points[key], position.realm) for key in ranked]
    shown = realm_symbols(chart, position) if position.realm else _symbols_on(island, position)
    meanings = [_meaning(*symbol) for symbol in shown]
    top = HEAD + tall + 40
    rule = top + ceil(len(sides) / COLUMNS) * ROW - 16
    height = rule + 16 + ceil(len(meanings) / COLUMNS) * ROW
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" '
        f'viewBox="0 0 {WIDTH} {height}" font-family="system-ui, sans-serif">'
        f"<title>{escape(title)} · {escape(subtitle)}</title>"
        f'{island}<rect y="{HEAD + tall}" width="{WIDTH}" height="{height}" fill="{pieces.PAPER}"/>'
        f'<rect width="{WIDTH}" height="{HEAD}" fill="{NAVY}"/>'
        f'<path d="M0 {HEAD}h{WIDTH}M0 {HEAD + tall}h{WIDTH}" stroke="#c9a24b" stroke-width="4"/>'
        f'<text x="{MARGIN}" y="58" {SERIF} font-size="{_fit(title, 44, WIDTH - 2 * MARGIN)}" '
        f'fill="{pieces.PAPER}">{escape(title)}</text>'
        f'<text x="{MARGIN}" y="100" font-size="30" fill="{pieces.BRASS}">{escape(subtitle)}</text>'
        f'<g stroke-linejoin="round" stroke-linecap="round">{_grid(sides, top)}'
        f'<path d="M{MARGIN} {rule}H{WIDTH - MARGIN}" stroke="#d8ccb0"/>'
        f"{_grid(meanings, rule + 36)}</g></svg>"
    )
    return NOT_XML.sub(" ", svg)


def shortened(text: str, ems: float) -> str:
    """As much of a name as fits, ending in an ellipsis if that is not all."""
    if _ems(text) <= ems:
        return text
    while _ems(text) > ems - 1:
        text = text[:-1]
    return text.rstrip() + "…"


def _side(side: MapSide, points: int, realm: MapRealm | None) -> str:
    name = shortened(side.name, 14)
    counter = "" if realm and realm.has_teams else pieces.counter(side, mine=False)
    return (
        f'<rect y="-15" width="46" height="30" rx="5" fill="url(#side-{side.colour})" '
        f'stroke="{livery(side.colour).colour}" stroke-width="2"/>'
        f'<g transform="translate(15)">{counter}</g>'
        f'<text x="76" y="7" {SERIF} font-size="20" text-anchor="end" fill="{INK}">{points}</text>'
        f'<text x="84" y="6" font-size="{_fit(name, 20, 224)}" fill="{INK}">{escape(name)}</text>'
    )


def _symbols_on(island: str, position: MapScene) -> list[tuple[str, str]]:
    anyone = MapSide("", 8)
    rare = (pieces.CENTRE, pieces.WALL, pieces.BATTLE, pieces.PRIZE, pieces.BREAK)
    absent = {art for art in rare if art not in island}
    if 'class="hq fallen"' not in island:
        absent.add(pieces.flag(anyone, fallen=True))
    found = [(art, words) for art, words in symbols(anyone) if art not in absent]
    if any(not move.dashed for move in position.moves):
        found.append((_arrow("none"), _("Scouted, or fell back")))
    if any(move.dashed for move in position.moves):
        found.append((_arrow("2 7"), _("Retreated")))
    return found


def _meaning(art: str, words: str) -> str:
    return (
        f'<g transform="translate(15)">{art}</g>'
        f'<text x="40" y="6" font-size="{_fit(words, 19, 268)}" fill="{INK}">{escape(words)}</text>'
    )


def _arrow(dashes: str) -> str:
    return (
        f'<path d="M-13 0H4" stroke="{INK}" stroke-width="4" stroke-dasharray="{dashes}"/>'
        f'<path d="M2-7L15 0 2 7z" fill="{INK}"/>'
    )


def _grid(cells: list[str], top: int) -> str:
    step = (WIDTH - 2 * MARGIN) // COLUMNS
    return "".join(
        f'<g transform="translate({MARGIN + n % COLUMNS * step} {top + n // COLUMNS * ROW}) '
        f'scale({KEY_SCALE})">{cell}</g>'
        for n, cell in enumerate(cells)
    )


def _fit(text: str, size: int, room: int) -> int:
    return min(size, int(room / (_ems(text) or 1)))


def _ems(text: str) -> float:
    return sum(
        1 if unicodedata.east_asian_width(c) in "WF" or c in "MW" else 0.7 if c.isupper() else 0.55
        for c in text
    )
