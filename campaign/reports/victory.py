"""Who has won a campaign, as a headline."""

from collections.abc import Iterable, Sequence

from django.utils.translation import gettext as _

from campaign.models import Player
from campaign.reports.place_words import holder_names
from campaign.reports.team_words import team_victory
from campaign.visibility.sight import SeenSeat
from rulesets.systems.system import System
from supplyline.phrases import listed


def winners_named(system: System, winners: Iterable[Player | SeenSeat]) -> list[str]:
    """The teams, where there are any."""
    teams = holder_names(system, {})
    return list({seat.holder: teams.get(seat.team, seat.name) for seat in winners}.values())


def team_verdict(system: System, winners: Sequence[Player]) -> str:
    """As a sentence, with the winning team's players."""
    teams = winners_named(system, winners)
    names = {"teams": listed(teams), "players": listed(seat.name for seat in winners)}
    return team_victory({"teams": teams}) % names


def verdict(system: System, winners: Iterable[Player | SeenSeat], *, is_mine: bool) -> str:
    names = winners_named(system, winners)
    if not names:
        return _("The campaign is over")
    if names[1:]:
        return _("%(players)s share the victory") % {"players": listed(names)}
    if system.teams:
        words = _("Your team has won the campaign") if is_mine else _("Victory goes to %(team)s")
        return words % {"team": names[0]}
    if is_mine:
        return _("You have won the campaign")
    return _("%(player)s has won the campaign") % {"player": names[0]}
