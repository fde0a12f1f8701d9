"""What the bot plays for: the worth of each unit, and of the ground that it stands on."""

from collections.abc import Mapping, Sequence

from rulesets.hexes.actions import SideKey, other
from rulesets.hexes.grid import Hex
from rulesets.walkers import movement, victory
from rulesets.walkers.marching import FAR, left_to_go, march
from rulesets.walkers.state import WalkersState, WalkersUnit

FLAGSHIP = 2.5  # times its points
RUNNER = 3.0
HASTE = 14.0  # points for each MP nearer the exit
PULL = 0.8  # and for each hex nearer the enemy, or an objective
CAUTION = 1.0  # a point lost, against a point won


class Stakes:
    def __init__(self, state: WalkersState, side: SideKey) -> None:
        self.state, self.side = state, side
        self.enemies = state.live(other(side))
        self.moves_left = state.ground.scenario.turns - state.turn  # after this turn's
        self.worth = {u.key: self._worth(u) for u in state.on_map if u.status == "live"}
        self.caution = self._caution()

    def progress(self, unit: WalkersUnit, place: Hex, facing: int | None) -> float:
        state = self.state
        if state.role(unit) == "runner":
            far = left_to_go(march(state, unit, state.ground.exits), place, facing)
            spare = movement.allowance(state, unit) * self.moves_left - far
            return -HASTE * (far + 3 * max(0, 3 - spare)) + self.worth[unit.key] * (far == 0)
        if state.ground.objectives and not state.profile(unit).flies:
            way = march(state, unit, list(state.ground.objectives))
            return -PULL * left_to_go(way, place, facing)
        far = min(place.distance(enemy.at) for enemy in self._quarry())
        ahead = place if facing is None else place.step(facing)
        is_astray = min(ahead.distance(enemy.at) for enemy in self._quarry()) > far
        return -PULL * (max(far, 3) + is_astray)

    def grip(self, unit: WalkersUnit, place: Hex) -> Mapping[Hex, float]:
        """The share of each objective that it has from there: on it, or able to come in time."""
        state, found = self.state, {}
        for goal in () if state.profile(unit).flies else state.ground.objectives:
            far = march(state, unit, [goal]).get(place, FAR)
            late = far - movement.allowance(state, unit) * self.moves_left
            if far == 0:
                found[goal] = 1.0
            elif self.moves_left and far < FAR:
                found[goal] = 0.85 if late <= 0 else 0.3 / late
        return found

    def _quarry(self) -> Sequence[WalkersUnit]:
        return [each for each in self.enemies if self.state.role(each) != "fighter"] or self.enemies

    def _worth(self, unit: WalkersUnit) -> float:
        state = self.state
        points, role = state.profile(unit).points, state.role(unit)
        if role == "flagship":
            return points * FLAGSHIP
        if role == "runner" and self._can_escape(unit):
            return points * RUNNER
        return points

    def _can_escape(self, unit: WalkersUnit) -> bool:
        far = march(self.state, unit, self.state.ground.exits).get(unit.at, FAR)
        return far <= movement.allowance(self.state, unit) * (self.moves_left + 1)

    def _caution(self) -> float:
        """It guards a win that only needs time, and takes risks when time is against it."""
        state = self.state
        if escape := state.ground.scenario.escape:
            runners = [u for u in state.live(escape.side) if state.role(u) == "runner"]
            hopes = victory.runners(state).count("escaped") + sum(map(self._can_escape, runners))
            return CAUTION * (4 if self.side != escape.side and hopes < escape.needed else 1)
        lead = victory.score(state, self.side) - victory.score(state, other(self.side))
        return CAUTION * (1.3 if lead > 0 else 0.7 if lead < 0 and self.moves_left < 3 else 1)
