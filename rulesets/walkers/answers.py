"""Standing answers, so that a game by mail is not all waiting."""

from collections.abc import Mapping

from rulesets.hexes.actions import Action
from rulesets.hexes.contract import ASK, StandingQuestion
from rulesets.phrases import phrase
from rulesets.walkers import turns
from rulesets.walkers.aim import aim, figures, mean_damage
from rulesets.walkers.fire import firer_of
from rulesets.walkers.state import WalkersState, WalkersUnit

QUESTIONS = (
    StandingQuestion(
        "pick",
        phrase("When a stack of yours is under suppressing fire, which unit takes the shot?"),
        {**ASK, "toughest": phrase("The one most likely to withstand it")},
        "ask",
    ),
    StandingQuestion(
        "refuse",
        phrase("When a lone unit of yours is suppressed, does it refuse and lose 1 durability?"),
        {
            **ASK,
            "never": phrase("Never refuse"),
            "unless_fatal": phrase("Refuse, unless that would wreck it"),
        },
        "ask",
    ),
    StandingQuestion(
        "stray",
        phrase("When you miss a unit in a stack, do you roll for a stray shot?"),
        {**ASK, "always": phrase("Always, at the best target"), "never": phrase("Never roll")},
        "ask",
    ),
    StandingQuestion(
        "wrecks",
        phrase("When there are only wrecks to attack, does the phase pass?"),
        {**ASK, "pass": phrase("Let it pass")},
        "pass",
    ),
)


def suppression_chance(state: WalkersState, firer: WalkersUnit, target: WalkersUnit) -> float:
    enough = sum(p for figure, p in figures(state, firer, target).items() if figure >= 0)
    return aim(state, firer, target).chance * enough


def standing_answer(state: WalkersState, answers: Mapping[str, str]) -> Action | None:
    if not state.choice:
        if answers.get("wrecks") == "pass" and _only_wrecks(state):
            return turns.legal_actions(state)[0]
        return None
    firer, units = firer_of(state), [state.by_key[key] for key in state.choice.among]
    match state.choice.kind, answers.get(state.choice.kind):
        case "pick", "toughest":
            best = min(units, key=lambda unit: suppression_chance(state, firer, unit))
            return Action("pick", target=best.key)
        case "refuse", "unless_fatal" if state.durability(units[0]) > 1:
            return Action("refuse", target=units[0].key)
        case "refuse", "never" | "unless_fatal":
            return Action("accept", target=units[0].key)
        case "stray", "always":
            best = max(units, key=lambda u: mean_damage(state, firer, u) / state.durability(u))
            return Action("stray", target=best.key)
        case "stray", "never":
            return turns.FORGO
    return None


def _only_wrecks(state: WalkersState) -> bool:
    return (
        state.stage not in ("cover", "movement")
        and not state.result
        and all(
            action.target and state.by_key[action.target].status == "wreck"
            for key in turns.movers(state)
            for action in turns.legal_actions(state, key)
        )
    )
