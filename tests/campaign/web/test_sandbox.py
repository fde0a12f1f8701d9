import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from campaign.arbiter import event_battles
from rulesets.island.rulings import GiveZone
from rulesets.island.score import points
from tests.campaign.club import Club, new_user
from tests.campaign.steps import meet_in_the_core, retreat, rule

pytestmark = pytest.mark.django_db


def what_if(club, client, choices):
    data = {"turn": club.turn.pk, "phase": club.turn.phase} | choices
    with CaptureQueriesContext(connection) as queries:
        page = client.post(reverse("sandbox", args=[club.id]), data)
    assert all(query["sql"].lstrip().startswith("SELECT") for query in queries)
    return page


def scores(page):
    return {row["seat"].key: row["points"] for row in page.context["scores"]}


def story(page):
    return [row["line"].text for row in page.context["rows"]]


def test_it_foretells_the_real_turn_from_each_phase_and_stores_nothing():
    club = Club()
    club.play(p1="scout bog", p2="scout elm")
    client = club.client(club.add_member())
    choices = {"order-p1": "scout core", "order-p2": "scout core"}
    choices |= {"battle-core": "p1", "retreat-p2": "elm"}
    pages = [what_if(club, client, choices)]
    club.play(p1="scout core", p2="scout core")
    pages.append(what_if(club, client, choices))
    club.settle("core", "p1")
    pages.append(what_if(club, client, choices))
    retreat(club, "p2", "elm")
    assert [len(page.context["form"].fields) for page in pages] == [4, 2, 1]
    for page in pages:
        assert scores(page) == points(club.island) == {"p1": 7, "p2": 2}
        assert story(page)[-1] == "Blue retreated from Core to Elm."
        assert "Make-believe" in page.text


def test_it_starts_from_the_viewers_own_order_and_nobody_elses():
    club = Club(3)
    club.order("p1", "scout bog")
    club.order("p2", "scout elm")
    page = club.client("p1").get(reverse("sandbox", args=[club.id]))
    assert scores(page) == {"p1": 2, "p2": 1, "p3": 1}


def test_an_event_battle_an_impossible_order_and_a_stale_form():
    club = Club(points_to_win=6)
    turn = {"campaign_id": club.id, "turn_id": club.turn.pk, "phase": "orders"}
    event_battles.call(**turn, zone="core", players=["p1", "p2"], by=club.arbiter)
    client = club.client("p1")
    page = what_if(club, client, {"order-p1": "fly to-the moon", "event-core": "p2", "order-x": ""})
    assert "Red's order could not be carried out, so they held in Ash." in story(page)
    assert "Would win" in page.text
    page = what_if(club, client, {"turn": "0", "event-core": "p2"})
    assert "has moved on" in page.text and scores(page) == {"p1": 1, "p2": 1}


def test_it_counts_my_injury_rolls_and_shows_no_die():
    club = Club()
    club.enlist("p1", "Scout")
    meet_in_the_core(club)
    club.settle("core", "p1", p1=list(club.island.players["p1"].models))
    retreat(club, "p2", "elm")
    rule(club, GiveZone("bog", None))
    page = what_if(club, club.client("p1"), {})
    assert page.context["injury_rolls"] == 1
    assert not any(row["line"].dice for row in page.context["rows"])


def test_it_is_for_members():
    club = Club(is_public=True)
    url, stranger = reverse("sandbox", args=[club.id]), club.client(new_user())
    assert stranger.get(url).status_code == 403
    home = club.campaign.get_absolute_url()
    assert url in club.client("p1").get(home).text and url not in stranger.get(home).text
