"""A campaign's rules. Its keys are the public format of a system file."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property, lru_cache
from typing import Annotated, Any, Literal, Self

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    SerializerFunctionWrapHandler,
    field_serializer,
    model_validator,
)

from rulesets.island.state import ARM, LEG, InjuryTable, Options
from rulesets.systems.amounts import MOST, Amount
from rulesets.systems.table_dice import DiceText, SpanText, TableDice, span_of, table_dice

MOST_TEAMS = 8
MOST_ROUNDS = 1000


def folded(name: str) -> str:
    """Names in a system match whatever their case, spacing and kind of apostrophe."""
    return " ".join(name.replace("’", "'").casefold().split())


def _word(value: object) -> object:
    return folded(value).replace(" ", "_").replace("-", "_") if isinstance(value, str) else value


def _listed(value: object) -> object:
    return [value] if isinstance(value, str) else value


Word, OneOrMore = BeforeValidator(_word), BeforeValidator(_listed)
Name = Annotated[str, Field(min_length=1, max_length=60)]
Names = Annotated[tuple[Name, ...], OneOrMore, Field(max_length=12)]
Number = Annotated[int, Field(ge=-MOST, le=MOST)]
Price = Annotated[int, Field(ge=0, le=MOST)]
Yields = Annotated[dict[Name, Amount], Field(max_length=12)]
RoundCount = Annotated[int, Field(ge=1, le=MOST_ROUNDS)]
Source = Annotated[Literal["orders", "challenge", "log", "draw"], Word]
Unplayed = Annotated[Literal["void", "draw", "dice", "carry", "wait"], Word]


class RulesSection(BaseModel):
    model_config = ConfigDict(
        frozen=True, extra="forbid", str_strip_whitespace=True, serialize_by_alias=True
    )

    @model_validator(mode="before")
    @classmethod
    def _keys_in_any_case(cls, data: object) -> object:
        if not isinstance(data, Mapping):
            return data
        # Of two spellings of one key, the odd one stays, and is refused as unknown.
        return {key if _word(key) in data else _word(key): value for key, value in data.items()}


class RoundRules(RulesSection):
    count: RoundCount | None = None
    unplayed: Unplayed = "carry"


class ForceRules(RulesSection):
    limit: Annotated[int, Field(ge=1, le=100_000)] | None = None
    step: Annotated[int, Field(ge=0, le=100_000)] = 0


class GameRules(RulesSection):
    sources: Annotated[tuple[Source, ...], OneOrMore] = Field((), alias="from")
    draw: Annotated[Literal["swiss", "round_robin", "random"], Word] = "swiss"
    odd: Annotated[Literal["bye", "three_way"], Word] = "bye"
    scoring: Annotated[int, Field(ge=1, le=100)] | None = None
    decline: Annotated[Literal["free", "forfeit"], Word] = "free"
    within: Annotated[int, Field(ge=1, le=100)] | None = None
    scenarios: Annotated[tuple[Name, ...], OneOrMore, Field(max_length=100)] = ()


class ResultRules(RulesSection):
    tallies: Names = ()
    margins: Names = ()


class CounterRules(RulesSection):
    start: Amount = 0
    gains: dict[Name, Amount] = {}
    min: Number | None = None
    max: Number | None = None
    spend: bool = False

    def gain(self, *causes: str) -> int | str:
        """For the first of these causes that has one."""
        gains = {folded(cause): amount for cause, amount in self.gains.items()}
        return next((gains[folded(cause)] for cause in causes if folded(cause) in gains), 0)


class AwardRules(RulesSection):
    name: Name
    most: Name


class StandingsRules(RulesSection):
    by: Names = ()
    ladder: bool = False
    target: Annotated[int, Field(ge=1, le=MOST)] | None = None
    awards: Annotated[tuple[AwardRules, ...], Field(max_length=24)] = ()


class KindRules(RulesSection):
    value: Annotated[int, Field(ge=-1000, le=1000)] = 1
    yields: Yields = {}
    boon: Annotated[str, Field(max_length=500)] = ""
    share: Annotated[int, Field(ge=0, le=100)] = 1  # of the places that the app makes


class PriceRules(RulesSection):
    """Without its price, a place of that sort is not for sale."""

    free: Price | None = None
    beaten: Price | None = None


class PlaceRules(RulesSection):
    layout: Annotated[Literal["list", "map"], Word] = "list"
    each: Annotated[int, Field(ge=1, le=30)] = 3
    start: Annotated[int, Field(ge=0, le=30)] = 1
    home: Annotated[Literal["protected", "open"], Word] = "protected"
    home_kind: Name | None = None
    stake: Annotated[Literal["free", "rival", "any", "none"], Word] = "any"
    reach: Annotated[Literal["any", "adjacent"], Word] = "any"
    claim: Annotated[Literal["win", "buy", "influence"], Word] = "win"
    needs: Annotated[int, Field(ge=1, le=10)] = 2
    currency: Name | None = None
    prices: PriceRules = PriceRules()
    kinds: Annotated[dict[Name, KindRules], Field(max_length=60)] = {}


class BuildingRules(RulesSection):
    price: Price
    value: Annotated[int, Field(ge=-1000, le=1000)] = 0
    yields: Yields = {}
    defence: Price = 0


class TeamRules(RulesSection):
    names: Annotated[tuple[Name, ...], Field(min_length=2, max_length=MOST_TEAMS)]


class RankRules(RulesSection):
    at: Annotated[int, Field(ge=1, le=MOST)]
    name: Name


class UnitCounterRules(RulesSection):
    gains: Annotated[dict[Name, Amount], Field(max_length=24)] = {}
    ranks: Annotated[tuple[RankRules, ...], Field(max_length=40)] = ()


class UnitRules(RulesSection):
    columns: Annotated[tuple[Name, ...], OneOrMore, Field(max_length=24)] = ()
    edit: Annotated[Literal["always", "in_supply"], Word] = "always"
    counters: Annotated[dict[Name, UnitCounterRules], Field(max_length=12)] = {}


class RowRules(RulesSection):
    roll: SpanText
    name: Annotated[str, Field(min_length=1, max_length=120)]
    text: Annotated[str, Field(max_length=1000)] = ""
    dead: bool = False
    miss: Annotated[int, Field(ge=0, le=100)] = 0
    mark: Annotated[str, Field(max_length=120)] = ""
    cure: bool = False  # it removes the unit's latest mark that no rank gave
    gains: Annotated[dict[Name, Amount], Field(max_length=24)] = {}


class TableRules(RulesSection):
    dice: DiceText
    when: Annotated[Literal["casualty", "cut_off", "rank", "demand"], Word] = "demand"
    real_dice: bool = False  # players may roll their own, and enter the result
    rows: Annotated[tuple[RowRules, ...], Field(min_length=1, max_length=216)]

    @property
    def thrown(self) -> TableDice:
        return table_dice(self.dice)

    def row_for(self, total: int) -> RowRules:
        """A total past either end takes that end's row."""
        return next((row for top, row in self._rising if total <= top), self._rising[-1][1])

    @cached_property
    def _rising(self) -> list[tuple[float, RowRules]]:
        return sorted(((span_of(row.roll)[1], row) for row in self.rows), key=lambda top: top[0])


class PhaseRules(RulesSection):
    name: Name
    rounds: RoundCount
    set: dict[str, Any] = {}

    @cached_property
    def changes(self) -> dict[tuple[str, ...], Any]:
        """By their keys' paths, whether the file nests them or quotes a dotted key."""
        found = {}
        left: list[tuple[tuple[str, ...], Mapping[str, Any]]] = [((), self.set)]
        for path, table in left:
            for key, value in table.items():
                deeper = (*path, *(str(_word(part)) for part in key.split(".")))
                if isinstance(value, Mapping) and len(deeper) < 2 + (
                    deeper == ("places", "prices")
                ):
                    left.append((deeper, value))
                else:
                    found[deeper] = value
        return found


class System(RulesSection):
    format: Literal[1] = 1
    name: Annotated[str, Field(max_length=80)] = ""
    about: Annotated[str, Field(max_length=500)] = ""
    rounds: RoundRules = RoundRules()
    force: ForceRules = ForceRules()
    games: GameRules = GameRules()
    results: ResultRules = ResultRules()
    counters: Annotated[dict[Name, CounterRules], Field(max_length=12)] = {}
    standings: StandingsRules = StandingsRules()
    phases: Annotated[tuple[PhaseRules, ...], Field(max_length=24)] = ()
    orders: Options | None = None
    places: PlaceRules | None = None
    buildings: Annotated[dict[Name, BuildingRules], Field(max_length=24)] = {}
    teams: TeamRules | None = None
    units: UnitRules | None = None
    tables: Annotated[dict[Name, TableRules], Field(max_length=24)] = {}

    @field_serializer("orders", mode="wrap")
    def _name_the_fates(self, orders: Options | None, dump: SerializerFunctionWrapHandler) -> Any:
        data = dump(orders)
        if orders and "injury_table" in data:
            data["injury_table"] = orders.injury_table._asdict()
        return data

    @cached_property
    def sources(self) -> tuple[str, ...]:
        """Where games come from."""
        return self.games.sources or (("orders",) if self.orders else ())

    @cached_property
    def ranked_by(self) -> tuple[str, ...]:
        usual = "points" if self.orders else next(iter(self.counters), "wins")
        usual = "places" if self.places else usual
        return self.standings.by or (usual,)

    @property
    def last_round(self) -> int | None:
        return self.rounds.count or (self.orders.turn_limit if self.orders else None)

    def waits_in(self, number: int) -> bool:
        """Whether that round waits for a ruling on an unplayed game."""
        return self.in_round(number).rounds.unplayed == "wait"

    def has_games_in(self, stage: str) -> bool:
        """Whether a game can be open at that stage of a round."""
        return stage in ("challenges", "battles") or (stage == "orders" and self.has_free_games)

    @cached_property
    def has_free_games(self) -> bool:
        """Whether any round can have games that no order made."""
        return any(rules.sources != ("orders",) for rules in (self, *self._in_phases.values()))

    @property
    def keeps_lists(self) -> bool:
        """Whether what befalls a unit lasts. If not, lists are optional."""
        return bool(self.orders or self.units)

    @property
    def has_open_lists(self) -> bool:
        """The log tells of each unit, and with no secret orders there is nothing to hide."""
        return bool(self.units and not self.orders)

    @property
    def lists_need_supply(self) -> bool:
        return self.units.edit == "in_supply" if self.units else bool(self.orders)

    @property
    def has_map(self) -> bool:
        return bool(self.orders or (self.places and self.places.layout == "map"))

    @property
    def has_purchases(self) -> bool:
        return bool(self.places and (self.places.claim == "buy" or self.buildings))

    @property
    def currency(self) -> str:
        """The counter that purchases are paid in. With only one, it need not be named."""
        named = self.places and self.places.currency
        return self.counter_called(named) if named else next(iter(self.counters), "")

    def counter_called(self, name: str) -> str:
        """As the system spells it, or empty if it has none such."""
        return next((own for own in self.counters if folded(own) == folded(name)), "")

    @property
    def counts_battles(self) -> bool:
        """Whether the book needs the results of the island's battles before the round ends."""
        return bool(self.counters or self.units)

    @cached_property
    def cut_off_table(self) -> tuple[str, TableRules]:
        """The system's own, or else the one that `orders.injury_table` describes."""
        if own := self.tables_for("cut_off"):
            return next(iter(own.items()))
        assert self.orders is not None
        name = "injury, when cut off"
        return name + "*" * (name in self.tables), _island_table(self.orders.injury_table)

    @cached_property
    def all_tables(self) -> dict[str, TableRules]:
        return dict([*self.tables.items(), self.cut_off_table]) if self.orders else self.tables

    def tables_for(self, when: str) -> dict[str, TableRules]:
        return {name: table for name, table in self.tables.items() if table.when == when}

    @property
    def in_every_phase(self) -> tuple[Self, ...]:
        return tuple(self._in_phases.values()) or (self,)

    def phase_of(self, number: int) -> tuple[PhaseRules | None, int]:
        """The round's phase, and the round in which that begins."""
        first = 1
        for phase in self.phases:
            if number < first + phase.rounds:
                return phase, first
            first += phase.rounds
        return None, 1

    def in_round(self, number: int) -> Self:
        """As the round's phase changes it. A phase's changes end with the phase."""
        phase, first = self.phase_of(number)
        return self._in_phases[first] if phase else self

    def limit(self, number: int) -> int | None:
        """The points that a force may have in that round."""
        phase, first = self.phase_of(number)
        usual = self.orders.detachment if self.orders else None
        limit = self.in_round(number).force.limit or usual
        if limit is None:
            return None
        since = first if phase and ("force", "limit") in phase.changes else 1
        return limit + sum(self.in_round(n).force.step for n in range(since + 1, number + 1))

    def options(self, number: int) -> Options:
        """The island's, in that round. The general keys have the last word."""
        assert self.orders is not None
        return replace(
            self.orders,
            points_to_win=self.standings.target or self.orders.points_to_win,
            turn_limit=self.last_round,
            detachment=self.limit(number) or 0,
        )

    def as_data(self) -> dict[str, Any]:
        """As it is stored. Defaults are spelt out, so that a later release's cannot change it."""
        return self.model_dump(mode="json", exclude_none=True)

    def changed(self, changes: Mapping[tuple[str, ...], Any]) -> Self:
        return self.model_validate(with_changes(self.as_data(), changes))

    @cached_property
    def _in_phases(self) -> dict[int, Self]:
        found, first = {}, 1
        for phase in self.phases:
            found[first] = self.changed({**phase.changes, ("phases",): []})
            first += phase.rounds
        return found


@lru_cache(maxsize=64)
def _island_table(tops: InjuryTable) -> TableRules:
    dead, arm, leg = tops
    rows = [
        RowRules(roll=f"{dead}-", name="Dead", dead=True),
        *([RowRules(roll=f"{dead + 1}-{arm}", name=ARM, mark=ARM)] if dead < arm else []),
        *([RowRules(roll=f"{arm + 1}-{leg}", name=LEG, mark=LEG)] if arm < leg else []),
        RowRules(roll=f"{leg + 1}+", name="Unharmed"),
    ]
    return TableRules(dice="d10", when="cut_off", rows=tuple(rows))


def with_changes(data: Mapping[str, Any], changes: Mapping[tuple[str, ...], Any]) -> dict[str, Any]:
    """A copy of a system's data, with a new value at each path of keys."""
    changed = dict(data)
    for (key, *deeper), value in changes.items():
        inner = changed.get(key)
        table = inner if isinstance(inner, Mapping) else {}
        changed[key] = with_changes(table, {tuple(deeper): value}) if deeper else value
    return changed
