from datetime import UTC, datetime

import pytest
from allauth.account.models import EmailAddress
from django.db import transaction
from django.utils import timezone, translation

from supplyline.accounts.models import User
from supplyline.mail.delivery import deliver_batch
from supplyline.mail.messages import Kind, Message
from supplyline.mail.models import Letter
from supplyline.mail.outbox import Draft, post, withdraw
from tests.supplyline.mail.drafts import draft


def test_a_key_is_posted_once(red):
    post([draft(red), draft(red)])
    post([draft(red, message=Message("Again", []))])
    assert Letter.objects.get().subject == "Turn 3 report"


@pytest.mark.parametrize("count", [2, 24])  # SQLite takes 999 values in one insert
def test_posting_takes_three_queries(db, count, django_assert_num_queries):
    users = [User.objects.create_user(f"{n}@example.org") for n in range(count)]
    drafts = [draft(user, user.email) for user in users]
    drafts += [draft(key=str(n), address=f"guest{n}@example.org") for n in range(count)]
    with django_assert_num_queries(3):
        post(iter(drafts))
    assert Letter.objects.count() == 2 * count


def test_a_rollback_posts_and_nudges_nothing(red, django_capture_on_commit_callbacks):
    with django_capture_on_commit_callbacks() as nudges:
        with transaction.atomic():
            post([draft(red, "undone")])
            transaction.set_rollback(True)
        post([draft(red, "kept")])
    assert (Letter.objects.get().key, len(nudges)) == ("kept", 1)


def test_a_letter_is_in_its_readers_language_and_time_zone(red):
    def compose():
        noon = timezone.localtime(datetime(2030, 1, 1, 12, tzinfo=UTC))
        return Message(translation.gettext_lazy("Monday"), [f"{noon:%H:%M}"])

    red.language, red.time_zone = "ja", "Asia/Tokyo"
    post([Draft("a", Kind.NOTICE, compose, red)])
    post([Draft("b", Kind.NOTICE, compose, address="x@example.org", language="fr")])
    said = [(each.subject, *each.message.paragraphs) for each in Letter.objects.order_by("key")]
    assert said == [("月曜日", "21:00"), ("lundi", "12:00")]


def test_a_withdrawn_letter_never_goes_and_leaves_the_inbox_unless_read(red, smtp):
    post([draft(red, "gone", topic="turn/1")])
    deliver_batch()
    post([draft(red, key, topic="turn/1") for key in ("stale", "read")])
    post([draft(red, "other", topic="turn/10"), draft(red, "no topic")])
    Letter.objects.filter(key="read").update(read_at=timezone.now())
    withdraw("turn/1")
    withdraw("")
    post([draft(red, "stale", topic="turn/1")])
    deliver_batch()
    assert len(smtp.received) == 3
    assert {each.key for each in Letter.objects.inbox(red)} == {"gone", "read", "other", "no topic"}


def test_an_address_has_an_inbox_only_once_verified(red):
    address = EmailAddress.objects.create(user=red, email=red.email)
    post([draft(key="before", address="Red@Example.org")])
    assert not Letter.objects.inbox(red)
    address.set_verified()
    post([draft(key="after", address=" RED@example.org")])
    assert Letter.objects.inbox(red).count() == 2


def test_a_draft_needs_a_recipient(db):
    with pytest.raises(ValueError, match="neither a user nor an address"):
        post([draft()])
