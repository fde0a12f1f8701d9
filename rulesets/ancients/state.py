"""A battle at one moment."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, NamedTuple

from pydantic import InstanceOf

from rulesets.ancients.content import AncientsProfile, Ratings
from rulesets.ancients.facing import Pose, Shape, shape
from rulesets.ancients.ground import AncientsGround
from rulesets.ancients.land import Land
from rulesets.hexes.actions import SideKey, other
from rulesets.hexes.cup import Cup
from rulesets.hexes.grid import Hex

Reason = Literal["broken", "both broken", "nightfall"]
TaskKind = Literal[
    "march", "throw", "volley", "next", "activate",  # these need nobody's word
    "cover", "react", "withdraw", "momentum", "own trump", "trump", "counter-trump",
]  # fmt: skip


class Doing(NamedTuple):
    """What a unit has done in this orders phase."""

    order: Literal["", "move", "other"] = ""
    mp: int = 0  # spent, or all of them once it must stop
    has_moved: bool = False
    has_fired: bool = False
    may_go_on: bool = False  # it fired in the course of a move
    attacks: bool = False  # by choice; see `shock.attackers` for those that must
    target: str = ""  # the one enemy that it chose to attack; with none, all in its ZOC


class AncientsUnit(NamedTuple):
    key: str
    side: SideKey
    at: Hex
    facing: int
    hits: int = 0
    status: Literal["steady", "routed", "lost"] = "steady"
    moves: int = 0  # in this turn
    doing: Doing = Doing()

    @property
    def pose(self) -> Pose:
        return self.at, self.facing

    def did(self, **changes: Any) -> "AncientsUnit":
        return self._replace(doing=self.doing._replace(**changes))


class Leader(NamedTuple):
    key: str
    side: SideKey
    at: Hex
    status: Literal["waiting", "active", "finished"] = "waiting"
    lines: int = 0  # line commands given in this turn


class Phase(NamedTuple):
    """An orders phase."""

    leader: str
    number: int = 1  # in a row
    orders: int = 0  # individual ones given
    line: Literal["", "given", "failed"] = ""
    has_ridden: bool = False


class Task(NamedTuple):
    """Something under way. The first of the agenda comes next, and may be a question to `side`."""

    kind: TaskKind
    side: SideKey
    unit: str = ""  # a unit or a leader
    other: str = ""  # the enemy concerned
    way: tuple[Pose, ...] = ()
    is_cleared: bool = False  # a march's next step has drawn its reaction fire


class AncientsResult(NamedTuple):
    winner: SideKey | None
    reason: Reason


@dataclass(frozen=True)
class AncientsState:
    ground: InstanceOf[AncientsGround]
    units: tuple[AncientsUnit, ...]
    leaders: tuple[Leader, ...]
    turn: int = 1
    rolls: int = 0
    cover: tuple[Hex, ...] = ()
    phase: Phase | None = None
    agenda: tuple[Task, ...] = ()
    tie: tuple[int, SideKey] | None = None  # a tied initiative, and who went last at it
    trumped_at: int = 0  # the initiative of this turn's best successful trump
    result: AncientsResult | None = None

    @cached_property
    def land(self) -> Land:
        return self.ground.land(self.cover)

    @cached_property
    def holders(self) -> Mapping[Hex, str]:
        return {at: u.key for u in self.units if u.status != "lost" for at in self.shape(u).hexes}

    @cached_property
    def memo(self) -> dict[object, Any]:
        """What has been worked out about this state, such as a unit's routes."""
        return {}

    @cached_property
    def _zones(self) -> dict[SideKey, dict[Hex, list[str]]]:
        return {}

    def unit(self, key: str) -> AncientsUnit:
        return self.units[self.ground.index[key]]

    def leader(self, key: str) -> Leader:
        return self.leaders[self.ground.index[key]]

    def profile(self, unit: AncientsUnit) -> AncientsProfile:
        return self.ground.profiles[unit.key]

    def ratings(self, leader: Leader) -> Ratings:
        return self.ground.ratings[leader.key]

    def allowance(self, unit: AncientsUnit) -> int:
        return self.ground.allowances[unit.key]

    def cohesion(self, unit: AncientsUnit) -> int:
        """The hits that would rout it."""
        return self.profile(unit).tq - unit.hits

    def is_wide(self, unit: AncientsUnit) -> bool:
        return unit.key in self.ground.wide

    def shape(self, unit: AncientsUnit) -> Shape:
        return shape(unit.at, unit.facing, unit.key in self.ground.wide)

    def army(self, side: SideKey) -> list[AncientsUnit]:
        return [unit for unit in self.units if unit.side == side and unit.status != "lost"]

    def zoc(self, unit: AncientsUnit) -> tuple[Hex, ...]:
        if unit.status != "steady":
            return ()
        sides = self.shape(unit)
        return sides.front + sides.flanks if self.profile(unit).kind == "SK" else sides.front

    def threats(self, side: SideKey) -> Mapping[Hex, Sequence[str]]:
        """Each hex in a ZOC of that side's enemies, and whose ZOC it is."""
        enemy = other(side)
        if enemy not in self._zones:
            zones: dict[Hex, list[str]] = {}
            for unit in self.army(enemy):
                for at in self.zoc(unit):
                    zones.setdefault(at, []).append(unit.key)
            self._zones[enemy] = zones
        return self._zones[enemy]

    def pinners(self, unit: AncientsUnit) -> list[AncientsUnit]:
        """The enemies in whose ZOC it stands."""
        threats = self.threats(unit.side)
        keys = (key for at in self.shape(unit).hexes for key in threats.get(at, ()))
        return [self.unit(key) for key in dict.fromkeys(keys)]

    def enemies_in(self, hexes: Iterable[Hex], side: SideKey) -> list[AncientsUnit]:
        holders = self.holders
        found = [self.unit(key) for key in sorted({holders[at] for at in hexes if at in holders})]
        return [unit for unit in found if unit.side != side]

    def is_free(self, hexes: Iterable[Hex], unit: AncientsUnit) -> bool:
        tiles, holders = self.land.tiles, self.holders
        return all(at in tiles and holders.get(at, unit.key) == unit.key for at in hexes)

    def but(self, **changes: Any) -> "AncientsState":
        """As `dataclasses.replace`, but it keeps what is known of the fields that stay."""
        fields = {**self.__dict__, **changes}
        stale = ["memo"]
        stale += ["holders", "_zones"] if "units" in changes else []
        stale += ["land"] if "cover" in changes else []
        for name in stale:
            fields.pop(name, None)
        state = object.__new__(AncientsState)
        state.__dict__.update(fields)
        return state

    def with_unit(self, unit: AncientsUnit) -> "AncientsState":
        n = self.ground.index[unit.key]
        old = self.units[n]
        state = self.but(units=(*self.units[:n], unit, *self.units[n + 1 :]))
        holders, zones = self.holders, self._zones
        if (old.pose, old.status) != (unit.pose, unit.status):
            holders = dict(holders)
            for at in self.shape(old).hexes if old.status != "lost" else ():
                del holders[at]
            if unit.status != "lost":
                holders.update(dict.fromkeys(self.shape(unit).hexes, unit.key))
            zones = {side: zone for side, zone in zones.items() if side != unit.side}
        state.__dict__.update(holders=holders, _zones=dict(zones))
        return state

    def with_leader(self, leader: Leader) -> "AncientsState":
        return self.but(leaders=tuple(leader if x.key == leader.key else x for x in self.leaders))

    def first(self, *tasks: Task) -> "AncientsState":
        return self.but(agenda=(*tasks, *self.agenda))


def die(cup: Cup, purpose: str) -> int:
    """A d10 read 0–9. Its event holds the face as the dice give it, 1–10."""
    return cup.roll(10, purpose) - 1
