"""Whoever is awaited knows it: at home, in the panel, on the dashboard and by letter."""

import re
from datetime import UTC, datetime, timedelta
from html import unescape

import pytest
from django.urls import reverse
from django.utils import timezone
from playwright.sync_api import expect
from pytest_django.asserts import assertContains, assertNotContains

from battles.meetings import arranging
from battles.outcome import Outcome
from battles.results import preparations, reporting
from campaign.arbiter import event_battles
from campaign.models import Campaign, Player, Turn
from campaign.people import invitations
from campaign.reports.history import turn_report
from campaign.turns import deadlines, retreats
from rulesets.dice import commitment
from supplyline.accounts import ownership
from supplyline.mail import outbox, preferences, tokens
from supplyline.mail.messages import Kind, Link, Message
from supplyline.mail.models import Letter
from supplyline.mail.rendering import as_email
from tests.campaign.club import Club, new_user

pytestmark = pytest.mark.django_db
START = datetime(2027, 3, 1, 12, tzinfo=UTC)


@pytest.fixture
def travel(time_machine):
    time_machine.move_to(START, tick=False)
    return time_machine.shift


def at_war(*args, **options):
    club = Club(*args, **options)
    club.enlist("p1", "Ann", "Bo")
    club.enlist("p2", "Cy", "Di")
    club.play(p1="scout bog", p2="scout elm")
    club.play(p1="scout core", p2="scout core")
    return club


def report(club, key, winner, **fallen):
    casualties = {side: dict.fromkeys(keys, ()) for side, keys in fallen.items()}
    outcome = Outcome(winner=winner, casualties=casualties)
    reporting.report(
        battle_id=club.battle("core").pk, side_key=key, outcome=outcome, by=club.user(key)
    )


def quarrel(club):
    report(club, "p1", "p1")
    report(club, "p2", "p2")


def page(club, who, route="campaign"):
    return club.client(who).get(reverse(route, args=[club.id]))


def home(club, who):
    return club.client(who).get(reverse("home"))


def last_letter(club, who):
    return club.user(who).letters.latest("pk")


def nudge(club):
    turn = club.turn
    return deadlines.nudge_players(
        campaign_id=club.id, turn_id=turn.pk, phase=turn.phase, by=club.arbiter
    )


def test_the_player_who_must_referee_is_told_everywhere(travel):
    club = at_war(3, arbiter_plays=True)
    travel(timedelta(days=12))
    quarrel(club)
    [card] = home(club, "p3").context["urgent"]
    assert card["todo"].headline == "Settle the result in Core"
    assertContains(page(club, "p3"), "Settle the result in Core")
    assertNotContains(page(club, "p1"), "Settle the result in Core")
    assertContains(page(club, "p1", "dashboard"), "Asked for a ruling: Green.")
    assert nudge(club) == ["Blue", "Green"]
    assert last_letter(club, "p3").message.sections[0].title == "Settle the result in Core"

    travel(timedelta(days=2))
    club.work()
    overdue = last_letter(club, "p3").message
    assert overdue.subject == "Test isle: battles need a ruling"
    assert overdue.link.path == club.battle("core").get_absolute_url()


def test_an_unplayed_battle_awaits_its_referee_only_once_it_is_overdue(travel):
    club = at_war(3, arbiter_plays=True, unplayed="wait")
    assertNotContains(home(club, "p3"), "Settle the result")
    travel(timedelta(days=14))
    club.work()
    assertContains(home(club, "p3"), "Settle the result in Core")
    assert "need a ruling" in last_letter(club, "p3").subject


@pytest.mark.parametrize("arbiter_plays", [True, False], ids=["no referee", "a silent referee"])
@pytest.mark.parametrize(("begins", "ends"), [(0, 14), (12, 19)])
def test_a_dispute_ends_after_a_week_and_not_before_the_deadline(
    travel, arbiter_plays, begins, ends
):
    club = at_war(arbiter_plays=arbiter_plays)
    travel(timedelta(days=begins))
    quarrel(club)
    assert page(club, "p2").context["todo"].due == START + timedelta(days=ends)
    assert f"{1 + ends} March 2027" in last_letter(club, "p1").message.paragraphs[-1]
    travel(timedelta(days=ends - begins, seconds=-1))
    club.work()
    assert club.battle("core").state == "disputed"
    travel(timedelta(seconds=1))
    club.work()
    assert club.battle("core").settled_by == "dice"
    assert club.turn.phase != "battles"
    told = club.user("p2").letters.get(subject__contains="auto-resolved")
    assert "ran out of time" in told.message.paragraphs[0]


@pytest.mark.parametrize(
    ("unplayed", "blues_winner", "winner"), [("dice", "p1", "p1"), ("draw", "p2", None)]
)
def test_what_every_account_agrees_on_stands(travel, unplayed, blues_winner, winner):
    club = at_war(unplayed=unplayed)
    report(club, "p1", "p1", p2=["1", "2"])
    report(club, "p2", blues_winner, p1=["1"], p2=["2"])
    travel(timedelta(days=14))
    club.work()
    assert club.battle("core").outcome == Outcome(winner=winner, casualties={"p2": {"2": ()}})


def test_a_bare_objection_does_not_let_the_report_stand(travel):
    club = at_war(unplayed="draw")
    report(club, "p1", "p1", p2=["1"])
    battle = club.battle("core")
    word = {"report_id": battle.reports.get().pk, "note": "I won", "by": club.user("p2")}
    reporting.dispute(battle_id=battle.pk, side_key="p2", **word)
    travel(timedelta(days=14))
    club.work()
    assert club.battle("core").outcome == Outcome()


def test_a_pause_takes_no_time_from_a_dispute(travel):
    club = at_war(battle_days=0)
    quarrel(club)
    deadlines.pause(campaign_id=club.id, by=club.arbiter)
    travel(timedelta(days=30))
    deadlines.resume(campaign_id=club.id, by=club.arbiter)
    club.work()
    assert page(club, "p1").context["todo"].due == START + timedelta(days=37)


def test_a_proposed_date_is_named_to_its_sides_alone(travel):
    club = at_war(3)
    at, battle = START + timedelta(days=3), club.battle("core")
    arranging.propose(battle_id=battle.pk, at=at, venue="The Crypt", by=club.user("p1"))
    for shown in (home, page):
        assertContains(shown(club, "p2"), "4 March 2027, 12:00 UTC. Accept it, or propose another.")
        assertContains(shown(club, "p1"), "Yet to accept: Blue.")
    desk = page(club, club.arbiter, "dashboard")
    assertContains(desk, "A date is proposed.")
    for other in (desk, page(club, "p3")):
        assert not re.search(r"\b4 March", other.text)
    travel(timedelta(days=4))
    assertContains(page(club, "p2"), "No date is set yet.")


def test_both_of_two_battles_are_named():
    club = at_war(3)
    turn = club.turn
    event_battles.call(
        campaign_id=club.id,
        turn_id=turn.pk,
        phase=turn.phase,
        zone="dune",
        players=["p1", "p3"],
        scenario="open",
        by=club.arbiter,
    )
    both = ["Fight for Core", "Fight the event battle for Dune"]
    for headline in both:
        assertContains(home(club, "p1"), headline)
        assertContains(page(club, "p1"), headline)
    nudge(club)
    assert [section.title for section in last_letter(club, "p1").message.sections] == both


def test_a_seat_with_no_account_awaits_the_arbiter():
    club = Club(1, proxies=2)
    [card] = home(club, club.arbiter).context["urgent"]
    assert card["todo"].buttons[0].path == reverse("sheet", args=[club.id])
    assert "Blue" in card["todo"].detail
    assertNotContains(page(club, "p1"), "Act for players")


def test_a_changed_order_moves_its_owners_poll_and_nobody_elses():
    club = Club(3)
    club.order("p1", "scout bog")
    polls = {
        who: unescape(re.search(r'hx-get="([^"]*/poll/[^"]*)', page(club, who).text)[1])
        for who in ("p1", "p2", club.arbiter)
    }
    club.order("p1", "scout isle")
    assertContains(club.client("p1").get(polls.pop("p1")), "Your order: Scout Isle")
    assert [club.client(who).get(poll).status_code for who, poll in polls.items()] == [204, 204]


@pytest.mark.django_db(transaction=True)
def test_a_second_device_follows_a_changed_order(browser, live_server):
    club = Club(3)
    club.order("p1", "scout bog")
    with browser.new_context() as desk, browser.new_context() as pocket:
        pages = []
        for device in (desk, pocket):
            session = club.client("p1").cookies["sessionid"].value
            device.add_cookies([{"name": "sessionid", "value": session, "url": live_server.url}])
            pages.append(device.new_page())
            pages[-1].clock.install()
            pages[-1].goto(live_server.url + club.campaign.get_absolute_url())
        laptop, phone = pages
        laptop.locator("#order-scout-isle").press("Space")
        laptop.locator("#send-order").press("Enter")
        expect(laptop.locator("h1")).to_have_text("Your order: Scout Isle")
        phone.clock.fast_forward(5000)
        expect(phone.locator("h1")).to_have_text("Your order: Scout Isle")
        expect(phone.locator("#order-scout-isle")).to_be_checked()


def test_the_one_tap_page_shows_the_order_that_stands_until_the_turn_is_over(client):
    club = Club()
    link = tokens.tap_path(last_letter(club, "p1"), "scout isle")
    assertNotContains(client.get(link), "stands now")
    club.order("p1", "scout bog")
    assertContains(client.get(link), "The order that stands now: Scout Bog.")
    club.play()
    club.order("p1", "scout core")
    assertNotContains(client.get(link), "stands now")


def test_home_names_the_winner_and_crowns_nobody_else():
    club = Club()
    Campaign.objects.update(status="over")
    Player.objects.filter(key="p1").update(has_won=True)
    winner, loser = home(club, "p1"), home(club, "p2")
    assertContains(winner, "You have won the campaign")
    assertContains(loser, "Red has won the campaign")
    assert "crown" in winner.text
    assert "crown" not in loser.text


def letters_from(club, who, act):
    before = last_letter(club, who).pk
    act()
    return list(club.user(who).letters.filter(pk__gt=before).order_by("pk"))


def test_a_quiet_turn_sends_one_mail_with_the_hashes_last():
    club = Club()
    first = club.turn
    [letter] = letters_from(club, "p1", lambda: club.play(p1="scout bog"))
    assert letter.subject == "Test isle: turn 2 is open"
    assert letter.message.picture and letter.message.question.about["turn"] == club.turn.pk
    words, small_print = as_email(letter).body.split("\n-- \n")
    assert "Red scouted Bog." in words and "Scout Core" in words
    for digits in (first.seed, commitment(club.turn.seed)):
        assert (words.count(digits), small_print.count(digits)) == (0, 1)


@pytest.mark.parametrize("stopped", ["turn_open", "turn_report"])
def test_someone_who_wants_only_one_of_the_two_gets_only_that(stopped):
    club = Club()
    preferences.choose(club.user("p1"), set(preferences.OPTIONAL) - {stopped})
    report, opening = letters_from(club, "p1", club.play)
    assert (report.kind, opening.kind) == ("turn_report", "turn_open")
    assert opening.message.picture is None


def test_the_last_report_rides_with_the_ending():
    club = Club(turn_limit=1)
    [letter] = letters_from(club, "p2", lambda: club.play(p1="scout bog"))
    assert letter.subject == "Test isle is over"
    assert "Red scouted Bog." in as_email(letter).body


def test_with_open_orders_only_whoever_goes_first_is_asked():
    club = Club(open_orders=True)
    club.play()
    kinds = [last_letter(club, key).kind for key in club.turn.initiative]
    assert kinds == ["turn_open", "turn_report"]


def concede(club):
    preparations.concede(battle_id=club.battle("core").pk, side_key="p2", by=club.user("p2"))


def agree_to_dice(club):
    for key in ("p1", "p2"):
        word = {"side_key": key, "offered": True, "by": club.user(key)}
        preparations.offer_dice(battle_id=club.battle("core").pk, **word)


def agree(club):
    report(club, "p1", "p1")
    report(club, "p2", "p1")


@pytest.mark.parametrize(
    ("settle", "subject"),
    [
        (concede, "Blue has conceded at Core"),
        (agree_to_dice, "The battle for Core was auto-resolved"),
        (agree, "The result at Core is confirmed"),
    ],
)
def test_the_other_side_is_told_how_a_battle_ended(settle, subject):
    club = at_war()
    settle(club)
    assert last_letter(club, "p1").subject == f"Test isle: {subject}"
    assert not club.user("p2").letters.filter(subject__endswith=subject)


def lapse(club):
    Turn.objects.filter(pk=club.turn.pk).update(deadline=timezone.now())


@pytest.mark.parametrize(
    ("settle", "told"),
    [
        (agree, r"Red beat Blue in the battle for Core\."),
        (concede, r"Red won the battle for Core\. Blue conceded\."),
        (agree_to_dice, r"\w+ won the battle for Core against \w+\. It was auto-resolved\."),
        (lapse, r"Red and Blue drew the battle for Core\. It was not played in time\."),
    ],
)
def test_a_report_says_how_a_battle_ended(settle, told):
    club = at_war(unplayed="draw")
    turn = club.turn
    settle(club)
    club.work()
    [line] = [n for n in turn_report(club.campaign, turn).lines if n.kind.startswith("battle_")]
    assert re.fullmatch(told, line.text)
    assert line.players == {"p1", "p2"}


def test_a_side_that_concedes_is_not_beaten_in_the_game_that_others_play():
    club = Club(4)
    club.play(p1="scout bog", p2="scout elm", p4="scout dune")
    turn = club.turn
    club.play(p1="scout core", p2="scout core", p4="scout core")
    concede(club)
    club.settle("core", "p1")
    lines = [line.text for line in turn_report(club.campaign, turn).lines]
    assert "Red beat Gold in the battle for Core. Blue conceded." in lines


def unread(club, who):
    letters = Letter.objects.inbox(club.user(who)).unread().order_by("pk")
    return [letter.subject.removeprefix("Test isle: ") for letter in letters]


def test_letters_that_have_been_acted_on_are_not_unread():
    club = at_war()
    assert unread(club, "p2") == ["you have a battle to fight in turn 2"]
    report(club, "p1", "p1")
    assert unread(club, "p1") == []
    report(club, "p2", "p1")
    club.work()
    assert unread(club, "p2") == ["choose your retreat"]
    choice = {"player_key": "p2", "turn_id": club.turn.pk, "zone": "elm", "by": club.user("p2")}
    retreats.choose(campaign_id=club.id, **choice)
    assert unread(club, "p2") == []
    club.work()
    assert unread(club, "p1") == ["The result at Core is confirmed", "turn 3 is open"]
    club.order("p1", "hold")
    assert (unread(club, "p1"), unread(club, "p2")) == ([], ["turn 3 is open"])


def test_an_order_leaves_notices_and_other_campaigns_letters_unread():
    club = Club(3)
    deadlines.pause(campaign_id=club.id, by=club.arbiter)
    elsewhere = Message("Elsewhere", [], link=Link("Open", f"/campaigns/{club.id}0/"))
    outbox.post([outbox.Draft("other", Kind.TURN_OPEN, lambda: elsewhere, club.user("p1"))])
    club.order("p1", "hold")
    assert unread(club, "p1") == ["Test isle is paused", "Elsewhere"]


def test_an_accepted_invitation_is_not_unread():
    club, guest = Club(start=False), new_user("Guest")
    for user in (club.arbiter, guest):
        ownership.prove(user=user)
    [sent] = invitations.invite(
        campaign_id=club.id, addresses=[guest.email], role="arbiter", by=club.arbiter
    )
    waiting = Letter.objects.inbox(guest).unread()
    assert waiting.count() == 1
    invitations.accept(token=sent.token, by=guest)
    assert waiting.count() == 0
