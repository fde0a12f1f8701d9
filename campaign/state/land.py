"""A campaign's places as the rules see them. Cards are zones that have no outline."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import count
from typing import Any

from django.utils.text import capfirst
from django.utils.translation import gettext as _

from campaign.maps.chart import Chart
from campaign.models import Campaign, Player, PurchaseList, Turn, Zone
from campaign.state.map_rows import atlas_of, restamp
from rulesets.systems.land import Land, Place, land_of
from rulesets.systems.system import System


def land_from(system: System, chart: Chart) -> Land | None:
    if not (system.places and chart.zones):
        return None
    places = {z.key: Place(z.kind, z.value, z.yields, z.boon) for z in chart.zones}
    return land_of(system, places, (*chart.borders, *chart.sea_routes), chart.starts)


def add_cards(campaign: Campaign, cards: Sequence[Mapping[str, Any]]) -> None:
    """To a locked campaign. Each has a name, and any other fields of a zone."""
    taken = set(campaign.zones.values_list("key", flat=True))
    keys = (key for n in count(1) if (key := f"place-{n}") not in taken)
    Zone.objects.bulk_create(
        Zone(campaign=campaign, key=next(keys), x=0, y=0, room=0, **card) for card in cards
    )
    restamp(campaign)


def add_homes(campaign: Campaign, players: int, free: Iterable[str]) -> None:
    """A card for each of so many newcomers, where those that are `free` hold too few homes."""
    rules, chart = campaign.system.places, atlas_of(campaign).chart
    if not (rules and rules.layout == "list" and rules.start):
        return
    kind = rules.home_kind or ""
    spare = [key for key in free if key in chart.starts or not kind]
    taken, stem = {zone.name.casefold() for zone in chart.zones}, capfirst(kind) or _("Place")
    names = (name for n in count(1) if (name := f"{stem} {n}").casefold() not in taken)
    if lacking := range(players - len(spare)):
        add_cards(
            campaign, [{"name": next(names), "kind": kind, "is_start": True} for _n in lacking]
        )


def purchases_of(turn: Turn, players: Iterable[Player]) -> dict[str, PurchaseList]:
    """They are secret until the round closes."""
    keys = {player.pk: player.key for player in players}
    lists = turn.purchase_lists.filter(player__in=keys).order_by("player")
    return {keys[row.player_id]: row for row in lists}
