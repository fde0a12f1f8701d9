"""Teams as readers meet them: by name and colour."""

from typing import NamedTuple

from campaign.models import Campaign
from campaign.reports.place_words import holder_names
from campaign.state.colours import team_colours
from rulesets.systems.realm import Holder


class TeamLook(NamedTuple):
    key: Holder
    name: str
    colour: int


def team_looks(campaign: Campaign) -> dict[Holder, TeamLook]:
    """No query. Laid over the seats, it gives every holder's `name` and `colour`."""
    names = holder_names(campaign.system, {})
    return {key: TeamLook(key, names[key], hue) for key, hue in team_colours(campaign).items()}
