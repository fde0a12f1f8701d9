"""A battle with its sides in memory, so that many can be opened or settled in a few queries."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from statistics import fmean
from typing import Any, Self

from django.db.models import QuerySet
from django.utils import timezone

from battles.core.losses import Toll, tolls_of
from battles.core.teammates import for_teams, parties
from battles.forces import Force
from battles.models import Battle, LogEntry, Side
from battles.outcome import Outcome
from rulesets.auto_resolve import Contender, after_wounds, auto_resolve
from rulesets.dice import SeededDice
from supplyline.accounts.models import User

EVEN = 100  # the points of a side that is not weighed by its list

# With these nobody gave an account of the casualties.
UNTOLD = (
    *(Battle.SettledBy.CONCEDED, Battle.SettledBy.FORFEIT, Battle.SettledBy.UNPLAYED),
    *(Battle.SettledBy.DICE, Battle.SettledBy.BOARD),
)


@dataclass
class Engagement:
    battle: Battle
    sides: list[Side]
    entries: list[LogEntry] = field(default_factory=list)  # not saved yet

    @classmethod
    def lock_all(cls, battles: QuerySet[Battle]) -> list[Self]:
        locked = (
            battles.select_for_update(of=["self"]).order_by("pk").prefetch_related("sides", "table")
        )
        return [cls(battle, list(battle.sides.all())) for battle in locked]

    @property
    def fighting(self) -> list[Side]:
        return [side for side in self.sides if side.is_fighting]

    def log(self, kind: str, /, *, by: User | None = None, **data: Any) -> None:
        self.entries.append(LogEntry(battle=self.battle, kind=kind, data=data, actor=by))

    def settle(self, outcome: Outcome, how: Battle.SettledBy, *, by: User | None = None) -> None:
        battle, outcome = self.battle, for_teams(outcome, self.sides)
        battle.state = Battle.State.SETTLED
        battle.result = self._with_tolls(outcome, how).model_dump(mode="json")
        battle.settled_by = how
        battle.settled_at = timezone.now()
        battle.stands_at = None
        for side in self.sides:
            side.is_locked = True
        allies = list(outcome.allies)
        self.log("settled", by=by, how=how.value, winner=outcome.winner, allies=allies)

    def _with_tolls(self, outcome: Outcome, how: Battle.SettledBy) -> Outcome:
        """What fell in play stays fallen. An account has the last word on the sides still in."""
        tolls, casualties = tolls_of(self.battle, self.sides), dict(outcome.casualties)
        for side in self.sides:
            if (fallen := tolls[side.key].detachment) and (how in UNTOLD or not side.is_fighting):
                casualties[side.key] = {**fallen, **casualties.get(side.key, {})}
        return outcome.model_copy(update={"casualties": casualties})

    def settle_by_dice(self, *, by: User | None = None) -> None:
        verdict = auto_resolve(contenders(self.battle, self.sides), SeededDice(self.battle.seed))
        for kind, data in verdict.events:
            self.log(kind, **data)
        casualties = {side: dict.fromkeys(keys, ()) for side, keys in verdict.casualties.items()}
        allies = allies_of(verdict.winner, self.sides)
        outcome = Outcome(winner=verdict.winner, allies=allies, casualties=casualties)
        self.settle(outcome, Battle.SettledBy.DICE, by=by)

    def settle_if_decided(self) -> None:
        """With one party left there is no battle; with all agreed, the dice fight it."""
        fighting = self.fighting
        if len(parties(fighting)) < 2:
            conceded = any(side.has_conceded for side in self.sides)
            self.settle(
                Outcome(winner=fighting[0].key if fighting else None),
                Battle.SettledBy.CONCEDED if conceded else Battle.SettledBy.FORFEIT,
            )
        elif all(side.wants_dice or side.is_bot for side in fighting):
            self.settle_by_dice()

    def let_report_stand(self) -> None:
        self.settle(Outcome.model_validate(self.battle.result), Battle.SettledBy.UNDISPUTED)


def lists_are_open(sides: Iterable[Side]) -> bool:
    """Once no list can change, seeing one gives no advantage."""
    return all(side.is_locked for side in sides)


def lists_are_shown(battle: Battle, sides: Iterable[Side]) -> bool:
    return battle.lists == Battle.Lists.OPEN or lists_are_open(sides)


def may_be_reported(battle: Battle, sides: Iterable[Side]) -> bool:
    """Where the result form names secret models, it waits for their lists to be locked."""
    return battle.lists != Battle.Lists.SECRET or lists_are_open(sides)


def allies_of(key: str, sides: Iterable[Side]) -> tuple[str, ...]:
    """An alliance needs an offer each way, between sides that are still fighting."""
    offers = {side.key: side.allies for side in sides if side.is_fighting}
    return tuple(sorted(ally for ally in offers.get(key, ()) if key in offers.get(ally, ())))


def contenders(battle: Battle, sides: Sequence[Side]) -> list[Contender]:
    """Those whom the dice could make the winner, with what they have left."""
    tolls = tolls_of(battle, sides)
    fighting = [side for side in sides if side.is_fighting]
    hopeful = [side for side in fighting if not tolls[side.key].is_out]
    sizes = Counter(side.party for side in sides)
    if battle.lists == Battle.Lists.OPTIONAL:
        return [_as_an_equal(s, tolls[s.key], sizes[s.party]) for s in hopeful or fighting]
    totals = [float(force.points) for side in sides if (force := side.detachment_force)]
    usual = fmean([total for total in totals if total > 0] or [EVEN])
    return [_contender(s, tolls[s.key], usual, sizes[s.party]) for s in hopeful or fighting]


def _as_an_equal(side: Side, toll: Toll, sharing: int) -> Contender:
    """An optional list may be stale or partial, so entering one must not change the odds."""
    models = side.detachment_force.living if side.detachment_force else ()
    lost = len(toll.detachment) / len(models) if models else toll.unlisted
    return Contender(side.key, EVEN * (1 - lost) / sharing, side.cover, team=side.team)


def _contender(side: Side, toll: Toll, usual: float, sharing: int) -> Contender:
    """With no list and no limit, it is as strong as the `usual` list."""
    detachment, share = side.detachment_force, 1 - toll.unlisted
    points = _strength(detachment, toll.detachment, (side.detachment_limit or usual) * share)
    if sharing > 1:  # a teammate fields only their part of the limit, whatever their list holds
        points = min(points, side.detachment_limit or points / sharing)
    points += _strength(side.garrison_force, toll.garrison, side.garrison_limit * share)
    living = detachment.living if detachment else ()
    models = [model.key for model in living if model.key not in toll.detachment]
    return Contender(side.key, points, side.cover, models, side.team)


def open_all(engagements: Sequence[Engagement]) -> None:
    for engagement in engagements:
        for side in engagement.sides:
            side.is_locked = side.is_bot or side.forfeits
        engagement.settle_if_decided()
    Battle.objects.bulk_create(engagement.battle for engagement in engagements)
    Side.objects.bulk_create(side for engagement in engagements for side in engagement.sides)
    _save_entries(engagements)


def save_settled(engagements: Sequence[Engagement]) -> None:
    """Stores what `settle` changed, for battles that the caller has locked."""
    battles = [engagement.battle for engagement in engagements]
    if not battles:
        return
    for battle in battles:
        battle.version += 1
    fields = ["state", "result", "settled_by", "settled_at", "stands_at", "version"]
    Battle.objects.bulk_update(battles, fields)
    Side.objects.filter(battle__in=battles).update(is_locked=True)
    _save_entries(engagements)


def _save_entries(engagements: Iterable[Engagement]) -> None:
    entries = []
    for engagement in engagements:
        entries += engagement.entries
        engagement.entries = []
    LogEntry.objects.bulk_create(entries)


def _strength(force: Force | None, fallen: Collection[str], if_unlisted: float) -> float:
    if force is None:
        return 0
    if not force.models:
        return if_unlisted
    standing = (model for model in force.living if model.key not in fallen)
    points = sum(after_wounds(float(model.points), model.arm + model.leg) for model in standing)
    return points + float(sum(extra.points for extra in force.extras))
