from uuid import uuid4

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from pytest_django.asserts import assertContains, assertNotContains

from battles.outcome import Outcome
from battles.results import reporting
from campaign.models import Campaign, Member, Player
from rulesets.systems.files import preset
from tests.campaign.club import Club, new_user
from tests.campaign.steps import meet_in_the_core

pytestmark = pytest.mark.django_db


def test_a_visitor_sees_only_public_campaigns(client):
    private, public = Club(), Club(is_public=True)
    page = client.get(reverse("home"))
    assertContains(page, public.campaign.get_absolute_url())
    assertContains(page, "2 players")
    assertNotContains(page, private.campaign.get_absolute_url())


def test_home_takes_no_more_queries_for_more_campaigns():
    me, counts = new_user(), []
    for _more in range(2):
        island, league = Club(), Club(system=preset("league"), pace="word")
        for club in island, league:
            Player.objects.filter(campaign=club.id, key="p1").update(user=me)
            Member.objects.create(campaign_id=club.id, user=me)
        Campaign.objects.update(map_stamp=uuid4())  # so that no map is at hand
        client = island.client(me)
        with CaptureQueriesContext(connection) as queries:
            page = client.get(reverse("home"))
        counts.append(len(queries))
    assert counts[0] == counts[1]
    assert sorted(card["todo"].kind for card in page.context["urgent"]) == [
        *("fight", "fight", "order", "order")
    ]


def test_home_says_what_awaits_me():
    club, other = Club(), Club()
    client = club.client("p1")
    page = client.get(reverse("home"))
    assert [card["todo"].headline for card in page.context["urgent"]] == ["Give your order"]
    assertNotContains(page, other.campaign.get_absolute_url())
    club.order("p1", "scout bog")
    page = client.get(reverse("home"))
    assert page.context["urgent"] == []
    assertContains(page, "Your order: Scout Bog")
    assertNotContains(club.client(club.arbiter).get(reverse("home")), "Bog")


def test_a_finished_campaign_stays_within_reach():
    club = Club()
    Campaign.objects.update(status="over")
    page = club.client("p1").get(reverse("home"))
    assertContains(page, "Finished")
    assertContains(page, club.campaign.get_absolute_url())


def test_a_result_that_only_a_referee_can_move_awaits_the_arbiter():
    club = Club(1, proxies=1)
    meet_in_the_core(club)
    won = Outcome(winner="p1")
    reporting.report(
        battle_id=club.battle("core").pk, side_key="p1", outcome=won, by=club.user("p1")
    )
    arbiter = club.client(club.arbiter)
    [card] = arbiter.get("/").context["urgent"]
    assert card["todo"].headline == "Settle the result in Core"
    assert "Waiting for a ruling" in arbiter.get(f"/campaigns/{club.id}/desk/").text
    [card] = club.client("p1").get("/").context["quiet"]
    assert card["todo"].due == club.battle("core").stands_at


def test_a_dispute_awaits_its_sides_and_a_playing_arbiter_is_not_asked_to_rule():
    club = Club(arbiter_plays=True)
    meet_in_the_core(club)
    for key, user in club.users.items():
        won = Outcome(winner=key)
        reporting.report(battle_id=club.battle("core").pk, side_key=key, outcome=won, by=user)
    for key in club.users:
        [card] = club.client(key).get("/").context["urgent"]
        assert [todo.kind for todo in (card["todo"], *card["also"])] == ["dispute", "list"]
