"""What goes in and out, field by field, so that nothing new reaches a caller unasked."""

from datetime import date, datetime
from operator import not_
from typing import Annotated, Literal

from ninja import Field, Schema
from pydantic import BaseModel, ConfigDict

from battles.forces import Fielded
from rulesets.island.orders import Verb

Key = Annotated[str, Field(pattern=r"^[a-z0-9-]{1,40}$")]
Note = Annotated[str, Field(pattern=r"^[^\x00]*$")]
Phase = Literal["orders", "challenges", "battles", "retreats", "done"]


class Campaign(Schema):
    id: int
    name: str
    status: str = Field(description="mustering, running or over")
    is_arbiter: bool
    me: str | None = Field(description="The key of my seat, if I play")


class Turn(Schema):
    id: int = Field(description="Writes name the turn by this, since a rollback reuses numbers")
    number: int
    phase: Phase
    open_orders: bool
    initiative: list[str]
    deadline: datetime | None
    seed_hash: str
    seed: str | None
    night: date | None = Field(description="Its club night, on a calendar")


class Standing(Schema):
    hq: str
    at: str | None
    points: int
    is_supplied: bool
    route: list[str]
    broken_at: str | None


class Player(Schema):
    key: str
    name: str
    faction: str
    is_bot: bool
    is_out: bool
    has_won: bool
    standing: Standing | None = Field(description="Null unless they are on an island")
    away_rounds: list[int]
    team: str = Field(description="Its key in the standings; empty where there are no teams")


class Zone(Schema):
    key: str
    name: str
    rules: str
    owner: str | None
    is_fortified: bool
    is_centre: bool


class Fighter(Schema):
    key: str
    name: str
    points: float
    state: Literal["fit", "casualty", "dead"]
    arm: int
    leg: int
    marks: list[str] = Field(description="Every lasting effect, arm and leg wounds included")
    misses: int = Field(description="The games that it has yet to sit out")
    counters: dict[str, int]
    columns: list[tuple[str, str]] = Field(description="Its sheet's own, by heading")

    @staticmethod
    def resolve_marks(model: Fielded) -> list[str]:
        return list(model.all_marks)

    @staticmethod
    def resolve_misses(model: Fielded) -> int:
        return model.record.misses if model.record else 0

    @staticmethod
    def resolve_counters(model: Fielded) -> dict[str, int]:
        return {name: total for name, total, _rank in model.record.counters} if model.record else {}


class Force(Schema):
    points: float
    models: list[Fighter]


class Order(Schema):
    verb: Verb
    zone: str | None


class BattleSummary(Schema):
    id: int
    game: str = Field(description="Its key in the list of games")
    zone: str = Field(description="Empty if it is not fought on the map")
    state: str
    sides: list[str]
    awaits: list[str]
    winner: str | None


class CampaignView(Campaign):
    turn: Turn | None
    players: list[Player]
    zones: list[Zone]
    borders: list[tuple[str, str]] = Field(description="Sea routes included")
    awaited: list[str]
    ordered: list[str]
    open_orders: dict[str, Order] = Field(description="Empty when orders are secret")
    team_orders: dict[str, Order] = Field(description="My teammates'")
    my_order: Order | None
    my_force: Force | None
    battles: list[BattleSummary]


class Forecast(Schema):
    """What the order would lead to if everyone else held."""

    opponents: list[str]
    garrison: bool
    cover: bool
    points: int
    supplied: bool
    rolls: int


class Choice(Schema):
    order: Order
    forecast: Forecast


class Choices(Schema):
    turn: Turn | None
    orders: list[Choice] = Field(description="Empty when I may not order now")
    my_order: Order | None
    retreats: list[str]
    default_retreat: str | None
    my_retreat: str | None


class Event(Schema):
    kind: str
    step: str
    text: str
    dice: list[int]
    players: list[str]
    zone: str | None
    origin: str | None
    at: datetime


class TurnReport(Schema):
    turn: Turn
    is_live: bool = Field(description="False once a rollback has abandoned it")
    players: list[Player]
    owners: dict[str, str]
    battles: list[BattleSummary]
    events: list[Event]


class Side(Schema):
    key: str
    name: str
    is_own: bool
    is_acted_for: bool
    is_fighting: bool
    is_locked: bool
    has_confirmed: bool
    has_won: bool
    detachment: Force | None = Field(description="A rival's is null until all lists are locked")
    garrison: Force | None


class Outcome(Schema):
    winner: str | None
    allies: list[str]
    casualties: dict[str, dict[str, list[int]]]
    margin: str = Field("", exclude_if=not_, description="Left out when there is none")
    tallies: dict[str, dict[str, int]] = Field({}, exclude_if=not_, description="Likewise")


class Result(Schema):
    verdict: str
    outcome: Outcome


class Account(Schema):
    report_id: int
    holders: list[str]
    notes: list[tuple[str, str]]
    result: Result | None


class Circumstance(Schema):
    name: str
    modifier: int


class LogLine(Schema):
    text: str
    note: str
    at: datetime


class Battle(Schema):
    id: int
    place: str
    state: str = Field(description="open, reported, disputed or settled")
    is_live: bool
    lists_are_open: bool
    sides: list[Side]
    terms: str
    circumstances: list[Circumstance]
    deadline: datetime | None = Field(None, validation_alias="deadline.at")
    stands_at: datetime | None = Field(None, validation_alias="stands.at")
    accounts: list[Account]
    result: Result | None
    log: list[LogLine]


class Input(BaseModel):
    # A misspelt field must not pass for one that was left out.
    model_config = ConfigDict(extra="forbid")


class OrderGiven(Input):
    turn_id: int
    verb: Verb
    zone: Key | None = None


class RetreatChosen(Input):
    turn_id: int
    zone: Key


class ResultGiven(Input):
    winner: Key | None = Field(description="A side's key, or null for a draw")
    allies: list[Key] = []
    margin: Note = Field("", description="One of the system's margins, for a win")
    tallies: dict[Key, dict[Note, int]] = Field({}, description="Side, then the tally's name")


class ResultReported(ResultGiven):
    casualties: dict[Key, dict[Key, list[int]]] = Field(
        {}, description="Side, then model, then the indexes of its circumstances"
    )
    note: Note = ""


class ReportConfirmed(Input):
    report_id: int


class ReportDisputed(ReportConfirmed):
    note: Note
