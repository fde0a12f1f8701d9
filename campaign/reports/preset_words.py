"""What each preset is like, for those who are choosing one. A test checks the figures."""

from typing import Any, NamedTuple

from django.utils.translation import gettext_lazy as _

from rulesets.systems.files import PRESETS, preset
from rulesets.systems.system import System


class PresetCard(NamedTuple):
    name: Any
    about: Any
    icon: str
    rounds: int | None  # as eight bots play it, where the rules do not say; none if it has no end
    games: float  # for each player, in a round


CARDS = {
    "league": PresetCard(
        _("Escalation league"),
        _("You are paired with someone on a like score, and armies grow each round."),
        "swords",
        6,
        1,
    ),
    "ladder": PresetCard(
        _("Club ladder"),
        _("Challenge someone above you, and take their rung if you win."),
        "crown",
        None,
        0.8,
    ),
    "turf-war": PresetCard(
        _("Turf war"),
        _("Gangs fight for territories that pay: first the free ones, then each other’s."),
        "flag",
        6,
        1,
    ),
    "tile-empires": PresetCard(
        _("Tile empires"),
        _("Results earn crowns, which buy land, forts, towns and mines on a map."),
        "wall",
        8,
        1,
    ),
    "two-fronts": PresetCard(
        _("Two fronts"),
        _("Two teams push a front across a map. Every game counts for your side."),
        "users",
        8,
        1,
    ),
    "warband": PresetCard(
        _("Warbands"),
        _("Play whom you like. Fighters gain experience, suffer injuries and earn their keep."),
        "skull",
        6,
        1.25,
    ),
    "island-weekly": PresetCard(
        _("Weekly island"),
        _("Secret orders on a map, and a skirmish for everyone whom the orders leave idle."),
        "map",
        9,
        1,
    ),
    "island": PresetCard(
        _("Island campaign"),
        _(
            "Secret orders on a map, with supply lines and lasting wounds. "
            "You fight only when armies meet, and can be knocked out."
        ),
        "supply",
        8,
        0.35,
    ),
}


def about_words(system: System) -> str:
    """In the reader's language, unless the arbiter wrote it."""
    ours = (CARDS[key].about for key in PRESETS if preset(key).about == system.about)
    return str(next(ours, system.about))
