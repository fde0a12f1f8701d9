"""A table that is scored, before anyone has sent its result."""

import pytest

from battles import preparations
from battles.engagement import Engagement
from battles.models import Side
from battles.table.ending import unsent_results
from supplyline.refusal import Refused
from tests.battles.table import won
from tests.battles.test_companion import KEYS, Evening


@pytest.fixture
def scored(table):
    evening = Evening(table(*KEYS), "open").open()
    evening.press("p2", "wound", model="d2", harm=1)
    evening.press("p1", "score")
    evening.press("p1", "winner", winner="p1")
    return evening.t


def unsent(t):
    battle = t.battle
    return unsent_results([Engagement(battle, list(battle.sides.all()))]).get(battle.pk)


def test_the_loser_cannot_concede_to_be_rid_of_its_casualties(scored):
    with pytest.raises(Refused, match="has been scored"):
        scored.do(preparations.concede, "p2")
    assert unsent(scored) == won("p1", p2=["2"])


def test_a_winner_who_has_left_the_campaign_claims_nothing(scored):
    Side.objects.filter(key="p1").update(has_conceded=True)
    assert unsent(scored) is None
