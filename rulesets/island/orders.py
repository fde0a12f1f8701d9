"""Step 2. What a player may order, judged on the map as the turn began."""

from collections.abc import Collection, Sequence
from functools import lru_cache, partial
from itertools import filterfalse
from typing import Literal, NamedTuple, get_args

from rulesets.island.state import Island, Player, PlayerKey, ZoneKey

Verb = Literal["scout", "fortify", "fall_back", "hold"]
VERBS: tuple[Verb, ...] = get_args(Verb)


class Order(NamedTuple):
    verb: Verb
    zone: ZoneKey | None = None


HOLD = Order("hold")

# Simulations list the same few orders millions of times, and finding one is cheaper than making it.
_scout, _fortify, _fall_back = (lru_cache(4096)(partial(Order, verb)) for verb in VERBS[:3])


def legal_orders(island: Island, key: PlayerKey) -> list[Order]:
    """The list that the pages offer and the bots choose from."""
    player = island.players[key]
    if player.at is None:
        return []
    owned = island.land_of(key)
    frontier: set[ZoneKey] = set().union(*map(island.geography.neighbours.__getitem__, owned))
    orders = [] if player.is_wiped_out else list(map(_scout, sorted(frontier.difference(owned))))
    orders += map(_fortify, filterfalse(island.fortified.__contains__, owned))
    if player.at in owned:
        owned.remove(player.at)
    orders += map(_fall_back, owned)
    orders.append(HOLD)
    return orders


def is_legal(island: Island, player: Player, order: Order) -> bool:
    """Whether `legal_orders` would list it, without the cost of listing the rest."""
    verb, zone = order
    if player.at is None:
        return False
    if zone is None or (neighbours := island.geography.neighbours.get(zone)) is None:
        return order == HOLD
    allies = island.allies(player.key)
    if island.owners.get(zone) in allies:
        if verb == "fortify":
            return zone not in island.fortified
        return verb == "fall_back" and zone != player.at
    is_near = not set(allies).isdisjoint(map(island.owners.get, neighbours))
    return verb == "scout" and is_near and not player.is_wiped_out


def is_waited_for(island: Island, player: Player) -> bool:
    """Nobody waits for a player with neither HQ nor living model, though they may still order."""
    return player.is_in and (island.holds_hq(player) or not player.is_wiped_out)


def yet_to_order(
    island: Island, initiative: Sequence[PlayerKey], ordered: Collection[PlayerKey]
) -> list[PlayerKey]:
    return [
        key
        for key in initiative
        if key not in ordered
        and key not in island.away
        and is_waited_for(island, island.players[key])
    ]
