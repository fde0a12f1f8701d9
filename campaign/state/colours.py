"""Who wears which colour. Teammates share their team's, each with a pattern of their own."""

from collections import Counter
from collections.abc import Iterable

from campaign.drawing.sides import COLOURS, SIDES
from campaign.models import Campaign
from rulesets.systems.realm import Holder
from rulesets.systems.teams import team_names

HUES = len(COLOURS)


def team_colours(campaign: Campaign) -> dict[Holder, int]:
    return {team: hue for hue, team in enumerate(team_names(campaign.system))}


def colours_for(campaign: Campaign, team: Holder) -> range:
    """Those that a player of this team, or of none, may wear."""
    return range(team_colours(campaign)[team], SIDES, HUES) if team else range(SIDES)


def free_colour(campaign: Campaign, team: Holder, taken: Iterable[int]) -> int:
    """A large team runs out of patterns, and then uses them again."""
    return min(colours_for(campaign, team), key=Counter(taken).__getitem__)
