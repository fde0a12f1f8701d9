import pytest

from rulesets.ancients.game import GAME
from rulesets.ancients.odds import losses, odds
from rulesets.ancients.shock import fights
from tests.rulesets.ancients.field import (
    HORSE,
    KINDS,
    act,
    at,
    end,
    field,
    hits,
    leader,
    move,
    options,
    unit,
)


def ordered(*pieces, **scenario):
    state = field(*pieces, **scenario)
    for each in state.army("a"):
        state = act(state, "attack", each.key)
    return state


def chances(*pieces, **scenario):
    state = ordered(*pieces, **scenario)
    (fight,) = fights(state)
    return odds(state, fight)


def pair(ours="HI", theirs="HI", **details):
    return unit("a1", 0, 0, ours), unit("b1", 0, -1, theirs, **details)


@pytest.mark.parametrize(
    ("pieces", "die", "taken"),
    [
        (pair("LG", "HI"), 5, (2, 4)),
        (pair("HC", "HI"), 5, (6, 2)),
        ((unit("a1", 1, -1, "LC", facing=3), unit("b1", 0, -1, "PH")), 8, (2, 6)),
        (pair("LG", "HI", tq=6, hits=1), 5, (2, 5)),
    ],
)
def test_examples_and_shock_waits_for_the_end_of_the_phase(pieces, die, taken):
    state = ordered(*pieces)
    assert hits(state, "a1") == (0,)
    assert hits(end(state, die), "a1", "b1") == taken


def test_after_a_move_to_contact_both_sides_check_troop_quality():
    state = move(field(unit("a1", 0, 1, tq=6), unit("b1", 0, -1, tq=6)), "a1", 0, 0)
    assert hits(end(state, 6, 9, 5), "a1", "b1") == (2, 3 + 2)
    assert hits(end(state, 7, 0, 5), "a1", "b1") == (1 + 2, 2)


@pytest.mark.parametrize(("dice", "runs", "stands"), [((9, 0), "a1", "b1"), ((0, 9), "b1", "a1")])
def test_only_units_that_stand_go_on_to_the_shock_roll(dice, runs, stands):
    state = end(move(field(unit("a1", 0, 1, tq=4), unit("b1", 0, -1, tq=4)), "a1", 0, 0), *dice)
    assert (state.unit(runs).status, state.unit(stands).hits) == ("routed", 0)


@pytest.mark.parametrize("facing", range(6))
def test_a_flank_or_rear_attack_is_superior_whatever_the_types(facing):
    expected = "defender" if facing in (0, 1) else "flank"
    assert chances(*pair("LC", "HI", facing=facing)).edge == expected


@pytest.mark.parametrize(
    ("ours", "beats", "fears"),
    [
        ("PH", "LI MI SK", ""),
        ("HI", "LI SK", ""),
        ("LG", "HI LI MI SK", ""),
        ("MI", "SK", "PH"),
        ("LI", "SK", "PH HI LG"),
        *((kind, "LC SK", "PH HI LG MI LI") for kind in HORSE[:3]),
        ("LC", "SK", "PH HI LG MI LI"),
        ("EL", "HC RC LN LC SK", "PH"),
    ],
)
def test_from_the_front_the_types_decide(ours, beats, fears):
    edges = {theirs: chances(*pair(ours, theirs)).edge for theirs in KINDS}
    expected = dict.fromkeys(beats.split(), "attacker") | dict.fromkeys(fears.split(), "defender")
    assert edges == dict.fromkeys(KINDS, "none") | expected


@pytest.mark.parametrize(
    ("pieces", "total"),
    [
        ((*pair(), leader("ax", r=0, charisma=3)), 3),
        ((*pair(), leader("ax", r=0, charisma=3), leader("bx", r=-1, charisma=1)), 2),
        ((*pair(), leader("ax", r=1, charisma=3)), 0),
        *(
            (pair(size=n), total)
            for n, total in ((1, 2), (2, 1), (3, 0), (7, 0), (8, -1), (20, -2))
        ),
        (pair("PH", "HI"), 2),
        (pair("HI", "PH"), -2),
        (pair("PH", "PH"), 0),
        (pair("HI", "PH", facing=4), 0),
        (pair("MI", "HI"), -1),
        (pair("HC", "RC"), 1),
    ],
)
def test_modifiers(pieces, total):
    assert sum(chances(*pieces).modifiers.values()) == total


@pytest.mark.parametrize(("hill", "total"), [((0, 0), 1), ((0, -1), -1)])
def test_higher_ground(hill, total):
    assert chances(*pair(), land={hill: "H"}).modifiers == {"height": total}


def test_the_shock_table():
    state, even = field(), chances(*pair())
    expected = [(4, 1), *[(3, 2)] * 3, *[(2, 2)] * 4, *[(2, 3)] * 3, (1, 4)]
    assert [losses(state, even, total) for total in range(-1, 11)] == expected


def test_several_attackers_add_their_size_and_share_their_hits():
    state = end(ordered(*pair("HC"), unit("a2", -1, 0, "HC")), 6)
    assert hits(state, "a1", "a2", "b1") == (3, 3, 3)


def test_a_unit_that_moved_attacks_every_enemy_in_its_zoc():
    state = field(unit("a1", 0, 1, "LG"), unit("b1", 0, -1), unit("b2", 1, -1))
    assert hits(end(move(state, "a1", 0, 0), 0, 0, 0, 5), "a1", "b1", "b2") == (2, 2, 2)


def test_a_unit_that_need_not_attack_may_choose_between_two_enemies():
    pair = unit("b1", 0, -1), unit("b2", 1, -1)
    state = field(unit("a1", 0, 0, "LG"), *pair)
    assert hits(end(act(state, "attack", "a1", target="b2"), 5), "b1", "b2") == (0, 4)
    assert hits(end(act(state, "attack", "a1"), 5), "b1", "b2") == (2, 2)
    assert {"b1", "b2"} < options(
        move(field(unit("a1", 0, 1, "LI"), *pair), "a1", 0, 0), "a1", "attack"
    )
    assert not options(move(field(unit("a1", 0, 1), *pair), "a1", 0, 0), "a1", "attack")


def test_no_house_unit_hits_foot_harder_from_the_front_than_the_phalanx(monkeypatch):
    pack = GAME.house_pack()
    monkeypatch.setattr("tests.rulesets.ancients.field.TABLES", pack["tables"])
    types = {(each["kind"], each["size"]) for each in pack["units"]}

    def dealt(ours, theirs):
        state = ordered(
            unit("a1", 0, 0, ours[0], size=ours[1]), unit("b1", 0, -1, theirs[0], size=theirs[1])
        )
        return sum(losses(state, odds(state, fights(state)[0]), roll)[1] for roll in range(10))

    for theirs in [("HI", 5), ("LG", 4), ("MI", 5)]:
        others = [dealt(ours, theirs) for ours in types if ours[0] not in ("PH", "SK")]
        assert dealt(("PH", 10), theirs) > max(others)


def test_lines_that_meet_fight_in_pairs():
    state = ordered(*pair(), unit("a2", 1, 0), unit("b2", 1, -1))
    assert hits(end(state, 0, 9), "a1", "b1", "a2", "b2") == (3, 2, 2, 3)


def test_an_attacker_advances_only_into_a_hex_that_it_cleared():
    assert end(ordered(*pair(hits=7)), 5).unit("a1").at == at(0, -1)
    assert end(ordered(*pair(hits=6)), 5).unit("a1").at == at(0, 0)
