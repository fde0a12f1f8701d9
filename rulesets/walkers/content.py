"""The shape of a pack: unit types, house tables and scenarios."""

from typing import Annotated, Literal

from pydantic import Field

from rulesets.hexes.actions import SideKey
from rulesets.hexes.content import (
    MOST_UNITS,
    BaseForce,
    BasePlacement,
    BaseScenario,
    HexName,
    Key,
    Name,
    Points,
    Prose,
    Strict,
)

Kind = Literal["walker", "landship", "iron_gear", "iron_gear_walker", "hover", "flyer"]
HitValue = Annotated[int, Field(ge=-3, le=3)]
ToHit = Annotated[int, Field(ge=2, le=12)]

SHIPS = frozenset({"landship", "iron_gear", "iron_gear_walker"})


class Combination(Strict):
    partner: Key
    into: Key


class WalkersProfile(Strict):
    key: Key
    name: Name
    kind: Kind
    firepower: int = Field(ge=1, le=12)
    armour: int = Field(ge=0, le=12)
    durability: int = Field(ge=1, le=60)
    mp: int = Field(ge=0, le=12)
    shots: int = Field(default=1, ge=1, le=6)
    points: Points
    skis: bool = False
    potan: bool = False
    pilot: HitValue | None = None
    transforms: Key | None = None
    combines: Combination | None = None
    basic: bool = False
    for_hire: bool = True

    @property
    def is_ship(self) -> bool:
        """The Iron Gear is one in both forms."""
        return self.kind in SHIPS

    @property
    def flies(self) -> bool:
        return self.kind == "flyer"

    @property
    def has_facing(self) -> bool:
        return self.is_ship or self.flies


class WalkersTables(Strict):
    to_hit: list[ToHit] = Field(min_length=3, max_length=3)
    snow_cost: int = Field(ge=1, le=6)
    easy_snow_cost: int = Field(ge=1, le=6)
    flyer_turn_cost: int = Field(ge=1, le=6)
    stack_landships: int = Field(ge=1, le=3)
    stack_others: int = Field(ge=1, le=12)
    immobilised_percent: int = Field(ge=0, le=99)


class WalkersPlacement(BasePlacement):
    name: Name | None = None  # its type's, unless given
    facing: int = Field(default=0, ge=0, le=5)
    pilot: HitValue | None = None
    role: Literal["fighter", "runner", "flagship"] = "fighter"


class WalkersForce(BaseForce):
    units: list[WalkersPlacement] = Field(min_length=1, max_length=MOST_UNITS)


class Escape(Strict):
    side: SideKey
    hexes: list[HexName] = Field(min_length=1, max_length=80)
    needed: int = Field(ge=1, le=MOST_UNITS)


class Objective(Strict):
    at: HexName
    points: Points


class WalkersScenario(BaseScenario[WalkersForce]):
    first: SideKey
    objectives: list[Objective] = Field(default=[], max_length=12)
    escape: Escape | None = None


class WalkersPack(Strict):
    game: Literal["walkers"]
    note: Prose | None = None
    tables: WalkersTables
    units: list[WalkersProfile] = Field(min_length=1, max_length=100)
    scenarios: list[WalkersScenario] = Field(min_length=1, max_length=30)
