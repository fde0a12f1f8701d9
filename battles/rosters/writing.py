"""A roster as rows of text, and as a CSV that reads back the same."""

import csv
import io
from collections.abc import Sequence
from itertools import groupby

from battles.forces import STATS, Roster
from battles.rosters.cells import guard, plain

PROFILE = ("calibre", *STATS)
HEADINGS: dict[str, str] = {
    "quantity": "Quantity",
    "name": "Name",
    "each": "Points each",
    "type": "Type",
    "calibre": "Calibre",
    **{str(stat): stat.title() for stat in STATS},
    "rules": "Special rules",
    "commander": "Commander",
    "extra": "Extra",
    "list": "List name",
}


def rows_of(roster: Roster) -> list[dict[str, str]]:
    """One row for each run of like models, then the extras."""
    rows = [
        {
            "quantity": str(len(list(run))),
            "name": model.name,
            "each": plain(model.points),
            "type": model.type,
            "calibre": "" if model.calibre is None else str(model.calibre),
            **{stat: str(value) for stat, value in model.profile.items()},
            "rules": ", ".join(model.rules),
            "commander": "yes" if model.commander else "",
        }
        for model, run in groupby(roster.models)
    ]
    return rows + [
        {
            "quantity": str(len(list(run))),
            "name": extra.name,
            "each": plain(extra.points),
            "extra": "yes",
        }
        for extra, run in groupby(roster.extras)
    ]


def write_csv(roster: Roster, *, is_brief: bool = False) -> str:
    """Encode it as utf-8-sig for a download, or Excel garbles accents."""
    rows = rows_of(roster)
    if roster.name:
        rows = rows or [{}]
        rows[0]["list"] = roster.name
    return write_rows(rows, is_brief=is_brief)


def write_rows(rows: Sequence[dict[str, str]], *, is_brief: bool = False) -> str:
    """A brief one has only those columns of the Urban War profile that it uses."""
    unused = {c for c in PROFILE if is_brief and not any(row.get(c) for row in rows)}
    out = io.StringIO()
    columns = [column for column in HEADINGS if column not in unused]
    writer = csv.DictWriter(out, fieldnames=columns, extrasaction="ignore")
    writer.writerow(HEADINGS)
    for row in rows:
        words = {column: guard(row.get(column, "")) for column in ("name", "type", "rules", "list")}
        writer.writerow(row | words)
    return out.getvalue()
