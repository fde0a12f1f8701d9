"""Counters are a ledger. Each line has its cause, and totals are derived."""

from collections.abc import Iterable, Sequence

from rulesets.dice import Dice, shuffled
from rulesets.facts import Fact
from rulesets.island.state import PlayerKey
from rulesets.phrases import phrase
from rulesets.systems.amounts import MOST, roll_amount
from rulesets.systems.book import Book, Change, Entry, Posting
from rulesets.systems.state import NotAllowed, Recorder, State
from rulesets.systems.system import CounterRules, System


class Enrolled(Entry, kind="enrolled"):
    players: tuple[PlayerKey, ...]
    lines: tuple[Change, ...] = ()

    def enter(self, book: Book, number: int) -> None:
        book.ledger[f"start {len(book.entrants)}"] = Posting(number, self, self.lines)
        book.entrants += self.players


class Adjusted(Entry, kind="adjusted"):
    player: PlayerKey
    counter: str
    amount: int
    note: str

    def enter(self, book: Book, number: int) -> None:
        change = Change(self.player, self.counter, self.amount)
        book.ledger[f"by hand {len(book.ledger)}"] = Posting(number, self, (change,))


class Spent(Adjusted, kind="spent"):
    """Its amount is negative."""


class Payer:
    """Gathers the lines that have one cause, each within its counter's bounds."""

    def __init__(self, system: System, book: Book, cause: str, dice: Dice) -> None:
        self.system, self.cause, self.dice = system, cause, dice
        self.totals = book.totals(without=cause)
        self.lines: list[Change] = []

    def pay(self, player: PlayerKey, counter: str, amount: int | str, why: str) -> None:
        label = f"{self.cause} / {player} / {counter} / {why}"
        rules, total = self.system.counters[counter], self.totals[player, counter]
        if paid := _bounded(rules, total, roll_amount(amount, self.dice, label)):
            self.totals[player, counter] += paid
            self.lines.append(Change(player, counter, paid))

    def pay_gains(self, players: Iterable[PlayerKey], *causes: str) -> None:
        """Each counter pays for the first of `causes` that it knows."""
        for player in players:
            for name, counter in self.system.counters.items():
                self.pay(player, name, counter.gain(*causes), causes[-1])


def enrol(system: System, state: State, dice: Dice) -> list[Fact]:
    """Newcomers get their starting amounts, and the lowest rungs in an order that is drawn."""
    if not (system.counters or system.standings.ladder):
        return []
    known = set(state.book.entrants)
    players: Sequence[PlayerKey] = [key for key in state.still_in() if key not in known]
    if not players:
        return []
    rolls = Recorder(dice)
    if system.standings.ladder and players[1:]:
        players = shuffled(players, rolls, f"ladder / {len(known)}")
    payer = Payer(system, state.book, "start", rolls)
    opened = state.accounts([key for key in known if key in state.seats])
    for account in (each for each in state.accounts(players) if each not in opened):
        for name, counter in system.counters.items():
            payer.pay(account, name, counter.start, "start")
    return [*rolls.told("start"), Enrolled(tuple(players), tuple(payer.lines))]


def spend(
    system: System, state: State, player: PlayerKey, counter: str, amount: int, note: str
) -> Spent:
    rules = _counter(system, state, player, counter)
    if not rules.spend:
        raise NotAllowed(phrase("Players cannot spend %(counter)s.", counter=counter))
    most = max(0, state.book.totals()[player, counter] - (rules.min or 0))
    if amount < 1:
        raise NotAllowed(phrase("Spend at least 1."))
    if amount > most:
        raise NotAllowed(phrase("There is only %(most)s to spend.", most=most))
    return Spent(player, counter, -amount, note)


def adjust(
    system: System, state: State, player: PlayerKey, counter: str, amount: int, note: str
) -> Adjusted:
    rules = _counter(system, state, player, counter)
    amount = _bounded(rules, state.book.totals()[player, counter], amount)
    if not 0 < abs(amount) <= MOST:
        raise NotAllowed(phrase("That would change nothing, or take it past its bounds."))
    return Adjusted(player, counter, amount, note)


def _counter(system: System, state: State, player: PlayerKey, name: str) -> CounterRules:
    if name not in system.counters:
        raise NotAllowed(phrase("This campaign has no such counter."))
    if player not in state.accounts(state.still_in()):
        raise NotAllowed(phrase("There is no such player in this campaign."))
    return system.counters[name]


def _bounded(rules: CounterRules, total: int, amount: int) -> int:
    """A bound stops a change. It never makes one, so a debt is not forgiven."""
    if amount > 0 and rules.max is not None:
        return max(0, min(amount, rules.max - total))
    if amount < 0 and rules.min is not None:
        return min(0, max(amount, rules.min - total))
    return amount
