"""A system on trial: the one that its editor shows, for some number of players."""

import hashlib
import json
from typing import Any, NamedTuple, Self

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from campaign.maps.chart import Chart
from campaign.maps.starts import propose_starts
from campaign.models import Campaign, Trial
from campaign.setup.system_changes import draft_of
from campaign.state.map_rows import atlas_of
from rulesets.systems.conflicts import BadSystem, checked
from rulesets.systems.drafts import Data

GAMES = 200
USUAL_PLAYERS = 8


class SystemSubject(NamedTuple):
    home: Campaign
    rules: Data
    chart: Chart | None  # for orders. Places are made to fit the players
    players: int

    @classmethod
    def of(cls, campaign: Campaign) -> Self:
        rules, seated = draft_of(campaign), campaign.players.seated().count()
        chart = atlas_of(campaign).chart if "orders" in rules else None
        usual = len(chart.starts) if chart else USUAL_PLAYERS
        return cls(campaign, rules, chart, seated if seated > 1 else usual)

    @property
    def text(self) -> str:
        """As JSON text, since PostgreSQL would reorder its keys."""
        return json.dumps(self.rules)

    @property
    def trials(self) -> QuerySet[Trial]:
        return self.home.trials.filter(is_of_system=True).defer("chart").order_by("-pk")

    @property
    def fingerprint(self) -> str:
        ground = self.chart and [self.chart.centre, self.chart.borders, self._starts()]
        return hashlib.sha256(json.dumps([self.text, self.players, ground]).encode()).hexdigest()

    @property
    def obstacle(self) -> str | None:
        try:
            system = checked(self.rules)
        except BadSystem:
            return _("Mend the draft’s faults first.")
        if self.chart and not (self.chart.centre and len(self._starts()) == self.players):
            return _("This map has too few zones for %(count)d players.") % {"count": self.players}
        if system.teams and self.players < len(system.teams.names):
            return _("Each team needs a player.")
        return None

    @property
    def row(self) -> dict[str, Any]:
        chart = self.chart and self.chart.model_copy(update={"starts": self._starts()})
        return {
            "is_of_system": True,
            "chart": chart.model_dump(mode="json") if chart else {},
            "options": {"system": self.text, "players": self.players},
            "games": GAMES,
        }

    def trial_to_show(self) -> Trial | None:
        return Trial.fittest(self.trials, self.fingerprint)

    def _starts(self) -> tuple[str, ...]:
        assert self.chart is not None
        if len(self.chart.starts) == self.players or not self.chart.centre:
            return self.chart.starts
        return propose_starts(self.chart, self.players)
