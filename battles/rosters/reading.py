"""The one door for army lists: a file's bytes or pasted text in, a checked roster out."""

import re

import chardet

from battles.forces import MAX_MODELS
from battles.rosters.builders import named_cost, read_builder
from battles.rosters.notices import PointsUnclear, RosterError, gettext_noop
from battles.rosters.rows import ListReading, PointsMean, assemble
from battles.rosters.sheets import find_header, read_sheet
from battles.rosters.typed import read_typed
from battles.rosters.unpacking import unpack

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

_NOT_A_TABLE = re.compile(r"\s*(?:PK\x03\x04|%PDF)")


def read_roster(
    data: bytes | str, *, points: PointsMean | None = None, cost: str | None = None, name: str = ""
) -> ListReading:
    """Reads a BattleScribe or New Recruit roster, CSV, pasted cells or typed lines, by content.

    `points` answers `PointsUnclear`: whether a plain Points column is the price of "each" model or
    the total of its "line". `cost` names the type of cost that counts as points. Any other fault
    raises `RosterError`.
    """
    if reading := read_built(data, cost=cost, name=name):
        return reading
    if cost is not None:
        named_cost(cost, ["points"])
    text = as_text(data)
    header = find_header(text)
    rows = read_sheet(text, header) if header else read_typed(text)
    # Our own export, known by its list name, reads back even when the list has no models.
    exported = header is not None and "list" in header.known
    return assemble(rows, points=points, name=name, may_be_empty=exported)


def read_built(data: bytes | str, *, cost: str | None = None, name: str = "") -> ListReading | None:
    """None unless the data is a zip, XML or JSON, which only army builders give us."""
    _check_length(data)
    tree = unpack(data)
    return None if tree is None else read_builder(tree, cost=cost, name=name)


def as_text(data: bytes | str) -> str:
    """The list as text with plain line ends, fit to be shown to the player for correction."""
    _check_length(data)
    text = data if isinstance(data, str) else text_of(data)
    if text is None or "\0" in text or _NOT_A_TABLE.match(text):
        message = gettext_noop(
            "This is not a table in plain text. Save it from your spreadsheet as CSV UTF-8, "
            "or copy its cells and paste them."
        )
        raise RosterError(message)
    # Spreadsheets often save thousands of empty rows under a table.
    lines = text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n").rstrip(" \t\n,;")
    if lines.count("\n") >= MAX_LINES:
        message = gettext_noop(
            "This has over %(most)s lines, and a list holds %(models)s models at most. Shorten it."
        )
        raise RosterError(message, most=MAX_LINES, models=MAX_MODELS)
    return lines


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
