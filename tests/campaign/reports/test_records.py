import pytest
from django.urls import reverse
from pytest_django.asserts import assertContains, assertNotContains

from campaign.models import Event
from campaign.reports.records import records_of, the_dead
from tests.campaign.club import Club
from tests.campaign.steps import meet_in_the_core, retreat

pytestmark = pytest.mark.django_db


def story(club):
    return [
        (record.name, record.life, [(deed.turn, deed.text) for deed in record.deeds])
        for record in records_of(club.campaign, "p1")
    ]


def ann_falls_in_the_core(players=2, **options):
    club = Club(players, **options)
    club.enlist("p1", "Ann", "Bo")
    meet_in_the_core(club)
    assert story(club) == []  # the lists are still secret
    club.settle("core", "p1", p1=["1"])
    retreat(club, "p2", "elm")
    return club


def test_the_dead_and_their_replacement_are_two_people():
    club = ann_falls_in_the_core(4, dead_up_to=10, arm_up_to=10, leg_up_to=10)
    club.play(p4="scout dune")
    club.play(p4="scout bog")  # Gold cuts the road home
    assert the_dead(club.campaign) == []
    assert story(club)[0][2][-1] == (3, "Made fit again in supply.")

    club.play(p4="scout core")
    club.settle("core", "p1", p1=["1"])
    retreat(club, "p4", "dune")
    club.play()
    club.play(p1="scout bog")
    heir, first, _bo = records_of(club.campaign, "p1")
    assert (first.battles, first.wins, first.falls, first.died_in) == (2, 2, 2, 6)
    assert (heir.name, heir.life, heir.battles, heir.died_in) == ("Ann", 2, 0, None)
    assert the_dead(club.campaign) == [first]
    page = club.client("p2").get(reverse("memorial", args=[club.id]))
    assertContains(page, "Fell in Core, and died in turn 6.")
    assertContains(page, "#model-1-1")

    club.campaign.turns.filter(number__gte=6).update(is_live=False)
    assert the_dead(club.campaign) == []
    club.campaign.turns.update(is_live=False)
    assert story(club) == []


def test_a_rebuilt_list_changes_no_record():
    club = ann_falls_in_the_core()
    club.play()
    url = reverse("service_records", args=[club.id, "p1"])
    cards = club.client("p1").get(reverse("detachment", args=[club.id, "p1"]))
    assertContains(cards, f"{url}#model-2")
    before = story(club)
    club.enlist("p1", "Ann", "Secret weapon")
    assert story(club) == before
    page = club.client("p2").get(url)
    assertContains(page, 'id="model-2"')
    assertContains(page, "Won the battle for Core.", count=2)
    assertNotContains(page, "Secret weapon")

    for treatment, dead in ("kill", ["Bo"]), ("revive", []):
        data = {"player": "p1", "model": "2", "names": ["Bo"], "treatment": treatment}
        Event.objects.create(campaign_id=club.id, turn=club.turn, kind="ruled_model", data=data)
        assert [record.name for record in the_dead(club.campaign)] == dead
