"""The island as it stands between two steps of a turn."""

from collections import deque
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Annotated, Literal, NamedTuple, Self

from pydantic import Field

ZoneKey = str
PlayerKey = str
ModelKey = str
Route = tuple[ZoneKey, ...]

ARM, LEG = "Arm wound", "Leg wound"  # the marks of the island's own injury table
FACTIONS = ("Junkers", "Gladiators", "Koralon", "Syntha", "Triads", "VASA", "Viridians")


@dataclass(frozen=True)
class Geography:
    centre: ZoneKey
    neighbours: Mapping[ZoneKey, tuple[ZoneKey, ...]]  # sorted, so that every search is repeatable

    @classmethod
    def from_borders(
        cls,
        centre: ZoneKey,
        borders: Iterable[tuple[ZoneKey, ZoneKey]],
        zones: Iterable[ZoneKey] = (),
    ) -> Self:
        found: dict[ZoneKey, set[ZoneKey]] = {zone: set() for zone in (centre, *zones)}
        for one, other in borders:
            found.setdefault(one, set()).add(other)
            found.setdefault(other, set()).add(one)
        return cls(centre, {zone: tuple(sorted(found[zone] - {zone})) for zone in sorted(found)})

    @cached_property
    def to_centre(self) -> Mapping[ZoneKey, int]:
        return self.distances(self.centre)

    def distances(self, *starts: ZoneKey) -> dict[ZoneKey, int]:
        """Borders crossed from the nearest of `starts` to each zone that can be reached."""
        crossed = dict.fromkeys(starts, 0)
        queue = deque(starts)
        while queue:
            zone = queue.popleft()
            for neighbour in self.neighbours[zone]:
                if neighbour not in crossed:
                    crossed[neighbour] = crossed[zone] + 1
                    queue.append(neighbour)
        return crossed

    def route(self, start: ZoneKey, end: ZoneKey, is_open: Callable[[ZoneKey], bool]) -> Route:
        """The shortest chain with only open zones between its ends, or () if there is none."""
        if start == end:
            return (start,)
        if end in self.neighbours[start]:
            return (start, end)
        routes: dict[ZoneKey, Route] = {start: (start,)}
        queue = deque([start])
        while queue:
            zone = queue.popleft()
            for neighbour in self.neighbours[zone]:
                if neighbour == end:
                    return (*routes[zone], end)
                if neighbour not in routes and is_open(neighbour):
                    routes[neighbour] = (*routes[zone], neighbour)
                    queue.append(neighbour)
        return ()


class InjuryTable(NamedTuple):
    """The highest total that gives each fate. Above the last, the model is unharmed."""

    dead: int = 3
    arm: int = 5
    leg: int = 7


@dataclass(frozen=True, slots=True)
class Options:
    """The `[orders]` section of a system."""

    points_to_win: Annotated[int, Field(ge=1, le=5000)] = 10
    centre_points: Annotated[int, Field(ge=0, le=1000)] = 5
    hq_penalty: Annotated[int, Field(ge=0, le=1000)] = 3
    owner_defends: bool = False
    turn_limit: Annotated[int, Field(ge=1, le=1000)] | None = None
    detachment: Annotated[int, Field(ge=0, le=100_000)] = 300
    garrison: Annotated[int, Field(ge=0, le=100_000)] = 200
    open_orders: bool = False
    injury_table: InjuryTable = field(default_factory=InjuryTable)


class Condition(NamedTuple):
    """How one model of a detachment is faring."""

    state: Literal["fit", "casualty", "dead"] = "fit"
    marks: tuple[str, ...] = ()
    modifier: int = 0  # to the injury roll that a casualty has yet to make

    @property
    def arm(self) -> int:
        return self.marks.count(ARM)

    @property
    def leg(self) -> int:
        return self.marks.count(LEG)


FIT = Condition()


def wounds(arm: int = 0, leg: int = 0) -> tuple[str, ...]:
    return (ARM,) * arm + (LEG,) * leg


def without_mark(marks: tuple[str, ...], mark: str) -> tuple[str, ...]:
    """Of several alike, the latest goes."""
    if mark not in marks:
        return marks
    place = len(marks) - 1 - marks[::-1].index(mark)
    return marks[:place] + marks[place + 1 :]


class Player(NamedTuple):
    key: PlayerKey
    hq: ZoneKey
    at: ZoneKey | None  # where the detachment stands; None once the player is out
    models: Mapping[ModelKey, Condition] = {}
    bonus: int = 0  # points given, or taken away, by rulings
    earned: int = 0  # points from games, in a system whose games give some

    def moved_to(self, zone: ZoneKey | None) -> "Player":
        """Twice as fast as `_replace`, for the commonest change in a simulation."""
        return tuple.__new__(Player, (self.key, self.hq, zone, *self[3:]))

    @property
    def is_in(self) -> bool:
        return self.at is not None

    @property
    def is_wiped_out(self) -> bool:
        """Casualties are not dead, and a player who has entered no list is not wiped out."""
        for model in self.models.values():
            if model.state != "dead":
                return False
        return bool(self.models)


class Island(NamedTuple):
    geography: Geography
    options: Options
    players: Mapping[PlayerKey, Player]
    owners: Mapping[ZoneKey, PlayerKey]
    fortified: frozenset[ZoneKey] = frozenset()
    turn: int = 1
    away: frozenset[PlayerKey] = frozenset()  # in this turn: they hold unless they order
    teams: Mapping[PlayerKey, str] = {}  # each player's, in a system that has them
    team_earned: Mapping[str, int] = {}  # points from games, each game counted once

    def party(self, player: PlayerKey) -> str:
        """Their team, or else themselves."""
        return self.teams.get(player, player)

    def allies(self, player: PlayerKey) -> Collection[PlayerKey]:
        """Those whose land serves them as their own, themselves included."""
        if not self.teams:
            return (player,)
        return {key for key in self.players if self.party(key) == self.party(player)}

    def land_of(self, player: PlayerKey) -> list[ZoneKey]:
        """Theirs and their teammates'."""
        if not self.teams:
            return self.zones_of(player)
        allies = self.allies(player)
        return sorted([zone for zone, owner in self.owners.items() if owner in allies])

    def heir(self, zone: ZoneKey, taker: PlayerKey) -> PlayerKey:
        """Who has a zone that `taker` wins. A teammate keeps it, and an HQ goes to its founder."""
        if not self.teams:
            return taker
        allies, owner = self.allies(taker), self.owners.get(zone)
        if owner is not None and owner in allies:
            return owner
        return next((key for key in allies if self.players[key].hq == zone), taker)

    def zones_of(self, player: PlayerKey) -> list[ZoneKey]:
        return sorted([zone for zone, owner in self.owners.items() if owner == player])

    def owners_round(self, zone: ZoneKey) -> set[PlayerKey]:
        """The players who own a zone that borders this one."""
        owners = self.owners
        return {owners[near] for near in self.geography.neighbours[zone] if near in owners}

    def worth(self, zone: ZoneKey) -> int:
        return self.options.centre_points if zone == self.geography.centre else 1

    def holds_hq(self, player: Player) -> bool:
        return self.owners.get(player.hq) == player.key

    def still_in(self) -> list[Player]:
        return [player for player in self.players.values() if player.at is not None]
