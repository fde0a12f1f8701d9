"""What an order would lead to if everyone else held. It needs no secret and no dice."""

from typing import NamedTuple

from rulesets.island.contests import contested_zones, find_contests, occupy
from rulesets.island.movement import carry_out
from rulesets.island.orders import Order
from rulesets.island.score import party_points, points
from rulesets.island.state import Island, PlayerKey
from rulesets.island.supply import is_supplied


class Forecast(NamedTuple):
    opponents: tuple[PlayerKey, ...]  # whom the detachment would fight
    garrison: bool  # it would meet a garrison, or a copy of one
    cover: bool  # an opponent would have cover
    points: int  # the player's total afterwards, or their team's, if they win
    supplied: bool
    rolls: int  # the injury rolls that would be made


def forecast(island: Island, key: PlayerKey, order: Order) -> Forecast:
    moved, _events = carry_out(island, {key: order})
    moved, _events = occupy(moved)
    player = moved.players[key]
    supplied = is_supplied(moved, player, contested_zones(moved))
    contest = next((c for c in find_contests(moved) if c.zone == player.at), None)
    if contest:
        moved = moved._replace(owners={**moved.owners, contest.zone: moved.heir(contest.zone, key)})
    allies = island.allies(key)
    return Forecast(
        opponents=tuple(side for side in contest.sides if side not in allies) if contest else (),
        garrison=bool(contest and (contest.garrison or contest.stand_in)),
        cover=bool(contest and contest.cover),
        points=party_points(moved, points(moved))[island.party(key)],
        supplied=supplied,
        rolls=0 if supplied else sum(m.state == "casualty" for m in player.models.values()),
    )
