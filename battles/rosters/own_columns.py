"""A sheet's columns that we give no meaning to. Each is kept, under its own heading."""

from collections.abc import Mapping, Sequence

from battles.forces import MAX_CELL, STATS
from battles.rosters import cells
from battles.rosters.headings import LONGEST_HEADING, columns_of, fold
from battles.rosters.notices import RosterError, gettext_noop
from rulesets.lettering import legible

OWN = "+"  # in a row of text, such a column's key is this and its heading
PROFILE = ("calibre", *STATS)
MOST_COLUMNS = 150
_KEPT = " (kept)"  # we write it after a heading that would be read as one of ours


def meanings(headings: Sequence[str], *, is_urban_war: bool) -> list[str | None]:
    """In any other game, a “W” or a “Skills” is the sheet's own business."""
    columns = columns_of(["" if heading.endswith(_KEPT) else heading for heading in headings])
    if is_urban_war:
        return columns
    return [
        None
        if column in PROFILE or (column == "rules" and fold(name) != "specialrules")
        else column
        for name, column in zip(headings, columns, strict=True)
    ]


def keys_of(headings: Sequence[str]) -> list[str]:
    """An empty one for a blank heading. A heading that comes again is numbered."""
    keys: dict[str, None] = {}
    found = []
    for heading in headings:
        name = cells.unguard(legible(heading)).removesuffix(_KEPT).replace(":", " ")
        key = first = OWN + " ".join(name.split())[:LONGEST_HEADING].strip()
        for n in range(2, len(keys) + 2):
            if key not in keys:
                break
            key = f"{first} {n}"
        keys[key] = None
        found.append("" if first == OWN else key)
    return found


def heading_for(key: str, *, is_urban_war: bool) -> str:
    """One that reads back as this key."""
    heading = cells.guard(key.removeprefix(OWN))
    is_ours = meanings(["Name", "Points each", heading], is_urban_war=is_urban_war)[2]
    return heading + _KEPT if is_ours or cells.amounts(heading) else heading


def columns_in(text: Mapping[str, str], line: int) -> tuple[tuple[str, str], ...]:
    own = [(key[1:], cell) for key, cell in text.items() if key.startswith(OWN)]
    if len(own) > MOST_COLUMNS:
        message = gettext_noop("A list keeps %(most)s columns at most. Remove some.")
        raise RosterError(message, line, most=MOST_COLUMNS)
    for _heading, cell in own:
        if len(cell) > MAX_CELL:
            message = gettext_noop("“%(value)s” is longer than %(most)s characters. Shorten it.")
            raise RosterError(message, line, value=cell, most=MAX_CELL)
    return tuple((heading, cells.unguard(legible(cell))) for heading, cell in own)


def as_lines(text: Mapping[str, str], blanks: Sequence[str] = ()) -> str:
    """For the editor: a line for each, and an empty one for each of `blanks` that it lacks."""
    own = {key[1:]: cells.unguard(cell) for key, cell in text.items() if key.startswith(OWN)}
    known = set(map(fold, own))
    own |= {heading: "" for heading in blanks if fold(heading) not in known}
    return "\n".join(f"{heading}: {cell}" for heading, cell in own.items())


def from_lines(lines: str, unheaded: str) -> dict[str, str]:
    """A line with no heading goes under `unheaded`."""
    pairs = []
    for line in filter(str.strip, lines.splitlines()[: MOST_COLUMNS + 1]):
        heading, colon, cell = line.replace("：", ":", ":" not in line).partition(":")
        pairs.append((heading, cell) if colon and legible(heading) else (unheaded, line))
    keys = keys_of([heading for heading, _cell in pairs])
    return {
        key: cells.guard(cell.strip()) for key, (_, cell) in zip(keys, pairs, strict=True) if key
    }
