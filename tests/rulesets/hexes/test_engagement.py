import pytest

from rulesets.games import KEYS, game_of
from rulesets.hexes.actions import SIDES
from rulesets.hexes.contract import BattleSetting, Recruit


@pytest.mark.parametrize("key", KEYS)
def test_a_control_character_in_a_name_does_not_stop_a_battle(key):
    game = game_of(key)
    pack = game.house_pack()
    kind = game.unit_types(pack)[0].key
    sides = {side: [Recruit(side, kind, "Old\x1bBess")] for side in SIDES}
    (scenario,) = game.campaign_ground(pack, BattleSetting("The\x07Bog", sides, {}))["scenarios"]
    assert (scenario["name"], scenario["a"]["units"][0]["name"]) == ("TheBog", "OldBess")
