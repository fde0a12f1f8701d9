"""The close of a round: what it pays, and whether the campaign is over."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from random import Random

from rulesets.dice import Dice
from rulesets.facts import Fact
from rulesets.island.score import score
from rulesets.island.state import PlayerKey
from rulesets.systems.book import Book, Change, Entry, Posting
from rulesets.systems.bots import bot_purchases
from rulesets.systems.counters import Payer
from rulesets.systems.places import close_books
from rulesets.systems.purchases import buy
from rulesets.systems.standings import holder_ranks, ladder, measure
from rulesets.systems.state import Purchase, Recorder, State
from rulesets.systems.system import MOST_ROUNDS, System


class RoundClosed(Entry, kind="round_closed"):
    """A later one for the same round takes its place."""

    away: tuple[PlayerKey, ...] = ()
    passed: tuple[tuple[PlayerKey, PlayerKey], ...] = ()  # who took the rung of which absentee
    lines: tuple[Change, ...] = ()

    def enter(self, book: Book, number: int) -> None:
        book.absences |= {(number, player) for player in self.away}
        book.ledger[_cause(number)] = Posting(number, self, self.lines)
        book.climbs[_cause(number)] = list(self.passed)


class Ended(Fact, kind="ended"):
    players: tuple[PlayerKey, ...]  # the winners
    teams: tuple[str, ...] = ()


def close(
    system: System, state: State, lists: Mapping[PlayerKey, Sequence[Purchase]], dice: Dice
) -> tuple[State, list[Fact]]:
    """Gains come before purchases, so that a bye can be spent, and yields after them."""
    facts = _pay(system, state, dice) if system.counters or not state.island else []
    state = state.after(facts)
    if state.land:
        bought = buy(system, state, {**_bots_lists(system, state, dice), **lists}, dice)
        bought += close_books(system, state.after(bought), dice)
        state, facts = state.after(bought), facts + bought
    if island := state.island:
        if state.round in state.book.finals:
            island = island._replace(options=replace(island.options, turn_limit=state.round))
        winners, scored = score(island)
        return state._replace(stage="done", winners=tuple(winners)), facts + scored
    if not _is_over(system, state):
        return state._replace(stage="done"), facts
    ranked = holder_ranks(system, state)
    leaders = tuple(key for key in state.still_in() if ranked[state.holder(key)] == 1)
    teams = tuple(state.accounts(leaders)[len(leaders) :])
    return state._replace(stage="done", winners=leaders), [*facts, Ended(leaders, teams)]


def _bots_lists(system: System, state: State, dice: Dice) -> dict[PlayerKey, list[Purchase]]:
    """They are made last, since people too may list theirs with every result in view."""
    bots = [key for key in state.present() if state.seats[key].is_automatic]
    rng = Random(dice.roll(2**32, "bots' purchases"))
    return {key: bot_purchases(system, state, key, rng) for key in bots}


def _pay(system: System, state: State, dice: Dice) -> list[Fact]:
    rolls, still_in = Recorder(dice), state.still_in()
    payer = Payer(system, state.book, _cause(state.round), rolls)
    payer.pay_gains((key for key in still_in if (state.round, key) in state.book.byes), "bye")
    payer.pay_gains(state.accounts(still_in), "round")
    away = tuple(key for key in still_in if state.seats[key].is_away)
    passed = _passed(state, away) if system.standings.ladder else ()
    return [*rolls.told("gains"), RoundClosed(away, passed, tuple(payer.lines))]


def _passed(state: State, away: tuple[PlayerKey, ...]) -> tuple[tuple[PlayerKey, PlayerKey], ...]:
    """Each absence in a row after the first costs a rung, which goes to the next who loses none."""
    book = state.book
    if earlier := book.climbs.get(_cause(state.round)):
        return tuple(earlier)
    dropping = {key for key in away if (state.round - 1, key) in book.absences}
    passed, below = [], None
    for key in reversed([key for key in ladder(book) if key in state.still_in()]):
        if key not in dropping:
            below = key
        elif below:
            passed.append((below, key))
    return tuple(passed)


def _is_over(system: System, state: State) -> bool:
    still_in, target = set(map(state.holder, state.still_in())), system.standings.target
    if state.round in state.book.finals:
        return True
    if state.round >= (system.last_round or MOST_ROUNDS) or len(still_in) < 2:
        return True
    values = measure(state, system.ranked_by[0])
    return target is not None and any(values[key] >= target for key in still_in)


def _cause(number: int) -> str:
    return f"round {number}"
