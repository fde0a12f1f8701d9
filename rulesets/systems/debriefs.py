"""The sequence after a game, and the rolls that the worker makes.

    who fell → the rolls → experience → ranks → income → spending

No round waits for it. What a player leaves undone is done for them as the next round closes.
"""

from collections.abc import Callable, Mapping

from rulesets.dice import Dice
from rulesets.facts import Fact
from rulesets.island.state import PlayerKey
from rulesets.phrases import phrase
from rulesets.results import Result
from rulesets.systems import tables, units
from rulesets.systems.book import Book, Entry, GameKey
from rulesets.systems.careers import Happening
from rulesets.systems.state import NotAllowed, State
from rulesets.systems.system import System
from rulesets.systems.tables import Call, RollAsked, TableRolled
from rulesets.systems.units import AfterGame, Debriefed, Merited, Outing


class DiceLeft(AfterGame, kind="dice_left"):
    """A player who might roll real dice leaves the rest of this game's rolls to the worker."""


class RollStruck(Entry, kind="roll_struck"):
    cause: str
    table: str
    row: str
    player: PlayerKey
    why: str
    game: GameKey = ""

    def enter(self, book: Book, number: int) -> None:
        # A roll that a game called for is due again, so its sequence opens again.
        causes = self.cause, Debriefed.cause(self.game, self.player)
        book.take_back(lambda cause, _happening: cause in causes)
        if self.cause in book.asked:
            book.happenings[self.cause] = Happening(number, self, self.player)


def follow(
    system: System, state: State, results: Mapping[GameKey, Result], dice: Dice
) -> list[Fact]:
    """Records new results, makes each roll that waits for no player, and finishes for bots."""
    told = units.record_games(system, state, results, dice) if system.units else []
    for call in tables.rolls_asked(state.book):
        told += tables.roll(system, state.after(told), call, dice)
    still_in = state.still_in()

    def is_unattended(outing: Outing) -> bool:
        return outing.player not in still_in or state.seats[outing.player].is_automatic

    return told + _finish(system, state.after(told), is_unattended, dice)


def finish_overdue(system: System, state: State, dice: Dice) -> list[Fact]:
    """As a round closes: the sequences of earlier rounds, or all if the campaign is over."""

    def is_overdue(outing: Outing) -> bool:
        opened = state.book.happenings[Outing.cause(outing.game, outing.player)].round
        return bool(state.winners) or opened < state.round

    return _finish(system, state, is_overdue, dice)


def calls_for(system: System, book: Book, game: GameKey, player: PlayerKey) -> list[Call]:
    return [c for c in tables.rolls_due(system, book) if (c.game, c.player) == (game, player)]


def awaits_real_dice(system: System, book: Book, call: Call) -> bool:
    is_left = DiceLeft.cause(call.game, call.player) in book.happenings
    return bool(call.game) and system.tables[call.table].real_dice and not is_left


def enter_real_dice(
    system: System,
    state: State,
    game: GameKey,
    player: PlayerKey,
    totals: Mapping[str, int],
    dice: Dice,
) -> list[Fact]:
    """`totals` are by cause. One for a unit that an earlier one has killed is left out."""
    units.require_open(state.book, game, player)
    made = {rolled.cause: rolled for rolled in tables.rolls_made(state.book)}
    due = {call.cause for call in calls_for(system, state.book, game, player)}
    for cause, total in totals.items():
        if cause not in due and not (cause in made and made[cause].total == total):
            raise NotAllowed(phrase("That roll has been made already, so nothing was changed."))
    told: list[Fact] = []
    for cause, total in totals.items():
        for call in calls_for(system, state.book, game, player):
            if call.cause == cause:
                tables.require_real(system.tables[call.table], total)
                facts = tables.roll(system, state, call, dice, total)
                state, told = state.after(facts), told + facts
    return told


def leave_dice(state: State, game: GameKey, player: PlayerKey) -> list[Fact]:
    outing = units.require_open(state.book, game, player)
    return [] if units.has(state.book, DiceLeft, outing) else [DiceLeft(game, player)]


def finish(system: System, state: State, game: GameKey, player: PlayerKey) -> list[Fact]:
    outing = units.outing_of(state.book, game, player)
    if outing and units.has(state.book, Debriefed, outing):
        return []
    units.require_open(state.book, game, player)
    if calls_for(system, state.book, game, player):
        raise NotAllowed(phrase("Some rolls have yet to be made."))
    return [Debriefed(game, player)]


def ask_for_roll(
    system: System, state: State, call: Call, dice: Dice, real: int | None = None
) -> list[Fact]:
    call = tables.ask(system, state, call, real)
    made = [] if real is None else tables.roll(system, state, call, dice, real)
    return [RollAsked(*call), *made]


def strike(state: State, cause: str, why: str) -> RollStruck:
    found = state.book.happenings.get(cause)
    rolled = found.cause if found else None
    if not isinstance(rolled, TableRolled) or not rolled.may_be_struck:
        raise NotAllowed(phrase("That roll cannot be taken back."))
    return RollStruck(cause, rolled.table, rolled.row, rolled.player, why, rolled.game)


def _finish(
    system: System, state: State, is_chosen: Callable[[Outing], bool], dice: Dice
) -> list[Fact]:
    book = state.book
    chosen = [outing for outing in units.open_outings(book) if is_chosen(outing)]
    games = {(outing.game, outing.player) for outing in chosen}
    told: list[Fact] = [
        Merited(each.game, each.player, {}, {})
        for each in chosen
        if not units.has(book, Merited, each)
    ]
    state = state.after(told)
    # One roll for each unit at a time, since it may kill the unit or earn it a rank.
    while calls := {
        (call.player, call.unit): call
        for call in reversed(tables.rolls_due(system, state.book))
        if (call.game, call.player) in games or not awaits_real_dice(system, book, call)
    }:
        for call in reversed(calls.values()):
            facts = tables.roll(system, state, call, dice)
            state, told = state.after(facts), told + facts
    return told + [Debriefed(outing.game, outing.player) for outing in chosen]
