"""Steps 2 to 5 together: from everyone's orders to the battles that must be fought."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from rulesets.dice import Dice
from rulesets.facts import Fact
from rulesets.island import facts
from rulesets.island.contests import (
    ContestedZone,
    contested_zones,
    find_contests,
    occupy,
    roll_cover,
)
from rulesets.island.orders import HOLD, Order, is_legal
from rulesets.island.state import Island, PlayerKey
from rulesets.island.supply import Injure, check_supply


class Movement(NamedTuple):
    island: Island
    contests: list[ContestedZone]
    supplied: frozenset[PlayerKey]
    events: list[Fact]


def resolve_orders(
    island: Island,
    orders: Mapping[PlayerKey, Order],
    dice: Dice,
    injure: Injure,
    initiative: Sequence[PlayerKey] = (),
) -> Movement:
    """Initiative only sorts the events, so secret and open orders resolve alike."""
    if initiative:
        players = {key: island.players[key] for key in (*initiative, *island.players)}
        island = island._replace(players=players)
    island, events = carry_out(island, orders)
    island, taken = occupy(island)
    contested = contested_zones(island)
    island, supplied, checked = check_supply(island, contested, dice, injure)
    contests = find_contests(island) if contested else []
    events += taken
    events += [facts.Contested(c.zone, c.sides) for c in contests]
    events += [roll_cover(contest, dice) for contest in contests if contest.cover]
    return Movement(island, contests, supplied, events + checked)


def carry_out(island: Island, orders: Mapping[PlayerKey, Order]) -> tuple[Island, list[Fact]]:
    """Moves and builds. A missing or illegal order is a hold."""
    players = dict(island.players)
    fortified = island.fortified
    events: list[Fact] = []
    for player in island.still_in():
        assert player.at is not None
        order = orders.get(player.key)
        if order is None:
            events.append(facts.OrderMissed(player.key, player.at))
        elif order == HOLD:
            events.append(facts.Held(player.key, player.at))
        elif order.zone is None or not is_legal(island, player, order):
            events.append(facts.OrderRefused(player.key, player.at))
        elif order.verb == "fortify":
            fortified |= {order.zone}
            events.append(facts.Fortified(player.key, order.zone))
        else:
            players[player.key] = player.moved_to(order.zone)
            moved = facts.Scouted if order.verb == "scout" else facts.FellBack
            events.append(moved(player.key, order.zone, player.at))
    return island._replace(players=players, fortified=fortified), events
