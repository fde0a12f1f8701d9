"""The rules that a written case's output does not show."""

from types import SimpleNamespace

import pytest

from rulesets.dice import SeededDice
from rulesets.island.aftermath import Result, apply_results
from rulesets.island.contests import ContestedZone, roll_cover
from rulesets.island.landing import land
from rulesets.island.orders import is_waited_for
from rulesets.island.state import FIT, Condition, Geography, Options

STAR = Geography.from_borders("hub", [("hub", zone) for zone in "xyz"])


def landed(seed="1", starts="xyz"):
    return land(STAR, Options(), ["ann", "bob", "cat"], list(starts), SeededDice(seed))


def battle(*sides):
    return ContestedZone(
        "hub", sides, sides, garrison=None, stand_in=None, cover=sides[0], forfeits=()
    )


def test_any_player_may_land_on_any_start():
    assert len({tuple(landed(str(seed)).owners) for seed in range(60)}) == 6


def test_a_start_listed_twice_counts_once():
    with pytest.raises(ValueError, match="3 players need as many start zones, not 2"):
        landed(starts="xxy")


def test_cover_is_a_d10_halved_and_rounded_up():
    dice = [SimpleNamespace(roll=lambda sides, label, face=face: face) for face in range(1, 11)]
    pieces = [roll_cover(battle("ann", "bob"), die).pieces for die in dice]
    assert pieces == [1, 1, 2, 2, 3, 3, 4, 4, 5, 5]


@pytest.mark.parametrize(("sides", "allies"), [("ann bob cat", ["bob"]), ("ann bob", [])])
def test_an_ally_shares_the_win_only_among_three_or_more(sides, allies):
    results = {"hub": Result("ann", allies=("bob",))}
    _, events = apply_results(landed(), [battle(*sides.split())], results)
    assert list(events[0].allies) == allies


def test_a_casualty_keeps_the_modifier_that_was_reported():
    island = landed()
    ann = island.players["ann"]._replace(models={"a": FIT})
    island = island._replace(players={**island.players, "ann": ann})
    island, _ = apply_results(
        island, [battle("ann", "bob")], {"hub": Result("bob", {"ann": {"a": 2}})}
    )
    assert island.players["ann"].models["a"] == Condition("casualty", modifier=2)


@pytest.mark.parametrize(
    ("has_hq", "state", "waited"),
    [(True, "dead", True), (False, "casualty", True), (False, "dead", False)],
)
def test_nobody_waits_for_a_player_with_neither_hq_nor_living_model(has_hq, state, waited):
    island = landed()
    ann = island.players["ann"]._replace(at="hub", models={"a": Condition(state)})
    owners = {**island.owners, "hub": "ann", ann.hq: "ann" if has_hq else "bob"}
    assert is_waited_for(island._replace(owners=owners), ann) == waited
