"""What a side must do to win, and how far it has got."""

from rulesets.hexes.actions import SideKey
from rulesets.phrases import Phrase, phrase
from rulesets.walkers import victory
from rulesets.walkers.counters import name_of
from rulesets.walkers.state import WalkersState


def aim(state: WalkersState, side: SideKey | None) -> Phrase:
    turn, escape = state.ground.scenario.turns, state.ground.scenario.escape
    if escape:
        words = {"count": escape.needed, "turn": turn}
        if side in (escape.side, None):
            return phrase("Get %(count)s runners to the marked exit by turn %(turn)s.", **words)
        return phrase("Let fewer than %(count)s runners reach the exit by turn %(turn)s.", **words)
    for unit in state.units:
        if state.role(unit) == "flagship":
            name = name_of(state, unit.key)
            if unit.side == side:
                return phrase(
                    "Keep %(unit)s alive, and lead on points after turn %(turn)s.",
                    unit=name,
                    turn=turn,
                )
            return phrase(
                "Wreck %(unit)s, or lead on points after turn %(turn)s.", unit=name, turn=turn
            )
    if state.ground.objectives:
        return phrase(
            "Lead on points after turn %(turn)s: wreck enemies and hold marked hexes.", turn=turn
        )
    return phrase("Lead on points after turn %(turn)s, by wrecking enemies.", turn=turn)


def score(state: WalkersState, side: SideKey) -> Phrase:
    escape = state.ground.scenario.escape
    if not escape:
        return phrase("%(points)s points", points=victory.score(state, side))
    fates = victory.runners(state)
    out = fates.count("escaped")
    if side == escape.side:
        return phrase("%(count)s of %(needed)s through", count=out, needed=escape.needed)
    stopped = len(fates) - out - fates.count("live")
    return phrase(
        "has wrecked %(count)s of %(needed)s", count=stopped, needed=len(fates) - escape.needed + 1
    )
