"""Stakes, claims, purchases and yields, on a road of six places: a - b - c - d - e - f."""

from itertools import pairwise

import pytest

from rulesets.systems import challenges, games, places, stakes
from rulesets.systems.conflicts import BadSystem
from rulesets.systems.land import Place, land_of
from rulesets.systems.purchases import yet_to_list
from rulesets.systems.standings import measure
from rulesets.systems.state import NotAllowed, Purchase
from tests.rulesets.systems.club import Club, system_like

ROAD = "abcdef"


def on_the_road(players=("ann", "bob"), **changes):
    """Ann starts at a and Bob at f. Every place yields d6 times 10."""
    rules = {
        "phases": [],
        "rounds__count": 12,
        "games__from": ["challenge", "log"],
        "counters": {"gold": {"start": 0}},
        "standings": {},
        "places": {"layout": "map", "start": 0, "kinds": {"mill": {"yields": {"gold": "d6*10"}}}},
    }
    system = system_like("turf-war", **rules | changes)
    land = land_of(system, dict.fromkeys(ROAD, Place("Mill")), pairwise(ROAD))
    club = Club(system, players, land=land)
    for place, holder in (("a", "ann"), ("f", "bob")):
        club.do(places.give_place, place, holder, "")
    return club


def fight(club, place, winner, sides=("ann", "bob")):
    club.enter(*games.log_game(club.system, club.state, sides, club.dice, place))
    game = club.open()[-1]
    club.play(game, winner)
    return game


def test_the_winner_takes_the_stake_and_is_paid_at_the_close_and_a_draw_changes_nothing():
    club = on_the_road()
    fight(club, "c", "bob")
    fight(club, "d", None)
    assert club.realm.owners == {"a": "ann", "f": "bob", "c": "bob"}
    assert club.total("bob", "gold") == 0
    club.close()
    crops = club.told("yielded")[0].crops
    assert club.total("bob", "gold") == crops["c"]["gold"] + crops["f"]["gold"] >= 20
    assert measure(club.state, "places") == {"ann": 1, "bob": 2}


def test_a_place_is_at_stake_once_a_round_and_a_challenge_holds_it():
    club = on_the_road(("ann", "bob", "cat", "dan"))
    club.do(challenges.challenge, "ann", "bob", "c")
    with pytest.raises(NotAllowed, match="cannot be fought for"):
        club.do(challenges.challenge, "cat", "dan", "c")
    with pytest.raises(NotAllowed, match="Name the place"):
        club.do(challenges.challenge, "cat", "dan")
    club.do(challenges.withdraw, "ann", "bob")
    club.do(challenges.challenge, "cat", "dan", "c")
    club.do(challenges.accept, "cat", "dan", rolls=True)
    club.play(club.open()[0], None)
    assert "c" not in stakes.legal_stakes(club.system, club.state, "ann", ("ann", "bob"))
    club.close()
    assert "c" in stakes.legal_stakes(club.system, club.state, "ann", ("ann", "bob"))


def test_a_forfeit_gives_the_stake_and_no_gains():
    club = on_the_road(counters={"gold": {}, "fame": {"gains": {"win": 3}}})
    club.do(challenges.challenge, "ann", "bob", "f")
    club.do(challenges.decline, "ann", "bob")
    assert club.realm.owners["f"] == "bob"
    club.close()
    assert (club.realm.owners["f"], club.total("ann", "fame")) == ("ann", 0)


@pytest.mark.parametrize(("stake", "legal"), [("free", "bcde"), ("rival", "f"), ("any", "bcdef")])
def test_what_may_be_staked(stake, legal):
    club = on_the_road(places__stake=stake)
    assert stakes.legal_stakes(club.system, club.state, "ann", ("ann", "bob")) == list(legal)


def test_a_protected_home_is_never_at_stake():
    club = Club(system_like("turf-war", phases=[], places__stake="rival"), "ab")
    club.run(time_is_up=True)
    assert club.open()[0].stake.place == ""
    assert sorted(club.realm.owners.values()) == ["a", "b"]


def test_a_winner_takes_only_what_is_within_their_own_reach():
    club = on_the_road(places__reach="adjacent")
    assert stakes.legal_stakes(club.system, club.state, "ann", ("ann", "bob")) == ["b"]
    fight(club, "b", "bob")
    assert "b" not in club.realm.owners


def test_influence_steps_forward_and_back():
    club, seen = on_the_road(places__claim="influence"), []
    for winner in ("ann", "bob", "bob", "bob"):
        fight(club, "c", winner)
        club.close()
        seen.append((club.realm.tracks.get("c"), club.realm.owners.get("c")))
    assert seen == [(("ann", 1), None), (None, None), (("bob", 1), None), (None, "bob")]
    fight(club, "c", "bob")
    assert club.realm.tracks == {}


def test_only_the_attacker_renames_a_dealt_stake():
    club = on_the_road(games__from=["draw"], places__stake="free")
    club.close()
    [game] = club.now()
    attacker = game.stake.attacker
    [defender] = set(game.sides) - {attacker}
    other = next(p for p in stakes.stakes_for(club.system, club.state, game) if p != game.stake[0])
    with pytest.raises(NotAllowed, match="Only the attacker"):
        club.do(stakes.name_stake, game.key, defender, other)
    club.do(stakes.name_stake, game.key, attacker, other)
    club.play(game, defender)
    assert club.realm.owners[other] == defender


def test_undoing_a_result_returns_the_place_and_its_yields_and_what_rested_on_it_lapses():
    club = on_the_road(places__reach="adjacent")
    first = fight(club, "b", "ann")
    club.close()
    fight(club, "c", "ann")
    club.close()
    before = club.state.book.totals()
    club.undo(first)
    assert club.realm.places_of("ann") == ["a"]
    from_home = sum(paid.crops["a"]["gold"] for paid in club.told("yielded")[:2])
    assert club.total("ann", "gold") == from_home
    club.play(first, "ann")
    assert (club.realm.places_of("ann"), club.state.book.totals()) == (list("abc"), before)


def test_a_leaver_frees_their_places_and_a_latecomer_is_dealt_a_home():
    club = Club(system_like("turf-war"), "abc")
    club.seat("a", has_left=True)
    club.seat("d")
    assert sorted(club.realm.owners.values()) == ["b", "c", "d"]
    assert club.realm.homes["d"] in club.realm.protected


def market(**changes):
    prices = {"free": 2, "beaten": 3}
    return on_the_road(
        counters={"gold": {"start": 5}},
        places={"layout": "map", "start": 0, "claim": "buy", "prices": prices},
        buildings={"fort": {"price": 1, "defence": 2}},
        standings={"by": ["wins"]},
        **changes,
    )


def test_the_lower_placed_gets_a_place_that_two_list_and_the_other_pays_nothing():
    club = market()
    fight(club, "", "ann")
    club.purchases = {"ann": [Purchase("c")], "bob": [Purchase("c"), Purchase("c", "fort")]}
    club.close()
    assert (club.realm.owners["c"], club.realm.buildings) == ("bob", {"c": "fort"})
    assert (club.total("ann", "gold"), club.total("bob", "gold")) == (5, 2)
    assert [fact.why for fact in club.told("purchase_skipped")] == ["taken"]


def test_reach_and_price_are_judged_at_each_purchase():
    club = market(places__reach="adjacent")
    club.purchases = {"ann": [Purchase(place) for place in "cbcd"]}
    club.close()
    assert club.realm.places_of("ann") == list("abc")
    assert [fact.why for fact in club.told("purchase_skipped")] == ["reach", "price"]


def test_a_place_bought_from_a_beaten_rival_goes_back_with_the_price_if_the_win_is_undone():
    club = market()
    club.do(places.set_building, "f", "fort", "")
    game = fight(club, "", "ann")
    club.purchases = {"ann": [Purchase("f")], "bob": [Purchase("a")]}
    club.close()
    assert (club.realm.places_of("ann"), club.total("ann", "gold")) == (["a", "f"], 0)
    club.undo(game)
    assert (club.realm.owners["f"], club.total("ann", "gold")) == ("bob", 5)
    club.play(game, "ann")
    assert (club.realm.owners["f"], club.total("ann", "gold")) == ("ann", 0)


def test_a_round_waits_for_each_list_even_an_empty_one():
    club = market()
    assert yet_to_list(club.system, club.state, {"ann": []}) == ["bob"]


@pytest.mark.parametrize(
    ("changes", "key"),
    [
        ({"places__reach": "adjacent"}, "places.reach"),
        ({"places__start": 4}, "places.start"),
        ({"places__claim": "buy"}, "places.claim"),
        ({"places__home_kind": "Castle"}, "places.home_kind"),
        ({"places__kinds__Clinic__yields": {"gold": 1}}, "places.kinds.Clinic.yields.gold"),
        ({"teams": {"names": ["Red", "red"]}}, "teams.names"),
    ],
)
def test_rules_that_cannot_work_name_their_key(changes, key):
    with pytest.raises(BadSystem) as bad:
        system_like("turf-war", **changes)
    assert [fault[0] for fault in bad.value.faults] == [key]


def test_a_phase_can_change_one_price():
    late = {"name": "Late", "rounds": 8, "set": {"places": {"prices": {"free": 9}}}}
    prices = system_like("tile-empires", phases=[late]).in_round(1).places.prices
    assert (prices.free, prices.beaten) == (9, 3)
