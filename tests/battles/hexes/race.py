"""A tiny game, which shows that battles/ needs the contract and nothing else.

A side steps, rolls, or ends its go. After a taunt its rival must reply. The first to the goal wins.
"""

from rulesets.events import event
from rulesets.hexes.actions import Action, other
from rulesets.hexes.contract import Ending, Listing, StandingQuestion, Step
from rulesets.hexes.views import Told, View
from rulesets.phrases import named

STEP, ROLL, TAUNT, END, SHRUG = (Action(v) for v in ("step", "roll", "taunt", "end", "shrug"))


class Race:
    key, name = "race", named("Race")
    questions = (
        StandingQuestion(
            "taunts", named("Taunts"), {"ask": named("Ask"), "shrug": named("Shrug")}, "ask"
        ),
    )

    def scenarios(self, pack):
        sides = {"a": named("Hare"), "b": named("Tortoise")}
        return [Listing("dash", named("Dash"), named("Run."), sides, named("Be first."))]

    def ground(self, pack, scenario):
        return pack

    def setup(self, ground, dice):
        return Step({**ground, "a": 0, "b": 0, "go": "a", "is_taunted": False, "rolls": 0})

    def dump(self, state):
        return state

    def load(self, ground, dumped):
        return dumped

    def to_act(self, state):
        return None if self.ending(state) else state["go"]

    def movers(self, state):
        return []

    def legal_actions(self, state, unit=""):
        return [SHRUG] if state["is_taunted"] else [STEP, ROLL, TAUNT, END]

    def apply(self, state, action, dice):
        side = state["go"]
        if action == STEP:
            return Step(state | {side: state[side] + 1}, [event("step")])
        if action == ROLL:
            label = f"roll {state['rolls']}"
            rolled = event("roll", dice=[dice.roll(6, label)], labels=[label], sides=6)
            return Step(state | {"rolls": state["rolls"] + 1}, [rolled])
        return Step(
            state | {"go": other(side), "is_taunted": action == TAUNT}, [event(action.verb)]
        )

    def standing_answer(self, state, answers):
        return SHRUG if state["is_taunted"] and answers["taunts"] == "shrug" else None

    def ending(self, state):
        first = next((side for side in "ab" if state[side] >= state["goal"]), None)
        return first and Ending(first, named("100% there."))

    def view(self, state, viewer, focus, names=None):
        return View(1, 1, [], 0, named("Run."), [])

    def lessons(self, state):
        return []

    def tell(self, state, told, names):
        return Told(named(told.kind), dice=told.data.get("dice", ()))

    def bot(self, state, rng):
        return STEP if state[state["go"]] < 20 else END


GAME = Race()
