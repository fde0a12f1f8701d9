"""Standing answers, so that a game by mail is not all waiting."""

from collections.abc import Mapping

from rulesets.ancients import turns
from rulesets.ancients.state import AncientsState
from rulesets.hexes.actions import Action
from rulesets.hexes.contract import ASK, StandingQuestion
from rulesets.phrases import phrase

_ALWAYS_OR_NEVER = {**ASK, "always": phrase("Always"), "never": phrase("Never")}
_TRUMPS = {**ASK, "always": phrase("Always, with my best leader"), "never": phrase("Never")}

QUESTIONS = (
    StandingQuestion(
        "react",
        phrase("Do your units fire at an enemy who enters or leaves their zone of control?"),
        _ALWAYS_OR_NEVER,
        "always",
    ),
    StandingQuestion(
        "withdraw",
        phrase("Do your units step back from a slower enemy?"),
        {**_ALWAYS_OR_NEVER, "light": phrase("Only skirmishers, light infantry and light cavalry")},
        "light",
    ),
    StandingQuestion(
        "momentum",
        phrase("Do your leaders roll for another orders phase when they may?"),
        _ALWAYS_OR_NEVER,
        "always",
    ),
    StandingQuestion(
        "trump",
        phrase("Do you try to trump an enemy leader? A leader who fails loses his turn."),
        _TRUMPS,
        "ask",
    ),
    StandingQuestion(
        "own_trump",
        phrase("Do you try to trump your own next leader, so that a better one goes first?"),
        _TRUMPS,
        "ask",
    ),
)
DEFAULTS = {question.key: question.default for question in QUESTIONS}


def standing_answer(state: AncientsState, answers: Mapping[str, str]) -> Action | None:
    if state.result or not state.agenda:
        return None
    task = state.agenda[0]
    key = {"counter-trump": "trump", "own trump": "own_trump"}.get(task.kind, task.kind)
    answer = answers.get(key, DEFAULTS.get(key))
    if answer == "light" and key == "withdraw":
        is_light = state.ground.profiles[task.unit].kind in ("SK", "LI", "LC")
        answer = "always" if is_light else "never"
    if answer == "always":
        # The last before declining is the furthest hex, or the best leader.
        return turns.legal_actions(state)[-2]
    return turns.DECLINE if answer == "never" else None
