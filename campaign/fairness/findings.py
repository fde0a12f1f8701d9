"""A finished trial, in words and on its map."""

from typing import Any

from django.utils.formats import number_format
from django.utils.translation import gettext as _

from campaign.drawing.island import draw
from campaign.drawing.scene import MapScene, ZoneTag
from campaign.fairness.chunks import LONGEST_CAMPAIGN
from campaign.fairness.subject import starts_of
from campaign.fairness.tally import StartShare, Tally, tolerance
from campaign.maps.chart import Chart
from campaign.models import Trial
from supplyline.phrases import shortlisted

MOST_NAMED = 3
# A standing's badge in the table, and its colour and sign on the map.
LOOKS = {
    "even": ("success", "#1f6b45", ""),
    "favoured": ("warning", "#9a4a00", "▲"),
    "handicapped": ("error", "#b3261e", "▼"),
    "unsure": ("info", "#4a5560", ""),
}


def findings(trial: Trial, chart: Chart) -> dict[str, Any]:
    tally, starts = Tally(**trial.tally), starts_of(chart)
    names = {zone.key: zone.name for zone in chart.zones}
    shares = sorted(tally.shares(starts), key=lambda share: -share.share)
    even = 1 / len(starts)
    words = {
        "even": _("Even"),
        "favoured": _("Favoured"),
        "handicapped": _("Handicapped"),
        "unsure": _("Unsure"),
    }
    tags = {}
    for share in shares:
        _badge, colour, sign = LOOKS[share.standing]
        tags[share.start] = ZoneTag(
            sign + _percent(share.share, 0 if len(starts) < 13 else 1), colour
        )
    verdict = tally.verdict(starts)
    return {
        "tally": tally,
        "verdict": verdict,
        "unfinished": tally.played - tally.finished,
        "longest": LONGEST_CAMPAIGN,
        "even": _percent(even),
        "tolerance": _points(tolerance(len(starts))),
        "favoured": _named(shares, "favoured", names),
        "handicapped": _named(shares[::-1], "handicapped", names),
        "rows": [
            {
                "name": names[share.start],
                "share": _percent(share.share),
                "error": _points(share.error),
                "gap": _signed(share.share - even),
                "standing": words[share.standing],
                "badge": LOOKS[share.standing][0],
            }
            for share in shares
        ],
        "svg": draw(chart, MapScene(tags=tags, starts=() if tags else chart.starts)),
    }


def _named(shares: list[StartShare], standing: str, names: dict[str, str]) -> str:
    found = [names[share.start] for share in shares if share.standing == standing]
    return shortlisted(found, MOST_NAMED)


def _points(share: float, places: int = 1) -> str:
    return number_format(f"{100 * share:.{places}f}")


def _percent(share: float, places: int = 1) -> str:
    return _("%(number)s%%") % {"number": _points(share, places)}


def _signed(gap: float) -> str:
    rounded = round(gap, 3)
    return ("+" if rounded > 0 else "−" if rounded < 0 else "") + _points(abs(rounded))
