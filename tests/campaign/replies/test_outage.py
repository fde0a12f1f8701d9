"""A mailbox that cannot be read."""

from datetime import timedelta
from unittest.mock import Mock

import pytest
import time_machine
from django.db import OperationalError
from django.urls import reverse
from django.utils import timezone

from campaign import tasks
from campaign.models import Heartbeat, Order
from campaign.notifications import mailbox_outage
from campaign.replies import mailbox
from campaign.turns import clock, deadlines
from supplyline import copies
from supplyline.accounts.models import User
from supplyline.mail.models import Letter
from supplyline.models import Whereabouts
from tests.campaign.club import Club
from tests.campaign.replies.post import letter, reply, to_a_report

pytestmark = pytest.mark.django_db
MINUTE = timedelta(minutes=1)


@pytest.fixture
def wait():
    """Lets time pass on a site whose worker is running."""
    with time_machine.travel(timezone.now()) as traveller:

        def passing(club, span):
            traveller.shift(span)
            Heartbeat.objects.update(at=timezone.now() - MINUTE)
            tasks.advance(club.id)

        yield passing


@pytest.fixture
def password(settings, imap):
    right = settings.IMAP_URL

    def change(*, is_right):
        settings.IMAP_URL = right if is_right else right.replace("p%2Fss", "n%C3%A9e-hunter2")
        mailbox.collect()

    return change


def test_no_mailed_order_is_missed_and_the_outage_shows(imap, password, wait, client):
    club = Club(pace="duration", order_hours=2)
    host = User.objects.create_superuser(email="host@example.org", name="Host", password=None)
    deadline = club.turn.deadline
    password(is_right=True)
    password(is_right=False)
    imap.append("INBOX", None, None, reply(letter(club, "p1"), "scout Bog"))
    wait(club, 4 * MINUTE)
    assert not mailbox_outage.is_on()

    wait(club, 176 * MINUTE)
    wait(club, MINUTE)
    assert (club.turn.number, clock.due_campaigns()) == (1, [])
    arbiter = User.objects.get(memberships__is_arbiter=True)
    told = Letter.objects.filter(subject__contains="cannot read its mailbox")
    assert sorted(each.user_id for each in told) == sorted([arbiter.pk, host.pk])
    client.force_login(arbiter)
    assert "cannot read its mailbox" in client.get(reverse("dashboard", args=[club.id])).text
    client.force_login(club.user("p2"))
    assert "cannot read its mailbox" in client.get(club.campaign.get_absolute_url()).text
    client.force_login(host)
    status = client.get(reverse("site_status")).text
    assert "cannot read its mailbox" in status
    assert "AUTHENTICATIONFAILED" in status
    assert "hunter2" not in status

    password(is_right=True)
    assert "The mailbox is being read" in client.get(reverse("site_status")).text
    assert Order.objects.get(turn=club.turn, player__key="p1").zone == "bog"
    assert abs(club.turn.deadline - deadline - 181 * MINUTE) < MINUTE
    assert "that time back" in letter(club, "p2", "notice").body
    assert not mailbox_outage.is_on()


def test_a_moved_site_leaves_the_replies_and_loses_none_until_it_is_called_real(imap, wait):
    club = Club(pace="duration", order_hours=2)
    first = club.turn
    mailbox.collect()
    Whereabouts.objects.update(is_copy=True)
    imap.append("INBOX", None, None, reply(letter(club, "p1"), "scout Bog"))
    mailbox.collect()
    wait(club, 180 * MINUTE)
    assert (club.turn, Order.objects.filter(turn=first).exists()) == (first, False)
    assert "is a copy" in mailbox_outage.advice()

    copies.declare_real()
    mailbox.collect()
    assert Order.objects.get(turn=first, player__key="p1").zone == "bog"
    assert club.turn.deadline > timezone.now() + 100 * MINUTE


def test_a_deadline_waits_for_the_replies_that_were_sent_before_it(imap, password, wait):
    club = Club(pace="duration", order_hours=2)
    first = club.turn
    wait(club, 119 * MINUTE)
    password(is_right=True)
    Heartbeat.objects.update(mailbox_read_at=timezone.now())
    imap.append("INBOX", None, None, reply(letter(club, "p1"), "scout Bog"))
    wait(club, 2 * MINUTE)
    assert club.turn == first
    password(is_right=True)
    assert clock.due_campaigns() == [club.id]
    tasks.advance(club.id)
    missed = dict(first.orders.values_list("player__key", "is_missed"))
    assert (club.turn.number, missed["p1"], missed["p2"]) == (2, False, True)


def test_a_report_does_not_stand_over_an_unread_dispute(imap, password, wait):
    club = Club()
    to_a_report(club)
    password(is_right=True)
    password(is_right=False)
    imap.append("INBOX", None, None, reply(letter(club, "p2", "result"), "dispute I won that one"))
    wait(club, timedelta(days=4))
    assert club.battle("core").state == "reported"
    password(is_right=True)
    assert club.battle("core").state == "disputed"


def test_a_busy_database_is_not_a_mailbox_read(imap, monkeypatch):
    imap.append("INBOX", None, None, b"Subject: turn 1\r\n\r\nhold\r\n")
    monkeypatch.setattr(mailbox, "receive", Mock(side_effect=OperationalError))
    with pytest.raises(OperationalError):
        mailbox.collect()
    assert not Heartbeat.objects.exclude(mailbox_read_at=None).exists()


def test_giving_up_the_mailbox_ends_its_outage(password, wait, settings):
    club = Club(pace="duration", order_hours=2)
    password(is_right=True)
    wait(club, 180 * MINUTE)
    assert mailbox_outage.is_on()
    settings.IMAP_URL = ""
    wait(club, MINUTE)
    assert not Heartbeat.objects.get().mailbox_is_down
    assert (club.turn.number, club.turn.deadline > timezone.now()) == (1, True)


@pytest.mark.parametrize("was_failing", [False, True])
def test_a_server_that_was_off_gives_the_time_back_once(password, wait, was_failing):
    club = Club(pace="duration", order_hours=2)
    deadline = club.turn.deadline
    password(is_right=True)
    wait(club, (10 if was_failing else 0) * MINUTE)
    with time_machine.travel(deadline + 60 * MINUTE):
        tasks.advance(club.id)
        password(is_right=True)
    assert abs(club.turn.deadline - deadline - 180 * MINUTE) < MINUTE


def test_an_arbiter_can_call_time_without_the_mailbox(password, wait):
    club = Club(pace="duration", order_hours=2)
    password(is_right=True)
    wait(club, 180 * MINUTE)
    arbiter = User.objects.get(memberships__is_arbiter=True)
    deadlines.resolve_now(campaign_id=club.id, turn_id=club.turn.pk, phase="orders", by=arbiter)
    wait(club, MINUTE)
    assert club.turn.number == 2


@pytest.mark.parametrize(
    ("host", "is_microsofts"),
    [("outlook.office365.com", True), ("imap-mail.outlook.com", True), ("myoutlook.com", False)],
)
def test_the_host_is_told_that_microsoft_takes_no_password(settings, host, is_microsofts):
    settings.IMAP_URL = f"imap+ssl://orders:secret@{host}"
    assert ("no longer take a password" in mailbox_outage.advice()) == is_microsofts
