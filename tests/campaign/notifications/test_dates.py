"""Agreeing on a date, talking, being chased, and the calendar feed."""

from datetime import UTC, datetime, timedelta

import pytest
import time_machine
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from icalendar import Calendar
from playwright.sync_api import expect

from battles.meetings import arranging
from battles.models import Meeting, Remark, Side
from battles.outcome import Outcome
from battles.results import preparations, reporting
from campaign.calendar.ical import as_ical
from campaign.models import CalendarFeed, Campaign
from campaign.turns import deadlines
from supplyline.mail.models import DeliveryState, Letter
from tests.campaign.club import Club
from tests.sending import drawn

pytestmark = pytest.mark.django_db
NOW = datetime(2030, 3, 20, 12, tzinfo=UTC)


@pytest.fixture
def clock():
    with time_machine.travel(NOW, tick=False) as traveller:
        yield traveller


def at_war(**options):
    club = Club(battle_days=14, **options)
    for key, zone in ("p1", "Europe/Paris"), ("p2", "Asia/Tokyo"):
        club.user(key).time_zone = zone
        club.user(key).save()
    club.play(p1="scout bog", p2="scout elm")
    club.play(p1="scout core", p2="scout core")
    return club


def do(club, who, action, **data):
    return club.client(who).post(
        reverse("meeting_act", args=[club.battle("core").pk, action]), data
    )


def page(club, who):
    return club.client(who).get(club.battle("core").get_absolute_url()).text


def agree(club, at="2030-03-25T19:00", venue="The Crypt"):
    do(club, "p1", "propose", at=at, venue=venue)
    do(club, "p2", "accept", proposal=club.battle("core").meeting.proposal)


def letters(matter):
    return Letter.objects.filter(topic__contains=matter).exclude(state=DeliveryState.WITHDRAWN)


def move_deadline(club, days):
    turn = club.turn
    until = turn.deadline + timedelta(days=days)
    deadlines.extend(
        campaign_id=club.id, turn_id=turn.pk, phase=turn.phase, until=until, by=club.arbiter
    )


def test_an_acceptance_names_its_proposal_and_each_reads_their_own_time(
    clock, django_capture_on_commit_callbacks
):
    club = at_war()
    do(club, "p1", "propose", at="2030-03-24T19:00")
    do(club, "p1", "propose", at="2030-03-25T19:00", venue="The Crypt")
    assert "26 March 2030, 03:00 JST" in page(club, "p2")
    [letter] = letters("meeting/date")
    assert letter.user == club.user("p2")
    assert "03:00 JST" in letter.message.paragraphs[0]
    assert "has been replaced" in do(club, "p2", "accept", proposal=1).text
    assert do(club, club.arbiter, "accept", proposal=2).status_code == 422
    client, home = club.client("p1"), club.campaign.get_absolute_url()
    with CaptureQueriesContext(connection) as queries:
        assert "A date is proposed" in client.get(home).text
    assert sum("battles_meeting" in query["sql"] for query in queries) == 1
    with django_capture_on_commit_callbacks(execute=True):
        do(club, "p2", "accept", proposal=2)
    assert "The date is agreed" in client.get(home).text
    desk = club.client(club.arbiter).get(reverse("dashboard", args=[club.id]))
    assert "A date is set." in desk.text
    do(club, "p2", "call-off", proposal=2)
    assert not club.sight("p1").battles[0].has_date
    assert "called off" in letters("meeting/date").get().subject


def test_a_bad_time_is_explained_and_what_was_typed_is_kept(clock):
    club = at_war()
    for at, why in {
        "2030-03-31T02:30": "02:30 does not exist",
        "2030-10-27T02:30": "02:30 comes twice",
        "2030-03-20T12:59": "That time has passed",
        "0001-01-01T00:00": "That time has passed",
        "9999-12-31T23:59": "within a year",
        "soon": "valid date",
    }.items():
        response = do(club, "p1", "propose", at=at, venue="The Crypt")
        assert response.status_code == 422
        assert why in response.text
        assert 'value="The Crypt"' in response.text
    do(club, "p1", "propose", at="2030-04-10T19:00")
    assert "after the battle’s deadline" in page(club, "p2")


def test_only_sides_and_referees_learn_anything(clock):
    club = at_war(players=3, is_public=True)
    battle, admin = club.battle("core"), club.user("p3")
    admin.is_staff = admin.is_superuser = True
    admin.save()
    agree(club)
    do(club, "p1", "write", text="Crypt <b>key</b>")
    assert "Crypt &lt;b&gt;key" in page(club, club.arbiter)
    assert club.battle("core").version == battle.version
    assert do(club, "p3", "write", text="Hello").status_code == 403
    for client in club.client("p3"), Client():
        for name in "battle", "battle_poll", "meeting_poll", "battle_sheet":
            assert "Crypt" not in client.get(reverse(name, args=[battle.pk])).text
    feed = CalendarFeed.objects.create(user=club.user("p1"))
    for row in Meeting.objects.get(), Remark.objects.get(), feed:
        name = f"admin:{row._meta.app_label}_{row._meta.model_name}_change"
        response = club.client("p3").get(reverse(name, args=[row.pk]))
        assert response.status_code == 200
        assert "Crypt" not in response.text
        assert feed.token not in response.text


def test_a_burst_of_messages_is_one_letter_now_and_one_in_an_hour(clock):
    club = at_war()
    red, path = club.client("p1"), reverse("meeting_act", args=[club.battle("core").pk, "write"])
    forms = [drawn(red) | {"text": "Yes"} for _page in range(3)]
    for n in range(5):  # the same words on purpose, and two double taps
        red.post(path, forms[n // 2])
        letters("talk").due().update(state=DeliveryState.SENT, sent_at=NOW)
    preparations.lock_list(battle_id=club.battle("core").pk, side_key="p1", by=club.user("p1"))
    assert Remark.objects.count() == 3
    assert [each.due_at for each in letters("talk").order_by("pk")] == [
        NOW,
        NOW + timedelta(0, 3600),
    ]
    do(club, "p2", "write", text="Read them all")
    assert letters("talk").filter(user=club.user("p2")).count() == 1


def test_a_battle_is_chased_once_for_each_deadline(clock):
    club = at_war()
    for days, count in (9, 0), (1, 2), (1, 2):
        clock.shift(timedelta(days=days))
        club.work()
        assert letters("chase").count() == count
    move_deadline(club, 3)
    club.work()
    assert not letters("chase")
    clock.shift(timedelta(days=2))
    club.work()
    assert ["6 April" in each.message.paragraphs[0] for each in letters("chase")] == [True, True]
    agree(club, "2030-04-05T19:00")
    assert not letters("chase")


@pytest.mark.parametrize("why", ["paused", "reported", "bot", "agreed"])
def test_a_battle_is_not_chased_needlessly(clock, why):
    club = at_war()
    clock.shift(timedelta(days=11))
    mine = {"battle_id": club.battle("core").pk, "by": club.user("p1")}
    if why == "paused":
        deadlines.pause(campaign_id=club.id, by=club.arbiter)
    elif why == "reported":
        preparations.declare_played(**mine)
        reporting.report(side_key="p1", outcome=Outcome(winner="p1"), **mine)
    elif why == "bot":
        Side.objects.filter(key="p2").update(user=None, is_bot=True)
    else:
        agree(club, "2030-04-02T19:00")
    club.work()
    assert not letters("chase")


def test_the_feed_keeps_text_as_text_moves_its_dates_and_can_be_revoked(clock):
    club = at_war()
    name = "Isle; of, 島\\\nEND:VEVENT\nBEGIN:VEVENT"
    Campaign.objects.filter(pk=club.id).update(name=name)
    owner = club.client("p1")
    owner.post(reverse("calendar"), {"do": "start"})
    path = CalendarFeed.objects.get().path
    assert path in owner.get(reverse("calendar")).text

    def events():
        return Calendar.from_ical(Client().get(path).content).walk("VEVENT")

    agree(club, venue="Crypt; 2, High St")
    battle, deadline = before = events()
    assert battle["summary"] == f"{name}: battle for Core against Blue"
    assert battle["location"] == "Crypt; 2, High St"
    assert battle.start == datetime(2030, 3, 25, 18, tzinfo=UTC)
    assert deadline.start == club.turn.deadline
    agree(club, "2030-03-26T19:00")
    move_deadline(club, 1)
    for old, new in zip(before, events(), strict=True):
        assert new["uid"] == old["uid"]
        assert new["sequence"] > old["sequence"]
        assert new.start == old.start + timedelta(days=1)
    club.settle("core", "p1")
    assert battle["uid"] not in [event["uid"] for event in events()]
    for button in "renew", "revoke":
        path = CalendarFeed.objects.get().path
        owner.post(reverse("calendar"), {"do": button})
        assert Client().get(path).status_code == 404


def test_the_feed_is_in_its_owners_language_and_says_nothing_of_orders(clock):
    club = Club(pace="duration")
    club.user("p1").language = "fr"
    club.user("p1").save()
    path = CalendarFeed.objects.create(user=club.user("p1")).path
    before = Client().get(path)
    club.order("p1", "scout bog")
    [old], [new] = (Calendar.from_ical(r.content).events for r in (before, Client().get(path)))
    assert before["Content-Language"] == "fr"
    assert {**old, "SEQUENCE": 0} == {**new, "SEQUENCE": 0}


@pytest.mark.django_db(transaction=True)
def test_news_reaches_a_phone_while_its_owner_writes(browser, live_server):
    club = at_war()
    with browser.new_context(viewport={"width": 390, "height": 844}) as context:
        session = club.client("p2").cookies["sessionid"].value
        context.add_cookies([{"name": "sessionid", "value": session, "url": live_server.url}])
        blue = context.new_page()
        blue.goto(live_server.url + club.battle("core").get_absolute_url())
        box = blue.get_by_label("Your message")
        box.fill("Half a thou")
        do(club, "p1", "propose", at=f"{club.turn.deadline - timedelta(3):%F}T12:00", venue="Crypt")
        do(club, "p1", "write", text="Bring dice")
        preparations.lock_list(battle_id=club.battle("core").pk, side_key="p1", by=club.user("p1"))
        expect(blue.locator("#meeting")).to_contain_text("Bring dice", timeout=20_000)
        expect(box).to_have_value("Half a thou")
        expect(box).to_be_focused()
        blue.get_by_role("button", name="Send the message").click()
        expect(blue.locator("#meeting-remarks")).to_contain_text("Half a thou")
        blue.get_by_role("button", name="Accept this date").click()
        expect(blue.locator("#meeting")).to_contain_text("Date set")
        assert blue.evaluate("document.documentElement.scrollWidth") == 390


def test_a_referees_message_is_mailed_under_their_seats_name():
    club = Club(3, arbiter_plays=True)
    club.play(p1="scout bog", p2="scout elm")
    club.play(p1="scout core", p2="scout core")
    battle, referee = club.battle("core"), club.user("p3")
    referee.name = "Blue"
    referee.save()
    for key in ("p1", "p2"):
        won = Outcome(winner=key)
        reporting.report(battle_id=battle.pk, side_key=key, outcome=won, by=club.user(key))
    arranging.write(battle_id=battle.pk, text="Who won?", by=referee)
    assert "Green has written" in str([letter.message for letter in Letter.objects.all()])


def test_an_empty_feed_still_has_a_component():
    calendar = Calendar.from_ical(as_ical([]))
    assert [part.name for part in calendar.walk()] == ["VCALENDAR", "VTIMEZONE", "STANDARD"]
