"""Ann and Amy against Bob, on a road: a - b - c - d - e - f. The centre is d."""

from itertools import pairwise

from rulesets.dice import SeededDice
from rulesets.island.aftermath import apply_results
from rulesets.island.comings import withdraw
from rulesets.island.movement import resolve_orders
from rulesets.island.orders import Order, legal_orders
from rulesets.island.retreats import retreat_options
from rulesets.island.score import score
from rulesets.island.state import Geography, Island, Options, Player
from rulesets.results import Result

HQS = {"ann": "a", "amy": "b", "bob": "f"}


def island_with(options=None, **owners):
    players = {key: Player(key, hq=zone, at=zone) for key, zone in HQS.items()}
    owners = {zone: key for key, zone in HQS.items()} | owners
    road, teams = (
        Geography.from_borders("d", pairwise("abcdef")),
        {"ann": "A", "amy": "A", "bob": "B"},
    )
    return Island(road, options or Options(), players, owners, teams=teams)


def scout(island, **zones):
    orders = {key: Order("scout", zone) for key, zone in zones.items()}
    return resolve_orders(island, orders, SeededDice("1"), lambda player, _events: player.models)


def test_teammates_scout_from_and_are_supplied_through_each_others_land():
    island = island_with()
    assert {Order("scout", "c"), Order("fall_back", "b")} < set(legal_orders(island, "ann"))
    assert Order("scout", "b") not in legal_orders(island, "ann")
    assert "ann" in scout(island, ann="c").supplied


def test_two_teammates_who_order_one_zone_take_it_without_a_fight_and_both_stay():
    moved = scout(island_with(), ann="c", amy="c")
    assert (moved.contests, moved.island.owners["c"]) == ([], "amy")
    assert retreat_options(moved.island) == {}


def test_two_in_a_contested_zone_win_as_one_side():
    moved = scout(island_with(c="amy", e="bob"), ann="d", amy="d", bob="d")
    after, events = apply_results(moved.island, moved.contests, {"d": Result("ann")})
    assert (events[0].allies, events[0].beaten) == (("amy",), ("bob",))
    assert list(retreat_options(after)) == ["bob"]


def test_an_hq_that_a_teammate_retakes_goes_back_to_its_founder():
    assert scout(island_with(b="bob"), ann="b").island.owners["b"] == "amy"


def test_a_team_reaches_the_target_together_and_wins_as_one():
    won, events = score(island_with(Options(points_to_win=3), c="ann"))
    assert (won, events[-1].points) == (["amy", "ann"], 3)


def test_a_leavers_land_stays_with_the_team():
    assert withdraw(island_with(), ["amy"]).owners["b"] == "ann"
