"""Step 5. Supply, checked before the battles: replacements for some, injuries for others."""

from collections.abc import Callable, Mapping
from operator import countOf
from typing import NamedTuple

from rulesets.dice import Dice
from rulesets.facts import Fact
from rulesets.island import facts
from rulesets.island.state import (
    FIT,
    Condition,
    Island,
    ModelKey,
    Player,
    PlayerKey,
    Route,
    ZoneKey,
)

# Rolls for one casualty, and gives what has become of it.
Injure = Callable[[PlayerKey, ModelKey, Condition, Dice], tuple[Condition, list[Fact]]]


class SupplyRoute(NamedTuple):
    route: Route  # from the detachment to the HQ
    broken_at: ZoneKey | None  # the first zone along it that lets nothing through


def is_supplied(island: Island, player: Player, contested: frozenset[ZoneKey]) -> bool:
    """Either end of the line may be under attack; no zone between them may."""
    if not island.holds_hq(player):
        return False
    is_beside = player.at == player.hq or player.at in island.geography.neighbours[player.hq]
    return is_beside or bool(_open_route(island, player, contested))


def supply_line(island: Island, player: Player, contested: frozenset[ZoneKey]) -> SupplyRoute:
    """The line to draw: the open road if there is one, else the likeliest and where it breaks."""
    if player.at is None:
        return SupplyRoute((), None)
    if route := _open_route(island, player, contested):
        return SupplyRoute(route, None if island.holds_hq(player) else player.hq)
    route = _open_route(island, player, frozenset()) or island.geography.route(
        player.at, player.hq, lambda zone: True
    )
    allies = island.allies(player.key)
    blocked = (z for z in route[1:-1] if island.owners.get(z) not in allies or z in contested)
    return SupplyRoute(route, next(blocked, player.hq))


def check_supply(
    island: Island, contested: frozenset[ZoneKey], dice: Dice, injure: Injure
) -> tuple[Island, frozenset[PlayerKey], list[Fact]]:
    changed = {}
    supplied = set()
    events: list[Fact] = []
    for player in island.still_in():
        if is_supplied(island, player, contested):
            supplied.add(player.key)
            models = _replace_losses(player, events)
        else:
            events.append(facts.CutOff(player.key, hq_lost=not island.holds_hq(player)))
            models = _roll_injuries(player, injure, dice, events)
        if models is not player.models:
            changed[player.key] = player._replace(models=models)
    if changed:
        island = island._replace(players={**island.players, **changed})
    return island, frozenset(supplied), events


def injury_label(player: PlayerKey, model: ModelKey) -> str:
    return f"injury / {player} / {model}"


def _open_route(island: Island, player: Player, contested: frozenset[ZoneKey]) -> Route:
    if player.at is None:
        return ()
    owners, allies = island.owners, island.allies(player.key)
    return island.geography.route(
        player.at, player.hq, lambda zone: owners.get(zone) in allies and zone not in contested
    )


def _replace_losses(player: Player, events: list[Fact]) -> Mapping[ModelKey, Condition]:
    if countOf(player.models.values(), FIT) == len(player.models):
        return player.models
    hurt = [key for key, model in player.models.items() if model != FIT]
    events.append(facts.Resupplied(player.key, tuple(hurt)))
    return dict.fromkeys(player.models, FIT)


def _roll_injuries(
    player: Player, injure: Injure, dice: Dice, events: list[Fact]
) -> Mapping[ModelKey, Condition]:
    models = dict(player.models)
    for key, model in player.models.items():
        if model.state == "casualty":
            models[key], told = injure(player.key, key, model, dice)
            events += told
    return models
