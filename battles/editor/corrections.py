"""The player's corrections to a list from an army builder, kept as they were typed."""

from dataclasses import dataclass
from decimal import Decimal

from django.http import QueryDict
from pydantic import ValidationError

from battles.editor.rows import numbered
from battles.forces import MAX_MODELS, Roster
from battles.rosters import cells
from battles.rosters.imported import Imported, ImportedLine, too_many
from battles.rosters.notices import RosterError, gettext_noop
from battles.rosters.rows import ListReading, assemble, total_differs
from battles.rosters.writing import rows_of


@dataclass
class ShownLine:
    original: ImportedLine
    name: str
    count: str
    extra: bool

    @classmethod
    def of(cls, line: ImportedLine) -> "ShownLine":
        return cls(line, line.model.name, str(line.count), line.extra)

    def corrected(self, place: int) -> ImportedLine:
        count = cells.quantity(self.count, place)
        if count > MAX_MODELS:
            raise too_many()
        model = self.original.model
        name = cells.label(cells.guard(self.name), place) or model.name
        if name != model.name:
            model = model.model_copy(update={"name": name, "type": model.type or model.name})
        return ImportedLine(model=model, count=count, extra=self.extra, costs=self.original.costs)


class Corrections:
    """The file travels in the form as `original`, so it is uploaded only once."""

    def __init__(self, original: Imported) -> None:
        self.original = original
        self.cost = original.cost
        self.lines = [ShownLine.of(line) for line in original.lines]

    @classmethod
    def posted(cls, post: QueryDict) -> "Corrections":
        try:
            corrections = cls(Imported.model_validate_json(post.get("imported", "")))
        except ValidationError as error:
            message = gettext_noop("The imported list did not arrive whole. Upload it again.")
            raise RosterError(message) from error
        if post.get("cost") in corrections.original.costs:
            corrections.cost = post.get("cost", "")
        extras = set(post.getlist("line-extra"))
        typed = zip(post.getlist("line-name"), post.getlist("line-count"), strict=False)
        for place, (line, fields) in enumerate(zip(corrections.lines, typed, strict=False), 1):
            line.name, line.count = fields
            line.extra = str(place) in extras
        return corrections

    def count_in(self, place: str) -> None:
        """Takes a line that was left out for a model after all."""
        if place in map(str, range(len(self.original.left_out))):
            self.original = self.original.counting_in(int(place))
            self.lines.append(ShownLine.of(self.original.lines[-1]))

    def reading(self) -> ListReading:
        roster, stated = self.roster(), self.original.stated
        if stated is None or stated == roster.points:
            return ListReading(roster, {})
        return ListReading(roster, {}, (total_differs(stated, roster.points),))

    @property
    def carried(self) -> str:
        return self.original.model_dump_json(exclude_defaults=True)

    @property
    def choices(self) -> list[tuple[str, Decimal]]:
        return list(self.original.costs.items())

    def roster(self) -> Roster:
        lines = tuple(line.corrected(place) for place, line in enumerate(self.lines, start=1))
        roster = Imported(lines=lines, cost=self.cost).roster()
        # What the form carries may have been changed, so it passes a typed list's checks.
        name = cells.label(cells.guard(self.original.name), 1)
        rows = rows_of(roster)
        for row in rows:
            row.update({column: cells.guard(row.get(column, "")) for column in ("name", "type")})
        return assemble(numbered(rows), name=name).roster
