import re
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from email.utils import parseaddr
from threading import Barrier

import pytest
import time_machine
from django.db import connection
from django.utils import timezone

from campaign.mail_parsing.markup import html_to_text
from campaign.mail_parsing.quoting import own_words
from campaign.models import Player
from campaign.notifications import turn_notices
from campaign.people import invitations, leaving
from campaign.replies import receiving
from campaign.replies.receiving import receive
from campaign.state.position import Position
from campaign.turns import retreats
from supplyline.mail import preferences
from supplyline.mail.messages import Kind, Link, Message
from supplyline.mail.models import Letter
from supplyline.mail.outbox import Draft, post
from supplyline.mail.rendering import as_email
from tests.campaign.club import Club
from tests.campaign.replies.post import letter, link, order_of, receipts, reply, report, to_a_report

pytestmark = pytest.mark.django_db


def test_a_letter_invites_a_reply_only_if_the_site_reads_its_mail(settings):
    club = Club()
    turn_notices.remind(Position(club.campaign), club.turn, occasion="now")
    for kind in ("turn_open", "reminder"):
        email = letter(club, "p1", kind)
        assert "Reply to this letter" in email.body
        assert "\n  - Scout Bog\n" in email.body
        assert re.search(r"http\S+", email.body)[0].endswith(f"/campaigns/{club.id}/")
        assert len(parseaddr(email.extra_headers["Reply-To"])[1]) <= 64
    settings.REPLY_ADDRESS = ""
    email = letter(club, "p1")
    assert "Reply-To" not in email.extra_headers
    assert "Reply" not in email.body + email.alternatives[0].content


def test_the_receipt_goes_to_the_account_and_can_be_answered():
    club = Club()
    preferences.choose(club.user("p1"), [])
    asked = letter(club, "p1")
    assert receive(reply(asked, "scout Bogg", To=asked.extra_headers["Reply-To"].upper()))
    receipt = letter(club, "p1", "receipt")
    assert order_of(club) is None
    assert receipt.to == [club.user("p1").email]
    assert receipt.extra_headers["Auto-Submitted"] == "auto-replied"
    assert preferences.is_wanted(Letter.objects.get(kind="receipt"))
    assert "Nearest names: Bog" in receipt.body
    assert "  - Fortify Ash" in receipt.body
    assert receive(reply(receipt, "scout Fen")) == "refused"
    assert receive(reply(receipt, "scout Bog")) == "taken"
    assert order_of(club) == "scout bog"
    assert "read as: Scout Bog" in letter(club, "p1", "receipt").body


def test_a_reply_to_a_letter_that_asks_nothing_is_answered_with_what_is_asked():
    club, elsewhere = Club(), Club()
    elsewhere.campaign.players.filter(key="p1").update(user=club.user("p1"))
    turn_notices.clock_changed(club.campaign, club.turn, "moved")
    turn_notices.remind(Position(elsewhere.campaign), elsewhere.turn, occasion="now")
    raw = reply(letter(club, "p1", "notice"), "scout Bog")
    assert (receive(raw), receive(raw), order_of(club)) == ("unasked", "duplicate", None)
    receipt = letter(club, "p1", "receipt")
    assert "asks nothing" in receipt.body
    assert receive(reply(receipt, "scout Bog")) == "taken"
    assert (order_of(club), order_of(elsewhere)) == ("scout bog", None)


def test_a_reply_to_an_invitation_is_answered_at_the_invited_address():
    message = Message("Invitation", ["Venez"], link=Link("Rejoindre", "/join/"))
    for kind in (Kind.INVITATION, Kind.ACCOUNT):
        post([Draft(kind, kind, lambda: message, address="zoe@example.org", language="fr")])
    invitation, account = map(as_email, Letter.objects.order_by("pk"))
    assert "Reply-To" not in account.extra_headers
    assert receive(reply(invitation, "J'en suis !")) == "unasked"
    receipt = as_email(Letter.objects.get(kind="receipt"))
    assert (receipt.to, receipt.subject) == (["zoe@example.org"], "Votre réponse n’a rien changé")
    assert "/join/" in receipt.body


@pytest.mark.parametrize("kind", ["turn_open", "notice"])
def test_a_robot_that_does_not_say_so_starts_no_loop(kind):
    club = Club()
    turn_notices.clock_changed(club.campaign, club.turn, "moved")
    unanswered = letter(club, "p1", kind)
    for ticket in range(1001, 1006):
        receive(reply(unanswered, f"We have your request, number {ticket}."))
        unanswered = letter(club, "p1", "receipt")
    assert receipts() == 2


def test_only_a_plain_confirmation_settles_a_battle():
    club = Club()
    to_a_report(club)
    asked = letter(club, "p2", "result")
    assert receive(reply(asked, "Agreed.\nBut I won, not Red.")) == "refused"
    receipt = letter(club, "p2", "receipt")
    assert "you also wrote “But I won" in receipt.body
    assert not club.battle("core").is_settled
    signed = f"Confirmed, good game!\n{club.user('p2').name.lower()}"
    assert receive(reply(receipt, signed)) == "taken"
    assert club.battle("core").is_settled


@pytest.mark.parametrize("form", ["plain", "html"])
def test_no_part_of_a_real_letter_is_taken_for_the_writers(form):
    club = Club()
    club.play()
    to_a_report(club)
    for sent in map(as_email, Letter.objects.all()):
        body = sent.body if form == "plain" else html_to_text(sent.alternatives[0].content)
        assert own_words(f"hold\n\nFrom: Supplyline\nSent: Friday\n\n{body}") == "hold", body


def test_what_gets_no_answer():
    club = Club()
    asked, own = letter(club, "p1"), club.user("p1").email
    mine, theirs = (letter(club, key).extra_headers["Reply-To"] for key in ("p1", "p2"))
    spliced = mine[: mine.index("@") - 24] + theirs[theirs.index("@") - 24 :]
    for address in ("orders@club.example", spliced):
        assert receive(reply(asked, "hold", From=own, To=address)) == "no valid token"
    assert receive(reply(asked, "hold", Auto_Submitted="auto-replied")) == "automatic"
    assert (order_of(club), receipts()) == (None, 0)


def test_a_token_dies_with_the_seat_and_stays_dead():
    club = Club(3)
    asked, user = letter(club, "p1"), club.user("p1")
    leaving.vacate(
        club.campaign,
        Player.objects.get(user=user),
        leaving.Fate.KEPT,
        keep_order=False,
        why="left",
        by=user,
    )
    assert receive(reply(asked, "hold")) == "no valid token"
    invitations._claim(club.campaign, Player.objects.get(key="p1"), user)
    assert receive(reply(asked, "hold")) == "no valid token"


def test_a_past_turn_changes_nothing_and_says_so():
    club = Club()
    asked = letter(club, "p1")
    club.play()
    assert receive(reply(asked, "scout Bog")) == "refused"
    assert order_of(club) is None
    assert "Too late" in letter(club, "p1", "receipt").body


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("headers", [{}, {"Message_ID": None}])
def test_a_message_delivered_to_two_workers_acts_once(headers):
    raw, together = reply(letter(Club(), "p1"), "scout Bog", **headers), Barrier(2)

    def work(hop):
        together.wait()
        try:
            return receive(b"Received: by " + hop + b"\r\n" + raw)
        finally:
            connection.close()

    with ThreadPoolExecutor(2) as workers:
        assert sorted(workers.map(work, [b"one", b"two"])) == ["duplicate", "taken"]
    assert receipts() == 1


def test_the_newest_order_stands_however_it_came():
    club = Club()
    asked, start = letter(club, "p1"), timezone.now()

    def mail(text, written, arrives):
        with time_machine.travel(start + timedelta(minutes=arrives)):
            receive(reply(asked, text, Date=start + timedelta(minutes=written)))
        return order_of(club)

    assert mail("scout Bog", written=-5, arrives=1) == "scout bog"  # a slow clock
    assert mail("hold", written=-9, arrives=2) == "scout bog"
    assert mail("hold", written=2, arrives=10) == "hold"
    assert mail("scout Isle", written=4, arrives=11) == "scout isle"
    assert mail("hold", written=3, arrives=12) == "scout isle"
    assert mail("hold", written=9999, arrives=13) == "hold"
    assert mail("scout Bog", written=14, arrives=15) == "scout bog"
    with time_machine.travel(start + timedelta(minutes=20)):
        club.order("p1", "fortify ash")
    assert mail("hold", written=19, arrives=21) == "fortify ash"
    assert "still stands" in letter(club, "p1", "receipt").body


def test_a_word_is_bound_to_the_report_and_a_retreat_keeps_its_time():
    club = Club()
    to_a_report(club)
    stale = letter(club, "p2", "result")
    report(club, winner=None)
    assert receive(reply(stale, "confirm")) == "refused"
    asked = letter(club, "p2", "result")
    pasted = link(asked, "Confirm the result")
    assert receive(reply(asked, f"dispute: I held the hill, see {pasted}")) == "taken"
    assert club.battle("core").state == "disputed"
    assert club.battle("core").reports.last().note == "I held the hill, see /tap/…/0/"

    club.settle("core", "p1")
    late = reply(letter(club, "p2", "retreat"), "Fen")
    with time_machine.travel(timezone.now() + timedelta(minutes=1)):
        seat = {"campaign_id": club.id, "player_key": "p2", "by": club.user("p2")}
        retreats.choose(turn_id=club.turn.pk, zone="elm", **seat)
        assert receive(late) == "refused"
    assert club.turn.retreats.get().zone == "elm"


def test_receipts_are_capped_but_an_order_still_gets_one(monkeypatch):
    monkeypatch.setattr(receiving, "RECEIPTS_A_DAY", 2)
    asked = letter(Club(), "p1")
    for _ in range(4):
        receive(reply(asked, "I am away"))
    assert receipts() == 2
    assert (receive(reply(asked, "hold")), receipts()) == ("taken", 3)
