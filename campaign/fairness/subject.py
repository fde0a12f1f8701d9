"""What is on trial: a map, and the options under which it is played."""

import hashlib
import json
from typing import Any, NamedTuple, Self

from django.db.models import QuerySet
from django.utils.translation import gettext as _
from pydantic import TypeAdapter

from campaign.fairness import chunks
from campaign.maps.chart import Chart
from campaign.models import Campaign, Headquarters, KeptMap, Trial
from campaign.models.campaigns import MAX_PLAYERS
from campaign.state.map_rows import atlas_of
from rulesets.island.state import Options

OPTIONS = TypeAdapter(Options)


class Subject(NamedTuple):
    home: Campaign | KeptMap
    chart: Chart
    options: Options

    @classmethod
    def of(cls, home: Campaign | KeptMap) -> Self:
        if isinstance(home, KeptMap):
            return cls(home, home.chart, Options())
        chart = atlas_of(home).chart
        landed = Headquarters.objects.filter(player__campaign=home)
        if in_use := tuple(landed.values_list("zone__key", flat=True)):
            chart = chart.model_copy(update={"starts": in_use})
        return cls(home, chart, home.options)

    @property
    def trials(self) -> QuerySet[Trial]:
        return self.home.trials.filter(is_of_system=False).defer("chart").order_by("-pk")

    @property
    def fingerprint(self) -> str:
        """Names and outlines are left out, since they change no game."""
        geography = self.chart.geography()
        options = OPTIONS.dump_python(self.options, mode="json")
        facts = [geography.centre, geography.neighbours, starts_of(self.chart), options]
        return hashlib.sha256(json.dumps(facts, sort_keys=True).encode()).hexdigest()

    @property
    def obstacle(self) -> str | None:
        starts = starts_of(self.chart)
        if not 2 <= len(starts) <= MAX_PLAYERS:
            return _("A trial needs 2 to %(most)d start zones, and this map has %(count)d.") % {
                "most": MAX_PLAYERS,
                "count": len(starts),
            }
        if self.chart.centre not in {zone.key for zone in self.chart.zones}:
            return _("A trial needs a map with a centre.")
        return None

    @property
    def row(self) -> dict[str, Any]:
        """What a trial keeps of it."""
        options = OPTIONS.dump_python(self.options, mode="json")
        return {
            "chart": self.chart.model_dump(mode="json"),
            "options": options,
            "games": chunks.GAMES,
        }

    def trial_to_show(self) -> Trial | None:
        return Trial.fittest(self.trials, self.fingerprint)


def starts_of(chart: Chart) -> tuple[str, ...]:
    return tuple(sorted(set(chart.starts)))
