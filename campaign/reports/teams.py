"""Teams as readers meet them: by name and colour."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from campaign.models import Campaign, Player
from campaign.reports.place_words import holder_names
from campaign.state.colours import team_colours
from rulesets.systems.realm import Holder
from rulesets.systems.teams import team_number


class TeamLook(NamedTuple):
    key: Holder
    name: str
    colour: int

    @property
    def number(self) -> int:
        return team_number(self.key)


def rivals_named(players: Mapping[str, Player], key: str | None, sides: Iterable[str]) -> list[str]:
    """Those of `sides` who are neither this player nor their teammates."""
    own = players[key].holder if key else None
    return [players[side].name for side in sides if players[side].holder != own]


def team_looks(campaign: Campaign) -> dict[Holder, TeamLook]:
    """No query. Laid over the seats, it gives every holder's `name` and `colour`."""
    names = holder_names(campaign.system, {})
    return {key: TeamLook(key, names[key], hue) for key, hue in team_colours(campaign).items()}
