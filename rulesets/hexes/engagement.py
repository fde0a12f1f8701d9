"""What every game's scenario for a campaign's battle has in common."""

from rulesets.hexes.actions import SideKey
from rulesets.hexes.content import LONGEST_NAME, MOST_COVER, MOST_WOUNDS
from rulesets.hexes.contract import BattleSetting, Json, Recruit
from rulesets.hexes.grid import Hex
from rulesets.lettering import legible
from rulesets.phrases import phrase

# Written as a phrase so that it is translated when the scenario's text is read.
STORY = phrase("Two forces meet in a contested zone.").text


def heading(engagement: BattleSetting) -> Json:
    return {
        "key": "campaign",
        "name": legible(engagement.place)[:LONGEST_NAME] or "?",
        "story": STORY,
    }


def cover_of(engagement: BattleSetting, side: SideKey) -> int:
    return min(engagement.cover.get(side, 0), MOST_COVER)


def placement(recruit: Recruit, at: Hex) -> Json:
    return {
        "key": recruit.key,
        "type": recruit.type,
        "name": legible(recruit.name)[:LONGEST_NAME] or None,
        "at": at.name,
        "arm": min(recruit.arm, MOST_WOUNDS),
        "leg": min(recruit.leg, MOST_WOUNDS),
    }
