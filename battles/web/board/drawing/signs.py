"""Small pictures that stand in a line of text."""

from functools import cache, lru_cache
from typing import get_args

from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from battles.web.board.drawing.geometry import hexagon
from rulesets.hexes.views import Wash

PIPS = {
    1: ((10, 10),),
    2: ((5, 15), (15, 5)),
    3: ((5, 15), (10, 10), (15, 5)),
    4: ((5, 5), (5, 15), (15, 5), (15, 15)),
    5: ((5, 5), (5, 15), (10, 10), (15, 5), (15, 15)),
    6: ((5, 5), (5, 10), (5, 15), (15, 5), (15, 10), (15, 15)),
}


@lru_cache(maxsize=1024)
def draw_dice(rolls: tuple[int, ...], faces: int = 6) -> SafeString:
    return format_html_join(" ", "{}", ((_die(roll, faces),) for roll in rolls))


def _die(roll: int, faces: int) -> SafeString:
    if faces != 6 or roll not in PIPS:
        return format_html('<span class="die">{}</span>', roll)
    return format_html(
        '<svg class="d6" viewBox="-1 -1 22 22" role="img" aria-label="{}">'
        '<rect width="20" height="20" rx="4"/><path d="{}"/></svg>',
        roll,
        "".join(f"M{x} {y}h.01" for x, y in PIPS[roll]),
    )


@cache
def draw_sample(sample: str | None) -> SafeString:
    """A hex of that terrain, or under that wash."""
    if sample is None:
        return SafeString("")
    is_wash = sample in get_args(Wash)
    drawing = '<g class="land-{1}"><use href="#hex"/></g><use href="#{1}-0"/>'
    if is_wash:
        drawing = (
            '<g class="land-plain"><use href="#hex"/></g><g class="wash wash-{1}">'
            '<g class="tint"><use href="#hex"/></g><path d="{0}"/></g>'
        )
    frame = f'<svg class="sample" viewBox="-32 -32 64 64" aria-hidden="true">{drawing}</svg>'
    return format_html(frame, hexagon((0, 0)), sample)


@cache
def draw_compass(angle: int) -> SafeString:
    return format_html(
        '<svg class="compass" viewBox="-12 -12 24 24" aria-hidden="true">'
        '<path class="cell" d="{}"/>'
        '<path d="M10 0L1-5.5v3.7h-8v3.6h8v3.7z" transform="rotate({})"/></svg>',
        hexagon((0, 0), 11.5),
        angle,
    )
