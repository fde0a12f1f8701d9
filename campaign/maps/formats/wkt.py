"""A table with a column of well-known text, as Google My Maps and QGIS export a layer."""

import csv
import io
import re
from typing import Any

import numpy as np
import shapely
from shapely.errors import ShapelyError

from battles.rosters.notices import gettext_noop
from campaign.maps.errors import MapError
from campaign.maps.features import MAX_PARTS, PointCount, as_lists, check_parts

_KIND = r"(?:MULTI)?(?:POINT|LINESTRING|POLYGON)|GEOMETRYCOLLECTION"
_START = re.compile(
    rf"\b(?:SRID=\d+;)?(?P<shape>(?:{_KIND}) ?[ZM]{{0,2}}\s?\()"
    rf"(?=[\s(]{{0,99}}(?:{_KIND}|[-+.\de]{{1,40}}\s+[-+.\d]))",
    re.IGNORECASE,
)
_BRACKET = re.compile(r'[()"]')
_SHAPE = "\ue000"  # stands in for a shape, whose commas may be unquoted and whose length is vast
_DEEPEST = 10
_MOST_CELLS = 1_000_000


def has_wkt(text: str) -> bool:
    return bool(_START.search(text))


def from_wkt(text: str) -> dict[str, Any]:
    table, shapes = _lifted(text.replace(_SHAPE, "").replace("\0", ""))
    rows = _rows(table)
    first = next((n for n, row in enumerate(rows) if _SHAPE in "".join(row)), 0)
    above = [row for row in rows[:first] if any(map(str.strip, row))]
    header = [cell.strip() for cell in above[-1]] if above else []
    waiting, features = iter(shapes), []
    for row in rows[first:]:
        own = [next(waiting) for _ in range("".join(row).count(_SHAPE))]
        if not any(map(str.strip, row)) or [*map(str.strip, row)] == header:
            continue
        keys = (header[n] if n < len(header) and header[n] else str(n + 1) for n in range(len(row)))
        cells = zip(keys, _rejoined(row, len(header)), strict=False)
        # A second shape in a row is a label's place, or a box.
        features.append(
            {
                "properties": {key: cell for key, cell in cells if _SHAPE not in cell},
                "geometry": own[0] if own else None,
            }
        )
        check_parts(len(features), len(features))
    return {"features": features}


def _lifted(text: str) -> tuple[str, list[dict[str, Any]]]:
    """The text with a mark in the place of each shape, and those shapes."""
    pieces, shapes, end, count = [], [], 0, PointCount()
    while found := _START.search(text, end):
        pieces.append(text[end : found.start()])
        end = _closing(text, found.end())
        written = text[found.start("shape") : end]
        count.add(written.count(",") + 1)
        check_parts(max(len(pieces), written.count("(")), len(pieces))
        try:
            with np.errstate(all="ignore"):
                shape = shapely.from_wkt(written, on_invalid="fix")
            shapes.append(as_lists(shape.__geo_interface__))
        except (ShapelyError, AttributeError, NotImplementedError, ValueError):
            raise MapError(
                gettext_noop(
                    "Line %(line)s: this shape’s WKT is damaged or cut short. A spreadsheet cuts "
                    "long cells, so upload the file as it was exported."
                ),
                line=text.count("\n", 0, found.start()) + 1,
            ) from None
    return _SHAPE.join([*pieces, text[end:]]), shapes


def _closing(text: str, start: int) -> int:
    """Where a shape ends. One that is cut short or too deep ends early, and so fails to parse."""
    depth = 1
    for bracket in _BRACKET.finditer(text, start):
        depth += 1 if bracket[0] == "(" else -1
        if not 0 < depth <= _DEEPEST or bracket[0] == '"':
            return bracket.end()
    return start


def _rows(table: str) -> list[list[str]]:
    # What stands beside the shapes parts the cells, whatever the names hold.
    beside = re.findall(rf'{_SHAPE}"? ?([,;\t|])|([,;\t|]) ?"?{_SHAPE}', table)
    marks = [after or before for after, before in beside] or [","]
    delimiter = max(sorted(set(marks)), key=marks.count)
    check_parts(max(table.count("\n"), table.count("\r")) // 2, MAX_PARTS)
    try:
        if table.count(delimiter) > _MOST_CELLS:
            raise csv.Error
        return list(csv.reader(io.StringIO(table, newline=""), delimiter=delimiter))
    except csv.Error:
        raise MapError(
            gettext_noop("The table has too many cells, or a quotation mark that is never closed.")
        ) from None


def _rejoined(row: list[str], width: int) -> list[str]:
    """My Maps leaves the commas in a name unquoted, which shows as a cell that begins blank."""
    cells, spare = row[:1], len(row) - width if width else 0
    for cell in row[1:]:
        if spare > 0 and cell.startswith(" ") and _SHAPE not in cells[-1]:
            cells[-1], spare = f"{cells[-1][:400]},{cell}", spare - 1
        else:
            cells.append(cell)
    return cells
