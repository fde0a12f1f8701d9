"""A hint for each kind of decision, in a scenario that teaches."""

from collections.abc import Mapping

from rulesets.hexes.views import Lesson
from rulesets.phrases import Phrase, phrase
from rulesets.walkers.state import WalkersState

HINTS: Mapping[str, Phrase] = {
    "cover": phrase("Cover hides a unit in it from far away, and blocks sight across it."),
    "pre-emptive": phrase(
        "Fire now only with a unit that you do not want to move. The rest can still fire after "
        "they have moved."
    ),
    "movement": phrase(
        "Tap a counter with a white rim, then a blue hex. The enemy fires first once you have "
        "moved, so keep together and behind forest or hills."
    ),
    "melee": phrase("Melee strikes before the enemy can fire, but it is this unit’s only attack."),
    "fire": phrase(
        "Tap your unit, then an enemy in a red hex, to see the chances. Fire at the same enemy "
        "until it is wrecked: a damaged unit shoots as well as a whole one."
    ),
    "advancing": phrase(
        "This shot costs nothing. Fire does damage; suppression instead makes the enemy lose its "
        "next actions."
    ),
    "stray": phrase("A stray shot is a free second chance, and can only hit an enemy."),
    "pick": phrase(
        "If this shot tells, the whole stack is spent, so put your best armour forward."
    ),
    "refuse": phrase("Refuse if the unit still has something to do this turn, and can bear it."),
}


def lessons(state: WalkersState) -> list[Lesson]:
    key = state.choice.kind if state.choice else state.stage
    is_due = state.ground.scenario.teaches and not state.result and key in HINTS
    return [Lesson(key, HINTS[key])] if is_due else []
