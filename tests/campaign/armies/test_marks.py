"""Release 0.1 stored arm and leg wounds as counts. They open as marks."""

from importlib import import_module

import pytest
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from campaign.archive.upgrading import upgraded
from campaign.models import Fighter
from campaign.state import snapshots
from rulesets.island.state import wounds
from tests.campaign.club import Club

HURT = wounds(arm=1, leg=2)


@pytest.mark.django_db(transaction=True)
def test_an_upgrade_keeps_wounds_in_lists_battles_and_snapshots():
    club = Club(2)
    club.enlist("p1", "Ada")
    club.play(p1="scout bog", p2="scout elm")
    club.play(p1="scout core", p2="scout core")
    turn, side = club.turn, club.battle("core").sides.get(key="p1")
    Fighter.objects.update(marks=HURT)
    opening = snapshots.whole(club.id, turn.opening)
    for force in (side.detachment, opening["lists"]["p1"]["detachment"]):
        force["models"][0]["marks"] = list(HURT)
    side.save()
    turn.opening = snapshots.keep(club.id, opening)
    turn.save()
    before = import_module("campaign.migrations.0011_wounds_as_marks").Migration.dependencies
    executor = MigrationExecutor(connection)
    try:
        old = executor.migrate([target for target in before if target[0] == "campaign"]).apps
        assert old.get_model("campaign", "Fighter").objects.values_list("arm", "leg").get() == (
            1,
            2,
        )
        [copy] = old.get_model("battles", "Side").objects.get(key="p1").detachment["models"]
        assert (copy["arm"], copy["leg"], "marks" in copy) == (1, 2, False)
    finally:
        MigrationExecutor(connection).migrate(executor.loader.graph.leaf_nodes())
    assert club.island.players["p1"].models["1"].marks == HURT
    assert club.battle("core").sides.get(key="p1").detachment == side.detachment
    assert snapshots.whole(club.id, club.turn.opening) == opening


def test_a_campaign_file_of_version_1_keeps_them_too():
    fighter, fielded, kept = ({"arm": 1, "leg": 2} for _copy in range(3))
    turn = {"closing": {"lists": {"p1": {"detachment": {"models": [kept]}}}}}
    sides = [{"detachment": {"models": [fielded]}, "garrison": None}]
    upgraded({"version": 1, "campaign": {}, "fighters": [fighter], "sides": sides, "turns": [turn]})
    assert fighter == fielded == kept == {"marks": list(HURT)}
