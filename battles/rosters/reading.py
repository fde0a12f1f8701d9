"""Reads any army list: a file's bytes or pasted text in, a checked roster out."""

import re
from dataclasses import replace
from itertools import chain

import chardet

from battles.forces import MAX_MODELS
from battles.rosters.builders import named_cost, read_builder
from battles.rosters.notices import Notice, PointsUnclear, RosterError, gettext_noop
from battles.rosters.outline import outline_of
from battles.rosters.rows import ListReading, PointsMean, assemble
from battles.rosters.sheets import find_header, from_markdown, read_sheet, refuse_half_a_header
from battles.rosters.texts import read_outline
from battles.rosters.unpacking import unpack
from battles.rosters.unreadable import refuse_known
from battles.rosters.workbooks import is_workbook, workbook_text

__all__ = [
    "MAX_BYTES",
    "ListReading",
    "PointsUnclear",
    "RosterError",
    "as_text",
    "read_built",
    "read_roster",
]

MAX_BYTES = 10 * 1024 * 1024
MAX_LINES = 5_000
# What spreadsheets save in Britain, France and Japan. Short files are misread among more.
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252", "cp932"]
_FENCE = re.compile(r"^```\w*$", re.MULTILINE)  # round a list that is copied from a chat


def read_roster(
    data: bytes | str,
    *,
    points: PointsMean | None = None,
    cost: str | None = None,
    name: str = "",
    is_urban_war: bool = True,
) -> ListReading:
    """Reads an army builder's file or text, a spreadsheet, a table or typed lines, by content.

    `points` answers `PointsUnclear`: whether a plain Points column is the price of "each" model or
    the total of its "line". `cost` names the type of cost that counts as points. Any other fault
    raises `RosterError`.
    """
    if reading := read_built(data, cost=cost, name=name):
        return reading
    if cost is not None:
        named_cost(cost, ["points"])
    text, notices = as_text(data)
    table = from_markdown(text)
    if header := find_header(table, is_urban_war=is_urban_war):
        # Our own export, known by its list name, reads back even when the list has no models.
        found, may_be_empty = read_sheet(table, header), "list" in header.known
        exported = False
    else:
        outline = outline_of(text)
        if not (exported := outline.exported):
            refuse_half_a_header(table)
        found, may_be_empty = read_outline(outline), False
    reading = assemble(chain(notices, found), points=points, name=name, may_be_empty=may_be_empty)
    # A guess at what is a model, or at how many, is put to the player.
    return (
        replace(reading, imported=reading.for_correction())
        if exported or reading.left_out
        else reading
    )


def read_built(data: bytes | str, *, cost: str | None = None, name: str = "") -> ListReading | None:
    """None unless the data is a zip, XML or JSON that is no spreadsheet: an army builder's file."""
    _check_length(data)
    if isinstance(data, bytes) and is_workbook(data):
        return None
    refuse_known(data)
    tree = unpack(data)
    return None if tree is None else read_builder(tree, cost=cost, name=name)


def as_text(data: bytes | str) -> tuple[str, list[Notice]]:
    """The list as text with plain line ends, fit to be shown to the player for correction."""
    _check_length(data)
    text: str | None
    if isinstance(data, bytes) and is_workbook(data):
        text, notices = workbook_text(data)
    else:
        text, notices = data if isinstance(data, str) else text_of(data), []
    if text is None or "\0" in text:
        message = gettext_noop(
            "This is not a table in plain text. Save it from your spreadsheet as CSV UTF-8, "
            "or copy its cells and paste them."
        )
        raise RosterError(message)
    # Spreadsheets often save thousands of empty rows under a table.
    lines = text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n").rstrip(" \t\n,;")
    lines = _FENCE.sub("", lines)
    if lines.count("\n") >= MAX_LINES:
        message = gettext_noop(
            "This has over %(most)s lines, and a list holds %(models)s models at most. Shorten it."
        )
        raise RosterError(message, most=MAX_LINES, models=MAX_MODELS)
    return lines, notices


def _check_length(data: bytes | str) -> None:
    if len(data) > MAX_BYTES:
        message = gettext_noop(
            "The list is larger than 10 MB. Save a roster as .rosz, which may hold 50 MB, "
            "or keep only a sheet's table of models."
        )
        raise RosterError(message)


def text_of(data: bytes) -> str | None:
    encoding = chardet.detect(data, include_encodings=ENCODINGS)["encoding"]
    return data.decode(encoding, errors="replace") if encoding else None
