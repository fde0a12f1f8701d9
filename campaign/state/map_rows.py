"""A campaign's map, between its rows and the Chart value."""

import uuid
from collections.abc import Collection
from functools import lru_cache
from operator import attrgetter, itemgetter
from typing import NamedTuple

from campaign.maps.chart import Chart, ChartZone
from campaign.maps.names import ANY_CENTRE, CENTRE
from campaign.models import Border, Campaign, Zone
from campaign.state import map_pictures
from campaign.state.grouping import grouped
from campaign.state.locking import touch
from rulesets.island.state import Geography


class Atlas(NamedTuple):
    chart: Chart
    geography: Geography
    names: dict[str, str]


def atlas_of(campaign: Campaign) -> Atlas:
    return atlases_of([campaign])[campaign.pk]


def atlases_of(campaigns: Collection[Campaign]) -> dict[int, Atlas]:
    """Two queries read all that this process has not kept."""
    slots = {campaign: _slot(campaign.pk, campaign.map_stamp) for campaign in campaigns}
    if unread := [campaign for campaign, slot in slots.items() if not slot]:
        zones = Zone.objects.filter(campaign__in=unread).order_by("pk")
        borders = Border.objects.filter(campaign__in=unread).order_by("pk")
        ends = borders.values_list("campaign", "one", "other", "is_sea_route")
        zones_of, ends_of = grouped(zones, attrgetter("campaign_id")), grouped(ends, itemgetter(0))
        for campaign in unread:
            slots[campaign][:] = [_atlas(campaign, zones_of[campaign.pk], ends_of[campaign.pk])]
    return {campaign.pk: slot[0] for campaign, slot in slots.items()}


def store_chart(campaign: Campaign, chart: Chart) -> None:
    """Replaces the map of a locked campaign that has not started."""
    campaign.zones.all().delete()
    names = {zone.name for zone in chart.zones}
    renamed = {} if campaign.is_urban_war or ANY_CENTRE in names else {CENTRE: ANY_CENTRE}
    zones = Zone.objects.bulk_create(
        Zone(
            campaign=campaign,
            is_centre=zone.key == chart.centre,
            is_start=zone.key in chart.starts,
            **zone.model_dump() | {"name": renamed.get(zone.name, zone.name)},
        )
        for zone in chart.zones
    )
    ids = {zone.key: zone.pk for zone in zones}
    campaign.players.exclude(landing_zone__in=["", *ids]).update(landing_zone="")
    by_sea = {
        tuple(sorted((ids[one], ids[other]))): is_sea
        for is_sea, pairs in ((True, chart.sea_routes), (False, chart.borders))
        for one, other in pairs
    }
    Border.objects.bulk_create(
        Border(campaign=campaign, one_id=one, other_id=other, is_sea_route=is_sea)
        for (one, other), is_sea in by_sea.items()
    )
    campaign.map_name, campaign.map_coast = chart.name, chart.coast
    campaign.map_width, campaign.map_height = chart.width, chart.height
    campaign.map_warnings = [warning.model_dump(mode="json") for warning in chart.warnings]
    campaign.map_bridges, campaign.map_cuts = list(chart.bridges), list(chart.cuts)
    map_pictures.release(campaign.map_picture)
    campaign.map_picture, campaign.map_is_land = chart.picture, chart.is_land
    parts = ("name", "coast", "width", "height", "warnings", "bridges", "cuts", "picture")
    restamp(campaign, "map_is_land", *(f"map_{part}" for part in parts))


def restamp(campaign: Campaign, *fields: str) -> None:
    """After any change to a locked campaign's chart, so that every process reads it again."""
    campaign.map_stamp = uuid.uuid4()
    touch(campaign, "map_stamp", *fields)


@lru_cache(maxsize=32)
def _slot(_campaign_id: int, _stamp: uuid.UUID) -> list[Atlas]:
    """Empty until its map has been read."""
    return []


def _atlas(campaign: Campaign, zones: list[Zone], rows: list[tuple[int, int, int, bool]]) -> Atlas:
    keys = {zone.pk: zone.key for zone in zones}
    borders = [((keys[one], keys[other]), is_sea) for _campaign, one, other, is_sea in rows]
    chart = Chart(
        name=campaign.map_name,
        width=campaign.map_width,
        height=campaign.map_height,
        coast=campaign.map_coast,
        zones=tuple(ChartZone.model_validate(zone, from_attributes=True) for zone in zones),
        borders=tuple(pair for pair, is_sea in borders if not is_sea),
        sea_routes=tuple(pair for pair, is_sea in borders if is_sea),
        centre=next((zone.key for zone in zones if zone.is_centre), ""),
        starts=tuple(zone.key for zone in zones if zone.is_start),
        warnings=tuple(campaign.map_warnings),
        bridges=campaign.map_bridges,
        cuts=campaign.map_cuts,
        picture=campaign.map_picture,
        is_land=campaign.map_is_land,
    )
    return Atlas(chart, chart.geography(), {zone.key: zone.name for zone in zones})
