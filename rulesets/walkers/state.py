"""A battle at one moment, and the thirteen phases that it moves through."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, NamedTuple

from pydantic import InstanceOf

from rulesets.hexes.actions import SideKey, other
from rulesets.hexes.grid import Hex
from rulesets.hexes.views import Terrain
from rulesets.walkers.content import WalkersProfile
from rulesets.walkers.ground import WalkersGround

Stage = Literal[
    "cover", "pre-emptive", "movement", "melee", "fire", "advancing", "recovery", "initiative",
    "joint recovery",
]  # fmt: skip
Reason = Literal["wiped out", "flagship", "escaped", "stopped", "points"]

# By number: what happens, and whether it is the first player's. Phase 0 comes before turn 1 only.
PHASES: Sequence[tuple[Stage, bool]] = (
    ("cover", True),
    ("pre-emptive", True),
    ("movement", True),
    ("melee", True),
    ("fire", False),
    ("advancing", True),
    ("recovery", True),
    ("pre-emptive", False),
    ("movement", False),
    ("melee", False),
    ("fire", True),
    ("advancing", False),
    ("initiative", True),
    ("joint recovery", True),
)
LAST_FIRE = PHASES.index(("advancing", False))


class WalkersUnit(NamedTuple):
    key: str
    side: SideKey
    form: str  # its unit type now
    at: Hex
    facing: int = 0
    damage: int = 0
    status: Literal["live", "wreck", "removed", "escaped", "joined"] = "live"
    is_spent: bool = False
    has_acted: bool = False  # in this phase
    has_charged: bool = False
    host: str = ""  # the unit that it joined


class Volley(NamedTuple):
    """A unit's fire, from its first shot until its last is resolved."""

    firer: str
    verb: str
    shots: int  # still to fire


class ShotDecision(NamedTuple):
    """A decision in the middle of a shot."""

    kind: Literal["stray", "pick", "refuse"]
    among: tuple[str, ...]


class WalkersResult(NamedTuple):
    winner: SideKey | None
    reason: Reason


@dataclass(frozen=True)
class WalkersState:
    ground: InstanceOf[WalkersGround]
    units: tuple[WalkersUnit, ...]
    first: SideKey
    turn: int = 1
    phase: int = 0
    rolls: int = 0
    cover: tuple[Hex, ...] = ()
    to_place: tuple[SideKey, ...] = ()  # the owner of each cover piece still in hand
    volley: Volley | None = None
    strayed: tuple[str, ...] = ()  # at, by anyone, in this phase
    choice: ShotDecision | None = None
    result: WalkersResult | None = None

    @property
    def stage(self) -> Stage:
        return PHASES[self.phase][0]

    @property
    def phasing(self) -> SideKey:
        if self.to_place:
            return self.to_place[0]
        return self.first if PHASES[self.phase][1] else other(self.first)

    @cached_property
    def by_key(self) -> Mapping[str, WalkersUnit]:
        return {unit.key: unit for unit in self.units}

    @cached_property
    def on_map(self) -> Sequence[WalkersUnit]:
        return [unit for unit in self.units if unit.status in ("live", "wreck")]

    @cached_property
    def stacks(self) -> Mapping[Hex, Sequence[WalkersUnit]]:
        """Wrecks included."""
        stacks: dict[Hex, list[WalkersUnit]] = {}
        for unit in self.on_map:
            stacks.setdefault(unit.at, []).append(unit)
        return stacks

    @cached_property
    def terrain(self) -> Mapping[Hex, Terrain]:
        if not self.cover:
            return self.ground.terrain
        return {**self.ground.terrain, **dict.fromkeys(self.cover, "forest")}

    def live(self, side: SideKey) -> list[WalkersUnit]:
        return [unit for unit in self.units if unit.side == side and unit.status == "live"]

    def live_at(self, place: Hex) -> list[WalkersUnit]:
        return [unit for unit in self.stacks.get(place, ()) if unit.status == "live"]

    def is_stack(self, place: Hex) -> bool:
        """A wreck is company enough."""
        return len(self.stacks.get(place, ())) > 1

    def role(self, unit: WalkersUnit) -> str:
        return self.ground.placements[unit.key].role

    def profile(self, unit: WalkersUnit) -> WalkersProfile:
        return self.ground.profiles[unit.form]

    def durability(self, unit: WalkersUnit) -> int:
        return self.profile(unit).durability - unit.damage

    def pilot(self, unit: WalkersUnit) -> int:
        """The hit value that its pilot gives now: none between a charge and recovery."""
        if unit.has_charged:
            return 0
        placed = self.ground.placements[unit.key]
        if placed.pilot is not None:
            return placed.pilot
        return self.ground.profiles[placed.type].pilot or 0

    def with_units(self, *changed: WalkersUnit) -> "WalkersState":
        new = {unit.key: unit for unit in changed}
        return replace(self, units=tuple(new.get(unit.key, unit) for unit in self.units))
