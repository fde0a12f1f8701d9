"""Places as an arbiter types them in a cell, or pastes them from a spreadsheet."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from django.utils.translation import gettext as _
from pydantic import TypeAdapter, ValidationError

from battles.core.model_words import own_words
from battles.rosters.cells import unguard
from campaign.maps.chart import MAX_ZONE_NAME, MAX_ZONES
from campaign.reports.place_words import column_labels
from rulesets.lettering import bare, legible
from rulesets.systems.amounts import Amount
from rulesets.systems.system import System, folded
from supplyline.phrases import listed
from supplyline.refusal import Refused

MOST_CHARACTERS = 500_000
LONGEST = {"name": MAX_ZONE_NAME, "kind": 60, "value": 20, "yields": 1000, "boon": 500}
_HEADINGS = {
    "name": "name, place, place name, territory, territory name, zone, tile, location, "
    "nom, lieu, territoire, 名前, 名称, 場所, 領地",
    "kind": "kind, type, terrain, sorte, genre, 種類",
    "value": "value, worth, valeur, 価値",
    "yields": "yields, yield, income, revenus, revenu, 収入",
    "boon": "boon, boons, bonus, benefit, effect, special, avantage, 特典, 恩恵",
}
_COLUMN_OF = {word: name for name, words in _HEADINGS.items() for word in words.split(", ")}
_DASHES = ("-", "–", "—")
_NO_PLACE = re.compile(r"```\w*|(?:(?:grand |sub)?totals?|sum|totaux|合計) ?:?", re.IGNORECASE)
_AMOUNT: TypeAdapter[int | str] = TypeAdapter(Amount)


class PastedPlaces(NamedTuple):
    rows: list[dict[str, Any]]  # with only the columns that the text has
    ignored: list[str]  # headings


def read_places(text: str, system: System) -> PastedPlaces:
    """A row of headings, and then a row for each place. A bare list of names needs no heading."""
    if len(text) > MOST_CHARACTERS:
        raise Refused(_("Paste %(most)d characters at most.") % {"most": MOST_CHARACTERS})
    top, lines = _split(text.lstrip("\ufeff").replace("\x00", ""), system)
    columns = [_column(heading, system) for heading in top]
    for n, column in enumerate(columns):
        if column and column in columns[:n]:
            twins = {"one": top[columns.index(column)], "other": top[n]}
            raise Refused(
                _("The columns “%(one)s” and “%(other)s” say the same. Remove one.") % twins
            )
    rows = []
    for number, cells in lines:
        try:
            rows.append(_row(columns, cells, system))
        except Refused as fault:
            raise Refused(
                _("Row %(number)d: %(fault)s") % {"number": number, "fault": fault}
            ) from None
    if not rows:
        raise Refused(_("There is no place under the headings."))
    return PastedPlaces(rows, [top[n] for n, column in enumerate(columns) if top[n] and not column])


def as_edits(rows: Sequence[dict[str, Any]], names: Mapping[str, str], system: System) -> list[Any]:
    """A row with a place's name changes that place. A new card may be named for its kind."""
    keys, seen = {bare(name): key for key, name in names.items()}, set()
    assert system.places is not None
    kinds = {
        folded(words): kind for kind in system.places.kinds for words in (own_words(kind), kind)
    }
    edits = []
    for row in rows:
        name = bare(row["name"])
        if name in seen:
            raise Refused(_("Two places are called %(name)s.") % row)
        seen.add(name)
        if name in keys:
            edits.append({**row, "key": keys[name]})
        elif system.has_map:
            raise Refused(_("The map has no place called %(name)s.") % row)
        else:
            stem = folded(row["name"].rstrip("0123456789 "))
            edits.append({**row, "kind": row.get("kind") or kinds.get(stem, "")})
    return edits


def checked_cell(column: str, text: str, system: System) -> Any:
    """A blank leaves it to the place's kind."""
    text, label = legible(text), column_labels()[column]
    if len(text) > LONGEST[column]:
        words = {"column": label, "most": LONGEST[column]}
        raise Refused(_("“%(column)s” takes %(most)d characters at most.") % words)
    if column == "value":
        return _value(text) if text and text not in _DASHES else None
    if column == "yields":
        return _yields(text, system) if text else None
    if column == "kind" and system.places:
        return next((k for k in system.places.kinds if folded(own_words(k)) == folded(text)), text)
    return "" if text in _DASHES else text


def yields_text(yields: Mapping[str, int | str] | None) -> str:
    """As `checked_cell` reads it back."""
    if yields is None:
        return ""
    return ", ".join(f"{amount} {counter}" for counter, amount in yields.items()) or "0"


def _split(text: str, system: System) -> tuple[list[str], list[tuple[int, list[str]]]]:
    """The headings, and the numbered rows below them. Anything above them is a title."""
    found = []
    for separator in "\t;,|":
        lines = list(_lines(text, separator))
        for n, (_number, cells) in enumerate(lines[:20]):
            columns = {_column(cell, system) for cell in cells} - {""}
            if "name" in columns:
                found.append(
                    (len(columns), cells, [each for each in lines[n + 1 :] if each[1] != cells])
                )
    if found:
        return max(found, key=lambda each: each[0])[1:]
    lines = list(_lines(text, "\t"))
    if any(
        len([*filter(None, cells)]) > 1 or re.search("[;,|]", "".join(cells)) for _n, cells in lines
    ):
        headings = {"headings": listed(column_labels().values())}
        raise Refused(_("Begin with a row of headings. These are read: %(headings)s.") % headings)
    return ["name"], [(number, ["".join(cells)]) for number, cells in lines]


def _lines(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    """Without empty rows, ruled lines, totals and a chat's code fence."""
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True)
    try:
        for number, row in enumerate(reader, 1):
            if number > 5 * MAX_ZONES:
                raise Refused(_("A campaign has %(most)d places at most.") % {"most": MAX_ZONES})
            cells = [unguard(legible(re.sub(r'^="(.*)"$', r"\1", cell))) for cell in row]
            said = next(filter(None, cells), "")
            if "".join(cells).strip("-:=| ") and not _NO_PLACE.fullmatch(said):
                yield number, cells
    except csv.Error:
        raise Refused(
            _("A cell is too long. Look for a quotation mark that is not closed.")
        ) from None


def _column(heading: str, system: System) -> str:
    """A column that is headed with a counter's name gives what the place yields of it."""
    word = folded(unicodedata.normalize("NFKC", heading).replace("_", " ").strip("*: "))
    counters = {folded(each): name for name in system.counters for each in (name, own_words(name))}
    ours = {folded(label): name for name, label in column_labels().items()} | _COLUMN_OF
    for each in (word, word.partition("(")[0].strip()):
        if each in ours or each in counters:
            return ours.get(each) or f"yields {counters[each]}"
    return ""


def _row(columns: Sequence[str], cells: Sequence[str], system: System) -> dict[str, Any]:
    if any(cells[len(columns) :]):
        raise Refused(_("It has more cells than there are headings."))
    said = {column: "".join(cells[n : n + 1]) for n, column in enumerate(columns) if column}
    for column in [column for column in said if column.startswith("yields ")]:
        cell, counter = said.pop(column), column.removeprefix("yields ")
        own = f"{'0' if cell in _DASHES else cell} {counter}" if cell else ""
        said["yields"] = "; ".join(filter(None, (said.get("yields"), own)))
    row = {column: checked_cell(column, text, system) for column, text in said.items()}
    if not row["name"]:
        raise Refused(_("A place needs a name."))
    return row


def _plain(text: str) -> str:
    """Without a spreadsheet's thousands marks and empty decimals."""
    text = unicodedata.normalize("NFKC", text).replace("−", "-")
    text = re.sub(r"(?<=\d)[, '’](?=\d{3}(?!\d))", "", text)
    return re.sub(r"(?<=\d)[.,]00?(?!\d)", "", text)


def _value(text: str) -> int:
    if not re.fullmatch(r"[+-]?[0-9]{1,4}", number := _plain(text)) or abs(int(number)) > 1000:
        message = _("The value “%(text)s” is not a whole number from −1000 to 1000.")
        raise Refused(message % {"text": text})
    return int(number)


def _yields(text: str, system: System) -> dict[str, int | str]:
    """Such as "d6*10 credits, fame: 1". With only one counter, it need not be named."""
    if folded(text) in (*_DASHES, "0", "none", "nothing", "rien", "なし"):
        return {}
    if not system.counters:
        raise Refused(_("This campaign has no counter for a place to yield."))
    names = {folded(each): name for name in system.counters for each in (name, own_words(name))}
    found: dict[str, int | str] = {}
    words = {
        "text": text,
        "counter": next(iter(system.counters)),
        "counters": listed(system.counters),
    }
    unread = _("“%(text)s” cannot be read. Write yields as “d6*10 %(counter)s”, in %(counters)s.")
    for part in re.split(r"[,;、]| and | et ", folded(_plain(text))):
        named = max((name for name in names if name in part), key=len, default="")
        counter = names.get(named) or ("" if len(system.counters) > 1 else words["counter"])
        try:
            amount = _AMOUNT.validate_python(part.replace(named, "").strip(":= "))
        except ValidationError:
            counter = ""
        if not counter or counter in found:
            raise Refused(unread % words)
        found[counter] = amount
    return {counter: amount for counter, amount in found.items() if amount}
