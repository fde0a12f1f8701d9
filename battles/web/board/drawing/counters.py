"""Counters: how one looks, and how several share a hex."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from html import escape
from typing import NamedTuple

from django.templatetags.static import static

from battles.web.board.drawing.geometry import WIDTH, Point, bearing, centre, pair, towards
from rulesets.hexes.actions import SideKey
from rulesets.hexes.grid import Hex
from rulesets.hexes.views import Counter

HALF = 18


class PlacedCounter(NamedTuple):
    counter: Counter
    at: Point
    scale: float


def spots(counters: Sequence[Counter]) -> Iterator[PlacedCounter]:
    """Bottom first. No counter hides the middle of another, so that each can be tapped."""
    units: dict[Hex, list[Counter]] = defaultdict(list)
    leaders: dict[Hex, list[Counter]] = defaultdict(list)
    long_ones = [counter for counter in counters if len(counter.hexes) > 1]
    under = {place for counter in long_ones for place in counter.hexes}
    for counter in long_ones:
        (x1, y1), (x2, y2) = centre(counter.hexes[0]), centre(counter.hexes[-1])
        yield PlacedCounter(counter, ((x1 + x2) / 2, (y1 + y2) / 2), 1)
    for counter in counters:
        if len(counter.hexes) == 1:
            (leaders if counter.is_leader else units)[counter.hexes[0]].append(counter)
    for place, stack in units.items():
        yield from _fanned(stack, centre(place), is_shared=place in under)
    for place, stack in leaders.items():
        is_alone = len(stack) == 1 and place not in units and place not in under
        for number, leader in enumerate(stack):
            at = towards(centre(place), -35 + 65 * number, 0 if is_alone else 21)
            yield PlacedCounter(leader, at, 0.8 if is_alone else 0.52)


def _fanned(stack: Sequence[Counter], middle: Point, *, is_shared: bool) -> Iterator[PlacedCounter]:
    if len(stack) == 1:
        yield PlacedCounter(stack[0], middle, 0.6 if is_shared else 1)
        return
    ring = stack if len(stack) < 7 else stack[:-1]
    scale, radius, first = {2: (0.68, 12.5, 225), 3: (0.58, 14, 270), 4: (0.54, 14.5, 225)}.get(
        len(stack), (0.42, 18.5, 270)
    )
    for number, counter in enumerate(ring):
        yield PlacedCounter(
            counter, towards(middle, first + 360 * number / len(ring), radius), scale
        )
    if ring is not stack:
        yield PlacedCounter(stack[-1], middle, scale)


def draw_counters(
    counters: Sequence[Counter],
    colours: Mapping[SideKey, int],
    names: Mapping[str, str],
    picked: str,
    movers: Collection[str],
) -> str:
    sprite = escape(static("icons/sides.svg"))
    drawn = []
    for counter, at, scale in spots(counters):
        states: list[str] = [counter.look]
        states += ["picked"] * (counter.key == picked) + ["mover"] * (counter.key in movers)
        drawn.append(
            f'<g class="counter {" ".join(states)}" data-unit="{escape(counter.key)}" '
            f'data-side="{counter.side}" data-hex="{counter.hexes[0].name}" '
            f'transform="translate({pair(at)}) scale({scale})">'
            f"<title>{escape(names[counter.key])}</title>"
            f"{_counter(counter, f'{sprite}#side-{colours[counter.side]:d}')}</g>"
        )
    return "".join(drawn)


def _counter(counter: Counter, livery: str) -> str:
    field = f'<use href="{livery}" x="-18" y="-18" width="36" height="36"/>'
    if counter.is_leader:
        shape = 'x="-20" y="-20" width="40" height="40" rx="20"'
        disc = f'<g transform="scale(1.1)" class="disc">{field}</g>'
        return _piece(shape, disc, "") + _symbol(counter, 0, 1.15) + _scars(counter)
    if len(counter.hexes) == 1:
        shape = 'x="-18" y="-18" width="36" height="36" rx="2.5"'
        return _piece(shape, field, "") + _pointer(counter) + _face(counter)
    start, end = centre(counter.hexes[0]), centre(counter.hexes[-1])
    ends = [towards((0, 0), bearing(start, end), way * WIDTH / 2) for way in (-1, 1)]
    shape = f'x="{-WIDTH / 2 - HALF:.1f}" y="-18" width="{WIDTH + 36:.1f}" height="36" rx="2.5"'
    fields = "".join(
        f'<g transform="translate({x:.1f})">{field}</g>' for x in (0, -WIDTH / 2, WIDTH / 2)
    )
    pointers = "".join(
        f'<g transform="translate({pair(at)})">{_pointer(counter)}</g>' for at in ends
    )
    # Each half answers a tap with its own hex.
    halves = "".join(
        f'<circle class="half" cx="{x:.1f}" cy="{y:.1f}" r="22" data-hex="{place.name}"/>'
        for (x, y), place in zip(ends, counter.hexes, strict=False)
    )
    turned = f"rotate({bearing(start, end):.0f})"
    return _piece(shape, fields, turned) + pointers + _face(counter) + halves


def _piece(shape: str, field: str, turned: str) -> str:
    return (
        f'<g transform="{turned or "rotate(0)"}"><rect class="halo" {shape}/>'
        f'<rect class="drop" {shape} transform="translate(1.2 1.8)"/>'
        f'<g class="field">{field}</g><rect class="edge" {shape}/></g>'
    )


def _pointer(counter: Counter) -> str:
    if counter.angle is None or counter.look == "wreck":
        return ""
    return f'<path class="facing" d="M30 0L19.5-7.5v15z" transform="rotate({counter.angle:d})"/>'


def _symbol(counter: Counter, y: float, scale: float) -> str:
    return (
        f'<circle class="roundel" cy="{y}" r="{11.6 * scale:.1f}"/>'
        f'<path class="symbol" d="{escape(counter.symbol)}" '
        f'transform="translate(0 {y}) scale({0.9 * scale:.2f})"/>'
    )


def _face(counter: Counter) -> str:
    parts = [_symbol(counter, -3.5, 1)]
    if counter.ratings:
        parts.append('<path class="foot" d="M-17.5 9h35v8.5h-35z"/>')
        parts.append(_text("ratings", counter.ratings, 0, 16, 33, 4.2))
    if counter.tag:
        width = min(4.3 * len(counter.tag), 22) + 3
        parts.append(f'<path class="tab" d="M-18-18h{width:.1f}v8H-18z"/>')
        parts.append(_text("tag", counter.tag, width / 2 - HALF, -11.6, 22, 4.3))
    return "".join(parts) + _scars(counter)


def _text(kind: str, text: str, x: float, y: float, room: int, letter: float) -> str:
    fit = f' textLength="{room}" lengthAdjust="spacingAndGlyphs"' * (len(text) * letter > room)
    return f'<text class="{kind}" x="{x:.1f}" y="{y}"{fit}>{escape(text)}</text>'


def _scars(counter: Counter) -> str:
    if counter.look == "wreck":
        return '<path class="struck" d="M-13-13l26 26M13-13l-26 26"/>'
    parts = []
    hits, most = counter.harm
    if counter.look == "broken":
        parts.append('<path class="crack" d="M6-18L-2-7l6 4-9 12"/>')
    if hits:
        of = f"/{most:d}" if 0 < most < 10 else ""  # no room for more digits
        parts.append(
            '<rect class="harm" x="5" y="-21" width="16" height="10" rx="5"/>'
            f'<text class="tag" x="13" y="-13.6">{hits:d}{of}</text>'
        )
    if counter.marks:
        parts.append('<path class="marked" d="M13.5 1l3.6 3.6-3.6 3.6-3.6-3.6z"/>')
    return "".join(parts)
