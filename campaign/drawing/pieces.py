"""Counters, flags, walls, arrows and supply lines. A piece is about 22 units wide, round (0, 0)."""

import math
from collections.abc import Sequence
from html import escape

from campaign.drawing.scene import MapSide
from campaign.drawing.sides import INK, livery
from campaign.maps.chart import ChartZone
from campaign.maps.grounds import ground_of

PAPER = "#fffaf0"
BRASS = "#f2c14e"
RED = "#b3261e"
HAIRLINE = 'vector-effect="non-scaling-stroke"'
WIDTH = 22

Point = tuple[float, float]

CENTRE = (
    '<path class="centre" d="M0-12l3.5 7.6 8.3 1-6.1 5.7 1.6 8.2L0 6.4l-7.3 4.1 1.6-8.2-6.1-5.7 '
    f'8.3-1z" fill="{BRASS}" stroke="{INK}" stroke-width="1.4"/>'
)
WALL = (
    '<path class="wall" d="M-9 9V-8h4.4v4h2.4v-4h4.4v4h2.4v-4H9V9H3V4a3 3 0 0 0-6 0v5z" '
    f'fill="#cfcabd" stroke="{INK}" stroke-width="1.4"/>'
)
BATTLE = (
    '<g class="battle"><path d="M0-14l3.6 5.3 6.3-1.2-1.2 6.3L14 0 8.7 3.6l1.2 6.3-6.3-1.2L0 14'
    f'l-3.6-5.3-6.3 1.2 1.2-6.3L-14 0l5.3-3.6-1.2-6.3 6.3 1.2z" fill="{RED}" stroke="{PAPER}"/>'
    f'<path d="M-5-5L5.5 5.5M5-5L-5.5 5.5M1.5 5L5 1.5M-1.5 5L-5 1.5" stroke="{PAPER}" '
    'stroke-width="1.7"/></g>'
)
PRIZE = (
    f'<g class="prize" stroke="{INK}" stroke-width="1.4">'
    '<path d="M-6-8h-4c0 5 2 7 5 7M6-8h4c0 5-2 7-5 7" fill="none"/>'
    f'<path d="M-6-11H6v7c0 4-2 6-4.5 7v4H6v4H-6V7h4.5V3C-4 2-6 0-6-4z" fill="{BRASS}"/></g>'
)
_BUILDINGS = {
    "town": f'<g class="building" stroke="{INK}" stroke-width="1.4">'
    f'<path d="M-7 9V-1H7V9H2V3h-4v6z" fill="{PAPER}"/>'
    '<path d="M-10.5-1L0-11 10.5-1z" fill="#b5543a"/></g>',
    "mine": f'<g class="building" stroke="{INK}" stroke-width="1.4">'
    f'<path d="M-7-2l2-5 4-1 2-2 4 3 2 5z" fill="{BRASS}"/>'
    '<path d="M-10-2h20L7 6H-7z" fill="#6f7479"/>'
    f'<circle cx="-4.5" cy="7" r="2.6" fill="{PAPER}"/>'
    f'<circle cx="4.5" cy="7" r="2.6" fill="{PAPER}"/></g>',
}
BREAK = (
    f'<circle r="8" fill="{PAPER}" stroke="{RED}" stroke-width="2"/>'
    f'<path d="M-3.5-3.5l7 7m0-7l-7 7" stroke="{RED}" stroke-width="2.4"/>'
)


def pin(point: Point, scale: float, art: str, kind: str = "", extra: str = "") -> str:
    """Art that the map's script keeps at one size on the screen, however far it is zoomed."""
    return (
        f'<g transform="translate({point[0]:.1f} {point[1]:.1f})">'
        f'<g class="pin {kind}" transform="scale({scale:.2f})"{extra}>{art}</g></g>'
    )


def counter(side: MapSide, *, mine: bool) -> str:
    paint = livery(side.colour)
    ring = f'<circle r="13" fill="{BRASS}" stroke="{INK}"/>' if mine else ""
    return (
        f'<g class="counter"><circle cy="2.2" r="11" fill="{INK}" fill-opacity=".6"/>{ring}'
        f'<circle r="10.2" fill="{paint.colour}" stroke="{PAPER}" stroke-width="1.8"/>'
        f"{_letter(_initial(side.name), paint.ink)}</g>"
    )


def flag(side: MapSide, *, fallen: bool) -> str:
    cloth = "M-6-15H6l-3 3 4 2-5 2 2 4H-6z" if fallen else "M-6-15h17l-4 5.5 4 5.5H-6z"
    kind = 'class="hq fallen" transform="rotate(48 -4 4)"' if fallen else 'class="hq"'
    return (
        f'<g {kind}><path d="M-6 9v-25M-6-15h12v11H-6" fill="none" stroke="{PAPER}" '
        'stroke-width="4" stroke-opacity=".8"/>'
        f'<path d="{cloth}" fill="{livery(side.colour).colour}" stroke="{INK}" stroke-width="1.2"/>'
        f'<path d="M-6 9v-25M-9 9h6" stroke="{INK}" stroke-width="2"/></g>'
    )


def building(name: str) -> str:
    ground = ground_of(name)
    if ground == "fort":
        return WALL
    return _BUILDINGS.get(ground) or (
        f'<g class="building"><path d="M-9 9V-4l9-7 9 7V9z" fill="{PAPER}" stroke="{INK}" '
        f'stroke-width="1.4"/><g transform="translate(0 1)">{_letter(_initial(name), INK)}</g></g>'
    )


def influence(side: MapSide, steps: int, needs: int) -> str:
    """A dial that fills with the claimant's colour."""
    turn = 2 * math.pi / max(needs, steps + 1)
    rim = [(9 * math.sin(n * turn), -9 * math.cos(n * turn)) for n in range(max(needs, steps + 1))]
    filled = f"M0 0V-9A9 9 0 {int(steps * turn > math.pi):d} 1 {_pair(rim[steps])}z"
    spokes = "".join(f"M0 0L{_pair(point)}" for point in rim)
    return (
        f'<g class="influence"><circle r="10.5" fill="{PAPER}" stroke="{INK}" stroke-width="1.4"/>'
        f'<path d="{filled}" fill="{livery(side.colour).colour}"/>'
        f'<path d="{spokes}" stroke="{INK}"/></g>'
    )


def start(number: int) -> str:
    return (
        f'<g class="start"><circle r="11" fill="#14566b" stroke="{PAPER}" stroke-width="2"/>'
        f"{_letter(str(number), PAPER)}</g>"
    )


def tag(text: str, colour: str) -> str:
    width = 12 + 8 * len(text)
    return (
        f'<g class="tag"><rect x="{-width / 2:g}" y="-10" width="{width}" height="20" rx="10" '
        f'fill="{colour}" stroke="{PAPER}" stroke-width="2"/>{_letter(text, PAPER)}</g>'
    )


def row(zone: ChartZone, art: Sequence[str], scale: float) -> str:
    # A crowd overlaps, as counters do on a board.
    step = min(WIDTH, 4 * WIDTH / len(art))
    placed = "".join(
        f'<g transform="translate({(place - (len(art) - 1) / 2) * step:.1f} -5)">{piece}</g>'
        for place, piece in enumerate(art)
    )
    box = f' data-box="{zone.x:.1f} {zone.y:.1f} {step * (len(art) - 1) + WIDTH:.0f}"'
    return pin((zone.x, zone.y), scale, placed, "pieces", box)


def supply_line(side: MapSide, route: Sequence[ChartZone]) -> str:
    points = [(zone.x, zone.y) for zone in route]
    if side.broken_at not in side.supply_route[1:]:
        return f'<g class="supply">{road(points, side)}</g>'
    stop = side.supply_route.index(side.broken_at)
    before, after = points[stop - 1], points[stop]
    lost = _through([_between(before, after, 0.7), *points[stop:]])
    return (
        f'<g class="supply cut">{road([*points[:stop], _between(before, after, 0.36)], side)}'
        f"{_cased(lost, RED, 2, '2 8')}{pin(_between(before, after, 0.52), 1.3, BREAK)}</g>"
    )


def arrow(side: MapSide, origin: ChartZone, zone: ChartZone, *, dashed: bool) -> str:
    """It bows to its left, so that two detachments that swap zones have an arrow each."""
    tail, tip = (origin.x, origin.y), (zone.x, zone.y)
    bend = (
        (tail[0] + tip[0]) / 2 + (tip[1] - tail[1]) * 0.25,
        (tail[1] + tip[1]) / 2 - (tip[0] - tail[0]) * 0.25,
    )
    reach = math.dist(bend, tip) or 1
    end = _between(tip, bend, min(0.6, zone.room * 0.75 / reach))
    heading = math.degrees(math.atan2(tip[1] - bend[1], tip[0] - bend[0]))
    colour = livery(side.colour).colour
    curve = f"M{_pair(tail)}Q{_pair(bend)} {_pair(end)}"
    head = (
        f'<path d="M-5-8L10 0-5 8-2 0z" transform="rotate({heading:.0f})" fill="{colour}" '
        f'stroke="{PAPER}" stroke-width="1.5"/>'
    )
    shaft = _cased(curve, colour, 4.5, "5 8" if dashed else "none")
    return f'<g class="move">{shaft}{pin(end, 1.3, head)}</g>'


def _letter(text: str, ink: str) -> str:
    return (
        f'<text y="4.3" font-family="system-ui, sans-serif" font-size="12" font-weight="700" '
        f'text-anchor="middle" fill="{ink}">{escape(text)}</text>'
    )


def road(points: Sequence[Point], side: MapSide) -> str:
    path = _through(points)
    return (
        _stroke(path, INK, 5, "none")
        + _stroke(path, livery(side.colour).colour, 3.4, "none")
        + _stroke(path, PAPER, 2, ".1 7")
    )


def _cased(path: str, colour: str, width: float, dashes: str) -> str:
    return _stroke(path, PAPER, width + 2.6, dashes) + _stroke(path, colour, width, dashes)


def _stroke(path: str, colour: str, width: float, dashes: str) -> str:
    return (
        f'<path d="{path}" fill="none" stroke="{colour}" stroke-width="{width:g}" '
        f'stroke-dasharray="{dashes}" {HAIRLINE}/>'
    )


def _through(points: Sequence[Point]) -> str:
    return "M" + "L".join(map(_pair, points))


def _pair(point: Point) -> str:
    return f"{point[0]:.1f} {point[1]:.1f}"


def _between(one: Point, other: Point, share: float) -> Point:
    return one[0] + (other[0] - one[0]) * share, one[1] + (other[1] - one[1]) * share


def _initial(name: str) -> str:
    return next(filter(str.isalnum, name), name[:1]).upper()
