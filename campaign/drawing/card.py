"""The picture on a link's preview card: the leaders and, if there is one, the map."""

from collections.abc import Sequence
from html import escape
from typing import NamedTuple

from campaign.drawing.pieces import BRASS, PAPER
from campaign.drawing.plate import NAVY, NOT_XML, SERIF, shortened
from campaign.drawing.sides import livery

WIDTH, HEIGHT = 1200, 630
MARGIN = 64
TOP = 210
ROW = 76
ROWS = 5
MAP = 520


class CardLine(NamedTuple):
    rank: str
    name: str
    colour: int
    score: str


def card(title: str, subtitle: str, lines: Sequence[CardLine], island: str = "") -> str:
    right = WIDTH - MARGIN - (MAP if island else 0)
    rows = "".join(_line(line, TOP + 62 + n * ROW, right) for n, line in enumerate(lines[:ROWS]))
    place = f'x="{WIDTH - MAP - 32}" y="{TOP + 16}" width="{MAP}" height="{HEIGHT - TOP - 32}"'
    room = WIDTH - 2 * MARGIN
    size = 64 if shortened(title, room / 64) == title else 44
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{HEIGHT}" '
        f'viewBox="0 0 {WIDTH} {HEIGHT}" font-family="system-ui, sans-serif">'
        f'<rect width="{WIDTH}" height="{HEIGHT}" fill="{PAPER}"/>'
        f'<rect width="{WIDTH}" height="{TOP}" fill="{NAVY}"/>'
        f'<path d="M0 {TOP}h{WIDTH}" stroke="{BRASS}" stroke-width="8"/>'
        f'<text x="{MARGIN}" y="104" {SERIF} font-size="{size}" fill="{PAPER}">'
        f"{escape(shortened(title, room / size))}</text>"
        f'<text x="{MARGIN}" y="162" font-size="34" fill="{BRASS}">'
        f"{escape(shortened(subtitle, room / 34))}</text>"
        f"{rows}{island.replace('<svg ', f'<svg {place} ', 1)}</svg>"
    )
    return NOT_XML.sub(" ", svg)


def _line(line: CardLine, y: int, right: int) -> str:
    name = shortened(line.name, (right - MARGIN - 150 - 26 * len(line.score)) / 40)
    return (
        f'<g font-size="40" fill="{NAVY}">'
        f'<text x="{MARGIN}" y="{y + 12}" {SERIF}>{line.rank}</text>'
        f'<rect x="{MARGIN + 70}" y="{y - 22}" width="42" height="42" rx="9" '
        f'fill="{livery(line.colour).colour}"/>'
        f'<text x="{MARGIN + 132}" y="{y + 12}">{escape(name)}</text>'
        f'<text x="{right}" y="{y + 12}" text-anchor="end" {SERIF}>{line.score}</text></g>'
    )
