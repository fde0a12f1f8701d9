import pytest

from battles.results import reporting
from battles.visibility.access import admit
from rulesets.games import KEYS
from tests.campaign.turns.hexes.club import HexClub, losses_of

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("game", KEYS)
@pytest.mark.parametrize("is_listed", [True, False])
def test_dice_in_mid_duel_leave_out_what_is_lost(game, is_listed):
    club = HexClub(game, 2, units=8 if game == "walkers" else 16)  # one loss must not end it
    battle = club.meet()
    if not is_listed:
        battle.sides.update(detachment={"models": []})

    def odds():
        return {side.key: side.weight for side in admit(club.arbiter, battle.pk).sight().sides}

    duel = club.lock(battle)
    opening = odds()
    lost = losses_of(club.fight(duel, until=lambda duel: any(losses_of(duel).values())))
    now = odds()
    weakened = {key for key in now if now[key] < opening[key]}
    assert weakened and weakened == {key for key in lost if lost[key]}
    reporting.roll_for_it(battle_id=battle.pk, by=club.arbiter)
    assert dict(battle.log.get(kind="auto_roll").data["weights"]) == now
    for entry in battle.log.filter(kind="auto_losses"):
        assert lost[entry.data["side"]].isdisjoint(dict(entry.data["dice"]))
