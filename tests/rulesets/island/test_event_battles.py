from random import Random

from rulesets.island.aftermath import Result
from rulesets.island.contests import find_contests
from rulesets.island.event_battles import apply_battles, event_contest, may_be_prize
from rulesets.island.retreats import retreat
from rulesets.island.state import FIT, Condition, Geography, Island, Options, Player

MAP = Geography.from_borders("mid", [("a", "mid"), ("b", "mid"), ("c", "mid"), ("a", "far")])
MODELS = dict.fromkeys("123", FIT)


def island_with(at, **owners):
    """Each of A, B and C has the HQ of its own letter."""
    players = {k: Player(k, k.lower(), zone, MODELS) for k, zone in zip("ABC", at, strict=True)}
    return Island(MAP, Options(), players, {"a": "A", "b": "B", "c": "C", **owners})


def fight(island, ordinary, zone, sides, result):
    fought = [(contest, ordinary) for contest in find_contests(island)]
    return apply_battles(island, fought, [(event_contest(island, zone, sides), result)])


def test_the_prize_changes_hands_after_the_ordinary_battle_and_its_winner_retreats():
    island, events = fight(island_with(["mid", "mid", "c"]), Result("A"), "mid", "BC", Result("C"))
    taken = [(e.player, e.loser) for e in events if e.kind == "conquered"]
    assert taken == [("A", None), ("C", "A")]
    assert [player.at for player in retreat(island, {})[0].players.values()] == ["a", "b", "c"]


def test_a_draw_leaves_the_zone_with_the_ordinary_winner():
    island, _ = fight(island_with(["mid", "mid", "c"]), Result("A"), "mid", "BC", Result())
    assert island.owners["mid"] == "A"


def test_two_battles_losses_add_up_and_a_model_that_falls_twice_keeps_the_lower_modifier():
    first = Result("A", {"B": {"1": -1, "2": 2}})
    second = Result("C", {"B": {"1": 1, "2": 1, "3": 2}})
    island, _ = fight(island_with(["mid", "mid", "c"]), first, "far", "BC", second)
    assert list(island.players["B"].models.values()) == [
        Condition("casualty", modifier=modifier) for modifier in (-1, 1, 2)
    ]


def test_an_hq_retaken_in_the_same_turn_is_not_awarded_but_the_casualties_last():
    before = island_with(["a", "a", "c"], a="B", far="A")
    island, events = fight(before, Result("A"), "a", "BC", Result("C", {"B": {"1": 0}}))
    assert island.owners["a"] == "A"
    kinds = [e.kind for e in events if e.data.get("is_event")]
    assert kinds == ["battle_won", "casualties", "prize_withheld"]


def test_it_needs_a_prize_and_two_players_and_a_dead_detachment_forfeits():
    island = island_with(["a", "b", None], c="A")
    assert event_contest(island, "a", "AB") is None
    assert event_contest(island, "c", "AC") is None
    dead = island.players["B"]._replace(models={"1": Condition("dead")})
    island = island._replace(players={**island.players, "B": dead})
    assert event_contest(island, "c", "ABC").fighting == ("A",)


def test_whatever_happens_everyone_ends_in_a_zone_of_their_own_and_no_held_hq_is_a_prize():
    rng, zones = Random(1), list(MAP.neighbours)
    for _ in range(500):
        before = island_with(rng.choices(zones, k=3), **{z: rng.choice("ABC") for z in zones})
        ordinary = [(c, Result(rng.choice([None, *c.sides]))) for c in find_contests(before)]
        contests = (event_contest(before, z, rng.sample("ABC", 2)) for z in rng.sample(zones, 2))
        called = [(c, Result(rng.choice([None, *c.sides]))) for c in contests if c]
        without, _events = apply_battles(before, ordinary, [])
        island, _events = apply_battles(before, ordinary, called)
        prizes = {c.zone: r.winner for c, r in called if r.winner and may_be_prize(without, c.zone)}
        assert island.owners == {**without.owners, **prizes}
        assert island.players == before.players
        island, _events = retreat(island, {})
        assert all(island.owners[player.at] == player.key for player in island.still_in())
