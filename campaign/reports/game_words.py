"""The log's sentences for draws, challenges, results and counters."""

from collections.abc import Callable, Mapping
from typing import Any

from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop, ngettext

from battles.core.model_words import own_words
from campaign.reports.place_words import PLACES, says_nothing
from campaign.reports.team_words import team_victory
from campaign.reports.unit_words import QUIET, UNITS, is_quiet, with_unit_words
from rulesets.systems.standings import OPPONENTS
from rulesets.systems.system import System, folded
from rulesets.systems.teams import is_team

Data = Mapping[str, Any]

# Their dice and their lines of the ledger have pages of their own.
SILENT = ("rolled", "draw_held", "enrolled", "holdings_noted", *QUIET)

# What any system can rank by.
MEASURES = (gettext_noop("points"), gettext_noop("wins"), gettext_noop("places"))


def named(name: str) -> str:
    """As `own_words`, for a name that may be a measure of the standings."""
    if folded(name).startswith(OPPONENTS):
        return _("opponents’ %(measure)s") % {"measure": named(name.split(maxsplit=1)[1])}
    return _(name) if name in MEASURES else own_words(name)


def heading(name: str) -> str:
    """Two letters are initials, as in XP."""
    words = named(name)
    return words.upper() if len(words) == 2 else str(capfirst(words))


def round_name(system: System, number: int) -> str:
    """The island's rules call a round a turn."""
    return (_("Turn %(number)s") if system.orders else _("Round %(number)s")) % {"number": number}


def is_silent(kind: str, data: Data) -> bool:
    if is_quiet(kind, data) or says_nothing(kind, data):
        return True
    if kind == "round_closed":
        return not data.get("away")
    # The island tells of its own battles, once all of a turn's are fought.
    return kind in SILENT or (kind == "counted" and bool(data.get("zone")))


def _paired(data: Data) -> str:
    if data["source"] == "log":
        return _("%(actor)s logged a game between %(sides)s.")
    if data["source"] in ("challenge", "ruling"):
        return _("%(sides)s have a game to play.")
    return _("%(sides)s are drawn to play.")


def _counted(data: Data) -> str:
    if not (count := len(data["winners"])):
        sentences = [_("%(sides)s drew.")]
    elif data.get("zone"):
        sentences = [_("%(winners)s won the battle for %(zone)s.")]
    else:
        sentences = [
            ngettext("%(winners)s defeated %(losers)s.", "%(winners)s defeated %(losers)s.", count)
        ]
    if data.get("margin"):
        sentences.append(_("The margin: %(margin)s."))
    if data.get("tallies"):
        sentences.append("%(scores)s")
    if data.get("friendly_for"):
        sentences.append(_("It is a friendly for %(friendly_for)s."))
    return " ".join(sentences)


def _scores(data: Data) -> str:
    """In the order in which the sentence names the sides."""
    sides = [data["tallies"].get(side, {}) for side in (*data["winners"], *data["losers"])]
    return " ".join(
        _("%(tally)s: %(score)s.")
        % {"tally": heading(name), "score": "–".join(str(side.get(name, 0)) for side in sides)}
        for name in dict.fromkeys(name for side in sides for name in side)
    )


def _spent(data: Data) -> str:
    if is_team(data["player"]):
        return _("%(actor)s spent %(size)d %(counter)s from the purse of %(player)s: %(note)s")
    if data["note"]:
        return _("%(player)s spent %(size)d %(counter)s: %(note)s")
    return _("%(player)s spent %(size)d %(counter)s.")


def _closed(data: Data) -> str:
    away = ngettext("%(players)s was away.", "%(players)s were away.", len(data["players"]))
    if not (dropped := len(data["losers"])):
        return away
    again = ngettext(
        "%(losers)s was away last time too, and drops a rung.",
        "%(losers)s were away last time too, and each drop a rung.",
        dropped,
    )
    return f"{away} {again}"


def _challenged(data: Data) -> str:
    if data.get("stake"):
        return _("%(player)s challenged %(target)s for %(stake)s.")
    return _("%(player)s challenged %(target)s.")


def _declined(data: Data) -> str:
    if data.get("is_silent"):
        return _("%(player)s's challenge to %(target)s has lapsed.")
    return _("%(target)s declined %(player)s's challenge.")


def _ended(data: Data) -> str:
    if data.get("teams"):
        return team_victory(data)
    if data["players"][1:]:
        return _("%(players)s share the victory.")
    return _("%(players)s has won the campaign.") if data["players"] else _("The campaign is over.")


GAMES: dict[str, str | Callable[[Data], str]] = {
    **UNITS,
    **PLACES,
    "paired": _paired,
    "counted": _counted,
    "voided": gettext_noop("The game between %(sides)s is void."),
    "uncounted": gettext_noop("The result between %(sides)s no longer counts."),
    "called_off": gettext_noop("The game between %(sides)s is called off."),
    "bye": gettext_noop("%(player)s has the bye."),
    "bye_withdrawn": gettext_noop("%(player)s no longer has the bye."),
    "away": gettext_noop("%(player)s is away for turn %(number)d."),
    "back": gettext_noop("%(player)s is no longer away for turn %(number)d."),
    "challenged": _challenged,
    "challenge_accepted": gettext_noop("%(target)s accepted %(player)s's challenge."),
    "challenge_declined": _declined,
    "challenge_withdrawn": gettext_noop("%(player)s withdrew their challenge to %(target)s."),
    "challenge_forfeited": gettext_noop("%(losers)s forfeits to %(winners)s."),
    "adjusted": gettext_noop("%(actor)s gave %(player)s %(amount)+d %(counter)s: %(note)s"),
    "spent": _spent,
    "round_closed": _closed,
    "overtime": gettext_noop("The last round waits a while more for its unfinished games."),
    "ended": _ended,
}

# In place of the island's sentences, in a system that has no orders.
IN_ROUNDS = {
    "away": gettext_noop("%(player)s is away for round %(number)d."),
    "back": gettext_noop("%(player)s is no longer away for round %(number)d."),
    "covered_missing": gettext_noop("%(player)s keeps missing rounds, so a bot covers."),
    "battles_overdue": gettext_noop("The round's time is up, and it waits for its last games."),
    "set_aside": gettext_noop(
        "The round failed to close. Nothing is lost, and the arbiter has been told."
    ),
}


def with_roles(kind: str, data: Data) -> Data:
    """Adds what a sentence needs and its fact leaves to be worked out."""
    data = with_unit_words(kind, data)
    if kind in ("spent", "adjusted"):
        return {**data, "size": -data["amount"], "counter": named(data["counter"])}
    if kind == "round_closed":
        dropped = [absentee for _climber, absentee in data.get("passed", ())]
        return {**data, "players": data.get("away", ()), "losers": dropped}
    if kind not in ("counted", "challenge_forfeited"):
        return data
    winners = data.get("winners", data["sides"][:1])
    data = {**data, "winners": winners, "losers": [s for s in data["sides"] if s not in winners]}
    data = {**data, "margin": named(data.get("margin", ""))}
    return {**data, "scores": _scores(data)} if data.get("tallies") else data
