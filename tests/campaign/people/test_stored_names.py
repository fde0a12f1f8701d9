from importlib import import_module

import pytest
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.utils import translation

from campaign.models import Campaign, Event, Player
from campaign.reports.history import full_log, lines_of
from tests.campaign.club import Club

MIGRATION = "0003_names_as_keys"


@pytest.mark.django_db
def test_an_upgrade_turns_stored_names_into_keys_and_mends_only_harmful_ones():
    club = Club(3, start=False)
    for key, name in (("p1", "元プレイヤー1"), ("p2", "Bl\u202eue"), ("p3", "山田\u3000太郎")):
        Player.objects.filter(key=key).update(name=name)
    Campaign.objects.update(name="\u200b", description="Ancien joueur 1")
    Event.objects.create(campaign_id=club.id, kind="shown_out", data={"name": "Un ancien membre"})

    apps = MigrationLoader(None).project_state(("campaign", MIGRATION)).apps
    import_module(f"campaign.migrations.{MIGRATION}").mend_names(apps, connection.schema_editor())

    campaign = club.campaign
    assert (campaign.name, campaign.description) == ("?", "Ancien joueur 1")
    assert lines_of(campaign, full_log(campaign))[0].text.endswith("spectator A former member.")
    with translation.override("fr"):
        names = [player.name for player in campaign.players.order_by("key")]
    assert names == ["Ancien joueur 1", "Blue", "山田\u3000太郎"]
