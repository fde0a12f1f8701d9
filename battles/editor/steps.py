"""The army list editor: type, paste or upload, then preview and save.

It keeps nothing between requests and knows nothing of where a list is stored:

    editor = Editor(roster=current, limit=300)
    if request.method == "POST" and (roster := editor.submit(request.POST, request.FILES)):
        ...  # store it and redirect, or call editor.refuse(reason)

The page includes "battles/editor/editor.html" with `editor`.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from decimal import Decimal
from typing import Any

from django.core.files.uploadedfile import UploadedFile
from django.http import QueryDict
from django.utils.datastructures import MultiValueDict
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from battles.editor.corrections import Corrections
from battles.editor.rows import MAX_ROWS, ShownRow, numbered, posted_rows
from battles.forces import STATS, Force, Roster
from battles.rosters import cells
from battles.rosters.garrison import not_basic
from battles.rosters.notices import Notice
from battles.rosters.reading import (
    MAX_BYTES,
    PointsUnclear,
    RosterError,
    as_text,
    read_built,
    read_roster,
)
from battles.rosters.rows import ListReading, PointsMean, assemble, no_models
from battles.rosters.writing import rows_of, write_csv, write_rows

FIRST_ROWS = 4
MORE_ROWS = 5
COUNT_IN = "count-"  # and the place of a line that was left out
ANSWERS: dict[str, PointsMean] = {"points-each": "each", "points-line": "line"}


def _translate(text: str) -> str:
    """An error may name a profile value, whose word has other meanings elsewhere."""
    return pgettext("profile", text) if text.lower() in STATS else _(text)


class Editor:
    max_rows = MAX_ROWS

    def __init__(
        self,
        *,
        roster: Roster | None = None,
        limit: int | None = None,
        sample: Roster | None = None,
        basic_troops: bool = False,
        is_urban_war: bool = True,
        columns: Sequence[str] = (),
    ) -> None:
        self.limit = limit
        self.sample = sample
        self.basic_troops = basic_troops
        self.is_urban_war = is_urban_war
        self.columns = columns  # each model has room for these
        self.rows: list[dict[str, str]] = []
        self.spare_rows = 1
        self.name = ""  # the list's own, which no row holds
        self.text = ""  # pasted or uploaded; while there is any, it is the list
        self.error = ""
        self.faulty_row: int | None = None
        self.question: dict[str, str] | None = None
        self.preview: Roster | None = None
        self.corrections: Corrections | None = None  # while an army builder's list is checked
        self.warnings: list[str] = []
        self._show(roster or Roster())

    def submit(self, post: QueryDict, files: "MultiValueDict[str, Any]") -> Roster | None:
        """Takes one step. Returns the list only when the player saves one that is in order."""
        action = post.get("action", "preview")
        self.rows = posted_rows(post)
        self.name = post.get("list-name", "")
        self.text = post.get("text", "") if post.get("text", "").strip() else ""
        try:
            if "imported" in post:
                self.corrections = Corrections.posted(post)
            if action == "save":
                self._preview(self._read() if self.corrections else self._draft())
                return None if self.excess else self.preview
            self._step(action, files.get("file"))
        except PointsUnclear as unclear:
            self.question = {key: str(value) for key, value in unclear.values.items()}
        except RosterError as error:
            self.error = error.worded(_translate)
            if not self.text and "file" not in files:
                self.faulty_row = error.line
        return None

    def refuse(self, reason: str) -> None:
        """The list could not be stored. It stays on the page."""
        self.error = reason

    @property
    def is_faulty(self) -> bool:
        return bool(self.error or self.excess)

    @property
    def shown_rows(self) -> list[ShownRow]:
        shown = [
            ShownRow(text, self.error if line == self.faulty_row else "", self.columns)
            for line, text in enumerate(self.rows, start=1)
        ]
        spare = min(max(self.spare_rows, FIRST_ROWS - len(shown)), MAX_ROWS - len(shown))
        return shown + [ShownRow({}, "", self.columns) for _place in range(spare)]

    @property
    def total(self) -> Decimal | None:
        """None while what was typed cannot be read."""
        if self.preview:
            return self.preview.points
        if not (self.rows or self.text or self.corrections):
            return Decimal(0)
        with suppress(RosterError):
            return self._read().roster.points
        return None

    @property
    def excess(self) -> Decimal:
        if self.preview is None or self.limit is None:
            return Decimal(0)
        return max(self.preview.points - self.limit, Decimal(0))

    @property
    def force(self) -> Force:
        if self.corrections and not self.preview:
            with suppress(RosterError):
                return Force.fresh(self.corrections.roster())
        return Force.fresh(self.preview or Roster())

    @property
    def draft(self) -> str:
        """The preview as one field, which passes the reader's checks again when it is saved."""
        return write_csv(self.preview or Roster(), is_urban_war=self.is_urban_war)

    def _step(self, action: str, upload: UploadedFile | None) -> None:
        notices: list[Notice] = []
        if upload:
            data = upload.read(MAX_BYTES + 1)
            if reading := read_built(data):
                self._check(reading)
                return
            self.text, notices = as_text(data)
        if action == "more":
            self.spare_rows = MORE_ROWS
            if len(self.rows) >= MAX_ROWS and not self.text:
                self.rows, self.text = [], write_rows(self.rows, is_urban_war=self.is_urban_war)
        elif action == "change":
            self._show(self._read().roster)
        elif action == "sample" and self.sample:
            self._show(self.sample)
        elif action != "total":
            if self.corrections and action.startswith(COUNT_IN):
                self.corrections.count_in(action.removeprefix(COUNT_IN))
            reading = self._read(ANSWERS.get(action))
            self._check(replace(reading, warnings=(*notices, *reading.warnings)))

    def _check(self, reading: ListReading) -> None:
        if reading.imported and reading.imported.lines:
            self.corrections = Corrections(reading.imported)
        self._preview(reading)

    def _draft(self) -> ListReading:
        return read_roster(self.text, is_urban_war=self.is_urban_war)

    def _read(self, points: PointsMean | None = None) -> ListReading:
        if self.corrections:
            return self.corrections.reading()
        name = cells.label(cells.guard(self.name), 1)
        if not self.text:
            return assemble(numbered(self.rows), name=name)
        reading = read_roster(self.text, points=points, is_urban_war=self.is_urban_war)
        named = reading.roster.model_copy(update={"name": reading.roster.name or name})
        return replace(reading, roster=named)

    def _show(self, roster: Roster) -> None:
        self.rows, self.text, self.corrections = rows_of(roster), "", None
        self.name = roster.name
        if len(self.rows) > MAX_ROWS:
            self.rows, self.text = [], write_csv(roster, is_urban_war=self.is_urban_war)

    def _preview(self, reading: ListReading) -> None:
        if not reading.roster.models:
            raise no_models()
        self.preview = reading.roster
        self.warnings = [warning.worded(_translate) for warning in reading.warnings]
        if self.basic_troops and (names := not_basic(reading.roster)):
            self.warnings.append(
                _("A garrison is meant to be basic troops. Check with your arbiter: %(names)s.")
                % {"names": ", ".join(names)}
            )
