"""What each line of a text is: its title, a section, a unit, an item under one, or a total.

Layout and wording suggest a reading. Where the list states its total, the other readings are
tried too, and the first that comes to that total is taken.
"""

from decimal import Decimal

from battles.rosters import cells, vocabulary
from battles.rosters.layout import is_aside, is_equipped, is_exported, lay_out
from battles.rosters.typed import TypedLine
from battles.rosters.units import Outline, readings


def outline_of(text: str) -> Outline:
    lines, totals = lay_out(text)
    outline = Outline(lines, exported=is_exported(lines), totals=totals)
    outline.title = _title(outline)
    stated = _stated(outline)
    for units in readings(outline, without=outline.title):
        outline.agrees = not stated.isdisjoint(outline.costs(units))
        if outline.agrees or not outline.units:
            outline.units = units
        if outline.agrees or not stated:
            return outline
    if outline.exported and sum(unit.cost(each=True) for unit in outline.units) in stated:
        outline.each = outline.agrees = True
    return outline


def _stated(outline: Outline) -> set[Decimal]:
    """What the list may mean by its total."""
    last = outline.totals[-1] if outline.totals else outline.title
    stated = set(cells.amounts(last.price.number)) if last and last.price else set()
    if len(outline.totals) > 1:  # one for each section
        stated.add(sum((total.value for total in outline.totals), Decimal(0)))
    elif last and last is outline.title and (last.heading or last.value % 500 == 0):
        # The title is one force of several, or gives the limit.
        forces = [line for line in outline.lines if line.heading and line.price]
        if forces:
            stated.add(sum((f.value for f in forces if f.heading == forces[0].heading), Decimal(0)))
    return stated


def _title(outline: Outline) -> TypedLine | None:
    """The first line with a price, if that price is the whole list's."""
    lines = outline.lines
    priced = (line for line in lines if line.price and line not in outline.totals)
    first = next((line for line in priced if not is_aside(line) or line is lines[0]), None)
    if first is None or first.price is None or first.extra:
        return None
    place = lines.index(first)
    following = lines[place + 1 :][:1]
    if any(vocabulary.is_section(line.name) for line in lines[: place + 1]) and (
        place or first.heading or all(line.price for line in following)
    ):
        return None
    if first.price.of_limit or first.heading:
        return first
    if is_equipped(first) or first.size or first.price.means or is_aside(first):
        return None
    if first.count and not (outline.exported and place == 0):
        return None
    rest = next(readings(outline, without=first))
    prices = [unit.line.value for unit in rest]
    if not any(prices) or first.value < max(prices):
        return None
    costs = outline.costs(rest)
    if outline.totals:
        stated = outline.totals[-1].value
        if stated in {cost + first.value for cost in costs}:
            return None
        if stated == first.value or stated in costs:
            return first

    has_header = any(not line.price or line.heading or is_aside(line) for line in following)
    is_apart = bool(first.children) or (
        any(line.after_gap for line in following) and not all(u.line.after_gap for u in rest[1:])
    )
    named = vocabulary.names_a_list(first.name)
    if first.price.has_unit and (named or (outline.exported and has_header)):
        return first if first.value >= min(costs) * Decimal("0.6") else None
    if first.commander or vocabulary.is_officer(first.name):
        return None
    if len(rest) < 2 and not (outline.exported and first.price.has_unit and rest[0].line.children):
        return None
    if any(first.value in outline.costs(units) for units in readings(outline, without=first)):
        varied = len(set(prices)) > 1 and (first.price.has_unit or len(prices) > 2)
        return first if is_apart or has_header or varied or outline.exported else None
    near = any(cost * Decimal("0.75") <= first.value <= 2 * cost for cost in costs)
    tall = first.value > max(prices) and (is_apart or has_header or first.value > 3 * max(prices))
    return first if near and tall and first.price.has_unit else None
