import re
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone
from icalendar import Calendar

from campaign.calendar.entries import entries_of
from campaign.calendar.ical import as_ical
from campaign.games import absences, challenging
from campaign.mail_parsing.understanding import Understood, understand
from campaign.models import Campaign, ChatPost
from campaign.notifications import turn_notices
from campaign.replies.receiving import receive
from campaign.state.position import Position
from rulesets.systems.files import preset
from supplyline.mail.models import Letter
from supplyline.mail.rendering import as_email
from tests.campaign.club import Club
from tests.campaign.replies.post import letter, link, reply
from tests.rulesets.systems.club import system_like

pytestmark = pytest.mark.django_db

FREE = system_like("league", games__from=["challenge"], games__decline="forfeit")


@pytest.fixture(autouse=True)
def _reads_replies(settings):
    settings.REPLY_ADDRESS = "play@example.org"


def letters(club, key, *kinds):
    found = Letter.objects.filter(user=club.user(key), kind__in=kinds).order_by("pk")
    return [each.message for each in found]


def sections(message):
    return {section.title: list(section.lines) for section in message.sections}


def challenge(club, key, target, act=challenging.challenge):
    act(campaign_id=club.id, turn_id=club.turn.pk, player_key=key, target=target, by=club.user(key))


def test_a_league_sends_one_letter_a_round_and_one_at_the_end_and_posts_the_same():
    club = Club(system=system_like("league", rounds__count=2), start=False)
    Campaign.objects.update(chat_language="en")
    club.start()
    for _round in range(2):
        club.report(*club.book.open_games(), "p2", tallies={"p2": {"victory points": 9}})
    first, second, last = letters(club, "p1", "turn_open", "turn_report", "campaign_over")
    assert first.subject == "Test isle: you play Blue in round 1"
    assert sections(second)["Your game against Blue"] == ["Points: 750"]
    assert sections(second)["Results of round 1"] == ["Blue defeated Red."]
    assert "Your place in the standings: 2 of 2." in second.paragraphs
    assert last.paragraphs[0] == "Blue has won the campaign."
    assert sections(last)["Awards"] == ["Warlord: Blue (Victory points 18)"]
    assert sections(last)["Final standings"] == ["1. Blue (Points 6)", "2. Red (Points 0)"]
    posts = ["Test isle: round 1 is open", "Test isle: round 2 is open", "Test isle is over"]
    assert [post.message.subject for post in ChatPost.objects.order_by("pk")] == posts
    text = " ".join(as_email(each).body for each in Letter.objects.all())
    assert not re.findall(r"(?i)\b(turn \d|orders?|zones?|maps?|detachments?)\b", text)


def test_the_bye_is_told_and_so_is_the_game_that_takes_its_place():
    club = Club(4, system=preset("league"), pace="word", start=False)
    absent = {"campaign_id": club.id, "player_key": "p4", "number": 1, "by": club.user("p4")}
    absences.set_away(is_away=True, **absent)
    club.start()
    [(_round, idle)] = club.book.byes
    absences.set_away(is_away=False, **absent)
    club.work()
    assert [message.subject for message in letters(club, idle, "turn_open")] == [
        "Test isle: you have the bye in round 1",
        "Test isle: You play Gold",
    ]


def test_a_challenge_is_accepted_with_one_tap_and_the_challenger_is_told():
    club = Club(3, system=FREE, pace="word")
    challenge(club, "p1", "p2")
    asked = letter(club, "p2", "challenge")
    assert "you forfeit" in asked.body
    assert "Accept Red’s challenge" in Client().get(link(asked, "Accept the challenge")).text
    assert not club.book.games
    for _tap in range(2):
        assert Client().post(link(asked, "Accept the challenge")).status_code == 200
    assert Client().post(link(asked, "Decline the challenge")).status_code == 409
    assert [game.sides for game in club.book.open_games()] == [("p1", "p2")]
    [told] = letters(club, "p1", "turn_open", "challenge")[1:]
    assert told.subject == "Test isle: Blue has accepted your challenge"


def test_the_chat_hears_of_a_challenge_its_answer_and_the_confirmed_result():
    club = Club(3, system=FREE, pace="word")
    Campaign.objects.update(chat_language="en")
    challenge(club, "p1", "p2")
    Client().post(link(letter(club, "p2", "challenge"), "Accept the challenge"))
    club.report(*club.book.open_games(), "p2")
    assert [post.message.paragraphs for post in ChatPost.objects.order_by("pk")] == [
        ["Red challenged Blue."],
        ["Blue accepted Red's challenge."],
        ["Blue defeated Red."],
    ]


def test_a_reminder_takes_a_reply_and_the_forfeit_comes_with_the_next_round():
    club = Club(3, system=FREE, pace="word")
    challenge(club, "p1", "p2")
    assert turn_notices.remind(Position(club.campaign), club.turn, occasion="now") == ["Blue"]
    assert receive(reply(letter(club, "p2", "reminder"), "maybe")) == "refused"
    assert receive(reply(letter(club, "p2", "receipt"), "Decline, sorry")) == "taken"
    assert letters(club, "p1", "challenge")[0].paragraphs == ["Blue has declined your challenge."]
    club.call_time()
    assert "Blue forfeits to Red." in letters(club, "p2", "turn_open")[-1].paragraphs


def test_a_withdrawn_challenge_cannot_be_answered():
    club = Club(3, system=FREE, pace="word")
    challenge(club, "p1", "p2")
    asked = letter(club, "p2", "challenge")
    challenge(club, "p1", "p2", challenging.withdraw)
    assert receive(reply(asked, "accept")) == "refused"
    assert not club.book.games


@pytest.mark.parametrize(
    ("verb", "texts"),
    [
        (
            "accept",
            ["accept", "Yes", "Hi Red,\nI accept. See you Thursday!\nKim", "J'accepte, merci"],
        ),
        (
            "accept",
            [
                "Challenge accepted!",
                "受けます",
                "受諾します。よろしくお願いします",
                "Oui",
                "Yes\n\nKim",
            ],
        ),
        ("decline", ["Decline", "No thanks", "Sorry, I must decline.", "Je refuse", "辞退します"]),
        (None, ["I don't accept", "accept?", "Accept if we play on Friday", "accept\ndecline"]),
        (None, ["Yes. No.", "No, yes", "No problem", "ok", "je n'accepte pas", "受けません"]),
        (None, ["I declined last time", "Yes, I can't", "Accept 👎", "Yes, decline", "Yes, busy"]),
    ],
)
def test_a_reply_to_a_challenge_is_read_only_when_it_is_plain(verb, texts):
    readings = {text: understand(text, {}, "challenge", "Kim") for text in texts}
    verbs = {text: r.verb if isinstance(r, Understood) else None for text, r in readings.items()}
    assert verbs == dict.fromkeys(texts, verb)


def test_the_weekly_island_tells_of_a_skirmish_in_its_report():
    club = Club(system=preset("island-weekly"))
    club.play()
    [report] = letters(club, "p1", "turn_report")
    assert sections(report)["Battles to fight"] == ["A skirmish against Blue"]
    club.report(*club.book.open_games(), "p1")
    said = " ".join(letters(club, "p1", "turn_open")[-1].paragraphs)
    assert "Your points: 2." in said, "one for the HQ, and one for the win"


def test_the_calendar_has_each_club_night_that_i_am_not_away_for():
    first = timezone.now().date() + timedelta(days=3)
    club = Club(system=system_like("league", rounds__count=3), pace="calendar", first_night=first)
    absent = {"campaign_id": club.id, "player_key": "p1", "by": club.user("p1")}
    absences.set_away(number=2, is_away=True, **absent)
    events = Calendar.from_ical(as_ical(entries_of(club.user("p1")))).events
    assert [(str(event["summary"]), event.start) for event in events] == [
        ("Test isle: Round 1, against Blue", first),
        ("Test isle: results for round 1 are due", club.turn.deadline),
        ("Test isle: Round 3", first + timedelta(days=14)),
    ]
