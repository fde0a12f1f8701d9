"""Models that share a name have a number each, the same on every page and in every turn."""

import re

import pytest
from django.urls import reverse
from django.utils.html import strip_tags

from battles.results import preparations
from battles.web.battle.forms import OutcomeForm
from campaign.models import Fighter
from campaign.state.position import Position
from rulesets.island.state import wounds
from tests.campaign.club import Club

pytestmark = pytest.mark.django_db


def veterans():
    """Red's troopers are 2 (dead), 3 (wounded), 4, 5 and 7, as its battle for core is locked."""
    club = Club()
    club.enlist("p1", "Ann", *["Trooper"] * 4, "Bob")
    club.enlist("p1", *["Trooper"] * 5, "Ann")
    club.enlist("p2", "Cy")
    club.play(p1="scout bog", p2="scout elm")
    club.play(p1="scout core", p2="scout core")
    reds = Fighter.objects.filter(player__campaign=club.id, player__key="p1")
    reds.filter(number=2).update(state="dead")
    reds.filter(number=3).update(marks=wounds(arm=1, leg=2))
    battle = club.battle("core")
    force = Position(club.campaign).force("p1")
    battle.sides.filter(key="p1").update(detachment=force.model_dump(mode="json"))
    preparations.declare_played(battle_id=battle.pk, by=club.user("p2"))
    return club, club.battle("core")


def words(club, url):
    return " ".join(strip_tags(club.client("p1").get(url).text).split())


def test_the_result_form_gives_each_models_number_and_wounds():
    _club, battle = veterans()
    assert OutcomeForm(battle, battle.sides.all()).fields["fallen_p1"].choices == [
        ("3", "Trooper #3 · −1 to hit · −2 Move"),
        ("4", "Trooper #4"),
        ("5", "Trooper #5"),
        ("7", "Trooper #7"),
        ("1", "Ann"),
    ]


def test_cards_sheets_results_and_records_use_the_same_numbers():
    club, battle = veterans()
    for url in (reverse("detachment", args=[club.id, "p1"]), battle.get_absolute_url()):
        cards = re.findall(r"Trooper (#[-–#, \d]+?) 20 pts", words(club, url))
        assert cards == ["#2", "#3", "#4–5, #7"]
    sheet = words(club, reverse("battle_sheet", args=[battle.pk]))
    assert re.findall(r"Trooper #(\d)", sheet) == ["3", "4", "5", "7"]
    club.settle("core", "p1", p1=["5"])
    assert "Red lost 1 model Trooper #5" in words(club, battle.get_absolute_url())
    records = words(club, reverse("service_records", args=[club.id, "p1"]))
    assert re.findall(r"Trooper #(\d)", records) == ["3", "4", "5", "7"]


def test_a_preview_shows_no_numbers_since_saving_gives_them():
    club = Club()
    url = reverse("rebuild", args=[club.id, "p1", "detachment"])
    page = club.client("p1").post(url, {"text": "3 Trooper 20 each", "action": "preview"})
    assert "3 × Trooper 20 pts each" in " ".join(strip_tags(page.text).split())


def test_an_arbiter_treats_a_model_by_the_same_number():
    club, _battle = veterans()
    page = club.client(club.arbiter).get(reverse("rulings", args=[club.id]), {"kind": "model"})
    assert re.findall(r'value="p1 \d"[^>]*>(Trooper[^<]*)<', page.text)[:3] == [
        "Trooper #2 · dead",
        "Trooper #3 · −1 to hit · −2 Move",
        "Trooper #4",
    ]
