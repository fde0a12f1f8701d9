"""The log's sentences for draws, challenges, results and counters."""

from collections.abc import Callable, Mapping
from typing import Any

from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from rulesets.systems.standings import OPPONENTS
from rulesets.systems.system import folded

Data = Mapping[str, Any]

# Their dice and their lines of the ledger have pages of their own.
SILENT = ("rolled", "enrolled", "round_closed")

# The names that our own presets use. Any other is the arbiter's text, and is shown as typed.
HOUSE_NAMES = (
    gettext_noop("points"),
    gettext_noop("wins"),
    gettext_noop("victory points"),
    gettext_noop("Warlord"),
    gettext_noop("Duellist"),
)


def named(name: str) -> str:
    """A counter, tally, margin or award, in the reader's language where that is possible."""
    if folded(name).startswith(OPPONENTS):
        return _("opponents’ %(measure)s") % {"measure": named(name.split(maxsplit=1)[1])}
    return _(name) if name in HOUSE_NAMES else name


def heading(name: str) -> str:
    return str(capfirst(named(name)))


def _paired(data: Data) -> str:
    if data["source"] == "log":
        return _("%(actor)s logged a game between %(sides)s.")
    if data["source"] == "challenge":
        return _("%(sides)s have a game to play.")
    return _("%(sides)s are drawn to play.")


def _counted(data: Data) -> str:
    return _("%(winners)s beat %(losers)s.") if data["winners"] else _("%(sides)s drew.")


def _declined(data: Data) -> str:
    if data.get("is_silent"):
        return _("%(player)s's challenge to %(target)s has lapsed.")
    return _("%(target)s declined %(player)s's challenge.")


def _ended(data: Data) -> str:
    if data["players"][1:]:
        return _("%(players)s share the victory.")
    return _("%(players)s has won the campaign.") if data["players"] else _("The campaign is over.")


GAMES: dict[str, str | Callable[[Data], str]] = {
    "paired": _paired,
    "counted": _counted,
    "voided": gettext_noop("The game between %(sides)s is void."),
    "uncounted": gettext_noop("The result between %(sides)s no longer counts."),
    "called_off": gettext_noop("The game between %(sides)s is called off."),
    "bye": gettext_noop("%(player)s has the bye."),
    "bye_withdrawn": gettext_noop("%(player)s no longer has the bye."),
    "challenged": gettext_noop("%(player)s challenged %(target)s."),
    "challenge_accepted": gettext_noop("%(target)s accepted %(player)s's challenge."),
    "challenge_declined": _declined,
    "challenge_withdrawn": gettext_noop("%(player)s withdrew their challenge to %(target)s."),
    "challenge_forfeited": gettext_noop("%(losers)s forfeits to %(winners)s."),
    "adjusted": gettext_noop("%(actor)s gave %(player)s %(amount)+d %(counter)s: %(note)s"),
    "spent": gettext_noop("%(player)s spent %(size)d %(counter)s: %(note)s"),
    "overtime": gettext_noop("The last round waits a while more for its unfinished games."),
    "ended": _ended,
}


def with_roles(kind: str, data: Data) -> Data:
    """Adds what a sentence needs and its fact leaves to be worked out."""
    if kind == "spent":
        return {**data, "size": -data["amount"]}
    if kind not in ("counted", "challenge_forfeited"):
        return data
    winners = data.get("winners", data["sides"][:1])
    return {**data, "winners": winners, "losers": [s for s in data["sides"] if s not in winners]}
