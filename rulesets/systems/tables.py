"""Rolls on tables: those that a casualty or a rank calls for, and those that someone asks for."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from rulesets.dice import Dice
from rulesets.facts import Fact
from rulesets.island.state import ModelKey, PlayerKey
from rulesets.phrases import phrase
from rulesets.systems.amounts import roll_amount
from rulesets.systems.book import Book, Change, Entry, GameKey, Posting
from rulesets.systems.careers import Career, Happening, UnitChange, careers_of
from rulesets.systems.counters import Payer
from rulesets.systems.state import NotAllowed, Recorder, State
from rulesets.systems.system import RowRules, System, TableRules, folded
from rulesets.systems.table_dice import table_dice
from rulesets.systems.units import Merited, Outing, has, open_outings

MOST_ASKED = 5000  # rolls in one round, by everyone together


class Call(NamedTuple):
    """A roll that is to be made."""

    cause: str  # also the label of its dice
    when: str  # a table's occasion, or "log" for a roll that has no effect
    table: str = ""  # empty for bare dice
    thrown: str = ""
    player: PlayerKey = ""
    unit: ModelKey = ""
    name: str = ""  # the unit's
    game: GameKey = ""  # the one that it follows
    modifier: int = 0
    rank: tuple[str, int] | None = None  # a counter, and how much of it the rank takes
    note: str = ""


class CallEntry(Entry):
    cause: str
    when: str
    table: str = ""
    thrown: str = ""
    player: PlayerKey = ""
    unit: ModelKey = ""
    name: str = ""
    game: GameKey = ""
    modifier: int = 0
    rank: tuple[str, int] | None = None
    note: str = ""

    @property
    def call(self) -> Call:
        return Call(*(getattr(self, name) for name in Call._fields))


class RollAsked(CallEntry, kind="roll_asked"):
    """The worker makes it next."""

    def enter(self, book: Book, number: int) -> None:
        book.asked[self.cause] = number, self


class TableRolled(CallEntry, kind="table_rolled"):
    """It holds its row's words and effects, so a later change to the table leaves it as it was."""

    total: int = 0  # before the modifier
    faces: tuple[int, ...] = ()  # none if a player rolled real dice
    row: str = ""
    text: str = ""
    is_dead: bool = False
    mark: str = ""
    cured: str = ""
    misses: int = 0
    gains: dict[str, int] | None = None  # its unit's
    lines: tuple[Change, ...] = ()  # its player's

    @property
    def may_be_struck(self) -> bool:
        """Striking any other would be a way to fish for better dice."""
        return self.when == "demand" or not self.faces

    def enter(self, book: Book, number: int) -> None:
        change = UnitChange(self.name, gains=self.gains or {}, misses=self.misses)
        if self.when != "cut_off":  # the island keeps those, since supply makes them good
            change = change._replace(is_dead=self.is_dead or None, mark=self.mark, cured=self.cured)
        changes = {self.unit: change} if self.unit else {}
        rests_on = self.game if self.when == "casualty" else ""
        book.happenings[self.cause] = Happening(
            number, self, self.player, changes, rests_on, self.rank
        )
        if self.lines:
            book.ledger[self.cause] = Posting(number, self, self.lines)


def rolls_made(book: Book) -> list[TableRolled]:
    causes = (happening.cause for happening in book.happenings.values())
    return [each for each in causes if isinstance(each, TableRolled)]


def rolls_asked(book: Book) -> list[Call]:
    """Those that the worker has yet to make."""
    asked = (fact for cause, (_round, fact) in book.asked.items() if cause not in book.happenings)
    return [fact.call for fact in asked if isinstance(fact, RollAsked)]


def rolls_due(system: System, book: Book) -> list[Call]:
    """For casualties and ranks. The dead roll no more."""
    if not system.units or not system.tables:
        return []
    careers, outings = careers_of(book.happenings), open_outings(book)
    calls = [*_for_casualties(system, outings), *_for_ranks(system, book, careers, outings)]
    return [
        call
        for call in calls
        if call.cause not in book.happenings
        and call.cause not in book.excused
        and not careers[call.player, call.unit].is_dead
    ]


def ask(system: System, state: State, call: Call, real: int | None = None) -> Call:
    """Checks a roll that someone wants to make, and gives it a cause of its own."""
    book = state.book
    if sum(number == state.round for number, _fact in book.asked.values()) >= MOST_ASKED:
        raise NotAllowed(phrase("A round has %(most)s rolls at most.", most=MOST_ASKED))
    table = system.all_tables.get(call.table)
    if call.table and table is None:
        raise NotAllowed(phrase("This campaign has no such table."))
    if call.when == "demand":
        _require_demand(system, state, call, table)
    if real is not None:
        require_real(table, real)
    call = call._replace(cause=f"roll {len(book.asked) + 1}")
    return call._replace(thrown=table.dice) if table else call


def require_real(table: TableRules | None, total: int) -> None:
    if table is None or not table.real_dice:
        raise NotAllowed(phrase("Real dice are not allowed for this roll."))
    if total not in table.thrown.results:
        raise NotAllowed(phrase("%(dice)s cannot roll %(roll)s.", dice=table.dice, roll=total))


def roll(
    system: System,
    state: State,
    call: Call,
    dice: Dice,
    real: int | None = None,
    marks: Sequence[str] | None = None,
) -> list[Fact]:
    """`real` is what a player's own dice showed. `marks` are the unit's, if the book has not."""
    table, rolls = system.all_tables.get(call.table), Recorder(dice)
    thrown = table.thrown if table else table_dice(call.thrown)
    faces = thrown.faces(rolls, call.cause) if real is None else ()
    total = thrown.total(faces) if real is None else real
    rolled = TableRolled(*call, total=total, faces=faces)
    if table:
        row = table.row_for(thrown.modified(total, call.modifier))
        rolled = replace(rolled, thrown=table.dice, row=row.name, text=row.text)
        if call.when != "log":
            rolled = _with_gains(system, state, rolled, row, rolls)
        if call.unit:
            if marks is None:
                careers = careers_of(state.book.happenings, call.player)
                marks = (careers.get((call.player, call.unit)) or Career()).curable
            cured = marks[-1] if row.cure and marks else ""
            rolled = replace(rolled, is_dead=row.dead, mark=row.mark, cured=cured, misses=row.miss)
    return [*rolls.told("table"), rolled]


def affects_a_unit(system: System, table: TableRules) -> bool:
    return any(
        row.dead or row.mark or row.miss or row.cure
        or not all(map(system.counter_called, row.gains))
        for row in table.rows
    )  # fmt: skip


def _with_gains(
    system: System, state: State, rolled: TableRolled, row: RowRules, dice: Dice
) -> TableRolled:
    payer, gains = Payer(system, state.book, rolled.cause, dice), {}
    units_own = {folded(name): name for name in (system.units.counters if system.units else ())}
    for name, amount in row.gains.items():
        if counter := system.counter_called(name):
            for account in state.accounts([rolled.player]):
                payer.pay(account, counter, amount, "table")
        elif rolled.unit:
            counter = units_own[folded(name)]
            gains[counter] = roll_amount(amount, dice, f"{rolled.cause} / {counter}")
    return replace(rolled, gains=gains or None, lines=tuple(payer.lines))


def _require_demand(system: System, state: State, call: Call, table: TableRules | None) -> None:
    if table is None or table.when != "demand":
        raise NotAllowed(phrase("That table cannot be rolled on demand."))
    if call.player not in state.still_in():
        raise NotAllowed(phrase("There is no such player in this campaign."))
    if affects_a_unit(system, table) and not call.unit:
        raise NotAllowed(phrase("Choose the unit that the roll is for."))
    career = careers_of(state.book.happenings, call.player).get((call.player, call.unit))
    if career and career.is_dead:
        raise NotAllowed(phrase("That unit is dead."))
    if _is_only_a_cure(table) and not (career and career.curable):
        raise NotAllowed(phrase("That unit has nothing to cure."))
    totals = state.book.totals()
    for row in table.rows:
        for name, amount in row.gains.items():
            # A counter's floor would otherwise make the roll free to whoever cannot pay.
            if (counter := system.counter_called(name)) and isinstance(amount, int) and amount < 0:
                least = system.counters[counter].min
                if least is not None and totals[call.player, counter] + amount < least:
                    raise NotAllowed(
                        phrase(
                            "It can cost %(amount)s %(counter)s, which is too much.",
                            amount=-amount,
                            counter=counter,
                        )
                    )


def _is_only_a_cure(table: TableRules) -> bool:
    amounts = [amount for row in table.rows for amount in row.gains.values()]
    return (
        any(row.cure for row in table.rows)
        and not any(row.mark for row in table.rows)
        and all(isinstance(amount, int) and amount <= 0 for amount in amounts)
    )


def _for_casualties(system: System, outings: Sequence[Outing]) -> Iterator[Call]:
    tables = system.tables_for("casualty")
    for outing in outings:
        for unit in (key for key in outing.fielded if key in outing.fell):
            for name, table in tables.items():
                yield Call(
                    f"{outing.game} / {outing.player} / {unit} / table {name}",
                    *("casualty", name, table.dice, outing.player, unit, outing.units[unit]),
                    game=outing.game,
                    modifier=outing.fell[unit],
                )


def _for_ranks(
    system: System,
    book: Book,
    careers: Mapping[tuple[PlayerKey, ModelKey], Career],
    outings: Sequence[Outing],
) -> Iterator[Call]:
    """A unit waits until what it earned in its latest games is settled."""
    assert system.units is not None
    tables = system.tables_for("rank")
    latest = {(each.player, unit): each.game for each in outings for unit in each.fielded}
    waiting = {(o.player, unit) for o in outings if not has(book, Merited, o) for unit in o.fielded}
    for (player, unit), career in careers.items() if tables else ():
        if career.starts is None or (player, unit) in waiting:
            continue
        for counter, rules in system.units.counters.items():
            began, now = career.starts.get(counter, 0), career.total(counter)
            for rank in (rank for rank in rules.ranks if began < rank.at <= now):
                for name, table in tables.items():
                    yield Call(
                        f"{player} / {unit} / {counter} {rank.at} / table {name}",
                        *("rank", name, table.dice, player, unit, career.name),
                        game=latest.get((player, unit), ""),
                        rank=(counter, rank.at),
                        note=rank.name,
                    )
