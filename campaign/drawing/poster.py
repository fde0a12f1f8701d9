"""Pierria a few turns in, for the landing page."""

from functools import cache

from campaign.drawing.position import Move, Position, Side
from campaign.maps.pierria import pierria
from rulesets.island.state import FACTIONS


@cache
def poster_position() -> Position:
    """Everyone marches on the centre, and the first two meet there."""
    chart = pierria()
    geography = chart.geography()
    sides: dict[str, Side] = {}
    owners: dict[str, str] = {}
    moves = []
    for colour, (faction, hq) in enumerate(zip(FACTIONS, chart.starts, strict=True)):
        road = geography.route(hq, chart.centre, lambda zone: zone not in owners) or (hq, hq)
        march = road if colour < 2 else road[: min(len(road) - 1, 2 + colour % 2)]
        owners.update({zone: faction for zone in march if zone != chart.centre})
        sides[faction] = Side(faction, colour, hq, march[-1], march[::-1])
        if colour < 2:
            moves.append(Move(faction, march[-2], march[-1]))
    return Position(sides, owners, chart.starts[2:4], [chart.centre], moves)
