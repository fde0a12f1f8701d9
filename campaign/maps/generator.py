"""An island from a seed: even in its borders, irregular to the eye."""

from collections.abc import Sequence
from random import Random

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from battles.rosters.notices import gettext_noop
from campaign.maps.chart import Chart
from campaign.maps.errors import MapError
from campaign.maps.layout import lay_out
from campaign.maps.names import CENTRE, invent_names, island_name, keys_for
from campaign.maps.outlines import trace, with_islets
from campaign.maps.paths import draw_zone, fit, path
from campaign.maps.plan import IslandPlan, plan_island

MIN_PLAYERS = 2
MAX_PLAYERS = 32

_CANDIDATES = 3
_EFFORT = 130  # zones drawn: a large island gets fewer candidates, so that nobody waits
_ATTEMPTS = 200
_SHORTEST_BORDER = 10  # on a page of 1,000
_CLEARANCE = 4  # between zones that do not border


def generate(players: int, seed: int) -> Chart:
    if not MIN_PLAYERS <= players <= MAX_PLAYERS:
        raise MapError(
            gettext_noop(
                "An island can be generated for %(least)s to %(most)s players, not %(players)s."
            ),
            least=MIN_PLAYERS,
            most=MAX_PLAYERS,
            players=players,
        )
    random = Random(f"island {players} {seed}")
    plan = plan_island(players)
    owners = plan.owners()
    coastal = {owners[edge] for edge in plan.coast()}
    names = [CENTRE, *invent_names([z in coastal for z in range(1, len(plan.zones))], random)]
    islands = []
    for _ in range(_ATTEMPTS):
        if island := _attempt(plan, names, random):
            islands.append(island)
        if len(islands) * len(plan.zones) >= _EFFORT or len(islands) == _CANDIDATES:
            break
    return max(islands, key=lambda island: min(zone.room for zone in island.zones))


def _attempt(plan: IslandPlan, names: Sequence[str], random: Random) -> Chart | None:
    corners = lay_out(plan, random)
    for _ in range(4):  # roughening is cheap, and is what usually goes wrong
        zones = trace(plan, corners, random)
        if shapely.is_valid(zones).all() and _true_to(plan, _on_page(zones)[0]):
            shapes, width, height = _on_page(with_islets(zones, random))
            if _true_to(plan, shapes):
                break
    else:
        return None
    keys = keys_for(names)
    return Chart(
        name=island_name(names),
        width=width,
        height=height,
        coast=path(shapely.union_all(shapes)),
        zones=tuple(map(draw_zone, keys, names, shapes)),
        borders=tuple((keys[a], keys[b]) for a, b in sorted(plan.borders())),
        centre=keys[0],
        starts=tuple(keys[zone] for zone in plan.starts),
    )


def _on_page(zones: Sequence[BaseGeometry]) -> tuple[list[BaseGeometry], int, int]:
    shapes, width, height = fit(zones)
    return list(shapely.transform(shapes, np.rint)), width, height


def _true_to(plan: IslandPlan, zones: list[BaseGeometry]) -> bool:
    """Whether a player who goes by the picture would find the plan's borders, and no others."""
    shapes = np.array(zones)
    if not shapely.is_valid(shapes).all():
        return False
    near = shapely.STRtree(zones).query(shapes, "dwithin", _CLEARANCE)
    first, second = near[:, near[0] < near[1]]
    if set(zip(first.tolist(), second.tolist(), strict=True)) != plan.borders():
        return False
    shared = shapely.intersection(shapes[first], shapes[second])
    return not shapely.area(shared).any() and bool(shapely.length(shared).min() >= _SHORTEST_BORDER)
