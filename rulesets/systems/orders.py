"""The island as a mechanic: where its steps fit into a round."""

from collections.abc import Mapping

from rulesets.dice import Dice
from rulesets.facts import Fact
from rulesets.island import facts
from rulesets.island.comings import withdraw
from rulesets.island.event_battles import Fought, apply_battles, apply_skirmish, event_contest
from rulesets.island.movement import resolve_orders
from rulesets.island.orders import HOLD, is_waited_for
from rulesets.island.retreats import retreat_options
from rulesets.island.state import Island, PlayerKey
from rulesets.results import DRAW, Result
from rulesets.systems.book import GameKey, battle_key
from rulesets.systems.injuries import injuring
from rulesets.systems.state import Inputs, State
from rulesets.systems.system import System


def move(
    system: System, state: State, island: Island, inputs: Inputs, dice: Dice
) -> tuple[State, list[Fact]]:
    """Carries out the orders, and opens the battles that they and the arbiter have called for."""
    given = dict.fromkeys(island.away, HOLD)
    given |= {key: order for key, order in inputs.orders.items() if order}
    island, found, _supplied, events = resolve_orders(
        island, given, dice, injuring(system, state), state.initiative
    )
    contests = {battle_key(state.round, contest.zone): contest for contest in found}
    for call in inputs.announced:
        if contest := event_contest(island, call.zone, call.sides):
            contests[battle_key(state.round, call.zone, is_event=True)] = contest
            events.append(facts.EventOpened(call.zone, contest.sides))
        else:
            events.append(facts.EventLapsed(call.zone, tuple(call.sides)))
    return state._replace(island=island, contests=contests).after(events), events


def take_results(
    state: State, island: Island, results: Mapping[GameKey, Result]
) -> tuple[State, list[Fact]]:
    """The round's results reach the map and the detachments together."""
    gone = [key for key, seat in state.seats.items() if seat.has_left]
    if not (state.contests or results or gone):
        return state, []
    ordinary: list[Fought] = []
    called: list[Fought] = []
    for key, contest in state.contests.items():
        is_event = key != battle_key(state.round, contest.zone)
        (called if is_event else ordinary).append((contest, results.get(key, DRAW)))
    island, events = apply_battles(island, ordinary, called)
    for key, result in results.items():
        if key not in state.contests and not result.is_void:
            island, fallen = apply_skirmish(island, result)
            events += fallen
    if gone:  # they may have won a battle before they left
        theirs = [(key, zone) for key in gone for zone in island.zones_of(key)]
        island = withdraw(island, gone)
        events += [facts.ZoneAbandoned(*each) for each in theirs if each[1] not in island.owners]
    return state._replace(island=island).after(events), events


def choosers(state: State, island: Island) -> list[PlayerKey]:
    """Those who must retreat, have a choice of place, and are there to make it."""
    return [
        key
        for key, zones in retreat_options(island).items()
        if zones[1:]
        and is_waited_for(island, island.players[key])
        and not (state.seats[key].is_automatic or state.seats[key].is_away)
    ]
