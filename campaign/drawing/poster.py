"""Pierria a few turns in, for the landing page."""

from functools import cache

from campaign.drawing.scene import Arrow, MapScene, MapSide
from campaign.maps.pierria import pierria
from rulesets.island.state import FACTIONS


@cache
def poster_position() -> MapScene:
    """Everyone marches on the centre, and the first two meet there."""
    chart = pierria()
    geography = chart.geography()
    sides: dict[str, MapSide] = {}
    owners: dict[str, str] = {}
    moves = []
    for colour, (faction, hq) in enumerate(zip(FACTIONS, chart.starts, strict=True)):
        road = geography.route(hq, chart.centre, lambda zone: zone not in owners) or (hq, hq)
        march = road if colour < 2 else road[: min(len(road) - 1, 2 + colour % 2)]
        owners.update({zone: faction for zone in march if zone != chart.centre})
        sides[faction] = MapSide(faction, colour, hq, march[-1], march[::-1])
        if colour < 2:
            moves.append(Arrow(faction, march[-2], march[-1]))
    return MapScene(sides, owners, chart.starts[2:4], [chart.centre], moves)
