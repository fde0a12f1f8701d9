"""The map of a campaign whose places are on one, with its key."""

from collections.abc import Collection
from hashlib import sha256
from typing import Any

from django.utils.functional import SimpleLazyObject

from campaign.drawing.island import draw
from campaign.drawing.legend import realm_legend
from campaign.drawing.scene import MapScene
from campaign.models import Campaign
from campaign.reports.scenes import liveries, realm_scene
from campaign.reports.teams import TeamLook, team_looks
from campaign.state.map_rows import atlas_of
from campaign.visibility.sight import CampaignSight, SeenSeat
from rulesets.systems.state import State


def realm_map(campaign: Campaign, state: State) -> dict[str, Any]:
    """As anyone may see it."""
    if not (state.land and campaign.system.has_map):
        return {}
    chart = atlas_of(campaign).chart
    scene = realm_scene(campaign, state).position(liveries(campaign))
    return {"map": draw(chart, scene), "legend": realm_legend(chart, scene)}


def land_section(
    campaign: Campaign, sight: CampaignSight, open_to_me: Collection[str], selected: str
) -> dict[str, Any]:
    """For the campaign page."""
    system, chart = campaign.system, sight.chart
    if not (system.places and system.has_map and chart.zones):
        return {}
    scene = MapScene(starts=() if system.teams else chart.starts)
    if sight.state and sight.turn:
        holders: dict[str, SeenSeat | TeamLook] = {**sight.seats, **team_looks(campaign)}
        looks = {key: (each.name, each.colour) for key, each in holders.items()}
        scene = realm_scene(campaign, sight.state).position(looks)
        mine = sight.me.key if sight.me else None
        scene = scene._replace(me=mine, open_to_me=sorted(open_to_me))
    link = campaign.get_absolute_url() + "?zone={key}#zone"
    return {
        "map": SimpleLazyObject(lambda: draw(chart, scene._replace(selected=selected), link=link)),
        "map_id": "map-" + sha256(repr((campaign.map_stamp, scene)).encode()).hexdigest()[:32],
        "legend": realm_legend(chart, scene),
    }
