"""The whole picture, layer on layer. It needs no stylesheet, so it can be saved as a file."""

from collections import defaultdict
from html import escape

from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

from campaign.drawing import pieces, territories
from campaign.drawing.scene import MapScene
from campaign.drawing.sides import INK, TILE, livery
from campaign.drawing.terrain import Terrain, between, crossing, enlarged, lettering, terrain
from campaign.maps.chart import Chart, ChartZone


def draw_chart(chart: Chart, *, link: str | None = None) -> SafeString:
    """A map with nobody on it: its centre, and its start zones numbered."""
    return draw(chart, MapScene(starts=chart.starts), link=link)


def draw(
    chart: Chart, position: MapScene, *, link: str | None = None, is_still: bool = False
) -> SafeString:
    """With `link`, such as "?zone={key}", each zone leads there, its key in place of {key}.

    A still picture has no script to size its names for the screen, so they are as large as fit.
    """
    land = terrain(chart)
    standing = _pieces(chart, position)
    rows = "".join(
        pieces.row(land.zones[key], art, _scale(land.zones[key])) for key, art in standing.items()
    )
    held = (
        territories.countries(chart, land.zones, position)
        if position.realm
        else _holdings(position)
    )
    title = escape(_("Map of %(name)s") % {"name": chart.name})
    return mark_safe(
        f'<svg xmlns="http://www.w3.org/2000/svg" class="island" '
        f'viewBox="0 0 {chart.width:g} {chart.height:g}" role="{"group" if link else "img"}" '
        f'aria-label="{title}" fill-rule="evenodd" clip-rule="evenodd" stroke-linejoin="round" '
        f'stroke-linecap="round"><defs>{land.shapes}{_patterns(position)}</defs>'
        f'<g aria-hidden="true">{land.ground}{held}{land.lines}'
        f"{_highlights(position)}{territories.fronts(chart, land.zones, position)}</g>"
        f"{_targets(chart, position, link)}"
        f'<g aria-hidden="true" pointer-events="none">{_routes(land, position)}'
        f"{_names(land, position, standing, is_still)}{rows}</g></svg>"
    )


def _scale(zone: ChartZone) -> float:
    return min(1.5, max(0.7, zone.room / 26))


def _patterns(position: MapScene) -> str:
    paints = {side.colour: livery(side.colour) for side in position.sides.values()}
    return "".join(
        f'<pattern id="side-{index}" class="livery" width="{TILE}" height="{TILE}" '
        f'patternUnits="userSpaceOnUse" patternTransform="scale(1.4)">'
        # Past the tile, or resvg leaves a seam where it rounds the tile up to whole pixels.
        f'<rect width="{2 * TILE}" height="{2 * TILE}" fill="{paint.colour}" fill-opacity=".55"/>'
        f"{paint.strokes(paint.ink, 0.34 if paint.ink != INK else 0.2)}</pattern>"
        for index, paint in paints.items()
    )


def _holdings(position: MapScene) -> str:
    # Half of the stroke is clipped away, which leaves a band just inside the border.
    return "".join(
        f'<clipPath id="in-{key}"><use href="#z-{key}"/></clipPath>'
        f'<use class="held" href="#z-{key}" clip-path="url(#in-{key})" stroke-width="6" '
        f'fill="url(#side-{position.sides[owner].colour})" '
        f'stroke="{livery(position.sides[owner].colour).colour}"/>'
        for key, owner in position.owners.items()
    )


def _highlights(position: MapScene) -> str:
    def edge(key: str, colour: str, width: float, extra: str = "") -> str:
        return f'<use href="#z-{key}" stroke="{colour}" stroke-width="{width}" {extra}/>'

    glow = 'class="open" fill="#fff" fill-opacity=".3"'
    marks = [edge(key, "#fff", 3.5, glow) for key in position.open_to_me]
    marks += [edge(key, INK, 1.5, 'stroke-dasharray="4 4"') for key in position.open_to_me]
    if not position.realm:  # where the line round a place says whose it is
        marks += [edge(key, pieces.RED, 3) for key in position.battles]
    if position.ordered:
        marks.append(edge(position.ordered, INK, 6))
        marks.append(edge(position.ordered, pieces.BRASS, 3.5, 'class="ordered"'))
    return f'<g fill="none">{"".join(marks)}</g>'


def _targets(chart: Chart, position: MapScene, link: str | None) -> str:
    held_by = _("%(zone)s, held by %(player)s")
    targets = []
    for zone in chart.zones:
        title = zone.name
        if owner := position.owners.get(zone.key):
            title = held_by % {"zone": zone.name, "player": position.sides[owner].name}
        shape = f'<title>{escape(title)}</title><use href="#z-{zone.key}"/>'
        if link is None:
            targets.append(f"<g>{shape}</g>")
            continue
        current = ' aria-current="true"' if zone.key == position.selected else ""
        targets.append(
            f'<a id="to-{zone.key}" href="{escape(link.replace("{key}", zone.key))}" '
            f'data-zone="{zone.key}"{current}>{shape}</a>'
        )
    return f'<g class="zones" fill="#fff" fill-opacity="0">{"".join(targets)}</g>'


def _routes(land: Terrain, position: MapScene) -> str:
    lines = [
        pieces.supply_line(side, [land.zones[key] for key in side.supply_route])
        for side in position.sides.values()
        if len(side.supply_route) > 1
    ]
    arrows = [
        pieces.arrow(position.sides[side], land.zones[origin], land.zones[zone], dashed=dashed)
        for side, origin, zone, dashed in position.moves
        if origin != zone
    ]
    misses = [
        crossing("near-miss", between(land.zones[a], land.zones[b]))
        for a, b in position.near_misses
    ]
    return "".join(lines + arrows + misses)


def _pieces(chart: Chart, position: MapScene) -> dict[str, list[str]]:
    standing: dict[str, list[str]] = defaultdict(list)
    if chart.centre:
        standing[chart.centre].append(pieces.CENTRE)
    for zone in position.prizes:
        standing[zone].append(pieces.PRIZE)
    for number, zone in enumerate(position.starts, 1):
        standing[zone].append(pieces.start(number))
    for zone, tag in position.tags.items():
        standing[zone].append(pieces.tag(*tag))
    for zone in sorted(position.fortified):
        standing[zone].append(pieces.WALL)
    for key, side in position.sides.items():
        if side.hq:
            standing[side.hq].append(pieces.flag(side, fallen=position.owners.get(side.hq) != key))
    for key, side in position.sides.items():
        if side.at:
            standing[side.at].append(pieces.counter(side, mine=key == position.me))
    if realm := position.realm:
        for key, zone in realm.homes.items():
            standing[zone].append(pieces.counter(position.sides[key], mine=key == position.me))
        for zone, name in realm.buildings.items():
            standing[zone].append(pieces.building(name))
        for zone, (claimant, steps) in realm.tracks.items():
            standing[zone].append(pieces.influence(position.sides[claimant], steps, realm.needs))
    for zone in position.battles:
        art = standing[zone]
        art.insert(max(0, len(art) - 1), pieces.BATTLE)
    return dict(standing)


def _names(
    land: Terrain, position: MapScene, standing: dict[str, list[str]], is_still: bool
) -> str:
    tops = {key: 8 if key in standing else -label.height / 2 for key, label in land.labels.items()}
    scales = {
        key: max(label.scale, _scale(land.zones[key]) * 0.85) if key in standing else label.scale
        for key, label in land.labels.items()
    }
    if is_still:
        scales = enlarged(land, scales, tops)
    names = []
    for key, scale in scales.items():
        zone, label, top = land.zones[key], land.labels[key], tops[key]
        # The script hides names that collide, and keeps those of a higher rank.
        rank = 2 if key in position.open_to_me else int(key in standing)
        extra = (
            f' data-name="{key}" data-rank="{rank}" data-box="{zone.x:.1f} {zone.y:.1f} '
            f'{label.width:.0f} {top:g} {label.height:g} {zone.room:.1f}"'
        )
        if label.crowded:
            extra += ' visibility="hidden"'
        text = f'<text transform="translate(0 {top:g})">{label.text}</text>'
        names.append(pieces.pin((zone.x, zone.y), scale, text, "name", extra))
    return lettering("".join(names), land)
