"""Step 2. What a player may order, judged on the map as the turn began."""

from collections.abc import Collection, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple, get_args

from rulesets.island.state import Island, Player, PlayerKey, ZoneKey

Verb = Literal["scout", "fortify", "fall_back", "hold"]
VERBS: tuple[Verb, ...] = get_args(Verb)


class Order(NamedTuple):
    verb: Verb
    zone: ZoneKey | None = None


HOLD = Order("hold")

# Simulations list the same few orders millions of times, and finding one is cheaper than making it.
_order = lru_cache(maxsize=8192)(Order)


def legal_orders(island: Island, key: PlayerKey) -> list[Order]:
    """The list that the pages offer and the bots choose from."""
    player = island.players[key]
    if not player.is_in:
        return []
    owned = island.land_of(key)
    frontier = {zone for own in owned for zone in island.geography.neighbours[own]}
    scoutable = [] if player.is_wiped_out else sorted(frontier.difference(owned))
    return [
        *[_order("scout", zone) for zone in scoutable],
        *[_order("fortify", zone) for zone in owned if zone not in island.fortified],
        *[_order("fall_back", zone) for zone in owned if zone != player.at],
        HOLD,
    ]


def is_legal(island: Island, player: Player, order: Order) -> bool:
    """Whether `legal_orders` would list it, without the cost of listing the rest."""
    verb, zone = order
    if not player.is_in:
        return False
    if zone is None or zone not in island.geography.neighbours:
        return order == HOLD
    allies = island.allies(player.key)
    if island.owners.get(zone) in allies:
        if verb == "fortify":
            return zone not in island.fortified
        return verb == "fall_back" and zone != player.at
    is_near = not island.owners_round(zone).isdisjoint(allies)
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
