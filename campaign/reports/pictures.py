"""A turn's map as a file, in the active language. Draw it outside any transaction."""

from collections.abc import Mapping
from functools import lru_cache
from threading import Lock
from typing import Any

from django.utils.translation import gettext as _

from campaign.drawing import raster
from campaign.drawing.plate import plate
from campaign.models import Campaign
from campaign.reports.scenes import Scene, liveries
from campaign.state.map_pictures import embed
from campaign.state.map_rows import atlas_of
from supplyline.mail.messages import Picture

PAINTER = "campaign.scene"
PNG_WIDTH = 1200
LETTER_WIDTH = 640
# One picture at a time, which leaves the processor and the memory for pages and turns.
_painting = Lock()


def scene_svg(campaign: Campaign, scene: Scene) -> str:
    position = scene.position(liveries(campaign))
    chart = atlas_of(campaign).chart
    return embed(plate(chart, position, scene.points, campaign.name, caption(scene)), chart)


def as_png(svg: str, *, is_small: bool = False) -> bytes:
    with _painting:
        return _kept(svg, is_small)


@lru_cache(maxsize=12)
def _kept(svg: str, is_small: bool) -> bytes:
    """Under the drawing itself, so no new name, ruling or language can leave it stale."""
    if is_small:
        return raster.with_palette(raster.png_of(svg, LETTER_WIDTH))
    return raster.png_of(svg, PNG_WIDTH)


def caption(scene: Scene) -> str:
    if scene.realm:
        rounds = {"landing": _("At the start"), "done": _("The end of round %(number)d")}
        return rounds.get(scene.moment, _("During round %(number)d")) % {"number": scene.number}
    words = {
        "landing": _("The landing"),
        "orders": _("Turn %(turn)d, before the orders"),
        "battles": _("Turn %(turn)d, before the battles"),
        "retreats": _("Turn %(turn)d, before the retreats"),
        "done": _("The end of turn %(turn)d"),
    }[scene.moment]
    return (words if scene.is_live else _("Turn %(turn)d, abandoned")) % {"turn": scene.number}


def for_a_letter(scene: Scene) -> Picture:
    described = _("The map. %(caption)s.") % {"caption": caption(scene)}
    return Picture(PAINTER, scene.model_dump(mode="json", exclude_defaults=True), described)


def paint(subject: Mapping[str, Any]) -> bytes | None:
    scene = Scene.model_validate(subject)
    campaign = Campaign.objects.filter(pk=scene.campaign_id).first()
    if campaign is None:
        return None
    return as_png(scene_svg(campaign, scene), is_small=True)
