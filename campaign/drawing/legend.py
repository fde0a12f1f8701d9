"""The key to the map, drawn with the map's own pieces."""

from django.templatetags.static import static
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

from battles.core.model_words import own_words
from campaign.drawing import pieces, territories
from campaign.drawing.scene import MapRealm, MapScene, MapSide
from campaign.drawing.scenery import looks_of
from campaign.drawing.sides import INK
from campaign.drawing.terrain import crossing
from campaign.maps.chart import Chart

_ACROSS = "M-13 8L13-8"
_GROUND = '<rect x="-18" y="-16" width="36" height="32" rx="4"'
_OUTLINE = '<rect x="-12" y="-12" width="24" height="24" rx="5" fill="#fff" fill-opacity=".5"'
_OPEN = f'{_OUTLINE} stroke="{INK}" stroke-dasharray="4 3"/>'


def symbols(side: MapSide) -> list[tuple[str, str]]:
    """Those that mean the same to everyone."""
    return [
        (pieces.counter(side, mine=False), _("Detachment")),
        (pieces.flag(side, fallen=False), _("HQ")),
        (pieces.flag(side, fallen=True), _("Fallen HQ")),
        (pieces.CENTRE, _("The centre")),
        (pieces.WALL, _("Fortified")),
        (pieces.BATTLE, _("Battle")),
        (pieces.PRIZE, _("The prize of an event battle")),
        (pieces.road([(-13, 8), (13, -8)], side), _("Supply line")),
        (pieces.BREAK, _("Supply is cut here")),
    ]


def realm_symbols(chart: Chart, scene: MapScene) -> list[tuple[str, str]]:
    """Those that are on this map of places."""
    realm, anyone = scene.realm or MapRealm(), MapSide("A", 8)
    found = [
        (
            f'{_GROUND} fill="{look.tint}"/>{look.sign}',
            own_words(kind),
        )
        for kind, look in looks_of(chart).items()
    ]
    built = sorted({*realm.buildings.values()})
    found += [(pieces.building(name), own_words(name)) for name in built]
    dial = pieces.influence(anyone, 1, realm.needs)
    maybe = (
        (scene.starts, pieces.start(1), _("Start zone")),
        (realm.homes, pieces.counter(anyone, mine=False), _("A player’s home")),
        (scene.battles, pieces.BATTLE, _("At stake")),
        (realm.tracks, dial, _("A claimant’s influence")),
        (realm.has_teams, territories.front(_ACROSS), _("The front")),
        (realm.former, territories.former_front(_ACROSS), _("The front as the round began")),
    )
    return found + [(art, words) for is_there, art, words in maybe if is_there]


def legend(side: MapSide) -> list[tuple[SafeString, str]]:
    order = f'{_OUTLINE} stroke="{pieces.BRASS}" stroke-width="4"/>'
    marks = [(_OPEN, _("You may scout or retreat here")), (order, _("Your order"))]
    return _framed([*symbols(side), *_crossings(), *marks])


def realm_legend(chart: Chart, scene: MapScene) -> list[tuple[SafeString, str]]:
    swatch = f'<use x="-18" y="-18" width="36" height="36" href="{static("icons/sides.svg")}#side-'
    holders = [
        (f'{swatch}{side.colour}"/>', side.name)
        for key, side in scene.sides.items()
        if key in scene.owners.values()
    ]
    on_it = zip((chart.sea_routes, chart.bridges, chart.cuts), _crossings(), strict=True)
    entries = [*holders, *realm_symbols(chart, scene), *(each for pairs, each in on_it if pairs)]
    return _framed(entries + [(_OPEN, _("You can claim this"))] * bool(scene.open_to_me))


def _crossings() -> list[tuple[str, str]]:
    return [
        (crossing("sea-route", _ACROSS), _("Sea route")),
        (crossing("bridge", _ACROSS), _("A border between zones that do not touch")),
        (crossing("barrier", _ACROSS), _("No border: this edge cannot be crossed")),
    ]


def _framed(entries: list[tuple[str, str]]) -> list[tuple[SafeString, str]]:
    return [
        (mark_safe(f'<svg viewBox="-18 -18 36 36" aria-hidden="true">{art}</svg>'), meaning)
        for art, meaning in entries
    ]
