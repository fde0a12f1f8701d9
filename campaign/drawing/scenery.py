"""How each kind of place looks: a tint, and a sign about 32 units wide and 20 high."""

import zlib
from collections.abc import Iterable
from html import escape
from typing import NamedTuple

from campaign.maps.chart import Chart, ChartZone
from campaign.maps.grounds import ground_of

_DARK = "#3a3526"
_TINTS = ("#e3d3c4", "#d5dcc9", "#d3dadd", "#e6d8b0", "#ddd2da", "#cfdccf", "#e8cfbb")
_WIDEST = 70  # room: a roomier zone's sign grows no more


class Look(NamedTuple):
    tint: str
    sign: str


def _solid(path: str, fill: str) -> str:
    return f'<path d="{path}" fill="{fill}" stroke="{_DARK}" stroke-width="1.2"/>'


def _lines(path: str, colour: str, width: float = 1.6) -> str:
    return f'<path d="{path}" fill="none" stroke="{colour}" stroke-width="{width}"/>'


_LOOKS = {
    "plains": Look(
        "#eee8c2", _lines("M-11 4l-2-5m4 5v-7m2 7l2-5M6 7L4 3m4 4V1m2 6l2-4", "#7f8a45")
    ),
    "forest": Look(
        "#cbdaae",
        _lines("M-9 6v4M9 6v4M0 4v4", _DARK)
        + _solid("M-15 7l6-13 6 13zM3 7L9-6l6 13z", "#5c8f4a")
        + _solid("M-7 5l7-15L7 5z", "#3f7540"),
    ),
    "hills": Look(
        "#e6d3a9", _solid("M-4 5Q5-15 16 5z", "#b48f55") + _solid("M-16 8Q-6-13 5 8z", "#cba96c")
    ),
    "mountains": Look(
        "#cfc8bb",
        _solid("M0 8L8-5l8 13z", "#857f78")
        + _solid("M-15 8l11-18L7 8z", "#a09a90")
        + _solid("M-8-3.5L-4-10l4 6.5-2.5 1L-4-4l-2 2z", "#fff"),
    ),
    "marsh": Look(
        "#c8dbc9",
        _lines("M-15 5h12M2 8h13M-9 9h6", "#3f7f8c")
        + _lines("M-9 4V-5m-1 9l-4-6m6 6l4-6M8 7V-4M7 7L3 1m6 6l4-6", "#48693c", 1.3)
        + _lines("M-9-8v3M8-7v3", "#6b4526", 3),
    ),
    "water": Look(
        "#a9cfdc", _lines("M-14-2q4 5 8 0q4 5 8 0q4 5 8 0M-8 6q4 5 8 0q4 5 8 0", "#2c6b80")
    ),
    "desert": Look("#f1dca6", _lines("M-15 3q8-11 15-1M-3 8q9-12 18-1M8-6h.1M-11 8h.1", "#a9782f")),
    "town": Look(
        "#e5d3bd",
        _solid("M-14 8V0h8v8zM6 8V1h8v7zM-5 8V-3H5V8z", "#fffaf0")
        + _solid("M-15.5 0l5.5-6 5.5 6zM4.5 1L10-5l5.5 6zM-7-3l7-7 7 7z", "#b5543a"),
    ),
    "capital": Look(
        "#e5d3bd",
        _solid("M-12 7l-2-13 8 6 6-10 6 10 8-6-2 13z", "#f2c14e") + _lines("M-11 3.5h22", _DARK, 1),
    ),
    "fort": Look(
        "#d6d1c4",
        _solid("M-13 8V-8h3v3h2v-3h3v7H5v-7h3v3h2v-3h3V8H3V5a3 3 0 0 0-6 0v3z", "#b9b4a8"),
    ),
    "ruins": Look(
        "#d9d3c6", _solid("M-13 8V-5h5V8zM-3 8V-5h5V8zM7 8V0l5 3v5zM-15-5v-4H3l2 4z", "#eee9dc")
    ),
    "mine": Look(
        "#d2c6b4", _solid("M-15 8L-6-7H5L15 8z", "#9a8a74") + _solid("M-4 8V0h8v8z", _DARK)
    ),
    "works": Look("#cfcdc8", _solid("M-14 8V-1l7-4v4l7-4v4h6v-9h5v9h3v9z", "#8b8f94")),
}


def looks_of(chart: Chart) -> dict[str, Look]:
    """By kind. One whose name suggests no look, or one that is taken, shows its first letters."""
    found: dict[str, Look] = {}
    for kind in sorted({zone.kind for zone in chart.zones} - {""}):
        look = _LOOKS.get(ground_of(kind))
        found[kind] = look if look and look not in found.values() else _lettered(kind)
    return found


def signs(looks: Iterable[Look]) -> str:
    """For <defs>."""
    return "".join(f'<g id="kind-{n}">{look.sign}</g>' for n, look in enumerate(looks))


def placed(zones: Iterable[ChartZone], kinds: list[str]) -> str:
    """Each stands high in its zone, clear of the name and the pieces."""
    uses = "".join(
        f'<use href="#kind-{kinds.index(zone.kind)}" transform="translate({zone.x:.0f} '
        f'{zone.y - 0.58 * room:.0f})scale({room / 33:.2f})"/>'
        for zone in zones
        if zone.kind and (room := min(zone.room, _WIDEST))
    )
    return uses and f'<g class="scenery">{uses}</g>'


def _lettered(kind: str) -> Look:
    letters = kind[:2].capitalize() if kind[:2].isascii() else kind[:1]
    return Look(
        _TINTS[zlib.crc32(kind.encode()) % len(_TINTS)],
        _solid("M-11-8h22l4 8-4 8h-22l-4-8z", "#fffaf0")
        + '<text y="4.5" font-family="Georgia, serif" font-size="13" font-weight="700" '
        f'text-anchor="middle" fill="{_DARK}">{escape(letters)}</text>',
    )
