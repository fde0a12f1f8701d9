"""The log's sentences about teams, and a campaign's victory in words."""

from collections.abc import Callable, Mapping
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from battles.core.model_words import own_words
from supplyline.phrases import listed

Data = Mapping[str, Any]


def team_victory(data: Data) -> str:
    if data["teams"][1:]:
        return _("The victory is shared by %(teams)s: %(players)s.")
    return _("Victory goes to %(teams)s: %(players)s.")


def with_team_words(data: Data, name: Callable[[str], str]) -> dict[str, str]:
    """What these sentences need. `name` gives a player's or a team's."""
    words = {"team": name(data["team"])} if data.get("team") else {}
    if "teams" in data:
        words["teams"] = listed(map(name, data["teams"]))
    if "team_names" in data:
        words["teams"] = listed(map(own_words, data["team_names"]))
    if "moves" in data:
        words["moves"] = listed(
            _("%(player)s in %(team)s") % {"player": name(key), "team": name(team)}
            for key, team in data["moves"].items()
        )
    return words


def _named(data: Data) -> str:
    if data["team_names"]:
        return _("%(actor)s named the teams: %(teams)s.")
    return _("%(actor)s did away with the teams.")


TEAMS: dict[str, str | Callable[[Data], str]] = {
    "team_joined": gettext_noop("%(player)s joined the team %(team)s."),
    "teams_assigned": gettext_noop("%(actor)s put %(moves)s."),
    "teams_named": _named,
    "starts_assigned": gettext_noop("%(actor)s changed the start of %(players)s."),
}
