import re
from typing import get_args

import pytest

from rulesets.dice import SeededDice
from rulesets.hexes.contract import BattleSetting, ContentError, Recruit
from rulesets.walkers.content import Kind
from rulesets.walkers.game import GAME
from tests.rulesets.walkers.table import act, options

PACK = GAME.house_pack()


def engagement(place="Saltmarsh", size=2, kind="trotter", cover=0):
    sides = {s: [Recruit(f"{s}{n}", kind, "Tom", arm=n, leg=n) for n in range(size)] for s in "ab"}
    return BattleSetting(place, sides, {"b": cover})


def start(ground):
    return GAME.setup(ground, SeededDice("1")).state


def test_the_house_pack_has_every_kind_and_is_stored_as_it_is():
    assert GAME.check_pack(GAME.check_pack(PACK)) == GAME.check_pack(PACK)
    assert {each["kind"] for each in PACK["units"]} == set(get_args(Kind))
    types = GAME.unit_types(PACK)
    assert any(each.is_basic for each in types)
    assert "forge" not in [each.key for each in types]


@pytest.mark.parametrize(
    ("path", "value", "message"),
    [
        ("units 0 armour", "2", "units[0].armour: it must be a whole number"),
        ("units 0 mp", 99, "units[0].mp: it must be at most 12"),
        ("units 0 amour", 1, "units[0].amour: there is no such field"),
        ("units 0 shots", 2, "units[0].shots: only landships"),
        ("units 1 key", "trotter", "units: “trotter” is used more than once"),
        ("units 0 transforms", "hauler", "units[0].transforms: a walker turns"),
        ("units 0 transforms", "strider", "units[0].transforms: both forms"),
        ("units 0 combines", {"partner": "ace", "into": "ace"}, "units[0].combines: the whole"),
        ("scenarios 0 map 2", "...", "scenarios[0].map[2]: it has 3 hexes, the first row 11"),
        ("scenarios 0 map 2", "....?......", "scenarios[0].map[2]: “?” is not one of"),
        ("scenarios 0 a units 0 key", "a:1", "scenarios[0].a.units[0].key: it must match"),
        ("scenarios 0 a units 0 type", "x", "a.units[0].type: there is no unit type “x”"),
        ("scenarios 0 a units 0 at", "3030", "a.units[0].at: hex 3030 is not on the map"),
        ("scenarios 0 a units 0 role", "runner", "a.units[0].role: its side has no escape"),
        ("scenarios 1 a units 0 at", "0401", "a.units[0].at: no landship enters"),
        ("scenarios 1 a units 1 at", "0205", "a.units[1].at: hex 0205 holds too many"),
        ("scenarios 1 escape needed", 4, "escape.needed: the side has too few runners"),
    ],
)
def test_an_error_names_its_place(path, value, message):
    pack = holder = GAME.house_pack()
    *steps, last = [int(step) if step.isdecimal() else step for step in path.split()]
    for step in steps:
        holder = holder[step]
    holder[last] = value
    with pytest.raises(ContentError, match=re.escape(message)):
        GAME.check_pack(pack)


def test_map_rows_may_be_in_lower_case_and_unspaced():
    ground = GAME.ground(GAME.house_pack(), "duel")
    tiles = GAME.tiles(start(ground))
    rows = ground["scenarios"][0]["map"]
    rows[:] = [row.lower().replace(" ", "") for row in rows]
    assert GAME.tiles(start(GAME.check_pack(ground))) == tiles


def test_a_place_always_has_its_own_ground():
    def tiles(*details):
        return GAME.tiles(start(GAME.campaign_ground(PACK, engagement(*details))))

    assert tiles("Saltmarsh", 1) == tiles("Saltmarsh", 9) != tiles("Highfell", 1)


@pytest.mark.parametrize("size", [1, 40])
def test_any_campaign_force_is_set_up_even_of_landships(size):
    state = start(GAME.campaign_ground(PACK, engagement(size=size, kind="cruiser")))
    assert (len(state.stacks), GAME.faults(state)) == (2 * size, [])


def test_wounds_come_with_the_recruit():
    placed = start(GAME.campaign_ground(PACK, engagement())).ground.placements
    assert [(placed[key].arm, placed[key].leg) for key in ("a0", "a1")] == [(0, 0), (1, 1)]


def test_cover_is_placed_by_its_owner_before_turn_1():
    state = start(GAME.campaign_ground(PACK, engagement(cover=2)))
    for _ in range(2):
        assert GAME.to_act(state) == "b"
        site = min(options(state, "", "place"))
        state = act(state, "place", to=site)
        assert (GAME.tiles(state)[site].terrain, site.column > 8) == ("forest", True)
    assert (state.turn, GAME.to_act(state)) == (1, "a")
