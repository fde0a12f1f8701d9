"""Which lines of a text are units, on each of the ways that it may be read."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from decimal import Decimal
from enum import IntEnum
from itertools import accumulate, product, takewhile
from typing import Literal, NamedTuple, get_args

from battles.forces import MAX_MODELS
from battles.rosters import vocabulary
from battles.rosters.headings import fold
from battles.rosters.layout import is_aside
from battles.rosters.typed import TypedLine

MOST_UNITS = 2 * MAX_MODELS
LONGEST_SECTION = 60  # units


Items = Literal["usual", "included", "added", "units"]


class Habits(NamedTuple):
    """How a list may have been written."""

    # The price of an item under a unit is in the unit's, is on top of it, or is another unit's.
    items: Items
    # Whether a bare number is a price, against what the other lines suggest.
    contrary: bool


class Sign(IntEnum):
    """What suggests that a line with a price is a section's heading."""

    NONE = 0
    SUM = 1  # the next few units cost as much
    BLOCK = 2  # and blank lines set them apart
    VARIED = 3  # and their prices differ
    NAME = 4  # or it has a section's name


@dataclass(eq=False)
class PricedUnit:
    line: TypedLine
    extra: bool = False
    added: Decimal = Decimal(0)  # for items that are priced on top

    def cost(self, *, each: bool) -> Decimal:
        """`each` says what a price means that does not say so itself."""
        line = self.line
        means = line.price.means if line.price else None
        if means == "each":
            return line.value * int(line.count or 1) * int(line.size or 1) + self.added
        several = not means and (bool(line.size) or each)
        return line.value * (int(line.count or 1) if several else 1) + self.added


@dataclass
class Outline:
    lines: list[TypedLine]
    exported: bool = False  # by an army builder, whose price is the whole unit's
    title: TypedLine | None = None
    totals: list[TypedLine] = field(default_factory=list)
    units: list[PricedUnit] = field(default_factory=list)
    each: bool = False  # whether only the total shows that a builder's price is one model's
    agrees: bool = False  # with a total that it states

    @property
    def tops(self) -> list[TypedLine]:
        under = {child for line in self.lines for child in line.children}
        return [line for line in self.lines if line not in under]

    def costs(self, units: list[PricedUnit]) -> set[Decimal]:
        meanings = (self.each,) if self.exported else (False, True)
        return {sum((unit.cost(each=each) for unit in units), Decimal(0)) for each in meanings}


def readings(outline: Outline, *, without: TypedLine | None) -> Iterator[list[PricedUnit]]:
    """The likeliest comes first."""
    tops, tried = outline.tops, []
    for contrary, items in product((False, True), get_args(Items)):
        habits = Habits(items, contrary)
        units = _UnitFinder(outline, habits, without).units(tops)
        if len(units) > MOST_UNITS:
            yield units
            return  # refused on any reading
        if (lines := [(unit.line, unit.added) for unit in units]) not in tried:
            tried.append(lines)
            yield from _with_and_without_sections(outline, units)


class _UnitFinder:
    def __init__(self, outline: Outline, habits: Habits, title: TypedLine | None) -> None:
        self.outline, self.habits = outline, habits
        self.skipped = {title, *outline.totals}
        self.has_title = title is not None
        self.section = ""
        priced = [
            (line, line.price)
            for line in outline.lines
            if line.price and not (line in self.skipped or line.heading or is_aside(line))
        ]
        enclosed = [price for _line, price in priced if price.is_enclosed]
        loose = [line for line, price in priced if not price.is_enclosed and _may_be_typed(line)]
        self.encloses = outline.exported and len(enclosed) > len(loose)
        styles = [price.style for price in enclosed]
        self.brackets = outline.exported and 2 * styles.count("bracketed") > len(styles)

    def units(self, tops: list[TypedLine]) -> list[PricedUnit]:
        units = [unit for top in tops for unit in self._within(top)]
        # A round number ahead of the units that would pay for all of them is the game's size.
        if self.outline.exported and len(units) > 1 and not (first := units[0].line).children:
            is_round = first.value % 250 == 0 and not (first.tail or first.count or first.size)
            rest = max(self.outline.costs(units[1:]))
            if is_round and not self.brackets and first.value >= rest * Decimal("0.9") > 0:
                return units[1:] if self._is_in_the_header(first) else units
        return units

    def _is_in_the_header(self, first: TypedLine) -> bool:
        if self.has_title and not self.habits.contrary:
            return True
        lines = self.outline.lines
        sections = (line for line in lines if line.heading or vocabulary.is_section(line.name))
        return next(sections, first).number > first.number

    def _within(self, line: TypedLine) -> list[PricedUnit]:
        if line.heading:
            self.section = fold(line.name)
        if not self._is_unit(line):
            return [unit for child in line.children for unit in self._within(child)]
        assert line.price
        below = [child for child in line.children if self._is_unit(child)]
        inner = sum((PricedUnit(child).cost(each=False) for child in below), Decimal(0))
        habit = self.habits.items
        if habit == "usual":
            is_sum = len(below) == len(line.children) and line.value in self.outline.costs(
                [PricedUnit(child) for child in below]
            )
            if below and is_sum and line.price.style != "builder" and not line.count:
                return [unit for child in below for unit in self._within(child)]
            if self.outline.exported:
                habit = "included" if inner <= line.value else "units"
        # Where units are priced as (150), what is priced as (20 Points) is a rule or a feature.
        extra = self.section in vocabulary.SETTINGS or (self.brackets and line.price.has_unit)
        unit = PricedUnit(line, extra=line.extra or extra)
        if habit == "included":
            return [unit]
        items = [item for item in (*line.walk(), *line.items) if item is not line]
        if habit == "added":
            unit.added = sum((item.value for item in items if _is_priced_item(item)), Decimal(0))
            return [unit]
        on_top = [item for item in items if _is_on_top(item, line)]
        unit.added = sum((item.value for item in on_top), Decimal(0))
        others = (child for child in line.children if child not in on_top)
        return [unit, *(other for child in others for other in self._within(child))]

    def _is_unit(self, line: TypedLine) -> bool:
        price = line.price
        if price is None or line in self.skipped or line.heading or is_aside(line):
            return False
        if price.of_limit or (self.section in vocabulary.SETTINGS and price.style != "builder"):
            return False
        is_plain = price.style == "marked" and not (line.tail or ":" in line.name)
        return price.is_enclosed or is_plain or self.encloses == self.habits.contrary


def _is_priced_item(item: TypedLine) -> bool:
    return item.price is not None and (item.price.has_unit or item.price.added)


def _is_on_top(item: TypedLine, unit: TypedLine) -> bool:
    """“+ sword 10 pts”, or “sword +10”."""
    if item.price is None:
        return False
    joined = item.number == unit.number and f"+{item.text}" in unit.tail.replace("+ ", "+")
    return item.price.added or item.bullet == "+" or joined


def _may_be_typed(line: TypedLine) -> bool:
    """Unlike wargear, rules and profiles, which often end in a number."""
    return not line.bullet and ":" not in line.name and not line.text.endswith(")")


def _with_and_without_sections(
    outline: Outline, units: list[PricedUnit]
) -> Iterator[list[PricedUnit]]:
    """Without the lines that are evidently sections, then with all, then with none that may be."""
    signs = [_section_sign(outline, units, place) for place in range(len(units))]
    # A sum may be chance, but hardly in two places.
    heading = [sign for sign in signs if sign >= Sign.BLOCK]
    evident = Sign.BLOCK if len(heading) > 1 and max(heading) > Sign.BLOCK else Sign.NAME
    for least in (evident, Sign.NAME + 1, Sign.SUM):
        yield [unit for unit, sign in zip(units, signs, strict=True) if sign < least]


def _section_sign(outline: Outline, units: list[PricedUnit], place: int) -> Sign:
    line = units[place].line
    if line.count or line.size or line.tail.strip(" :") or line.extra or line.value <= 0:
        return Sign.NONE
    named = vocabulary.is_section(line.name)
    if not named and not all(child.price for child in line.children):
        return Sign.NONE
    following = units[place + 1 : place + 1 + LONGEST_SECTION]
    runs = set()  # how many of them add up to its price
    for each in (False, True):
        sums = accumulate(unit.cost(each=each) for unit in following)
        within = list(takewhile(lambda total: total <= line.value, sums))
        runs |= {len(within)} if line.value in within[-1:] else set()
    if named and following and vocabulary.is_section(following[0].line.name):
        return Sign.SUM if runs else Sign.NONE
    if named and runs and (max(runs) > 1 or line.text.endswith(":")):
        return Sign.NAME
    if not line.after_gap:
        return Sign.NONE if not runs else Sign.BLOCK if named else Sign.SUM
    block = following[:1] + list(takewhile(lambda unit: not unit.line.after_gap, following[1:]))
    if not block:
        return Sign.SUM if runs else Sign.NONE
    if named and (runs or any(abs(line.value - c) * 5 <= c for c in outline.costs(block))):
        return Sign.NAME if runs or len(block) > 1 else Sign.BLOCK
    if len(block) in runs and not (block[0].line.after_gap or outline.exported):
        return Sign.VARIED if len({unit.line.value for unit in block}) > 1 else Sign.BLOCK
    return Sign.SUM if runs else Sign.NONE
