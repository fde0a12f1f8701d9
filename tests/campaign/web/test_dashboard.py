import re
from datetime import UTC, datetime, timedelta

import pytest
import time_machine
from django.test import Client
from django.urls import reverse

from battles.models import Battle
from campaign import tasks
from campaign.models import Campaign
from supplyline.mail.models import Letter
from tests.campaign.club import Club, new_user

pytestmark = pytest.mark.django_db

BUTTONS = ["nudge", "extend", "pause", "resume", "resolve_now"]


def page(club, name="dashboard", **query):
    return club.client(club.arbiter).get(reverse(name, args=[club.id]), query)


def press(club, name, **data):
    data = {"turn": club.turn.pk, "phase": club.turn.phase, **data}
    return club.client(club.arbiter).post(reverse(name, args=[club.id]), data, follow=True)


def keys(seats):
    return {seat.key for seat in seats}


def test_only_an_arbiter_gets_in():
    club = Club()
    for who, status in (club.client("p1"), 403), (club.client(new_user()), 404), (Client(), 302):
        for name in ("dashboard", "confirm_resolve", "sheet"):
            assert who.get(reverse(name, args=[club.id])).status_code == status
        for name in (*BUTTONS, "sheet"):
            assert who.post(reverse(name, args=[club.id])).status_code == status
    assert {page(club, name).status_code for name in BUTTONS} == {405}


def test_before_the_start_it_leads_to_the_people():
    club = Club(start=False)
    assert page(club).url == reverse("people", args=[club.id])


@time_machine.travel("2030-01-01 12:00Z", tick=False)
def test_it_shows_who_has_ordered_and_never_what():
    club = Club(2, proxies=1, arbiter_plays=True)
    seen = []
    for order in ("scout elm", "hold"):
        club.order("p2", order)
        texts = [page(club, name).text for name in ("dashboard", "confirm_resolve", "sheet")]
        seen.append([re.sub(r"\w{64}", "", text) for text in texts])
    assert seen[0] == seen[1]
    response = page(club)
    assert keys(response.context["awaited"]) == {"p1", "p3"}
    assert keys(response.context["ordered"]) == {"p2"}
    assert reverse("detachment", args=[club.id, "p3"]) in response.text
    assert reverse("detachment", args=[club.id, "p2"]) not in response.text


def test_the_poll_answers_only_when_something_has_changed():
    club = Club()
    version = club.campaign.version
    assert page(club, version=version).status_code == 204
    club.order("p1")
    path, htmx = reverse("dashboard", args=[club.id]), {"HX-Request": "true", "HX-Target": "desk"}
    fragment = club.client(club.arbiter).get(path, {"version": version}, headers=htmx).text
    assert "Waiting for 1 order" in fragment
    assert "<html" not in fragment
    assert Client().get(path, headers=htmx)["HX-Refresh"] == "true"


@time_machine.travel("2030-03-27 19:00Z", tick=False)
def test_a_quick_extension_happens_once_and_keeps_the_local_hour():
    club = Club(pace="duration", order_hours=72)
    club.arbiter.time_zone = "Europe/Paris"
    club.arbiter.save()
    until = re.search(r'name="until" value="([^"]+)"', page(club).text)[1]
    assert until == "2030-03-31T20:00:00+02:00"
    press(club, "extend", until=until)
    press(club, "extend", until=until)
    assert club.turn.deadline == datetime(2030, 3, 31, 18, tzinfo=UTC)
    assert club.campaign.events.filter(kind="deadline_moved").count() == 1
    press(club, "extend", until="2030-04-05T09:30")
    assert club.turn.deadline == datetime(2030, 4, 5, 7, 30, tzinfo=UTC)


@pytest.mark.parametrize(
    ("until", "reason"),
    [
        ("2001-01-01T10:00", "in the future"),
        ("9999-12-31T23:59", "within a year"),
        ("soon", "Enter a valid date"),
    ],
)
def test_a_bad_deadline_is_refused_and_kept(until, reason):
    club = Club()
    response = press(club, "extend", until=until)
    assert response.status_code == 422
    assert reason in response.text
    assert f'value="{until}"' in response.text
    assert club.turn.deadline is None


def test_a_nudge_reaches_those_awaited():
    club = Club()
    club.order("p1")
    assert "Reminded: Blue." in press(club, "nudge").text
    assert [letter.user for letter in Letter.objects.filter(kind="reminder")] == [club.user("p2")]


def test_pause_resume_and_try_again():
    club = Club()
    assert "Resume" in press(club, "pause").text
    assert "Resume the campaign first." in press(club, "resolve_now").text
    press(club, "resume")
    assert club.campaign.is_ticking
    tasks.set_aside(campaign_id=club.id)
    assert "Try again" in page(club).text
    press(club, "resume")
    assert club.campaign.is_ticking


def test_resolving_names_who_will_hold_and_a_second_click_is_refused():
    club = Club()
    club.order("p1")
    first = club.turn
    assert "will hold: Blue." in page(club, "confirm_resolve").text
    press(club, "resolve_now")
    club.work()
    response = press(club, "resolve_now", turn=first.pk)
    assert "Too late" in response.text
    assert "1 missed, in turn 1" in response.text
    assert (club.turn.number, club.turn.is_called) == (2, False)
    assert "incomplete" in press(club, "resolve_now", phase="").text


def test_disputes_come_first_and_an_arbiters_own_goes_to_another():
    club = Club(4, arbiter_plays=True)
    club.play(p1="scout bog", p2="scout elm", p3="scout glen", p4="scout dune")
    club.play(p1="scout dune", p2="scout core", p3="scout core")
    last = Battle.objects.latest("pk")
    Battle.objects.filter(pk=last.pk).update(state="disputed")
    assert page(club).context["battles"][0]["id"] == last.pk
    Battle.objects.update(state="disputed")
    text = page(club).text
    assert text.count("Settle the dispute") == 1
    assert "so it goes to Blue and Green." in text
    club.add_member("Second", is_arbiter=True)
    assert "so it goes to Second." in page(club).text


def test_a_finished_campaign_has_no_buttons():
    club = Club(points_to_win=2)
    club.play(p1="scout bog")
    assert club.campaign.status == Campaign.Status.OVER
    response = press(club, "extend", until=datetime.now(UTC) + timedelta(1))
    assert "Won by Red." in response.text
    assert reverse("pause", args=[club.id]) not in response.text


@pytest.mark.django_db(transaction=True)
def test_the_poll_leaves_a_half_typed_deadline_alone(browser, live_server, settings):
    club = Club()
    session = club.client(club.arbiter).cookies[settings.SESSION_COOKIE_NAME]
    with browser.new_context() as context:
        context.add_cookies([{"name": session.key, "value": session.value, "url": live_server.url}])
        tab = context.new_page()
        tab.clock.install()
        tab.goto(live_server.url + reverse("dashboard", args=[club.id]))
        field = tab.get_by_label("Or choose a date and time")
        field.fill("2031-05-06T20:00")
        club.order("p1")
        tab.clock.fast_forward(5000)
        tab.get_by_role("heading", name="Waiting for 1 order").wait_for()
        assert field.input_value() == "2031-05-06T20:00"
        assert field.evaluate("field => field === document.activeElement")
