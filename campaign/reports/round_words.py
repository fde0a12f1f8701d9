"""What the panel and the letters both say of a round's games and challenges."""

from collections.abc import Mapping
from datetime import date

from django.utils import formats
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from campaign.reports.place_words import place_name
from rulesets.systems.book import Game
from rulesets.systems.system import System


def night_words(night: date) -> str:
    return formats.date_format(night, pgettext("a club night, as a Django date format", "l j F"))


def game_terms(
    game: Game, number: int, night: date | None, places: Mapping[str, str], sharing: int = 1
) -> tuple[tuple[str, str], ...]:
    """Each with its label. `number` and `night` are those of the round in play.

    `sharing` counts the reader and their teammates in the game.
    """
    limit = str(game.limit or "")
    if game.limit and sharing > 1:
        share = {"share": game.limit // sharing, "limit": game.limit}
        limit = _("%(share)d, your share of %(limit)d") % share
    terms = (
        (_("At stake"), place_name(places.get(game.stake.place, "")) if game.stake else ""),
        (pgettext("size of a force", "Points"), limit),
        (_("Scenario"), game.scenario),
        (_("Club night"), night_words(night) if night else ""),
        (_("Carried from round"), str(game.round) if game.round < number else ""),
    )
    return tuple(term for term in terms if term[1])


def challenge_headline(challenger: str, place: str) -> str:
    words = (
        _("%(player)s challenges you for %(place)s") if place else _("%(player)s challenges you")
    )
    return words % {"player": challenger, "place": place_name(place)}


def why_the_bye(system: System) -> str:
    if system.teams:
        return _("The teams’ numbers leave no opponent for you in this round.")
    return _("There is an odd number of players, so you have no game in this round.")


def cost_of_silence(*, forfeits: bool) -> str:
    if forfeits:
        return _("If you accept no challenge in this round, you forfeit the first you received.")
    return _("Declining costs nothing, and giving no answer declines.")
