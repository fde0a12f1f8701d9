"""Zones that almost border, on the pages where a tap joins them."""

from typing import Any, NamedTuple

from django import forms

from campaign.maps import edits
from campaign.maps.borders import near_misses
from campaign.maps.chart import Chart

MOST_LISTED = 12
ALL = "all"


class NearMiss(NamedTuple):
    pair: str  # as its button sends it
    name: str
    other: str


def listed(chart: Chart) -> dict[str, Any]:
    names = {zone.key: zone.name for zone in chart.zones}
    pairs = near_misses(chart)
    first = [NearMiss(f"{a} {b}", names[a], names[b]) for a, b in pairs[:MOST_LISTED]]
    return {"pairs": pairs, "first": first}


class JoinForm(forms.Form):
    pair = forms.CharField()

    def change(self, chart: Chart) -> Chart:
        """A pair that was joined meanwhile is no longer a near miss, and stays as it is."""
        for one, other in near_misses(chart):
            if self.cleaned_data["pair"] in (ALL, f"{one} {other}"):
                chart = edits.link(chart, one, other, "border")
        return chart
