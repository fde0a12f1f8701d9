"""Large models in melee: Bulk, Long Reach, Sweep Attack and Shunt."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from rulesets.urban_war.special_rules import Rule

SIZE_GAP = 2
REACH_BONUS = 3


class Bar(StrEnum):
    """Why a rule cannot be used."""

    LACKS_RULE = "lacks_rule"
    NO_CONTACT = "no_contact"
    NOT_ALL_SMALLER = "not_all_smaller"
    WRONG_WEAPON = "wrong_weapon"
    ONE_ENEMY = "one_enemy"
    NONE_SMALLER = "none_smaller"
    METROPOLIS_ONLY = "metropolis_only"


class SweepEnd(StrEnum):
    SURVIVED = "survived"
    NOT_SMALLER = "not_smaller"
    NONE_LEFT = "none_left"


@dataclass(frozen=True)
class Enemy:
    key: str
    size: int
    behind: str | None = None  # the enemy in base contact that it touches, if it is not itself
    is_same_unit: bool = False  # as the one that it is behind


@dataclass(frozen=True)
class Blow:
    target: str
    kills: bool


@dataclass(frozen=True)
class Sweep:
    targets: tuple[Enemy, ...]  # who may be attacked next
    end: SweepEnd | None = None


@dataclass(frozen=True)
class Melee:
    """One large model and the enemies about it, as they stand when it acts."""

    size: int
    rules: frozenset[Rule]
    enemies: tuple[Enemy, ...]
    has_strength_weapon: bool = True  # one that wounds by the model's own Strength
    is_metropolis: bool = False

    def is_smaller(self, enemy: Enemy) -> bool:
        return enemy.size <= self.size - SIZE_GAP

    @property
    def in_contact(self) -> tuple[Enemy, ...]:
        return tuple(enemy for enemy in self.enemies if enemy.behind is None)

    @property
    def too_large(self) -> tuple[Enemy, ...]:
        return tuple(enemy for enemy in self.in_contact if not self.is_smaller(enemy))

    def bar_to(self, rule: Rule) -> Bar | None:
        """None if the model may use the rule."""
        if rule not in self.rules:
            return Bar.LACKS_RULE
        if rule is Rule.SHUNT:
            return None if self.is_metropolis else Bar.METROPOLIS_ONLY
        if not self.in_contact:
            return Bar.NO_CONTACT
        if rule is not Rule.SWEEP_ATTACK:
            return Bar.NOT_ALL_SMALLER if self.too_large else None
        if not self.has_strength_weapon:
            return Bar.WRONG_WEAPON
        if len(self.in_contact) < 2:
            return Bar.ONE_ENEMY
        return None if any(map(self.is_smaller, self.targets)) else Bar.NONE_SMALLER

    @property
    def struck_first(self) -> tuple[Enemy, ...]:
        """Those against whom Long Reach gives its bonus."""
        return () if self.bar_to(Rule.LONG_REACH) else self.enemies

    @property
    def reached(self) -> tuple[Enemy, ...]:
        """Those that Long Reach lets it attack without touching them."""
        if not self.is_metropolis:
            return ()
        return tuple(e for e in self.struck_first if e.behind is not None and e.is_same_unit)

    @property
    def targets(self) -> tuple[Enemy, ...]:
        return self.in_contact + self.reached

    def sweep(self, blows: Sequence[Blow] = ()) -> Sweep:
        """Where a sweep stands after these blows. Its targets are fixed when it begins."""
        if bar := self.bar_to(Rule.SWEEP_ATTACK):
            raise ValueError(f"the model cannot sweep: {bar}")
        left = {enemy.key: enemy for enemy in self.targets}
        sweep = Sweep(tuple(filter(self.is_smaller, self.targets)))
        for blow in blows:
            if blow.target not in {enemy.key for enemy in sweep.targets}:
                raise ValueError(f"the sweep cannot attack {blow.target} now")
            target = left.pop(blow.target)
            if not blow.kills:
                sweep = Sweep((), SweepEnd.SURVIVED)
            elif not self.is_smaller(target):
                sweep = Sweep((), SweepEnd.NOT_SMALLER)
            else:
                sweep = Sweep(tuple(left.values()), None if left else SweepEnd.NONE_LEFT)
        return sweep
