"""The key to the map, drawn with the map's own pieces."""

from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

from campaign.drawing import pieces
from campaign.drawing.scene import MapSide
from campaign.drawing.sides import INK
from campaign.drawing.terrain import crossing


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


def legend(side: MapSide) -> list[tuple[SafeString, str]]:
    outline = '<rect x="-12" y="-12" width="24" height="24" rx="5" fill="#fff" fill-opacity=".5"'
    entries = (
        *symbols(side),
        (crossing("sea-route", "M-13 8L13-8"), _("Sea route")),
        (crossing("bridge", "M-13 8L13-8"), _("A border between zones that do not touch")),
        (crossing("barrier", "M-13 8L13-8"), _("No border: this edge cannot be crossed")),
        (f'{outline} stroke="{INK}" stroke-dasharray="4 3"/>', _("You may scout or retreat here")),
        (f'{outline} stroke="{pieces.BRASS}" stroke-width="4"/>', _("Your order")),
    )
    return [
        (mark_safe(f'<svg viewBox="-18 -18 36 36" aria-hidden="true">{art}</svg>'), meaning)
        for art, meaning in entries
    ]
