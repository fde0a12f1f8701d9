"""The arithmetic of a shot: its range, the number to hit, and the damage to expect."""

from collections import Counter
from collections.abc import Mapping
from functools import cache
from itertools import product
from typing import Literal, NamedTuple

from rulesets.walkers.content import WalkersProfile
from rulesets.walkers.sight import hidden_by, is_on_hill
from rulesets.walkers.state import WalkersState, WalkersUnit

Modifier = Literal["pre-emptive", "same hex", "stack", "pilot", "arm"]

FLYER_DISTANCE = 2
UPHILL_DISTANCE = 1


class Aim(NamedTuple):
    distance: int  # with what a flyer or a hill adds
    band: int  # 0 is short
    base: int
    modifiers: Mapping[Modifier, int]

    @property
    def number(self) -> int:
        return self.base + sum(self.modifiers.values())

    @property
    def chance(self) -> float:
        return _chance(self.number)


def bands(profile: WalkersProfile) -> tuple[int, int, int]:
    """Where short, medium and long range end."""
    if profile.potan or profile.kind == "iron_gear_walker":
        return 4, 8, 12
    return (5, 10, 15) if profile.is_ship else (3, 6, 9)


def distance(state: WalkersState, firer: WalkersUnit, target: WalkersUnit) -> int:
    hexes = firer.at.distance(target.at)
    if _flies(state, target):
        return hexes + FLYER_DISTANCE
    is_uphill = hexes > 0 and is_on_hill(state, target) and not is_on_hill(state, firer)
    return hexes + (UPHILL_DISTANCE if is_uphill and not _flies(state, firer) else 0)


def can_shoot(state: WalkersState, firer: WalkersUnit, target: WalkersUnit) -> bool:
    if distance(state, firer, target) > bands(state.profile(firer))[-1]:
        return False
    return hidden_by(state, firer, target) is None


def aim(state: WalkersState, firer: WalkersUnit, target: WalkersUnit) -> Aim:
    """For a target within range."""
    far = distance(state, firer, target)
    short, medium, _long = bands(state.profile(firer))
    band = (far > short) + (far > medium)
    stack = state.live_at(target.at)
    is_stack = firer.at != target.at and state.is_stack(target.at)
    modifiers: dict[Modifier, int] = {
        "pre-emptive": -(state.stage == "pre-emptive"),
        "same hex": -(firer.at == target.at),
        "stack": -sum(not _flies(state, unit) for unit in stack) if is_stack else 0,
        "pilot": state.pilot(firer),
        "arm": state.ground.placements[firer.key].arm,
    }
    base = state.ground.tables.to_hit[band]
    return Aim(far, band, base, {name: value for name, value in modifiers.items() if value})


def damage_dice(is_same_hex: bool) -> tuple[int, int]:
    """How many d3 the firer rolls, and the sides of the target's die."""
    return (2, 6) if is_same_hex else (1, 3)


def damage_cap(firer: WalkersProfile, target: WalkersProfile) -> int:
    return firer.firepower * (1 if target.is_ship else 2)


def figures(state: WalkersState, firer: WalkersUnit, target: WalkersUnit) -> Mapping[int, float]:
    """The chance of each damage figure, given a hit. A figure may be negative."""
    gun, hull = state.profile(firer), state.profile(target)
    return _figures(gun.firepower - hull.armour, damage_cap(gun, hull), firer.at == target.at)


def damages(state: WalkersState, firer: WalkersUnit, target: WalkersUnit) -> Mapping[int, float]:
    """The chance of each loss of durability, given a hit. It loses no more than it has left."""
    left, found = state.durability(target), dict[int, float]()
    for figure, chance in figures(state, firer, target).items():
        loss = max(0, min(figure, left))
        found[loss] = found.get(loss, 0) + chance
    return found


def mean_damage(state: WalkersState, firer: WalkersUnit, target: WalkersUnit) -> float:
    return sum(loss * chance for loss, chance in damages(state, firer, target).items())


def _flies(state: WalkersState, unit: WalkersUnit) -> bool:
    return unit.status == "live" and state.profile(unit).flies


@cache
def _chance(number: int) -> float:
    return sum(one + two >= number for one, two in product(range(1, 7), repeat=2)) / 36


@cache
def _figures(edge: int, cap: int, is_same_hex: bool) -> Mapping[int, float]:
    dice, sides = damage_dice(is_same_hex)
    rolls = list(product(range(1, sides + 1), *[range(1, 4)] * dice))
    counts = Counter(min(cap, edge + sum(attack) - defence) for defence, *attack in rolls)
    return {figure: counts[figure] / len(rolls) for figure in sorted(counts)}
