"""A campaign's places as the rules see them. Cards are zones that have no outline."""

from collections.abc import Iterable

from campaign.maps.chart import Chart
from campaign.models import Player, PurchaseList, Turn
from rulesets.systems.land import Land, Place, land_of
from rulesets.systems.system import System


def land_from(system: System, chart: Chart) -> Land | None:
    if not (system.places and chart.zones):
        return None
    places = {z.key: Place(z.kind, z.value, z.yields, z.boon) for z in chart.zones}
    return land_of(system, places, (*chart.borders, *chart.sea_routes), chart.starts)


def purchases_of(turn: Turn, players: Iterable[Player]) -> dict[str, PurchaseList]:
    """They are secret until the round closes."""
    keys = {player.pk: player.key for player in players}
    lists = turn.purchase_lists.filter(player__in=keys).order_by("player")
    return {keys[row.player_id]: row for row in lists}
