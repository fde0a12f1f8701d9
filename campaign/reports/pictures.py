"""A turn's map as a file, in the active language. Draw it outside any transaction."""

from collections.abc import Mapping
from functools import lru_cache
from importlib.resources import files
from io import BytesIO
from threading import Lock
from typing import Any

import resvg_py
from django.utils.translation import gettext as _
from PIL import Image

from campaign.drawing.plate import plate
from campaign.models import Campaign
from campaign.reports.scenes import Scene, liveries
from campaign.state.map_pictures import embed
from campaign.state.map_rows import atlas_of
from supplyline.mail.messages import Picture

PAINTER = "campaign.scene"
PNG_WIDTH = 1200
LETTER_WIDTH = 800
# For a server with no fonts. They cover Latin, Greek and Cyrillic; its own serve other scripts.
FONTS = [
    str(files("font_source_sans_pro") / "files" / "SourceSansPro-Regular.ttf"),
    str(files("font_source_sans_pro") / "files" / "SourceSansPro-Bold.ttf"),
    str(files("font_source_serif_pro") / "files" / "SourceSerifPro-Bold.ttf"),
]
# One picture at a time, which leaves a worker the processor and the memory for turns.
_painting = Lock()


def scene_svg(campaign: Campaign, scene: Scene) -> str:
    points = {key: standing.points for key, standing in scene.layout.players.items()}
    position = scene.position(liveries(campaign))
    chart = atlas_of(campaign).chart
    return embed(plate(chart, position, points, campaign.name, caption(scene)), chart)


@lru_cache(maxsize=12)
def as_png(svg: str, *, is_small: bool = False) -> bytes:
    """Kept under the drawing itself, so no new name, ruling or language can leave it stale."""
    drawn = resvg_py.svg_to_bytes(
        svg_string=svg,
        width=LETTER_WIDTH if is_small else PNG_WIDTH,
        font_files=FONTS,
        serif_family="Source Serif Pro",
        sans_serif_family="Source Sans Pro",
    )
    if not is_small:
        return drawn
    small = BytesIO()
    # A map has few colours, and a palette cuts its size to a quarter.
    Image.open(BytesIO(drawn)).quantize(method=Image.Quantize.FASTOCTREE).save(small, "PNG")
    return small.getvalue()


def caption(scene: Scene) -> str:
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
    svg = scene_svg(campaign, scene)
    with _painting:
        return as_png(svg, is_small=True)
