"""Leaders on the map: their range, and their own moves.

Rulings: a leader moves by himself, never with a unit, and is never a casualty. His range is counted
in hexes, whatever lies between, and takes in any unit of his side.
"""

from rulesets.ancients.state import AncientsState, AncientsUnit, Leader
from rulesets.hexes.grid import Hex, neighbours


def active(state: AncientsState) -> Leader:
    assert state.phase
    return state.leader(state.phase.leader)


def in_range(state: AncientsState, leader: Leader, unit: AncientsUnit) -> bool:
    most = state.ratings(leader).range
    return any(leader.at.distance(at) <= most for at in state.shape(unit).hexes)


def is_engaged(state: AncientsState, leader: Leader) -> bool:
    return leader.at in state.threats(leader.side)


def is_detached(state: AncientsState, leader: Leader) -> bool:
    """Beyond the overall commander's range."""
    commander = state.leader(state.ground.commanders[leader.side])
    return leader.at.distance(commander.at) > state.ratings(commander).range


def allowance(state: AncientsState, leader: Leader) -> int:
    return max(1, state.ground.tables.leader_move - state.ground.placements[leader.key].leg)


def rides(state: AncientsState, leader: Leader, most: int | None = None) -> list[Hex]:
    """Ruling: each hex costs him 1, and he enters an enemy ZOC only to join a unit."""
    threats, holders, tiles = state.threats(leader.side), state.holders, state.land.tiles
    seen, found, edge = {leader.at}, [], [leader.at]
    for _ in range(most or allowance(state, leader)):
        near = dict.fromkeys(at for place in edge for at in neighbours(place) if at not in seen)
        seen.update(near)
        edge = [
            at
            for at in near
            if (
                state.unit(holders[at]).side == leader.side
                if at in holders
                else at in tiles and at not in threats
            )
        ]
        found += edge
    return found


def put(state: AncientsState, unit: AncientsUnit) -> AncientsState:
    """Sets a unit down. Ruling: an enemy leader in its way escapes to his nearest unit."""
    state = state.with_unit(unit)
    hexes = state.shape(unit).hexes
    for leader in state.leaders:
        if leader.side != unit.side and leader.at in hexes and (army := state.army(leader.side)):
            refuge = min((friend.at for friend in army), key=leader.at.distance)
            state = state.with_leader(leader._replace(at=refuge))
    return state
