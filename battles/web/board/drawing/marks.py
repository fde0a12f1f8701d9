"""What is drawn over the ground for a moment: washes, a line of sight, what was just done."""

from collections.abc import Iterable, Mapping, Sequence
from html import escape
from typing import get_args

from battles.web.board.drawing.geometry import (
    Point,
    bearing,
    centre,
    hexagon,
    outline,
    pair,
    stamps,
    through,
    towards,
)
from rulesets.hexes.grid import Hex
from rulesets.hexes.views import Wash


def draw_washes(washes: Mapping[Wash, Sequence[Hex]], board: Iterable[Hex]) -> str:
    """Each has an edge or a shape of its own, so that none depends on colour alone."""
    parts = []
    if seen := set(washes.get("sight", ())):
        seen |= set(washes.get("target", ()))
        parts.append(f'<g class="unseen">{stamps("hex", (p for p in board if p not in seen))}</g>')
    for wash in get_args(Wash):
        if places := washes.get(wash):
            parts.append(
                f'<g class="wash wash-{wash}"><g class="tint">{stamps("hex", places)}</g>'
                f'<path d="{outline(places)}"/></g>'
            )
    return "".join(parts)


def draw_offered(places: Iterable[Hex]) -> str:
    dots = "".join(f"M{pair(centre(place))}h.01" for place in places)
    return f'<path class="offered" d="{dots}"/>' if dots else ""


def draw_way(hexes: Sequence[Hex], *, is_attack: bool) -> str:
    places = list(dict.fromkeys(hexes))
    if len(places) < 2:
        return "".join(f'<path class="last" d="{hexagon(centre(p), 27)}"/>' for p in places)
    is_shot = len(places) == 2 and is_attack
    *points, end = map(centre, places)
    angle = bearing(points[-1], end)
    tip = towards(end, angle, -20)
    return (
        f'<g class="last {"shot" if is_shot else "way"}">'
        f'<path d="{through([*points, towards(tip, angle, -8)])}"/>'
        f'<path class="head" d="M0 0l-11-6v12z" transform="translate({pair(tip)}) '
        f'rotate({angle:.0f})"/></g>'
    )


def draw_harm(at: Point, words: str) -> str:
    """A ring round a counter, and a word under it."""
    return (
        f'<g class="blow" transform="translate({pair(at)})"><circle r="27"/>'
        f'<text y="32">{escape(words)}</text></g>'
    )


def draw_loss(place: Hex, name: str) -> str:
    """By name and with no ring, since the victor may now stand in its hex."""
    return (
        f'<g class="blow" transform="translate({pair(centre(place))})">'
        f'<text y="-28">× {escape(name)}</text></g>'
    )


def draw_ray(ray: tuple[Hex, Hex], *, is_blocked: bool) -> str:
    start, end = map(centre, ray)
    angle = bearing(start, end)
    line = through([towards(start, angle, 16), towards(end, angle, -16)])
    return (
        f'<g class="ray{" blocked" * is_blocked}">'
        f'<path class="casing" d="{line}"/><path d="{line}"/></g>'
    )


def draw_cursor(place: Hex) -> str:
    shape = hexagon(centre(place), 29)
    return f'<g class="cursor"><path class="casing" d="{shape}"/><path d="{shape}"/></g>'
