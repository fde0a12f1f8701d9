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
AMBUSH = 1.3  # its caution against runners, who must come past its guns
CAUTION = 0.7  # a point lost, against a point won


class Stakes:
    def __init__(self, state: WalkersState, side: SideKey) -> None:
        self.state, self.side = state, side
        self.enemies = state.live(other(side))
        self.moves_left = state.ground.scenario.turns - state.turn  # after this turn's
        self.is_pursuit = self._is_pursuit()
        # An objective counts only at the end, and much may happen before that.
        share = 1 / max(1, self.moves_left)
        self.objectives = {at: share * points for at, points in state.ground.objectives.items()}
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
        if self.is_pursuit and self._is_ahead(place):
            return 0  # they must come this way, and whoever moves is fired at first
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

    def _is_ahead(self, place: Hex) -> bool:
        """Of the runners, and near the way that they must take."""
        exits = self.state.ground.exits
        out = min(map(place.distance, exits))
        return all(
            out < (far := min(map(runner.at.distance, exits)))
            and runner.at.distance(place) + out <= far + 3
            for runner in self._quarry()
        )

    def _quarry(self) -> Sequence[WalkersUnit]:
        return [each for each in self.enemies if self.state.role(each) != "fighter"] or self.enemies

    def _worth(self, unit: WalkersUnit) -> float:
        state = self.state
        points, role = state.profile(unit).points, state.role(unit)
        if role == "flagship":
            return points * FLAGSHIP
        if role == "runner" and self._can_escape(unit):
            return points * RUNNER
        return points / 2 if self.is_pursuit and unit.side != self.side else points

    def _can_escape(self, unit: WalkersUnit) -> bool:
        far = march(self.state, unit, self.state.ground.exits).get(unit.at, FAR)
        return far <= movement.allowance(self.state, unit) * (self.moves_left + 1)

    def _is_pursuit(self) -> bool:
        """Whether enough of the enemy's runners have set out, and can still get away."""
        state, escape = self.state, self.state.ground.scenario.escape
        if not escape or escape.side == self.side:
            return False
        runners = [u for u in self.enemies if state.role(u) == "runner" and self._can_escape(u)]
        has_set_out = any(u.at.name != state.ground.placements[u.key].at for u in runners)
        hopes = victory.runners(state).count("escaped") + len(runners)
        return has_set_out and hopes >= escape.needed

    def _caution(self) -> float:
        """It guards a win that only needs time, and takes risks when time is against it."""
        state = self.state
        if escape := state.ground.scenario.escape:
            if self.side == escape.side:
                return CAUTION
            return AMBUSH if self.is_pursuit else 4 * CAUTION
        lead = victory.score(state, self.side) - victory.score(state, other(self.side))
        return CAUTION * (1.3 if lead > 0 else 0.7 if lead < 0 and self.moves_left < 3 else 1)
