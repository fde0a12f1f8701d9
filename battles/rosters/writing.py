"""A roster as rows of text, and as a CSV that reads back the same."""

import csv
import io
from collections.abc import Sequence
from itertools import groupby

from battles.forces import STATS, Roster
from battles.rosters.cells import guard, plain
from battles.rosters.own_columns import OWN, PROFILE, heading_for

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
            **{OWN + heading: guard(cell) for heading, cell in model.columns},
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


def write_csv(roster: Roster, *, is_urban_war: bool = True) -> str:
    """Encode it as utf-8-sig for a download, or Excel garbles accents."""
    rows = rows_of(roster)
    if roster.name:
        rows = rows or [{}]
        rows[0]["list"] = roster.name
    return write_rows(rows, is_urban_war=is_urban_war)


def write_rows(rows: Sequence[dict[str, str]], *, is_urban_war: bool = True) -> str:
    """For any other game, it has only those columns of the Urban War profile that it uses."""
    unused = {c for c in PROFILE if not (is_urban_war or any(row.get(c) for row in rows))}
    own = dict.fromkeys(key for row in rows for key in row if key.startswith(OWN))
    headings = {column: heading for column, heading in HEADINGS.items() if column not in unused}
    headings |= {key: heading_for(key, is_urban_war=is_urban_war) for key in own}
    out = io.StringIO()
    writer = csv.DictWriter(out, fieldnames=list(headings), extrasaction="ignore")
    writer.writerow(headings)
    for row in rows:
        words = {column: guard(row.get(column, "")) for column in ("name", "type", "rules", "list")}
        writer.writerow(row | words)
    return out.getvalue()
