"""Tables with headings: CSV files, and cells pasted from a spreadsheet."""

import csv
import io
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from battles.rosters import cells
from battles.rosters.headings import NAMING, PRICING, SUMS, TOTALS, columns_of, fold
from battles.rosters.notices import Notice, RosterError, gettext_noop
from battles.rosters.rows import ListRow, Total
from rulesets.phrases import phrase

SEPARATORS = "\t;,|，、"
LOOK_AHEAD = 20_000  # characters in which the headings must start
MAX_COLUMNS = 200


@dataclass(frozen=True)
class Header:
    line: int
    separator: str
    headings: list[str]
    columns: list[str | None]

    @property
    def known(self) -> set[str]:
        return {column for column in self.columns if column}

    @property
    def complete(self) -> bool:
        return bool(self.known & NAMING and self.known & PRICING)


def find_header(text: str) -> Header | None:
    """The first row that names both models and points, which also settles the separator."""
    rows = []
    for separator in SEPARATORS:
        with suppress(RosterError):  # quotes make sense only with the right separator
            for line, record in _records(text[:LOOK_AHEAD], separator):
                if not any(map(cells.amounts, record)):
                    rows.append(Header(line, separator, record, columns_of(record)))
    if complete := [row for row in rows if row.complete]:
        return min(complete, key=lambda row: (row.line, -len(row.known)))
    partial = [row for row in rows if row.known and _are_only_words(row.headings)]
    if not partial:
        return None
    best = max(partial, key=lambda row: len(row.known))
    message = gettext_noop(
        "The headings “%(value)s” have no %(heading)s column. Add or rename one."
    )
    missing = phrase("Points") if best.known & NAMING else phrase("Name")
    raise RosterError(message, best.line, value=", ".join(best.headings), heading=missing)


def read_sheet(text: str, header: Header) -> Iterator[ListRow | Total | Notice]:
    yield from _check_headings(header)
    unnamed: ListRow | None = None  # a bare sum is the total if nothing follows it
    for line, record in _records(text, header.separator, start=header.line + 1):
        if columns_of(record[: len(header.columns)]) == header.columns:
            continue  # the headings again, on a new page
        if unnamed:
            yield unnamed
            unnamed = None
        padded = record + [""] * len(header.columns)
        row = ListRow(
            line, {c: value for c, value in zip(header.columns, padded, strict=False) if c}
        )
        filled = [value for value in record if value]
        words = next((value for value in filled if not cells.amounts(value)), "")
        caption = "" if words.startswith("'") else fold(words)
        price = row["line"] or row["points"] or row["each"]
        named = any(row[column] for column in NAMING)
        if caption in SUMS:
            continue
        if filled == [row["list"]]:
            yield row
        elif caption in TOTALS:
            yield Total(line, price or filled[-1])
        elif words and len(filled) == 1 and not price and _is_note(record, header):
            message = gettext_noop("“%(value)s” has no points, so it was taken for a note.")
            yield Notice(message, line, value=words)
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


def _are_only_words(record: list[str]) -> bool:
    return sum(map(bool, record)) > 1 and not any(map(str.isdigit, "".join(record)))


def _is_note(record: list[str], header: Header) -> bool:
    """A lone cell is a section title or a footnote, unless it may be a model with no points."""
    named = any(v and c in NAMING for c, v in zip(header.columns, record, strict=False))
    is_title = record[0].startswith("#") or (bool(record[0]) and "quantity" in header.known)
    return is_title or not named


def _check_headings(header: Header) -> Iterator[Notice]:
    seen: dict[str, str] = {}
    for heading, column in zip(header.headings, header.columns, strict=True):
        if column in seen:
            message = gettext_noop(
                "The columns “%(first)s” and “%(second)s” mean the same. Rename or remove one."
            )
            raise RosterError(message, header.line, first=seen[column], second=heading)
        if column:
            seen[column] = heading
        elif heading:
            message = gettext_noop("The column “%(heading)s” is not one that we read.")
            yield Notice(message, heading=heading)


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
