"""What the pack of every hex game holds: keys, names, a map, and two forces placed on it."""

from collections.abc import Mapping
from typing import Annotated, Generic, TypeVar

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from rulesets.hexes.actions import SIDES, SideKey
from rulesets.hexes.contract import Listing
from rulesets.lettering import mended
from rulesets.phrases import Phrase, named

WIDEST_MAP = 40
LONGEST_NAME = 120
MOST_UNITS = 60
MOST_WOUNDS = 9
MOST_COVER = 30

Key = Annotated[str, Field(pattern=r"^[A-Za-z0-9_.-]+$", max_length=60)]
Name = Annotated[
    str, Field(pattern=r"^[^\x00-\x1f]+$", max_length=LONGEST_NAME), AfterValidator(mended)
]
Prose = Annotated[str, Field(pattern=r"^[^\x00]+$", max_length=1000)]
HexName = Annotated[str, Field(pattern=r"^[0-9]{4}$")]
Points = Annotated[int, Field(ge=1, le=2000)]
Rows = Annotated[
    list[Annotated[str, Field(max_length=3 * WIDEST_MAP)]],
    Field(min_length=2, max_length=WIDEST_MAP),
]


class Strict(BaseModel):
    model_config = ConfigDict(strict=True, frozen=True, extra="forbid")


class BasePlacement(Strict):
    key: Key
    type: Key
    at: HexName
    arm: int = Field(default=0, ge=0, le=MOST_WOUNDS)
    leg: int = Field(default=0, ge=0, le=MOST_WOUNDS)


class BaseForce(Strict):
    name: Name
    cover: int = Field(default=0, ge=0, le=MOST_COVER)


Force = TypeVar("Force", bound=BaseForce)


class BaseScenario(Strict, Generic[Force]):
    key: Key
    name: Name
    story: Prose
    goal: Prose
    turns: int = Field(ge=1, le=30)
    teaches: bool = False  # with a hint for each new kind of decision
    map: Rows
    a: Force
    b: Force

    def force(self, side: SideKey) -> Force:
        return self.a if side == "a" else self.b

    def names(self, given: Mapping[SideKey, str] | None = None) -> Mapping[SideKey, str | Phrase]:
        """What each side is called: as given, or as the scenario calls it."""
        return given or {side: named(self.force(side).name) for side in SIDES}

    @property
    def listing(self) -> Listing:
        sides = {side: named(self.force(side).name) for side in SIDES}
        return Listing(self.key, named(self.name), named(self.story), sides, named(self.goal))
