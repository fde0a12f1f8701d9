"""The sequence of a round, for every system. Real turns, the sandbox and simulations all use it.

    new → orders or challenges → battles → retreats → done

A stage that a system lacks is skipped.
"""

from collections import Counter

from rulesets.dice import Dice
from rulesets.facts import Fact
from rulesets.island.initiative import roll_initiative
from rulesets.island.orders import yet_to_order
from rulesets.island.retreats import retreat
from rulesets.systems import (
    challenges,
    closing,
    corrections,
    counters,
    dealing,
    debriefs,
    draws,
    games,
    orders,
    places,
    purchases,
)
from rulesets.systems.book import Book, Entry
from rulesets.systems.state import Awaiting, Inputs, RoundStep, State
from rulesets.systems.system import System


class Overdue(Entry, kind="battles_overdue"):
    """The time is up, and the round waits for games that cannot be carried."""

    count: int

    def enter(self, book: Book, number: int) -> None:
        book.overdue.add(number)


class Overtime(Entry, kind="overtime"):
    """The last round's carried and disputed games get one interval more."""

    count: int

    def enter(self, book: Book, number: int) -> None:
        book.overtime.add(number)
        book.overdue.discard(number)


def advance(system: System, state: State, inputs: Inputs, dice: Dice) -> RoundStep:
    """Takes one step, with the round's dice. It is safe to call at any time before "done".

    Before it says that the time is up, the caller settles the unplayed games by their
    `games.unplayed_policy`.
    """
    step = _then(RoundStep(state, []), counters.enrol(system, state, dice))
    if state.land:
        step = _then(step, dealing.deal(system, step.state, dice))
    if system.counts_battles or state.book.serial:
        step = _then(step, games.count_results(system, step.state, inputs, dice))
    if system.has_games_in(state.stage) and any(seat.has_left for seat in state.seats.values()):
        unplayed = step.state.book.games.keys() - inputs.reported.keys() - inputs.results.keys()
        step = _then(step, corrections.after_leaving(step.state, unplayed))
    if state.land:
        step = _then(step, places.settle(system, step.state, dice))
    if system.units or state.book.asked:
        step = _then(step, debriefs.follow(system, step.state, inputs.results, dice))
    return _STAGES[state.stage](system, step, inputs, dice)


def next_round(system: System, state: State) -> State:
    number = state.round + 1
    island = state.island and state.island._replace(turn=number, away=frozenset())
    if island and (system.force.step or system.phases):
        island = island._replace(options=system.options(number))
    return state._replace(round=number, stage="new", island=island, initiative=(), contests={})


def _open(system: System, step: RoundStep, inputs: Inputs, dice: Dice) -> RoundStep:
    state, sources = step.state, system.in_round(step.state.round).sources
    if state.island:
        initiative, rolled = roll_initiative(state.island, dice)
        return RoundStep(
            state._replace(stage="orders", initiative=initiative), step.events + rolled
        )
    if "challenge" in sources and "draw" in sources:
        return RoundStep(state._replace(stage="challenges"), step.events)
    return _make_games(system, step, dice)


def _orders(system: System, step: RoundStep, inputs: Inputs, dice: Dice) -> RoundStep:
    state = step.state
    assert state.island is not None
    missing = yet_to_order(state.island, state.initiative, inputs.orders)
    if not inputs.time_is_up and (missing or not inputs.may_end_early):
        return step._replace(awaiting=Awaiting(players=missing))
    state, moved = orders.move(system, state, state.island, inputs, dice)
    return _make_games(system, RoundStep(state, step.events + moved), dice)


def _challenges(system: System, step: RoundStep, inputs: Inputs, dice: Dice) -> RoundStep:
    unanswered = _yet_to_answer(step.state)
    is_ready = inputs.may_end_early and not unanswered and _all_have_games(step.state, 1)
    if not (inputs.time_is_up or is_ready):
        return step._replace(awaiting=Awaiting(players=unanswered))
    return _make_games(system, step, dice)


def _make_games(system: System, step: RoundStep, dice: Dice) -> RoundStep:
    number = step.state.round
    if "draw" in system.in_round(number).sources and number not in step.state.book.overtime:
        step = _answers_due(system, step, dice)
        step = _then(step, draws.draw(system, step.state, dice))
    return RoundStep(step.state._replace(stage="battles"), step.events)


def _answers_due(system: System, step: RoundStep, dice: Dice) -> RoundStep:
    step = _then(step, challenges.answers_due(system, step.state))
    return _then(step, places.settle(system, step.state, dice))


def _battles(system: System, step: RoundStep, inputs: Inputs, dice: Dice) -> RoundStep:
    book, number, rules = step.state.book, step.state.round, system.in_round(step.state.round)
    is_late = inputs.time_is_up or number in book.overdue
    if "draw" in rules.sources and not (is_late or number in book.overtime):
        step = _then(step, draws.draw_latecomers(system, step.state, dice))
    state = step.state
    unplayed = [game for game in state.book.open_games() if game.key not in inputs.results]
    buyers = purchases.yet_to_list(system, state, inputs.ready)
    if not is_late and (unplayed or buyers or not _may_close_early(rules, state, inputs)):
        players = list(dict.fromkeys([*_yet_to_answer(state), *buyers]))
        return step._replace(awaiting=Awaiting(players, [game.key for game in unplayed]))
    if book.challenges:
        step = _answers_due(system, step, dice)
    waiting = Awaiting(games=[game.key for game in unplayed])
    # Any other game that is left is carried into the next round, if there is one.
    if any(g.zone or games.unplayed_policy(system, state, g) == "wait" for g in unplayed) or (
        unplayed and number in book.overtime
    ):
        overdue = [Overdue(len(unplayed))] if inputs.time_is_up else []
        return _then(step, [*overdue])._replace(awaiting=waiting)
    taken = step
    if state.island:
        after, events = orders.take_results(step.state, state.island, inputs.results)
        taken = RoundStep(after, step.events + events)
    closed = _close(
        system, taken, inputs._replace(retreats={}) if inputs.retreats else inputs, dice
    )
    if closed.state.winners and unplayed:
        return _then(step, [Overtime(len(unplayed))])._replace(awaiting=waiting)
    # Where a detachment retreats to scores nothing, so a win does not wait for it.
    island = taken.state.island
    if island and not closed.state.winners and orders.choosers(taken.state, island):
        return RoundStep(taken.state._replace(stage="retreats"), taken.events)
    return closed


def _retreats(system: System, step: RoundStep, inputs: Inputs, dice: Dice) -> RoundStep:
    state = step.state
    assert state.island is not None
    missing = [key for key in orders.choosers(state, state.island) if key not in inputs.retreats]
    closed = _close(system, step, inputs, dice)
    if missing and not (inputs.time_is_up or closed.state.winners):
        return step._replace(awaiting=Awaiting(players=missing))
    return closed


def _close(system: System, step: RoundStep, inputs: Inputs, dice: Dice) -> RoundStep:
    state, events = step.state, step.events
    if state.island:
        island, retreated = retreat(state.island, inputs.retreats)
        if retreated:
            state, events = state._replace(island=island), events + retreated
    state, closed = closing.close(system, state, inputs.purchases, dice)
    step = RoundStep(state, events + closed)
    return _then(step, debriefs.finish_overdue(system, state, dice)) if system.units else step


def _may_close_early(rules: System, state: State, inputs: Inputs) -> bool:
    """With every game played. Where players find their own games, they must have found them."""
    if state.round in state.book.overtime:
        return True
    if not inputs.may_end_early or _yet_to_answer(state):
        return False
    if state.island or "draw" in rules.sources:
        return True
    return bool(state.book.games_in(state.round)) and _all_have_games(
        state, rules.games.scoring or 1
    )


def _all_have_games(state: State, wanted: int) -> bool:
    """All but one, who would have nobody to play."""
    games_now = [game for game in state.book.games_in(state.round) if game.is_meeting]
    had = Counter(side for game in games_now for side in game.sides)
    return sum(had[key] < wanted for key in state.present()) < 2


def _yet_to_answer(state: State) -> list[str]:
    unanswered = (each for each in challenges.challenges_now(state) if each.status == "open")
    return list(dict.fromkeys(each.target for each in unanswered))


def _then(step: RoundStep, facts: list[Fact]) -> RoundStep:
    return RoundStep(step.state.after(facts), step.events + facts) if facts else step


_STAGES = {
    "new": _open,
    "orders": _orders,
    "challenges": _challenges,
    "battles": _battles,
    "retreats": _retreats,
}
