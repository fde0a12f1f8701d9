"""The list editor's rows, kept as they were typed until they are read."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice, zip_longest

from django.http import QueryDict
from django.utils.translation import gettext as _

from battles.forces import MAX_MODELS, STATS
from battles.rosters.own_columns import as_lines, from_lines
from battles.rosters.rows import ListRow

MAIN = ("quantity", "name", "each")
OPTIONAL = ("type", "calibre", "rules", *STATS)
FIELDS = (*MAIN, *OPTIONAL, "role", "columns")
ROLES = ("commander", "extra")  # one menu on the page, and a column each in a sheet
MAX_ROWS = 60  # of 16 fields each, under Django's default of 1,000; a longer list is edited as text


@dataclass
class ShownRow:
    text: dict[str, str]
    error: str = ""
    blanks: Sequence[str] = ()

    @property
    def own_lines(self) -> str:
        return as_lines(self.text, self.blanks)

    @property
    def ratings(self) -> list[tuple[str, str]]:
        return [(stat, self.text.get(stat, "")) for stat in STATS]

    @property
    def is_open(self) -> bool:
        """The fault may be in a value that is tucked away."""
        return bool(self.error) and any(self.text.get(field) for field in OPTIONAL)


def posted_rows(post: QueryDict) -> list[dict[str, str]]:
    """The rows with anything in them. A quantity alone is not a row."""
    rows = []
    columns = zip_longest(*map(post.getlist, FIELDS), fillvalue="")
    for values in islice(columns, 2 * MAX_MODELS + 1):
        row = dict(zip(FIELDS, (value.strip() for value in values), strict=True))
        role = row.pop("role")
        row |= from_lines(row.pop("columns"), _("Notes"))
        if any(value for field, value in row.items() if field != "quantity"):
            rows.append(row | {column: "yes" if role == column else "" for column in ROLES})
    return rows


def numbered(rows: list[dict[str, str]]) -> list[ListRow]:
    return [ListRow(line, text) for line, text in enumerate(rows, start=1)]
