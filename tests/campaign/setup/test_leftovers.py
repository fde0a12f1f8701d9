"""What has gone leaves no trace, and what was given is not dropped in silence."""

import io
import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.test import Client
from django.urls import reverse

from campaign.arbiter import rollback
from campaign.people import seats
from rulesets.games import game_of
from supplyline.accounts.deletion import delete_account
from tests.campaign.club import Club, new_user


@pytest.mark.django_db
def test_a_deleted_account_leaves_the_reason_for_a_rollback():
    club = Club()
    turn = club.turn
    rollback.roll_back(
        campaign_id=club.id,
        to_turn_id=turn.pk,
        turn_id=turn.pk,
        phase=turn.phase,
        reason="Blue misread the map",
        by=club.arbiter,
    )
    delete_account(user=club.user("p2"))
    history = club.client("p1").get(reverse("history", args=[club.id])).text
    assert "Blue misread the map" in history


@pytest.mark.django_db
def test_a_seat_removed_before_the_start_has_no_service_records():
    club = Club(3, start=False)
    seats.remove_seat(campaign_id=club.id, player_key="p1", by=club.arbiter)
    page = club.client(club.arbiter).get(reverse("records", args=[club.id]))
    assert [seat.name for seat in page.context["seats"]] == ["Blue", "Green"]
    assert page.context["seat"].name == "Blue"


@pytest.mark.django_db
def test_a_new_campaign_that_is_sent_back_asks_for_its_pack_again():
    client = Client()
    client.force_login(new_user())
    pack = SimpleUploadedFile("pack.json", json.dumps(game_of("walkers").house_pack()).encode())
    page = client.post(reverse("new_campaign"), {"game": "walkers", "pack": pack})
    assert page.context["game_form"].errors == {
        "pack": ["Choose the file again: a browser does not keep it."]
    }


@pytest.mark.parametrize(
    ("results", "is_overruled"),
    [
        ({"pass": {"winner": "ann"}}, True),
        ({"pass": {"winner": None}}, True),
        ({"pass": {"winner": "bob"}}, False),
        ({"east": {"winner": "ann"}}, False),
        ({}, False),
    ],
)
def test_adjudicate_says_when_a_forfeit_overrules_a_result(tmp_path, results, is_overruled):
    dead = {"a": {"state": "dead"}}
    case = {
        "map": {"centre": "pass", "borders": [["west", "east"], ["east", "pass"]]},
        "players": {
            "ann": {"hq": "west", "at": "pass", "zones": ["west", "pass"], "models": dead},
            "bob": {"hq": "east"},
        },
        "orders": {"bob": ["scout", "pass"]},
        "results": results,
    }
    file, out, warnings = tmp_path / "case.jsonl", io.StringIO(), io.StringIO()
    file.write_text(json.dumps(case))
    call_command("adjudicate", file, stdout=out, stderr=warnings)
    assert json.loads(out.getvalue())["players"]["bob"]["zones"] == ["east", "pass"]
    assert ("a forfeit decides pass" in warnings.getvalue()) == is_overruled
