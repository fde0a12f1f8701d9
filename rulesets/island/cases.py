"""One turn written down as a line of JSON: the map, the players, and all that they did."""

import json
from collections.abc import Iterator
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError, field_validator, model_validator

from rulesets.island.orders import HOLD, VERBS, Order
from rulesets.island.state import Condition, Geography, InjuryTable, Island, Options, Player, wounds

Key = Annotated[str, Field(min_length=1)]
Count = Annotated[int, Field(ge=0)]
Positive = Annotated[int, Field(ge=1)]
D10 = Annotated[int, Field(ge=1, le=10)]

# Scouting nowhere is never legal, so the rules refuse it as they would any other bad order.
UNREADABLE = Order("scout", None)
USUAL = Options()

MOST_WOUNDS = 1000


class Part(BaseModel):
    model_config = ConfigDict(extra="allow", coerce_numbers_to_str=True)

    @model_validator(mode="before")
    @classmethod
    def null_is_absent(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            raise ValueError("this should be a JSON object")
        # A null `at` is the one null that says something: the player is out.
        return {key: value for key, value in data.items() if value is not None or key == "at"}


class MapPart(Part):
    centre: Key
    borders: list[tuple[Key, Key]] = []
    zones: list[Key] = []


class ModelPart(Part):
    state: Literal["fit", "casualty", "dead"] = "fit"
    arm: Annotated[Count, Field(le=MOST_WOUNDS)] = 0
    leg: Annotated[Count, Field(le=MOST_WOUNDS)] = 0
    modifier: int = 0

    @field_validator("state", mode="before")
    @classmethod
    def in_any_case(cls, state: Any) -> Any:
        return state.strip().lower() if isinstance(state, str) else state


class PlayerPart(Part):
    hq: Key
    at: Key | None = None
    zones: list[Key] = []
    models: dict[Key, ModelPart] = {}

    @model_validator(mode="after")
    def starts_at_home(self) -> Self:
        given = set(self.model_fields_set)
        if "zones" not in given and (self.at or "at" not in given):
            self.zones = [self.hq]
        if "at" not in given and self.hq in self.zones:
            self.at = self.hq
        if self.at is None and self.zones:
            raise ValueError("a player who owns a zone is still in, so `at` must name a zone")
        return self

    def player(self, key: str) -> Player:
        models = {
            k: Condition(m.state, wounds(m.arm, m.leg), m.modifier) for k, m in self.models.items()
        }
        return Player(key, self.hq, self.at, models)


class OptionsPart(Part):
    points_to_win: Positive = USUAL.points_to_win
    centre_points: Count = USUAL.centre_points
    hq_penalty: Count = USUAL.hq_penalty
    owner_defends: bool = USUAL.owner_defends
    turn_limit: Positive | None = USUAL.turn_limit
    detachment: Count = USUAL.detachment
    garrison: Count = USUAL.garrison
    open_orders: bool = USUAL.open_orders
    injury_table: InjuryTable = USUAL.injury_table

    @field_validator("injury_table")
    @classmethod
    def rises(cls, table: InjuryTable) -> InjuryTable:
        if not table.dead <= table.arm <= table.leg:
            raise ValueError("the totals for dead, arm and leg must not go down")
        return table


class ResultPart(Part):
    winner: Key | None = None
    casualties: dict[Key, list[Key] | None] = {}
    allies: list[Key] = []


class Case(Part):
    name: Any = None
    expect: Any = None
    map: MapPart
    players: Annotated[dict[Key, PlayerPart], Field(min_length=1)]
    options: OptionsPart = OptionsPart()
    turn: Positive = 1
    fortified: list[Key] = []
    orders: dict[Key, Any] = {}
    injury_dice: dict[Key, dict[Key, D10 | None] | None] = {}
    results: dict[Key, ResultPart | None] = {}
    retreats: dict[Key, Any] = {}

    @model_validator(mode="after")
    def names_its_players(self) -> Self:
        for part in ("orders", "injury_dice", "retreats"):
            for key in getattr(self, part):
                if key not in self.players:
                    raise ValueError(f"{part}: there is no player called {key!r}")
        return self

    def island(self) -> Island:
        owners: dict[str, str] = {}
        named = [*self.map.zones, *self.fortified]
        for key, part in self.players.items():
            named += [part.hq, part.at or part.hq, *part.zones]
            for zone in part.zones:
                if owners.setdefault(zone, key) != key:
                    raise ValueError(f"players: {owners[zone]!r} and {key!r} both own {zone!r}")
        return Island(
            Geography.from_borders(self.map.centre, self.map.borders, named),
            Options(**{name: getattr(self.options, name) for name in OptionsPart.model_fields}),
            players={key: part.player(key) for key, part in self.players.items()},
            owners=owners,
            fortified=frozenset(self.fortified),
            turn=self.turn,
        )

    def given_orders(self) -> dict[str, Order]:
        return {key: _order(words) for key, words in self.orders.items() if words is not None}


def read_case(line: str) -> Case:
    """Raises a ValueError that names the place and the cause."""
    try:
        return Case.model_validate(json.loads(line, object_pairs_hook=_without_repeats))
    except json.JSONDecodeError as error:
        raise ValueError(
            f"not JSON at column {error.pos + 1} ({error.msg}); write one whole case on each line"
        ) from None
    except RecursionError:
        raise ValueError("the JSON is nested too deeply") from None
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(map(str, first["loc"]))
        cause = first["msg"].removeprefix("Value error, ")
        raise ValueError(f"{place}: {cause}" if place else cause) from None


def unknown_keys(part: Any, place: str = "") -> Iterator[str]:
    """The keys that were passed over, since one may be a misspelt option."""
    if isinstance(part, Part):
        yield from (place + key for key in part.model_extra or ())
        part = {name: getattr(part, name) for name in type(part).model_fields}
    if isinstance(part, dict):
        for key, value in part.items():
            if place or key not in ("name", "expect", "orders", "retreats"):
                yield from unknown_keys(value, f"{place}{key}.")


def _order(words: Any) -> Order:
    match [words] if isinstance(words, str) else words:
        case [str(verb)] | [str(verb), None] if _verb(verb) == "hold":
            return HOLD
        case [str(verb), str() | int() as zone]:
            return next((Order(v, str(zone)) for v in VERBS if v == _verb(verb)), UNREADABLE)
    return UNREADABLE


def _verb(word: str) -> str:
    return "_".join(word.lower().replace("-", " ").split())


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if key in found and found[key] != value:
            raise ValueError(f"{key!r} is given twice, with different values")
        found[key] = value
    return found
