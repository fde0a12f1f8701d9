"""What goes in and out for standings, games and challenges."""

from datetime import datetime
from typing import Annotated, Any, Literal
from uuid import UUID

from ninja import Field, Schema

from campaign import models
from campaign.api.schemas import Input, Key, Note, ResultGiven, Turn

Count = Annotated[int, Field(ge=0, le=10**6)]


class Rules(Schema):
    table_game: str
    system: dict[str, Any] = Field(description="With the keys of a system file")
    limit: int | None = Field(description="The points that a force may have in this round")
    sources: list[str] = Field(description="Where this round's games come from")


class Placing(Schema):
    key: str
    name: str
    rank: int | None = Field(description="Shared in a tie; null before the start, or once out")
    played: int
    won: int
    drawn: int
    lost: int
    byes: int
    values: dict[str, int] = Field(description="Each counter, tally and tie-break, by name")
    has_won: bool
    has_left: bool
    is_away: bool
    team: str = Field(description="A player's team's key; empty where there are no teams")
    members: list[str] = Field(description="A team's players")


class Award(Schema):
    name: str
    measure: str
    holders: list[str]
    value: int


class Standings(Schema):
    is_ladder: bool
    ranked_by: list[str] = Field(description="Empty on a ladder")
    target: int | None
    rows: list[Placing]
    teams: list[Placing] = Field(description="Where there are any, these decide the campaign")
    awards: list[Award]


class LedgerLine(Schema):
    round: int
    cause: str
    game: str | None
    counter: str
    amount: int
    total: int


class Ledger(Schema):
    lines: list[LedgerLine]
    seen: int = Field(description="Send it back when you spend")


class GameSide(Schema):
    key: str
    result: Literal["won", "drawn", "lost", ""]
    tallies: dict[str, int]
    is_friendly: bool


class Game(Schema):
    key: str
    round: int
    source: str = Field(description="orders, event, draw, challenge, log or ruling")
    status: Literal["open", "reported", "disputed", "played", "forfeit", "void"]
    sides: list[GameSide]
    margin: str
    limit: int | None
    scenario: str
    zone: str | None
    stake: str | None = Field(description="The place that it is fought for")
    is_carried: bool
    battle_id: int | None = Field(description="A forfeited challenge has no battle")
    settled_at: datetime | None


class PlayerInRound(Schema):
    round: int
    player: str


class Games(Schema):
    games: list[Game]
    byes: list[PlayerInRound]
    absences: list[PlayerInRound] = Field(description="In the rounds that have closed")
    seen: int = Field(description="Send it back when you log a game")


class Challenge(Schema):
    round: int
    challenger: str
    target: str
    status: Literal["open", "accepted", "declined"]
    stake: str = Field(description="The place that it is for, or empty")


class Challenges(Schema):
    turn: Turn | None
    challenges: list[Challenge] = Field(description="This round's")
    targets: list[str] = Field(description="Whom I may challenge now")
    to_answer: list[str] = Field(description="Who waits for my answer")


class NewsItem(Schema):
    kind: Literal["result", "place", "ending", "story", "announcement"]
    at: datetime
    text: str
    author: str


class ChallengeWithdrawn(Input):
    turn_id: int
    target: Key


class ChallengeMade(ChallengeWithdrawn):
    stake: Key | Literal[""] = Field("", description="Needed if there is a place to fight for")


class ChallengeAnswered(Input):
    turn_id: int
    challenger: Key
    accept: bool
    stake: Key | Literal[""] = Field("", description="Accept only if it is still for this place")


class GameLogged(ResultGiven):
    turn_id: int
    opponents: list[Key] = Field(min_length=1)
    stake: Key | Literal[""] = ""
    seen: Count = Field(description="From the list of games, so that a retry logs nothing twice")


class AbsenceSaid(Input):
    round: Count
    is_away: bool = True


class CounterSpent(Input):
    turn_id: int
    counter: Note
    amount: int
    note: Note
    seen: Count = Field(description="From the ledger, so that a retry spends nothing twice")
    for_team: bool = Field(False, description="From my team's purse")


class TeamNote(Schema):
    id: UUID
    player: str
    at: datetime
    text: str

    @staticmethod
    def resolve_player(note: models.TeamNote) -> str:
        return note.player.key


class NoteWritten(Input):
    text: Note
