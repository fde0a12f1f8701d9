"""Tables with headings: CSV files, and cells pasted from a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal
from itertools import accumulate, takewhile

from battles.rosters import cells, vocabulary
from battles.rosters.headings import NAMING, PRICING, SUMS, TOTALS, fold
from battles.rosters.imported import LeftOut
from battles.rosters.notices import Notice, RosterError, gettext_noop
from battles.rosters.own_columns import keys_of, meanings
from battles.rosters.rows import Found, ListRow, Total
from battles.rosters.texts import left_out
from battles.rosters.typed import MAX_LETTERS, typed_line, without_markup
from rulesets.lettering import legible
from rulesets.phrases import phrase

SEPARATORS = "\t;,|，、"
LOOK_AHEAD = 20_000  # characters in which the headings must start
MAX_COLUMNS = 200

_MARKDOWN_RULE = re.compile(r"[ |:+]*+-[ |:+-]*+")


@dataclass(frozen=True)
class Header:
    line: int
    separator: str
    headings: list[str]
    columns: list[str | None]
    is_urban_war: bool = True

    @property
    def known(self) -> set[str]:
        return {column for column in self.columns if column}

    @property
    def complete(self) -> bool:
        return bool(self.known & NAMING and self.known & PRICING)


def from_markdown(text: str) -> str:
    """A Markdown table as pasted cells, line for line. Any other text comes back as it is."""
    lines = text.split("\n")
    if len(text) > MAX_LETTERS or not any(
        "|" in line and _MARKDOWN_RULE.fullmatch(line) for line in lines
    ):
        return text
    rows: list[list[str]] = []
    for line in lines:
        if _MARKDOWN_RULE.fullmatch(line) or not line.strip():
            rows.append([])
        elif "|" in line:
            inner = line.strip().removeprefix("|").removesuffix("|")
            row = re.split(r"(?<!\\)\|", inner, maxsplit=MAX_COLUMNS)
            rows.append([without_markup(cell.strip()) for cell in row])
        else:
            rows.append([f"# {line.strip('# ')}"])
    return as_pasted(rows)


def as_pasted(rows: list[list[str]]) -> str:
    out = io.StringIO()
    csv.writer(out, delimiter="\t", lineterminator="\n").writerows(rows)
    return out.getvalue()


def find_header(text: str, *, is_urban_war: bool = True) -> Header | None:
    """The first row that names both models and points, which also settles the separator."""
    complete = (row for row in _rows_of_words(text, is_urban_war) if row.complete)
    return min(complete, key=lambda row: (row.line, -len(row.known)), default=None)


def refuse_half_a_header(text: str) -> None:
    partial = [row for row in _rows_of_words(text) if row.known and _are_only_words(row.headings)]
    if best := max(partial, key=lambda row: len(row.known), default=None):
        message = gettext_noop(
            "The headings “%(value)s” have no %(heading)s column. Add or rename one."
        )
        missing = phrase("Points") if best.known & NAMING else phrase("Name")
        raise RosterError(message, best.line, value=", ".join(best.headings), heading=missing)


def _rows_of_words(text: str, is_urban_war: bool = True) -> Iterator[Header]:
    for separator in SEPARATORS:
        with suppress(RosterError):  # quotes make sense only with the right separator
            for line, record in _records(text[:LOOK_AHEAD], separator):
                if not any(map(cells.amounts, record)):
                    columns = meanings(record, is_urban_war=is_urban_war)
                    yield Header(line, separator, record, columns, is_urban_war)


def read_sheet(text: str, header: Header) -> Iterator[Found]:
    _check_headings(header)
    found = list(_read_rows(text, header))
    yield from _without_sections(found)
    if not any(isinstance(row, Total) for row in found):
        yield from _total_above(text, header)


def _total_above(text: str, header: Header) -> Iterator[Total]:
    """A title such as “Bog Raiders (245 points)”."""
    for number, words in enumerate(text.split("\n", header.line)[: header.line - 1], start=1):
        line = typed_line(words.replace('"', "").lstrip("# "), number)
        if not (line and line.price and line.name):
            continue
        is_title = line.price.has_unit and not vocabulary.is_tally(line.name)
        if vocabulary.is_total(line.name) or (is_title and not vocabulary.is_section(line.name)):
            yield Total(number, line.price.number, of_all=True)
            return


def _without_sections(found: list[Found]) -> Iterator[Found]:
    """A row named “Heroes”, with no quantity and the price of the next few, is their heading."""
    rows = [row for row in found if isinstance(row, ListRow)]
    spans = {row.line: _span(row, rows[place + 1 : place + 60]) for place, row in enumerate(rows)}
    stated = {n for total in found if isinstance(total, Total) for n in cells.amounts(total.text)}
    all_count = any(sum(_cost(row, each=each) for row in rows) in stated for each in (False, True))
    # One row may cost what the next does by chance.
    has_sections = not all_count and max(spans.values(), default=0) > 1
    for row in found:
        if has_sections and isinstance(row, ListRow) and spans[row.line]:
            name, price = _name(row), round(_cost(row, each=False), 2)
            yield LeftOut(
                line=row.line, text=f"{name} {cells.plain(price)}", name=name, points=price
            )
        else:
            yield row


def _span(row: ListRow, below: list[ListRow]) -> int:
    """How many rows it may be the heading of."""
    if row["quantity"] or len(_name(row)) > 60 or not vocabulary.is_section(_name(row)):
        return 0
    price = _cost(row, each=False)
    under = list(takewhile(lambda other: not vocabulary.is_section(_name(other)), below))
    for each in (False, True):
        sums = list(accumulate(_cost(other, each=each) for other in under))
        if 0 < price <= cells.MAX_POINTS and price in sums:
            return sums.index(price) + 1
    return 0


def _name(row: ListRow) -> str:
    return legible(row["name"] or row["model"] or row["type"])


def _cost(row: ListRow, *, each: bool) -> Decimal:
    price = next(iter(cells.amounts(row["line"] or row["points"] or row["each"])), Decimal(0))
    return price * (cells.whole(row["quantity"]) or 1) if each and not row["line"] else price


def _read_rows(text: str, header: Header) -> Iterator[Found]:
    unnamed: ListRow | None = None  # a bare sum is the total if nothing follows it
    pairs = list(zip(header.headings, header.columns, strict=True))
    own = keys_of(["" if column else heading for heading, column in pairs])
    keys = [column or key for column, key in zip(header.columns, own, strict=True)]
    for line, record in _records(text, header.separator, start=header.line + 1):
        if meanings(record[: len(keys)], is_urban_war=header.is_urban_war) == header.columns:
            continue  # the headings again, on a new page
        if unnamed:
            yield unnamed
            unnamed = None
        padded = record + [""] * len(header.columns)
        row = ListRow(line, {c: value for c, value in zip(keys, padded, strict=False) if c})
        filled = [value for value in record if value]
        words = next((value for value in filled if not cells.amounts(value)), "")
        caption = "" if words.startswith("'") else fold(words)
        price = row["line"] or row["points"] or row["each"]
        named = any(row[column] for column in NAMING)
        if caption in SUMS or (len(filled) > 1 and all(map(cells.is_blank, filled))):
            continue
        if filled == [row["list"]]:
            yield row
        elif caption in TOTALS:
            yield Total(line, re.split("/| of ", price or filled[-1])[0].strip())
        elif len(filled) == 1 and (total := _total_in(words, line)):
            yield total
        elif words and len(filled) == 1 and not price and _is_note(record, header):
            if not words.startswith("#"):
                message = gettext_noop("“%(value)s” has no points, so it was taken for a note.")
                yield Notice(message, line, value=words)
            if note := typed_line(words, line):
                yield left_out(note)
        elif surplus := [value for value in record[len(header.columns) :] if value]:
            message = gettext_noop(
                "“%(value)s” is beyond the last heading. Put quotes round any value that "
                "contains “%(separator)s”, or add a heading."
            )
            raise RosterError(message, line, value=surplus[0], separator=header.separator)
        elif price and not named and not words:
            unnamed = row
        elif named or price or row["quantity"]:
            yield row
    if unnamed:
        yield Total(unnamed.line, unnamed["line"] or unnamed["points"] or unnamed["each"])


def _total_in(words: str, number: int) -> Total | None:
    """“Total: 275 / 300”, all in one cell."""
    line = typed_line(words.lstrip("# "), number)
    if line and line.price and line.name and vocabulary.is_total(line.name):
        return Total(number, line.price.number)
    return None


def _are_only_words(record: list[str]) -> bool:
    return sum(map(bool, record)) > 1 and not any(map(str.isdigit, "".join(record)))


def _is_note(record: list[str], header: Header) -> bool:
    """A lone cell is a section title or a footnote, unless it may be a model with no points."""
    named = any(v and c in NAMING for c, v in zip(header.columns, record, strict=False))
    is_title = record[0].startswith("#") or (bool(record[0]) and "quantity" in header.known)
    return is_title or not named


def _check_headings(header: Header) -> None:
    seen: dict[str, str] = {}
    for heading, column in zip(header.headings, header.columns, strict=True):
        if column in seen:
            message = gettext_noop(
                "The columns “%(first)s” and “%(second)s” mean the same. Rename or remove one."
            )
            raise RosterError(message, header.line, first=seen[column], second=heading)
        if column:
            seen[column] = heading


def _records(text: str, separator: str, start: int = 1) -> Iterator[tuple[int, list[str]]]:
    """The rows that hold anything, each with the line that it starts on."""
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)
    line = 1
    try:
        for record in reader:
            if line >= start and "".join(record).strip():
                yield line, [value.strip() for value in record[:MAX_COLUMNS]]
            line = reader.line_num + 1
    except csv.Error as error:
        message = gettext_noop(
            "“%(value)s” has a quotation mark that is not closed at the end of its cell, "
            "or a cell that is far too long. Correct that cell."
        )
        raise RosterError(message, line, value=text.split("\n", line)[line - 1]) from error
