from random import Random

import pytest

from rulesets.ancients.game import GAME
from rulesets.ancients.outlook import approach, fates
from rulesets.ancients.shock import fights
from rulesets.hexes.actions import Action
from rulesets.hexes.views import Focus
from tests.rulesets.ancients.field import act, at, field, unit
from tests.rulesets.sampling import QuickDice, english

pytestmark = pytest.mark.once

SAMPLES = 400
CHARGE = Action("move", "a1", at(0, 0), 4)


def a_fight(rng):
    """One or two a side, of any quality, with a1 a step from contact."""

    def anyone(key, q, r, kinds, **details):
        tq = rng.randint(3, 8)
        ratings = {"tq": tq, "hits": rng.randrange(tq), "size": rng.randint(2, 8)}
        missile = rng.choice([None, "javelin"])
        return unit(key, q, r, rng.choice(kinds.split()), missile=missile, **ratings, **details)

    pieces = [anyone("a1", 0, 1, "HI LG MI HC"), anyone("b1", 0, -1, "HI LG LI LC")]
    shape = rng.choice(["pair", "two attackers", "two defenders"])
    if shape == "two attackers":
        return act(field(*pieces, anyone("a2", -1, 0, "HI LG")), "attack", "a2")
    return field(*pieces, *([anyone("b2", 1, -1, "HI MI")] if shape == "two defenders" else []))


def fought(state, dice):
    """The state after the charge, against an enemy that stands and fires."""
    state = GAME.apply(state, CHARGE, dice).state
    while state.agenda and state.agenda[0].kind in ("react", "withdraw"):
        answer = GAME.standing_answer(state, {"react": "always", "withdraw": "never"})
        state = GAME.apply(state, answer, dice).state
    return GAME.apply(state, Action("end"), dice).state


@pytest.mark.parametrize("seed", range(12))
def test_a_forecast_agrees_with_what_then_happens(seed):
    state, dice = a_fight(Random(seed)), QuickDice(seed)
    coming = approach(state, CHARGE)
    (fight,) = fights(coming.state)
    ends = [fought(state, dice) for _ in range(SAMPLES)]
    for key, (hits, rout) in fates(coming.state, fight, coming.reactions).items():
        routed = sum(end.unit(key).status != "steady" for end in ends) / SAMPLES
        taken = sum(end.unit(key).hits - state.unit(key).hits for end in ends) / SAMPLES
        assert routed == pytest.approx(rout, abs=0.08 if 0.001 < rout < 0.999 else 0.005)
        assert taken == pytest.approx(hits, abs=0.25)


@pytest.mark.parametrize(("speed", "may_go"), [(5, True), (3, False)])
def test_no_rout_is_promised_of_an_enemy_that_can_step_back(speed, may_go):
    state = field(unit("a1", 0, 1, "LG"), unit("b1", 0, -1, "LI", tq=3, hits=2, move=speed))
    offers = GAME.view(state, "a", Focus("a1", CHARGE.to)).offers
    facts = next(offer.facts for offer in offers if offer.action == CHARGE)
    lines = {english(fact.label): english(fact.value) for fact in facts}
    assert ("b1 may step back, out of the fight." in lines) == may_go
    assert lines["b1"].endswith("100% to rout if it stands" if may_go else "100% to rout")
