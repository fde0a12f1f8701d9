import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from playwright.sync_api import expect
from pytest_django.asserts import assertContains, assertNotContains

from battles.models import Battle
from campaign.maps.generator import generate
from campaign.models import Campaign
from campaign.turns import deadlines
from rulesets.island.orders import Order
from tests.campaign.club import Club, new_user

pytestmark = pytest.mark.django_db
HTMX = {"HX-Request": "true"}


def page_of(club, who, **query):
    return club.client(who).get(reverse("campaign", args=[club.id]), query)


def headline(club, who):
    return page_of(club, who).context["todo"].headline


def send(club, who, order, turn=None, **extra):
    data = {"order": order, "turn": turn or club.turn.pk}
    return club.client(who).post(reverse("give_order", args=[club.id]), data, **extra)


def meet_in_the_centre(**options):
    club = Club(**options)
    club.play(p1="scout bog", p2="scout elm")
    club.play(p1="scout core", p2="scout core")
    return club


def test_an_order_is_given_and_changed_without_javascript():
    club = Club()
    assert headline(club, "p1") == "Give your order"
    assertContains(send(club, "p1", "scout bog", follow=True), "Your order: Scout Bog")
    assertContains(send(club, "p1", "fortify ash", follow=True), "Your order: Fortify Ash")
    assert club.sight("p1").my_order == Order("fortify", "ash")


@pytest.mark.parametrize(
    ("order", "message"),
    [("scout core", "cannot give that order"), ("", "Choose one"), ("hold ash", "Choose one")],
)
def test_a_refusal_shows_its_message(order, message):
    club = Club()
    assertContains(send(club, "p1", order, follow=True), message)
    assertContains(send(club, "p1", order, headers=HTMX), message, status_code=422)
    assert club.sight("p1").my_order is None


def test_a_form_from_an_earlier_turn_is_refused():
    club = Club()
    stale = club.turn.pk
    club.play()
    assertContains(send(club, "p1", "scout bog", stale, follow=True), "Too late")
    assert club.sight("p1").my_order is None


def test_others_see_the_same_page_whatever_the_secret_order():
    club = Club(3)
    seen = set()
    for order in ("scout bog", "fortify ash", "hold"):
        club.order("p1", order)
        pages = [page_of(club, who, zone="bog").text for who in ("p2", club.arbiter)]
        seen.add(re.sub(r'"[A-Za-z0-9]{64}"', "", "".join(pages)))
    (pages,) = seen
    assert "Ordered" in pages


def test_who_may_watch_and_who_may_order(client):
    club = Club()
    url, poll = (reverse(name, args=[club.id]) for name in ("campaign", "campaign_poll"))
    for address in (url, poll):
        assert client.get(address).status_code == 302
        assert club.client(new_user()).get(address).status_code == 404
    assert send(club, club.add_member(), "hold").status_code == 403
    assert club.client("p1").get(reverse("give_order", args=[club.id])).status_code == 405
    Campaign.objects.update(is_public=True)
    assertContains(client.get(url), "Watching")
    assertNotContains(client.get(url, {"zone": "bog"}), 'name="order"')


def test_a_zone_says_what_would_follow():
    club = Club()
    club.play(p1="scout bog", p2="scout elm")
    club.play(p1="scout dune", p2="scout core")
    club.play(p1="scout elm", p2="scout bog")
    follows = {
        key: [
            line.text for line in page_of(club, "p1", zone=key).context["zone"]["offers"][0].follows
        ]
        for key in ("fen", "isle")
    }
    assert follows["fen"][0] == "A battle against Blue, with a garrison defending."
    assert "This leaves you out of supply." in follows["fen"]
    assert follows["isle"] == ["Take it, and you have 4 points.", "This puts you back in supply."]
    assert page_of(club, "p1", zone="nowhere").context["zone"] is None


def test_open_orders_show_whose_go_it_is_and_the_earlier_orders():
    club = Club(open_orders=True)
    first, second = club.turn.initiative
    assertContains(page_of(club, second), f"It is {club.user(first).name}&#x27;s go.")
    assertNotContains(page_of(club, second), 'name="order"')
    hq = club.island.players[first].hq
    club.order(first, f"fortify {hq}")
    assert headline(club, second) == "It is your go"
    assertContains(page_of(club, second), f"Fortify {hq.title()}")


def test_from_battle_to_retreat():
    club = meet_in_the_centre()
    assert headline(club, "p1") == "Fight for Core"
    assert headline(club, club.arbiter) == "Battles are being fought"
    Battle.objects.update(state="reported")
    assert headline(club, "p1") == "Confirm the result in Core"
    Battle.objects.update(state="disputed")
    assert headline(club, club.arbiter) == "Settle the result in Core"
    club.settle("core", "p1")
    assert headline(club, "p2") == "Choose your retreat"
    assertContains(send(club, "p2", "retreat elm", follow=True), "You will retreat to Elm")
    club.work()
    assert club.island.players["p2"].at == "elm"


def test_before_during_and_after():
    club = Club(start=False, points_to_win=2)
    assert headline(club, "p1") == "The campaign has not started"
    club.start()
    deadlines.pause(campaign_id=club.id, by=club.arbiter)
    assert headline(club, "p1") == "The campaign is paused"
    club.order("p1", "scout bog")
    assertContains(page_of(club, "p1"), "resumes it. Your order: Scout Bog")
    deadlines.resume(campaign_id=club.id, by=club.arbiter)
    club.play(p1="scout bog")
    assert headline(club, "p1") == "You have won the campaign"
    assert headline(club, "p2") == "Red has won the campaign"


def test_a_player_who_is_out_still_watches():
    club = Club(4)
    club.play(p1="scout isle")
    club.settle("isle", "p1")
    assert headline(club, "p4") == "You are out"


def test_the_deadline_is_in_my_time_zone(time_machine):
    time_machine.move_to("2030-01-01 12:00 +0000", tick=False)
    club = Club(pace="duration", order_hours=24)
    club.user("p1").time_zone = "Asia/Tokyo"
    club.user("p1").save()
    assertContains(page_of(club, "p1"), "By Wednesday 2 January 2030, 21:00 JST")


@pytest.mark.parametrize("players", [4, 32])
def test_the_page_takes_at_most_twelve_queries(players):
    club = Club(1, proxies=players - 1, chart=generate(players, 1))
    club.enlist("p1", "Ann", "Bo")
    Campaign.objects.update(map_stamp="0" * 30 + f"{players:02}")  # so that the map is not cached
    client = club.client("p1")
    with CaptureQueriesContext(connection) as queries:
        assertContains(client.get(reverse("campaign", args=[club.id])), "Give your order")
    assert len(queries) <= 12


def test_a_poll_is_empty_until_something_changes(django_assert_max_num_queries):
    club = Club()
    client, url = club.client("p1"), reverse("campaign_poll", args=[club.id])
    query = {"version": club.campaign.version, "stamp": club.sight("p1").stamp}
    with django_assert_max_num_queries(9):
        assert client.get(url, query).status_code == 204
    club.order("p2")
    assertContains(client.get(url, query), "Ordered")


def test_a_poll_leaves_out_the_map_and_orders_that_the_page_has():
    club = Club()
    client, url = club.client("p1"), reverse("campaign_poll", args=[club.id])
    drawn = client.get(url).context
    kept = {"Kept": f"{drawn['map_id']} {drawn['orders_id']}"}
    club.order("p2")
    reply = client.get(url, headers=kept)
    assertContains(reply, "Ordered")
    for part, its_id in ('class="island"', "map_id"), ('name="order"', "orders_id"):
        assertNotContains(reply, part)
        assertContains(reply, drawn[its_id])
    club.play(p1="scout bog")
    assertContains(client.get(url, headers=kept), 'class="island"')
    assertContains(client.get(url, headers=kept), 'name="order"')


@pytest.mark.django_db(transaction=True)
def test_a_poll_disturbs_nothing(browser, live_server):
    club = Club(3)
    session = club.client("p1").cookies["sessionid"].value
    with browser.new_context(viewport={"width": 390, "height": 844}) as context:
        context.add_cookies([{"name": "sessionid", "value": session, "url": live_server.url}])
        page = context.new_page()
        errors = []
        page.on("pageerror", lambda error: errors.append(error))
        page.clock.install()
        page.goto(live_server.url + reverse("campaign", args=[club.id]))
        page.click("#zoom-in")
        zoomed = page.locator(".island").get_attribute("viewBox")
        page.click("#to-bog")
        expect(page.locator("#zone")).to_be_focused()
        page.locator("#order-scout-isle").press("Space")

        club.order("p2")
        page.clock.fast_forward(5000)
        expect(page.locator(".standings")).to_contain_text("Ordered")
        expect(page.locator("#order-scout-isle")).to_be_checked()
        expect(page.locator("#order-scout-isle")).to_be_focused()
        expect(page.locator("#zone-name")).to_have_text("Bog")

        page.click("#zone-scout")
        expect(page.locator("h1")).to_have_text("Your order: Scout Bog")
        expect(page.locator("#zone")).to_have_count(0)
        expect(page.locator("#order-scout-bog")).to_be_checked()
        expect(page.locator(".island")).to_have_attribute("viewBox", zoomed)
        page.locator("#order-scout-isle").press("Space")
        page.click("#send-order")
        expect(page.locator("h1")).to_have_text("Your order: Scout Isle")
        page.clock.resume()
        assert Axe().run(page).response["violations"] == []
        assert errors == []
