"""How the lines of a text stand to each other: which are under which, and which are sums."""

from dataclasses import replace

from battles.rosters import vocabulary
from battles.rosters.headings import column_of
from battles.rosters.typed import TypedLine, typed_lines

DEEPEST = 8


def lay_out(text: str) -> tuple[list[TypedLine], list[TypedLine]]:
    """Every line, with the items under it; and those of them that state a total."""
    lines = list(typed_lines(text))
    _lift_prices(lines)
    totals = _totals(lines)
    _restore_indents(lines)
    _nest(lines)
    return lines, totals


def _lift_prices(lines: list[TypedLine]) -> None:
    """Where several lines say just “Cost: 85 pts”, each prices the name above it."""
    costs = {line for line in lines if line.price and column_of(line.name) == "points"}
    owner = None
    for line in lines[:] if len(costs) > 1 else ():
        if line in costs and line.price and owner:
            owner.price = replace(line.price, style="builder", start=len(owner.text))
            owner.heading, owner = "", None
            lines.remove(line)
        elif not (line.bullet or ":" in line.text):
            owner = None if line.price else line


def _totals(lines: list[TypedLine]) -> list[TypedLine]:
    """Also takes the price from each line that only seems to have one."""
    totals = []
    for line in lines:
        if not line.price:
            continue
        if vocabulary.is_total(line.name) or not line.name:
            if line.name or line.price.has_unit or line is lines[-1]:
                totals.append(line)
            else:
                line.price = None
        elif vocabulary.is_footer(line.text) or (
            not line.price.has_unit and (line.heading or line.text.endswith(":"))
        ):
            line.price = None
    return totals


def is_aside(line: TypedLine) -> bool:
    """A limit, a subtotal, or a count of something else."""
    if line.price is None or line.extra or line.count:
        return False
    if vocabulary.is_game_size(line.name):
        return line.value % 250 == 0 and line.number > 1
    return vocabulary.is_tally(line.name) and not (line.price.is_enclosed and is_equipped(line))


def is_equipped(line: TypedLine) -> bool:
    return any(not child.price for child in line.children) or line.tail.startswith(":")


def _restore_indents(lines: list[TypedLine]) -> None:
    """One app puts a bullet before a model, and one more before the whole run of its wargear.

    Pasted through a page that drops indents, the runs still come in pairs.
    """
    runs: list[list[TypedLine]] = []
    blocks = [runs]
    for line in lines:
        is_item = line.text.startswith(f"{line.count}x ") and not (line.price or line.tail)
        if is_item and line.bullet == "•" and line.depth == 1:
            runs.append([line])
        elif is_item and not (line.bullet or line.depth) and runs:
            runs[-1].append(line)
        elif runs:
            blocks.append(runs := [])
    if any(len(run) > 1 for runs in blocks for run in runs):
        for runs in blocks:
            for model, gear in zip(runs[-2::-2], runs[::-2], strict=False):
                gear[0].depth += 2 if len(model) == 1 else 0


def _nest(lines: list[TypedLine]) -> None:
    above: list[TypedLine] = []
    for line in lines:
        if above and not line.bullet and not line.heading:
            if vocabulary.is_remark(line.text):
                line.depth = max(line.depth, above[0].depth + 1)
            elif line.name.startswith("with "):  # “3 with Hook” arms the model above
                line.depth = above[-1].depth + (not above[-1].name.startswith("with "))
            elif line.after_gap and (line.price or line.depth <= above[0].depth):
                above = []
            elif line.count and not line.price and above[-1].bullet == "•":
                line.depth = above[-1].depth  # one bullet may stand for a run of wargear
                line.bullet = "•"
        while above and (line.heading or above[-1].depth >= line.depth):
            above.pop()
        if above:
            above[-1].children.append(line)
        if not (line.heading or vocabulary.is_attachment(line.text)) and len(above) < DEEPEST:
            above.append(line)


def is_exported(lines: list[TypedLine]) -> bool:
    def shows_it(line: TypedLine) -> bool:
        if vocabulary.is_footer(line.text):
            return "://" not in line.text[:10]
        if not line.price:
            return line.heading == "++" or line.text.startswith("FACTION KEYWORD")
        return line.price.is_enclosed and (
            is_equipped(line) or (line.price.style == "builder" and line.price.means != "each")
        )

    return any(map(shows_it, lines))
