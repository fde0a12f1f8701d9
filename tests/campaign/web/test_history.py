import re

import pytest
from django.urls import reverse
from pytest_django.asserts import assertContains, assertNotContains

from campaign.web.history import views as history_views
from tests.campaign.club import Club, new_user

pytestmark = pytest.mark.django_db


def test_a_report_has_sentences_arrows_and_every_die():
    club = Club()
    turn = club.turn
    club.play(p1="scout bog", p2="fortify fen")
    club.play(p1="scout core")
    page = club.client("p2").get(turn.get_absolute_url())
    assertContains(page, "Red scouted Bog.")
    assertContains(page, 'class="move"', count=1)
    assertContains(page, 'class="held"', count=3)  # the map as it was, without the centre
    rolled = [die for event in turn.events.filter(kind="initiative") for die in event.data["dice"]]
    assert [int(die) for die in re.findall(r'class="die[^>]*>\s*(\d+)', page.text)] == rolled
    assertContains(page, turn.seed)


def test_the_turn_in_play_keeps_its_orders_and_its_seed():
    club = Club()
    club.order("p1", "scout bog")
    page = club.client("p2").get(club.turn.get_absolute_url())
    assertContains(page, "still being played")
    for secret in (club.turn.seed, 'class="move"', "scouted"):
        assertNotContains(page, secret)


def test_only_those_who_may_watch_read_the_past():
    club, other = Club(), Club()
    for url in (club.turn.get_absolute_url(), reverse("history", args=[club.id])):
        assert club.client(new_user()).get(url).status_code == 404
    foreign = reverse("turn_report", args=[club.id, other.turn.pk])
    assert club.client("p1").get(foreign).status_code == 404


def test_history_lists_the_turns_and_pages_the_log(monkeypatch):
    monkeypatch.setattr(history_views, "LOG_PAGE", 4)
    club = Club()
    first = club.turn
    club.play(p1="scout bog")
    client, url = club.client("p1"), reverse("history", args=[club.id])
    assertContains(client.get(url), first.get_absolute_url())
    assertContains(client.get(url), "Red took Bog unopposed.")
    assertNotContains(client.get(url), "Red joined")
    assertContains(client.get(url, {"page": 99}), "Red joined")
