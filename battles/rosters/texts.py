"""Lists with no table, from `4 Marine 20` to an army builder's text, as rows."""

import math
import re
from collections.abc import Iterator
from decimal import Decimal
from itertools import islice

from battles.forces import MAX_MODELS, MAX_NAME
from battles.rosters import cells, vocabulary
from battles.rosters.imported import LeftOut
from battles.rosters.members import Member, members_of, rank_of
from battles.rosters.notices import Notice, RosterError, gettext_noop
from battles.rosters.rows import Found, ListRow, Total
from battles.rosters.shares import split
from battles.rosters.typed import TypedLine
from battles.rosters.units import Outline, PricedUnit

_TWO_NUMBERS = re.compile(r"\D,\d+,\d+$")


def read_outline(outline: Outline) -> Iterator[Found]:
    units = {unit.line: unit for unit in outline.units}
    if outline.exported and not units:
        message = gettext_noop(
            "This list gives no points for its units. Export it again with their costs, "
            "or upload the builder's own file."
        )
        raise RosterError(message)
    leader = _leader(outline)
    if name := _name(outline):
        yield ListRow(1, {"list": cells.guard(_cut(name))})
    covered: set[TypedLine] = set()  # by the unit that they are under
    first = outline.units[0].line.number if units else math.inf
    for place, line in enumerate(outline.lines):
        if unit := units.get(line):
            members = members_of(line) if line.children or outline.exported else []
            yield from _rows(outline, unit, members, leads=unit is leader)
            covered.update(member.line for member in members)
            covered.update(
                item
                for item in line.walk()
                if (item.price and unit.added) or (outline.exported and not _costs(item))
            )
            if not unit.added:
                yield from (left_out(item) for item in line.items if _costs(item))
        elif line in outline.totals and line.price:
            yield Total(line.number, line.price.number, of_all=line.number < first)
        elif line not in covered:
            following = next(iter(outline.lines[place + 1 : place + 2]), None)
            yield from _doubts(outline, line, following, started=line.number > first)
            yield left_out(line)
    if (title := outline.title) and title.price and not outline.totals:
        (cost, *_other) = outline.costs(outline.units)
        is_one_of_several = outline.agrees and outline.exported
        stated = cells.plain(cost) if is_one_of_several else cells.plain(title.value)
        yield Total(title.number, stated, of_all=True)


def left_out(line: TypedLine) -> LeftOut:
    price = line.price.value if line.price and 0 <= line.value <= cells.MAX_POINTS else None
    count = min(max(int(line.size or line.count or 1), 1), MAX_MODELS)
    if price is not None and line.price and line.price.means == "each":
        price = min(price * count, Decimal(cells.MAX_POINTS))
    if line.price and not _costs(line) and vocabulary.is_tally(line.name):
        price = None
    name = line.name if price is not None and line.name else line.text
    return LeftOut(
        line=line.number,
        text=_cut(line.text) or "?",
        name=_cut(line.name if line.count and line.name else name) or "?",
        count=count,
        points=None if price is None else round(price, 2),
    )


def _costs(item: TypedLine) -> bool:
    return item.price is not None and (item.price.has_unit or item.price.is_enclosed)


def _name(outline: Outline) -> str:
    if title := outline.title:
        return (
            title.text[: title.price.start].strip() if title.count and title.price else title.name
        )
    first = outline.lines[0] if outline.exported and outline.lines else None
    if first is None or first.price or first.bullet or first.tail:
        return ""
    return "" if vocabulary.is_section(first.name) else first.text


def _leader(outline: Outline) -> PricedUnit | None:
    if any(unit.line.commander for unit in outline.units):
        return None
    ranks = [(rank_of(unit.line), unit) for unit in outline.units[: MAX_MODELS + 1]]
    marked = [(rank, unit) for rank, unit in ranks if rank is not None]
    return min(marked, key=lambda found: found[0])[1] if marked else None


def _rows(
    outline: Outline, unit: PricedUnit, members: list[Member], *, leads: bool
) -> Iterator[Found]:
    line, price = unit.line, unit.line.price
    assert price
    name = line.name
    if outline.exported:
        if not price.is_enclosed and ", " in name:  # the wargear comes before the price
            name, _comma, gear = name.partition(", ")
            leads = leads or "General" in gear.split(", ")
        name = _cut(name)
    else:
        yield from _check_typing(line)
        leads = leads or line.text.endswith("*")
    marks = {
        "commander": "yes" if leads or line.commander else "",
        "extra": "yes" if unit.extra else "",
    }
    stated = int(line.count or 1) * int(line.size or 1)
    listed = sum(member.number for member in members)
    cost = unit.cost(each=outline.each)
    if 1 < listed <= MAX_MODELS and (listed == stated or not (line.count or line.size)):
        for member, share in zip(members, _shares(cost, members), strict=True):
            text = {"quantity": str(member.number), "name": _cut(member.name)}
            yield ListRow(line.number, text | {"line": cells.plain(share)} | marks)
            marks = marks | {"commander": ""}
        return
    if listed > MAX_MODELS and not (line.count or line.size):
        stated = listed  # to be refused
    if outline.exported or line.size or unit.added:
        prices = {"line": cells.plain(round(cost, 2) if abs(cost) < cells.MAX_POINTS else cost)}
    else:
        prices = {price.means or "points": price.number}
    if price.each and line.count:
        prices["each"] = price.each
    if outline.exported and marks["commander"] and stated > 1:
        # Only one of them leads, and that is no fault of the list's.
        if stated <= MAX_MODELS and 0 <= cost <= cells.MAX_POINTS:
            share = split(round(cost, 2), stated)[0]
            yield ListRow(line.number, {"name": name, "line": cells.plain(share)} | marks)
            stated, prices = stated - 1, {"line": cells.plain(round(cost, 2) - share)}
        marks["commander"] = ""
    yield ListRow(line.number, {"quantity": str(stated), "name": name} | prices | marks)


def _shares(cost: Decimal, members: list[Member]) -> list[Decimal]:
    """Their own prices if those make up the unit's, or else equal shares."""
    for each in (False, True):
        own = [member.line.value * (member.number if each else 1) for member in members]
        if sum(own) == cost and all(price > 0 for price in own):
            return own
    if abs(cost) > cells.MAX_POINTS:
        return [cost] * len(members)  # to be refused
    shares = iter(split(round(cost, 2), sum(member.number for member in members)))
    return [sum(islice(shares, member.number), Decimal(0)) for member in members]


def _check_typing(line: TypedLine) -> Iterator[Notice]:
    if _TWO_NUMBERS.search(line.text):
        message = gettext_noop(
            "“%(value)s” may end in a quantity and points, or in points with a decimal comma. "
            "Put the quantity first, or use a decimal point."
        )
        raise RosterError(message, line.number, value=line.text)
    if line.counted_twice:
        raise _unreadable(line)
    if re.search(r" \d+$", line.name) and not (line.count or line.size):
        message = gettext_noop(
            "“%(name)s” was read as one model's name. For several, put the number first."
        )
        yield Notice(message, line.number, name=line.name)


def _doubts(
    outline: Outline, line: TypedLine, following: TypedLine | None, *, started: bool
) -> Iterator[Notice]:
    """A typed line that is left out may be a model, unless a total shows that it is not."""
    if outline.exported and line.price and not (outline.totals or outline.title):
        is_plain = line.price.style == "bare" and not (line.bullet or line.depth or line.heading)
        if is_plain and ":" not in line.name and not vocabulary.is_tally(line.name):
            message = gettext_noop(
                "“%(value)s” is not priced as the others are, so it was left out."
            )
            yield Notice(message, line.number, value=line.text)
    if outline.exported or line.heading or line.text.endswith(":"):
        return
    if line.price:
        is_guess = line is outline.title and not (outline.totals or line.price.of_limit)
        if is_guess and outline.agrees and following and not (following.after_gap or line.children):
            message = gettext_noop(
                "“%(value)s” costs as much as all the lines below it, so it was taken for a title."
            )
            yield Notice(message, line.number, value=line.text)
        return
    is_item = started and line.depth > outline.units[0].line.depth
    if outline.agrees or is_item or vocabulary.is_section(line.name):
        return
    if vocabulary.is_footer(line.text) or vocabulary.is_remark(line.text):
        return
    heads = line.after_gap and following is not None and following.price is not None
    bare = not any(unit.line.price and unit.line.price.has_unit for unit in outline.units[:50])
    if line.count or (started and bare and not heads):
        raise _unreadable(line)
    if started and not heads:
        message = gettext_noop("“%(value)s” has no points, so it was taken for a note.")
    else:
        message = gettext_noop("“%(value)s” has no points, so it was taken for a title.")
    yield Notice(message, line.number, value=line.text)


def _cut(name: str) -> str:
    return name if len(name) < MAX_NAME else f"{name[: MAX_NAME - 2].rstrip()}…"


def _unreadable(line: TypedLine) -> RosterError:
    message = gettext_noop(
        "“%(value)s” is not a name followed by points. Write it like “4 Marine 20”, or start "
        "the list with headings such as Quantity, Name and Points."
    )
    return RosterError(message, line.number, value=line.text)
