"""The unit types that a list for a hex game may hold. No Django here."""

from collections import Counter
from collections.abc import Iterable, Sequence
from decimal import Decimal

from battles.forces import MAX_NAME, Model, Roster
from rulesets.games import game_of
from rulesets.hexes.contract import Json, UnitType

MOST_UNITS = 20  # a detachment and a garrison may fight together, and a game takes 40 a side


def unit_types(game: str, pack: Json, *, garrison: bool = False) -> dict[str, UnitType]:
    """By name, which is what a model keeps as its type."""
    kinds = game_of(game).unit_types(pack)
    return {kind.name[:MAX_NAME]: kind for kind in kinds if kind.is_basic or not garrison}


def model_of(kind: UnitType, name: str) -> Model:
    return Model(
        name=name, type=kind.name[:MAX_NAME], points=Decimal(kind.points), commander=kind.is_leader
    )


def models_of(kind: UnitType, many: int, names: Sequence[str] = ()) -> list[Model]:
    """Those with no name go by their type's."""
    return [model_of(kind, name) for name in [*names, *[kind.name[:MAX_NAME]] * many][:many]]


def ready_made(kinds: Iterable[UnitType], limit: int) -> Roster:
    """A mixed force: a leader if there is room, then by turns basic troops and the others."""
    by_cost = sorted(kinds, key=lambda kind: kind.points)
    troops = [kind for kind in by_cost if not kind.is_leader]
    basic = [kind for kind in troops if kind.is_basic]
    others = [kind for kind in troops if not kind.is_basic]
    leaders = [k for k in by_cost if k.is_leader and k.points + troops[0].points <= limit]
    chosen = leaders[:1]
    while len(chosen) < MOST_UNITS:
        left = limit - sum(kind.points for kind in chosen)
        taken = Counter(kind.key for kind in chosen)
        wanted = others if len(chosen) % 3 == 2 else basic
        # No one unit takes more than half of the points, unless nothing else fits.
        fitting = [kind for kind in wanted if kind.points <= min(left, limit / 2)]
        if not (fitting := fitting or [kind for kind in troops if kind.points <= left]):
            break
        chosen.append(min(fitting, key=lambda kind: (taken[kind.key], -kind.points)))
    totals = Counter(kind.key for kind in chosen or troops[:1])
    models = (model for kind in by_cost[::-1] for model in models_of(kind, totals[kind.key]))
    return Roster(models=tuple(models))
