"""What is wrong with a system's unit records and tables. Each fault names its key and its cause."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence

from rulesets.phrases import Phrase, phrase
from rulesets.systems.system import System, TableRules, UnitRules, folded
from rulesets.systems.table_dice import span_of

UNIT_CAUSES = ("played", "survived", "casualty", "win", "draw", "loss")
Faults = Iterator[tuple[str, Phrase]]


def unit_conflicts(system: System) -> Faults:
    if system.units:
        yield from _units(system, system.units)
    yield from repeats("tables", system.tables)
    for name, table in system.tables.items():
        faults = (*_occasion(system, table), *coverage_faults(table), *_effects(system, table))
        yield from ((f"tables.{name}.{key}", cause) for key, cause in faults)
    for name in list(system.tables_for("cut_off"))[1:]:
        yield f"tables.{name}.when", phrase("only one table can be rolled when cut off")


def coverage_faults(table: TableRules) -> Faults:
    """Rows cover every result of the dice exactly once."""
    results = table.thrown.results
    taken = []
    for n, row in enumerate(table.rows, 1):
        low, high = span_of(row.roll)
        start, end = bisect_left(results, low), bisect_right(results, high)
        ends = [each for each in (low, high) if isinstance(each, int)]
        is_closed = len(ends) == 2
        if start == end or (is_closed and not results[0] <= low <= high <= results[-1]):
            words = {"dice": table.dice, "roll": row.roll}
            yield f"rows.{n}.roll", phrase("%(dice)s cannot roll all of %(roll)s", **words)
        if start < end:
            taken.append((start, end, n))
    reached, last = 0, 0
    for start, end, n in [*sorted(taken), (len(results), len(results), 0)]:
        if start > reached:
            yield "rows", phrase("no row has %(roll)s", roll=_words(results[reached:start]))
        elif start < reached:
            both = _words(results[start : min(end, reached)])
            yield f"rows.{n}.roll", phrase("row %(row)s also has %(roll)s", row=last, roll=both)
        if end > reached:
            reached, last = end, n


def _words(results: Sequence[int]) -> str:
    return f"{results[0]}–{results[-1]}" if results[1:] else str(results[0])


def _units(system: System, units: UnitRules) -> Faults:
    if units.edit == "in_supply" and not system.orders:
        yield "units.edit", phrase("it needs %(key)s", key="[orders]")
    yield from repeats("units.columns", units.columns)
    # A row's gains name either kind of counter.
    yield from repeats("units.counters", units.counters, system.counters)
    causes = [*UNIT_CAUSES, *map(folded, system.results.margins)]
    for name, counter in units.counters.items():
        for cause in counter.gains:
            if folded(cause) not in causes:
                yield f"units.counters.{name}.gains.{cause}", one_of(causes)
        steps = [rank.at for rank in counter.ranks]
        if steps != sorted(set(steps)):
            yield f"units.counters.{name}.ranks", phrase("its numbers must rise")


def _occasion(system: System, table: TableRules) -> Faults:
    counters = system.units.counters.values() if system.units else ()
    if table.when == "cut_off" and not system.orders:
        yield "when", phrase("it needs %(key)s", key="[orders]")
    elif table.when == "casualty" and not system.units:
        yield "when", phrase("it needs %(key)s", key="[units]")
    elif table.when == "rank" and not any(counter.ranks for counter in counters):
        yield "when", phrase("it needs %(key)s", key="units.counters.ranks")
    if table.when == "cut_off" and table.real_dice:
        yield "real_dice", phrase("it cannot be used with %(key)s", key='when = "cut_off"')


def _effects(system: System, table: TableRules) -> Faults:
    counters = [*system.counters, *(system.units.counters if system.units else ())]
    known = set(map(folded, counters))
    for n, row in enumerate(table.rows, 1):
        kept = ("miss", "cure") if table.when == "cut_off" else ("dead", "mark", "miss", "cure")
        for key in () if system.units else kept:
            if getattr(row, key):
                yield f"rows.{n}.{key}", phrase("it needs %(key)s", key="[units]")
        for name in row.gains:
            if folded(name) not in known:
                lack = phrase("it needs %(key)s", key="[counters]")
                yield f"rows.{n}.gains.{name}", one_of(counters) if counters else lack


def repeats(key: str, names: Iterable[str], taken: Iterable[str] = ()) -> Faults:
    used = set(map(folded, taken))
    for name in names:
        if folded(name) in used:
            yield key, phrase("the name %(name)s is already in use", name=name)
        used.add(folded(name))


def one_of(choices: Iterable[str]) -> Phrase:
    return phrase("it must be one of: %(choices)s", choices=", ".join(choices))
