import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from playwright.sync_api import expect
from pytest_django.asserts import assertContains, assertNotContains

from campaign.drawing.graph import LABEL, Graph, Series
from campaign.reports.scoreline import scorelines
from tests.campaign.club import Club, new_user

pytestmark = pytest.mark.django_db


def two_turns(**options):
    club = Club(**options)
    club.play(p1="scout bog")
    club.play(p1="scout core", p2="scout elm")
    return club


def test_each_turn_is_a_page_of_the_same_cost():
    club = two_turns()
    client, url = club.client("p2"), reverse("replay", args=[club.id])
    for odd in "", "x", "-4":
        assertContains(client.get(url, {"turn": odd}), "The landing")
    club.order("p1", "scout glen")
    assertContains(client.get(url, {"turn": 99}), "The end of turn 2")

    def first_turn():
        with CaptureQueriesContext(connection) as queries:
            return client.get(url, {"turn": 1}), len(queries)

    page, cost = first_turn()
    assertContains(page, "Red took Bog unopposed.")
    assertContains(page, 'class="move"', count=1)
    assertContains(page, 'href="?turn=2"')
    assertNotContains(page, "Core, held by")
    club.play()
    later, later_cost = first_turn()
    assert (len(later.content), later_cost) == (len(page.content), cost)
    for name in "replay", "records", "memorial":
        assert club.client(new_user()).get(reverse(name, args=[club.id])).status_code == 404
        assert client.get(reverse(name, args=[club.id])).status_code == 200


def test_points_count_live_turns_and_a_late_joiner_from_when_they_came():
    club = two_turns()
    assertContains(club.client("p1").get(reverse("history", args=[club.id])), "To win: 10")
    assert [side.points for side in scorelines(club.campaign)] == [[1, 2, 7], [1, 1, 2]]
    club.campaign.players.create(key="p3", name="Late", colour=2)
    score = club.campaign.events.filter(kind="score").last()
    score.data["points"]["p3"] = 1
    score.save()
    assert scorelines(club.campaign)[2].points == [None, None, 1]
    club.campaign.turns.filter(number__gte=2).update(is_live=False)
    assert [side.points for side in scorelines(club.campaign)] == [[1, 2], [1, 1]]


def test_a_crowded_chart_names_the_leaders_and_me_apart():
    sides = [Series(f"p{n}", f"<{n}>", n, [1, -2]) for n in range(32)]
    graph = Graph(sides, 10)
    svg = graph.draw("p31")
    assert (svg.count('class="series"'), svg.count('class="faint"')) == (5, 27)
    assert "&lt;31&gt;" in svg
    assert "<31>" not in svg
    for place in range(5):
        assert f"translate(21 {300 - place * LABEL}.0)" in svg


@pytest.mark.once
def test_the_replay_by_keyboard_and_with_no_script(live_server, browser):
    url = live_server.url + reverse("replay", args=[two_turns(is_public=True).id])
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(url)
        page.get_by_role("slider").press("ArrowRight")
        expect(page.locator("h1")).to_have_text("The end of turn 1")
        expect(page.locator(".map.live .move")).to_have_count(1)
        expect(page.get_by_role("slider")).to_be_focused()
        page.get_by_role("button", name="Play").press("Enter")
        expect(page.locator("h1")).to_have_text("The end of turn 2")
        page.get_by_role("button", name="Play").press("Enter")  # from the landing again
        expect(page.locator("h1")).to_have_text("The landing")
        expect(page.locator("h1")).to_have_text("The end of turn 1")
    with browser.new_context(java_script_enabled=False) as context:
        page = context.new_page()
        page.goto(url)
        page.get_by_role("link", name="Forward").click()
        expect(page.locator("h1")).to_have_text("The end of turn 1")
