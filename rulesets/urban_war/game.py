"""A game at the table as it stands. It holds no secret: the cards join it when they are shown."""

from typing import Any, Literal, Self

from pydantic import BaseModel, ConfigDict

TURNS = 6
RESERVE_TARGETS = {2: 15, 3: 13, 4: 11}
LAST_ARRIVAL = 5  # the turn in which a reserve needs no roll
STAY_TARGET = 11  # a house value
ORDINARY_COMMAND = 4

Scenario = Literal["sprawl", "open"]
Phase = Literal["setup", "play", "count", "scored"]
RollKind = Literal["withdrawal", "reserve"]
Entry = Literal["area", "edge"]
Question = Literal["count", "commander", "command", "morale", "others"]


class Foul(Exception):
    """A move that the rules forbid: a kind with numbers, worded by whoever shows it."""

    def __init__(self, kind: str, /, **data: Any) -> None:
        super().__init__(kind)
        self.kind, self.data = kind, data


class Piece(BaseModel):
    model_config = ConfigDict(frozen=True)

    def but(self, **changes: Any) -> Self:
        return self.model_copy(update=changes)


class Figure(Piece):
    """One model on the table, or waiting beside it."""

    key: str
    name: str = ""  # empty for a model that was only counted
    wounds: int = 1
    command: int | None = None
    morale: int | None = None
    starts: bool = True
    harm: int = 0  # wounds taken in this game
    # A casualty that is undone keeps these two until the turn ends, in case it is marked again.
    fell_in: int | None = None  # the turn
    circumstances: tuple[int, ...] = ()

    @property
    def is_down(self) -> bool:
        return self.harm >= self.wounds


class Roll(Piece):
    kind: RollKind
    turn: int
    die: int | None  # None: the players took the base game's test, and gave its result
    command: int
    morale: int
    target: int
    passed: bool
    is_typed: bool

    @property
    def total(self) -> int:
        return (self.die or 0) + self.command + self.morale


class Answers(Piece):
    """What a player says where their list is silent."""

    count: int | None = None
    commander: str | None = None
    command: int | None = None
    morale: int | None = None
    others: int | None = None  # the best Command of the rest


class Team(Piece):
    key: str
    figures: tuple[Figure, ...] = ()
    questions: tuple[Question, ...] = ()
    answers: Answers = Answers()
    is_ready: bool = False
    is_absent: bool = False  # the host runs it
    has_left: bool = False
    rolls: tuple[Roll, ...] = ()
    entry: Entry | None = None
    counts: tuple[int, ...] | None = None  # its models near each marker

    @property
    def starting_size(self) -> int:
        return (len(self.figures) + 1) // 2

    @property
    def standing(self) -> list[Figure]:
        return [figure for figure in self.figures if not figure.is_down]

    @property
    def reserve(self) -> list[Figure]:
        return [figure for figure in self.figures if not figure.starts]

    @property
    def has_withdrawn(self) -> bool:
        failed = any(roll.kind == "withdrawal" and not roll.passed for roll in self.rolls)
        return failed or self.has_left

    @property
    def can_win(self) -> bool:
        return bool(self.standing) and not self.has_withdrawn

    def figure(self, key: str) -> Figure:
        for figure in self.figures:
            if figure.key == key:
                return figure
        raise Foul("no_such_model")

    def with_figure(self, changed: Figure) -> Self:
        return self.but(figures=tuple(changed if f.key == changed.key else f for f in self.figures))

    def roll(self, kind: RollKind, turn: int) -> Roll | None:
        return next((roll for roll in self.rolls if (roll.kind, roll.turn) == (kind, turn)), None)

    def arrival(self, turn: int) -> int | None:
        """The turn in which its reserve came, if it has by this one."""
        passes = [roll.turn for roll in self.rolls if roll.kind == "reserve" and roll.passed]
        first = min([*passes, LAST_ARRIVAL])
        is_gone = any(
            r.kind == "withdrawal" and not r.passed and r.turn <= first for r in self.rolls
        )
        return first if self.reserve and first <= turn and not is_gone else None

    def on_table(self, turn: int) -> list[Figure]:
        if self.has_withdrawn:
            return []
        return [figure for figure in self.standing if figure.starts or self.arrival(turn)]


class Score(Piece):
    team: str
    card: int
    held: tuple[int, ...]  # markers, from 1
    points: int


class TableGame(Piece):
    format: Literal[1] = 1
    scenario: Scenario
    teams: tuple[Team, ...]
    markers: tuple[tuple[float, float], ...] = ()
    phase: Phase = "setup"
    turn: int = 0
    scores: tuple[Score, ...] = ()
    winners: tuple[str, ...] = ()
    claimant: str | None = None  # one of the winners, or "" for a draw; None until it is named

    @property
    def is_sprawl(self) -> bool:
        return self.scenario == "sprawl"

    def team(self, key: str) -> Team:
        for team in self.teams:
            if team.key == key:
                return team
        raise Foul("no_such_team")

    def with_team(self, changed: Team) -> Self:
        return self.but(teams=tuple(changed if t.key == changed.key else t for t in self.teams))

    def require(self, *phases: Phase) -> None:
        if self.phase not in phases:
            raise Foul("moved_on")
