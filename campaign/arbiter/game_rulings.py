"""Rulings on games, counters and places. Each goes into the book, with a reason that all read."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from campaign.arbiter.rulings import checked_reason, post_ruling
from campaign.games.entering import enter
from campaign.models import Campaign, Turn
from campaign.people.seat_battles import unsettled_games
from campaign.state.locking import lock_as_arbiter, log, turn_in_phase
from campaign.state.own_case import OwnCase, require_consent
from campaign.state.position import Position
from rulesets.dice import Dice, SeededDice
from rulesets.facts import Fact
from rulesets.systems import corrections, counters, draws, games, places
from rulesets.systems.state import NotAllowed, State
from rulesets.systems.system import System
from supplyline.accounts.models import User
from supplyline.refusal import Refused

Asked = dict[str, Any]  # a ruling's particulars, as JSON
# These acts log no line of their own: their fact, of this kind, holds the reason.
OWN_LINES = {
    "ruled_counter": "adjusted",
    "place_given": "place_given",
    "building_set": "building_set",
}


@transaction.atomic
def rule_on_games(
    *, campaign_id: int, turn_id: int, phase: str, act: str, asked: Asked, reason: str, by: User
) -> None:
    """`act` is the kind of the log's line, and `asked` its data."""
    campaign = lock_as_arbiter(campaign_id, by)
    reason = checked_reason(reason)
    turn = turn_in_phase(campaign, turn_id, phase)
    if act not in (*OWN_LINES, "ruled_end") and not campaign.system.has_games_in(phase):
        raise Refused(_("No game can be changed until the next turn opens."))
    decide = partial(_facts, act, asked, reason, unsettled_games(turn))
    state = Position(campaign).state(turn)
    try:
        facts = decide(campaign.system, state, SeededDice(turn.seed))
    except NotAllowed as barred:
        raise Refused(barred.why.worded(_)) from None
    concerned = _concerned(facts) if act != "ruled_end" else state.still_in()
    if "place" in asked:
        concerned = _holding(state, asked["place"], asked.get("holder", ""))
    told = {**asked, "reason": reason}
    if act == "ruled_void":
        told["sides"] = concerned
    arguments = {"turn_id": turn_id, "phase": phase, "act": act, "asked": asked, "reason": reason}
    require_consent(campaign, by, OwnCase(act, arguments, told, concerned, turn))
    if act not in OWN_LINES:
        log(campaign, act, by=by, **told)
    resolution = enter(campaign, turn_id, decide, by)
    if asked.get("at_once"):
        Turn.objects.filter(pk=turn_id).update(is_called=True)
    line = campaign.events.filter(kind=OWN_LINES.get(act, act)).latest("pk")
    seats = resolution.position.players
    told_to = [key for key, seat in seats.items() if {key, seat.team} & set(concerned)]
    post_ruling(resolution.position, [line], told_to, {})


def adjustable(campaign: Campaign) -> list[str]:
    """The island's points have a ruling of their own."""
    system = campaign.system
    return [name for name in system.counters if not (system.orders and name.lower() == "points")]


def _facts(
    act: str,
    asked: Asked,
    reason: str,
    unsettled: Mapping[str, bool],
    system: System,
    state: State,
    dice: Dice,
) -> Sequence[Fact]:
    facts: Sequence[Fact]
    unplayed = [key for key, is_unplayed in unsettled.items() if is_unplayed]
    match act:
        case "ruled_swap":
            facts = draws.swap(system, state, asked["player"], asked["target"], dice)
            if any(isinstance(f, games.CalledOff) and f.game not in unplayed for f in facts):
                raise Refused(_("A game that has been played cannot be swapped."))
        case "ruled_void":
            facts = corrections.void(state, asked["game"])
            is_open = state.book.games[asked["game"]].status == "open"
            if is_open and asked["game"] not in unsettled:  # settled, and not yet counted
                raise Refused(_("That game is no longer open. If it has a result, undo that."))
        case "ruled_game":
            facts = corrections.add_game(system, state, asked["sides"], dice)
        case "ruled_counter":
            player, counter, amount = asked["player"], asked["counter"], asked["amount"]
            facts = [counters.adjust(system, state, player, counter, amount, reason)]
        case "place_given":
            facts = [places.give_place(system, state, asked["place"], asked["holder"], reason)]
        case "building_set":
            facts = [places.set_building(system, state, asked["place"], asked["building"], reason)]
        case "ruled_end":
            facts = corrections.curtail(state, unplayed, at_once=asked["at_once"])
        case _:
            raise ValueError(act)
    return facts


def _holding(state: State, place: str, holder: str) -> list[str]:
    """Those who hold the place, claim it or are to have it."""
    realm = state.book.realm
    holders = {holder, realm.owners.get(place), realm.tracks.get(place, ("",))[0]}
    return [key for key in state.still_in() if state.holder(key) in holders]


def _concerned(facts: Sequence[Fact]) -> list[str]:
    named = [(*fact.data.get("sides", ()), fact.data.get("player")) for fact in facts]
    return list(dict.fromkeys(key for keys in named for key in keys if key))
