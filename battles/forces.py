"""Army lists as values: what a player builds, and what takes the field. No Django here."""

from collections import Counter
from collections.abc import Iterable
from decimal import Decimal
from itertools import groupby
from operator import not_
from typing import Annotated, Literal, NamedTuple, get_args

from pydantic import BaseModel, ConfigDict, Field

from rulesets.island.state import ARM, LEG

MAX_MODELS = 500
MAX_NAME = 120
MAX_CELL = 2000

Stat = Literal["assault", "shooting", "strength", "toughness", "wounds", "command", "size", "move"]
STATS: tuple[Stat, ...] = get_args(Stat)
Points = Annotated[Decimal, Field(max_digits=9, decimal_places=2)]
Name = Annotated[str, Field(min_length=1, max_length=MAX_NAME)]
Columns = Annotated[
    tuple[tuple[Name, Annotated[str, Field(max_length=MAX_CELL)]], ...], Field(max_length=200)
]


class Value(BaseModel):
    model_config = ConfigDict(frozen=True)


class Model(Value):
    """One miniature. Only its name and points are required."""

    name: Name
    points: Points
    type: Annotated[str, Field(max_length=MAX_NAME)] = ""
    calibre: Annotated[int, Field(ge=0, le=3)] | None = None
    profile: dict[Stat, int] = {}
    rules: tuple[Name, ...] = ()  # tags, some with a value: "High Morale 2"
    commander: bool = False
    # Whatever else its sheet says, by heading. Pairs, since a database may reorder an object.
    columns: Columns = Field((), exclude_if=not_)


class Extra(Value):
    """A cost that belongs to no model."""

    name: Name
    points: Points


class Roster(Value):
    """A list as its player wrote it."""

    name: str = ""
    models: Annotated[tuple[Model, ...], Field(max_length=MAX_MODELS)] = ()
    extras: tuple[Extra, ...] = ()

    @property
    def points(self) -> Decimal:
        lines: tuple[Model | Extra, ...] = (*self.models, *self.extras)
        return sum((line.points for line in lines), Decimal(0))


class UnitRecord(Value):
    """What a campaign's book says of a unit. It is derived, and laid over the unit's list."""

    is_dead: bool = False
    marks: tuple[Name, ...] = ()
    misses: int = 0  # the games that it has yet to sit out
    counters: tuple[tuple[Name, int, str], ...] = ()  # each with its total and its rank
    starts: dict[Name, int] = {}  # the counters that it came with


class Fielded(Model):
    """A model on campaign, with what has happened to it."""

    key: str  # its number, which it keeps for as long as it serves
    state: Literal["fit", "casualty", "dead"] = "fit"
    marks: tuple[Name, ...] = ()  # from the island, where supply heals them
    record: UnitRecord | None = Field(None, exclude_if=not_)

    @property
    def all_marks(self) -> tuple[str, ...]:
        return (*self.marks, *(self.record.marks if self.record else ()))

    @property
    def arm(self) -> int:
        return self.all_marks.count(ARM)

    @property
    def leg(self) -> int:
        return self.all_marks.count(LEG)

    @property
    def other_marks(self) -> list[tuple[str, int]]:
        """Those whose effect we do not know, each with how many it has."""
        return list(Counter(m for m in self.all_marks if m not in (ARM, LEG)).items())

    @property
    def shown_columns(self) -> list[tuple[str, str]]:
        """A counter has taken over from the column that it began as."""
        counted = {name.casefold() for name, *_ in self.record.counters} if self.record else ()
        return [
            (name, cell) for name, cell in self.columns if cell and name.casefold() not in counted
        ]

    @property
    def move(self) -> int | None:
        """Its Move after leg wounds, where the list gives one."""
        move = self.profile.get("move")
        return None if move is None else max(0, move - self.leg)

    @property
    def ratings(self) -> list[tuple[Stat, int | None, int]]:
        """Its profile in the rulebook's order: each value after wounds, and before them."""
        return [
            (stat, self.move if stat == "move" else self.profile[stat], self.profile[stat])
            for stat in STATS
            if stat in self.profile
        ]


class Card(NamedTuple):
    model: Fielded
    copies: int
    numbers: str  # as in "#2–4, #7"; empty if no other model has its name


def _runs(keys: Iterable[str]) -> str:
    words = []
    for _gap, run in groupby(enumerate(sorted(map(int, keys))), key=lambda at: at[1] - at[0]):
        first, *rest = (number for _place, number in run)
        words.append(f"#{first}–{rest[-1]}" if rest else f"#{first}")
    return ", ".join(words)


class Force(Value):
    """A list as it stands: the dead are on record, and count for nothing."""

    models: tuple[Fielded, ...] = ()
    extras: tuple[Extra, ...] = ()
    resting: tuple[Fielded, ...] = Field((), exclude_if=not_)  # in a battle: those who miss it

    @property
    def living(self) -> tuple[Fielded, ...]:
        return tuple(model for model in self.models if model.state != "dead")

    @property
    def cards(self) -> list[Card]:
        """Neighbours that are alike, wounds and all, share a card."""
        named = Counter(model.name for model in self.models)
        cards = []
        for _, run in groupby(self.models, key=lambda model: model.model_dump(exclude={"key"})):
            alike = list(run)
            numbers = _runs(model.key for model in alike) if named[alike[0].name] > 1 else ""
            cards.append(Card(alike[0], len(alike), numbers))
        return cards

    @property
    def roster(self) -> Roster:
        """The list that would field its living models again."""
        models = (Model.model_validate(model.model_dump()) for model in self.living)
        return Roster(models=tuple(models), extras=self.extras)

    @classmethod
    def fresh(cls, roster: Roster) -> "Force":
        """A list before anything has happened to it."""
        models = (Fielded(key=str(n), **dict(m)) for n, m in enumerate(roster.models, start=1))
        return cls(models=tuple(models), extras=roster.extras)

    @property
    def points(self) -> Decimal:
        lines: tuple[Model | Extra, ...] = (*self.living, *self.extras)
        return sum((line.points for line in lines), Decimal(0))
