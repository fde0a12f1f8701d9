"""A list from an army builder, with every type of cost, before one is chosen as its points."""

from decimal import Decimal
from typing import Annotated

from pydantic import Field

from battles.forces import MAX_MODELS, Extra, Model, Name, Points, Roster, Value
from battles.rosters.cells import MAX_POINTS
from battles.rosters.notices import RosterError, gettext_noop
from battles.rosters.shares import split

POINTS = "points"  # the one type of cost that a text has
MAX_LEFT_OUT = 200


class LeftOut(Value):
    """A line that was not taken for a model, and what it would be as one."""

    line: int
    text: Name
    name: Name
    count: Annotated[int, Field(ge=1, le=MAX_MODELS)] = 1
    points: Points | None = None


class ImportedLine(Value):
    """Like models, or an extra. Its costs are for the whole line."""

    model: Model  # not priced yet
    count: Annotated[int, Field(ge=0, le=MAX_MODELS)] = 1
    extra: bool = False
    costs: dict[Name, Points] = {}


class Imported(Value):
    name: str = ""
    lines: Annotated[tuple[ImportedLine, ...], Field(max_length=2 * MAX_MODELS)] = ()
    cost: str = ""  # the type that counts as points
    left_out: Annotated[tuple[LeftOut, ...], Field(max_length=MAX_LEFT_OUT)] = ()
    stated: Points | None = None  # the total that a text gives for itself

    def counting_in(self, place: int) -> "Imported":
        """With one of the lines that were left out as its last line."""
        if len(self.lines) >= 2 * MAX_MODELS:
            raise too_many()
        left = self.left_out[place]
        line = priced_line(
            Model(name=left.name, points=Decimal(0)), left.count, left.points or Decimal(0)
        )
        others = self.left_out[:place] + self.left_out[place + 1 :]
        return self.model_copy(update={"lines": (*self.lines, line), "left_out": others})

    @property
    def costs(self) -> dict[str, Decimal]:
        """The totals by type, without those that come to nothing."""
        totals: dict[str, Decimal] = {}
        for line in self.lines:
            for kind, value in line.costs.items():
                totals[kind] = totals.get(kind, Decimal(0)) + (value if line.count else 0)
        return {kind: total for kind, total in totals.items() if total}

    def roster(self) -> Roster:
        """Its models and extras always add up to the total of the chosen type."""
        models: list[Model] = []
        extras: list[Extra] = []
        led = False
        for line in filter(lambda line: line.count, self.lines):
            name, price = line.model.name, line.costs.get(self.cost, Decimal(0))
            if abs(price) > MAX_POINTS:
                raise too_costly(name)
            if line.extra:
                extras += [
                    Extra(name=name, points=p)
                    for p in split(price, line.count)
                    if price or self.cost == POINTS
                ]
            else:
                if price < 0:  # no model costs less than nothing, so the discount stands apart
                    extras.append(Extra(name=name, points=price))
                for share in split(max(price, Decimal(0)), line.count):
                    leads = line.model.commander and not led
                    led = led or leads
                    models.append(
                        line.model.model_copy(update={"points": share, "commander": leads})
                    )
            if max(len(models), len(extras)) > MAX_MODELS:
                raise too_many()
        return Roster(name=self.name, models=tuple(models), extras=tuple(extras))


def priced_line(model: Model, count: int, cost: Decimal, *, extra: bool = False) -> ImportedLine:
    if abs(cost) > MAX_POINTS:
        raise too_costly(model.name)
    unpriced = model.model_copy(update={"points": Decimal(0)})
    return ImportedLine(model=unpriced, count=count, extra=extra, costs={POINTS: round(cost, 2)})


def too_many() -> RosterError:
    message = gettext_noop(
        "The roster has more than %(most)s models or extras, the most that a list can hold."
    )
    return RosterError(message, most=MAX_MODELS)


def too_costly(name: str) -> RosterError:
    message = gettext_noop("“%(name)s” costs more than %(most)s points. Check the number.")
    return RosterError(message, name=name, most=MAX_POINTS)
