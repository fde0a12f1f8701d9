"""The shape of a pack: unit types, leaders, house tables and scenarios."""

from typing import Annotated, Literal

from pydantic import Field

from rulesets.hexes.content import (
    MOST_UNITS,
    BaseForce,
    BasePlacement,
    BaseScenario,
    Key,
    Name,
    Points,
    Prose,
    Strict,
)

Kind = Literal["PH", "HI", "LG", "MI", "LI", "SK", "HC", "RC", "LN", "LC", "EL"]
Missile = Literal["javelin", "sling", "bow"]
Edge = Literal["north", "south"]
Kinds = Annotated[list[Kind], Field(max_length=11)]
Small = Annotated[int, Field(ge=0, le=9)]
Cost = Annotated[int, Field(ge=1, le=6)]
ToHit = Annotated[list[Small], Field(min_length=1, max_length=6)]

CAVALRY = frozenset({"HC", "RC", "LN", "LC"})


class AncientsProfile(Strict):
    key: Key
    name: Name
    kind: Kind
    size: int = Field(ge=1, le=20)
    tq: int = Field(ge=1, le=9)
    move: int = Field(ge=1, le=12)
    missile: Missile | None = None
    points: Points
    basic: bool = False
    for_hire: bool = True


class Ratings(Strict):
    key: Key
    name: Name
    range: int = Field(ge=1, le=20)
    initiative: int = Field(ge=1, le=9)
    lines: int = Field(ge=0, le=3)
    charisma: Small
    strategy: Small  # counts only for an overall commander
    points: Points
    basic: bool = False
    for_hire: bool = True


class Missiles(Strict):
    """The least die that hits, at one hex, two hexes and so on."""

    javelin: ToHit
    sling: ToHit
    bow: ToHit


class Column(Strict):
    attacker: Small
    defender: Small


class AncientsTables(Strict):
    most_phases: int = Field(ge=1, le=5)
    leader_move: int = Field(ge=1, le=12)
    recovery: Cost
    clear_cost: Cost
    hard_cost: Cost  # rough or uphill
    turn_cost: Cost
    disordered: Kinds  # by rough or uphill
    tireless: Kinds
    to_hit: Missiles
    missile_hits: Cost
    elephant_missile_hits: Cost
    attacker_superior: dict[Kind, Kinds]  # beside the fixed pairs: attacker, its victims
    defender_superior: dict[Kind, Kinds]  # defender, the attackers that it outclasses
    most_for_size: Small
    phalanx_front: Small
    unsteady: Kinds
    higher_ground: Small
    shock_from: list[Annotated[int, Field(ge=-20, le=30)]] = Field(min_length=1, max_length=12)
    shock: list[Column] = Field(min_length=2, max_length=13)  # one more than `shock_from`
    rampage_rolls: Cost
    rampage_hexes: Cost
    rampage_hits: Cost
    break_percent: int = Field(ge=1, le=100)


class AncientsPlacement(BasePlacement):
    """A phalanx is placed by its left half."""

    name: Name | None = None
    facing: int | None = Field(default=None, ge=0, le=5)  # away from its edge, unless given
    lent: bool = False  # no model of the campaign's


class AncientsForce(BaseForce):
    edge: Edge
    leaders: list[AncientsPlacement] = Field(
        min_length=1, max_length=MOST_UNITS
    )  # the commander first
    units: list[AncientsPlacement] = Field(min_length=1, max_length=MOST_UNITS)


class AncientsScenario(BaseScenario[AncientsForce]):
    pass


class AncientsPack(Strict):
    game: Literal["ancients"]
    note: Prose | None = None
    tables: AncientsTables
    units: list[AncientsProfile] = Field(min_length=1, max_length=100)
    leaders: list[Ratings] = Field(min_length=1, max_length=100)
    scenarios: list[AncientsScenario] = Field(min_length=1, max_length=30)
