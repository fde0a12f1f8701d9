import re
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from threading import Barrier

import pytest
from django.db import connection
from django.utils import timezone

from supplyline.mail import delivery, pictures
from supplyline.mail.messages import Kind, Message, Picture, Question, Section
from supplyline.mail.models import DeliveryState, Letter
from supplyline.mail.outbox import post, withdraw
from supplyline.mail.tasks import sweep
from tests.supplyline.mail.drafts import draft


@pytest.fixture
def wait(time_machine):
    return lambda **span: time_machine.move_to(timezone.now() + timedelta(**span))


def test_a_batch_goes_once_over_one_connection(red, blue, smtp):
    post([draft(red, "a"), draft(blue, "b")])
    sweep()
    sweep()
    assert (smtp.envelopes, len(smtp.peers)) == ([[red.email], [blue.email]], 1)
    email = smtp.received[0]
    assert email["Message-ID"].strip() == Letter.objects.get(key="a").message_id
    text, html = (part.get_content() for part in email.iter_parts())
    assert "https://club.example/c/1/?a=1&b=2" in text
    assert 'href="https://club.example/c/1/?a=1&amp;b=2"' in html
    assert all("Cap Corse" in body and "Injuries" not in body for body in (text, html))


def test_mail_outlasts_a_server_that_is_down_for_days(red, blue, smtp, wait):
    smtp.stop()
    post([draft(red, "a"), draft(blue, "b")])
    delays = []
    for _ in range(8):
        sweep()
        sweep()  # too soon to try again
        letter = Letter.objects.get(key="b")
        delays.append(round((letter.due_at - timezone.now()).total_seconds() / 60))
        wait(days=1)
    assert delays == [1, 2, 5, 15, 30, 60, 60, 60]
    assert "ConnectionRefusedError" in letter.error
    smtp.start()
    sweep()
    assert len(smtp.received) == 2
    assert set(Letter.objects.values_list("state", "error")) == {(DeliveryState.SENT, "")}


REFUSALS = {
    "go on": [
        ("recipient", "450 4.2.0 Greylisted"),
        ("recipient", "421 4.7.0 Slow down"),
        ("recipient", "530 Authentication required"),
        ("recipient", "550 5.4.5 Daily quota exceeded"),
        ("recipient", "554 5.7.1 Relay access denied"),
        ("recipient", "550 relay not permitted"),
        ("recipient", "550 SMTP AUTH is required for message submission on port 587"),
        ("recipient", "553 5.1.8 Sender address rejected"),
        ("recipient", "550 5.1.0 <club@example.org>: Sender address rejected: User unknown"),
        ("recipient", "550 Sender verify failed"),
        ("recipient", "553 sorry, that domain isn't in my list of allowed rcpthosts"),
        ("recipient", "554 5.7.1 Client host [192.0.2.1] blocked using zen.spamhaus.org"),
        ("sender", "550 Unknown sender"),
        ("data", "451 4.7.1 Too fast"),
        ("data", "554 Message rejected: Email address is not verified."),
        ("data", "550 5.7.26 Unauthenticated email is not accepted due to DMARC policy"),
    ],
    "end in a week": [
        ("recipient", "550 Mailbox is full"),
        ("recipient", "552 5.2.2 Over quota"),
        ("recipient", "552 Requested mail action aborted"),
        ("recipient", "550 5.4.1 Recipient address rejected: Access denied"),
        ("data", "550 Hourly limit reached"),
    ],
    "end at once": [
        ("recipient", "550 5.1.1 User unknown in relay recipient table"),
        ("recipient", "550 <author.fuller@relay.example>: Unrouteable address"),
        ("recipient", "550 5.2.1 The account is disabled"),
        ("recipient", "554 5.7.1 spam"),
        ("data", "554 5.7.1 spam"),
        ("data", "554 Spam: The turn is over."),
        ("data", "552 5.3.4 Message size exceeds fixed limit"),
    ],
}


@pytest.mark.parametrize("tries", REFUSALS)
def test_a_refusal_is_final_only_if_the_address_or_the_letter_is_at_fault(red, smtp, wait, tries):
    for stage, reply in REFUSALS[tries]:
        if stage == "recipient":
            smtp.recipient_replies[red.email] = reply
        else:
            setattr(smtp, f"{stage}_reply", reply)
        post([draft(red, stage + reply)])
        refused = []
        for days in (0, 6, 2):
            wait(days=days, seconds=1)
            sweep()
            letter = Letter.objects.latest("pk")
            refused.append(letter.state == DeliveryState.REFUSED)
        assert refused == [tries == "end at once"] * 2 + [tries != "go on"], reply
        assert reply[:3] in letter.error
        assert "The turn is over" not in letter.error
        smtp.recipient_replies, smtp.data_reply, smtp.sender_reply = {}, None, None
        wait(hours=1)
        sweep()
    assert len(smtp.received) == (len(REFUSALS[tries]) if tries == "go on" else 0)


def test_an_unknown_recipient_is_final_and_holds_nobody_up(red, blue, smtp, wait):
    smtp.recipient_replies[red.email] = "550 5.1.1 No such user"
    post([draft(red, "a"), draft(key="c", address="a@b.org\nBcc: c@d.org"), draft(blue, "b")])
    sweep()
    wait(days=1)
    sweep()
    assert smtp.envelopes == [[blue.email]]
    refused = Letter.objects.filter(state=DeliveryState.REFUSED).order_by("key")
    assert [(each.attempts, each.error) for each in refused] == [
        (1, "550 5.1.1 No such user"),
        (1, "This is not an email address."),
    ]


def test_a_killed_send_is_retried_when_its_lease_ends(red, smtp, wait):
    post([draft(red)])
    first, second = Letter.objects.get(), Letter.objects.get()
    assert (delivery.claim(first), delivery.claim(second)) == (True, False)
    sweep()
    assert not smtp.received
    wait(minutes=6)
    sweep()
    assert len(smtp.received) == 1


def test_letters_that_share_a_picture_are_left_to_its_sender_for_a_while(
    red, smtp, wait, monkeypatch
):
    monkeypatch.setitem(pictures._painters, "map", lambda subject: None)
    monkeypatch.setattr(delivery, "BATCH", 1)

    def report(key, turn):
        picture = Picture("map", {"turn": turn}, "The map")
        return draft(red, key, message=Message(key, [], picture=picture))

    post([report("taken", 1), report("other", 2), report("sibling", 1)])
    delivery.claim(Letter.objects.get(key="taken"))
    assert [delivery.deliver_batch() for _ in range(2)] == [True, False]
    assert [email["Subject"].strip() for email in smtp.received] == ["other"]
    wait(seconds=11)
    sweep()
    assert [email["Subject"].strip() for email in smtp.received] == ["other", "sibling"]


def test_withdrawing_stops_a_killed_send_too(red, smtp, wait):
    post([draft(red, topic="deadline")])
    delivery.claim(Letter.objects.get())
    withdraw("deadline")
    wait(minutes=6)
    sweep()
    assert not smtp.received


@pytest.mark.django_db(transaction=True)
def test_racing_workers_send_each_letter_once(red, smtp):
    post(draft(red, str(n)) for n in range(12))
    start = Barrier(4)

    def work(_):
        start.wait()
        try:
            delivery.deliver_batch()
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(work, range(4)))
    assert len(smtp.received) == len({email["Message-ID"] for email in smtp.received}) == 12


def test_names_stay_text(red, smtp):
    name = "<b>O'Hara & 将軍</b>\r\nBcc: spy@example.org\u2028{{ x }}"
    message = Message(f"{name} won", [name], [Section(name, [name])])
    post([draft(red, "a", message=message), draft(red, "b", message=Message("=?utf-8?q?x?=", []))])
    sweep()
    email, encoded = smtp.received
    assert email["Subject"].strip() == "<b>O'Hara & 将軍</b> Bcc: spy@example.org {{ x }} won"
    assert (email["Bcc"], smtp.envelopes[0]) == (None, [red.email])
    text, html = (part.get_content() for part in email.iter_parts())
    assert text.count("<b>O'Hara & 将軍</b>") == 3
    assert "<b>" not in html
    assert "utf-8?q?x" in encoded["Subject"]


def test_a_code_jumps_the_queue_and_is_then_forgotten(red, smtp, monkeypatch):
    monkeypatch.setattr(delivery, "BATCH", 1)
    post([draft(red), draft(red, "code", Kind.ACCOUNT, Message("Your code", ["ABCD"]))])
    assert delivery.deliver_batch()
    [email] = smtp.received
    assert (email["Subject"], email["List-Unsubscribe"]) == ("Your code", None)
    assert Letter.objects.get(key="code").body == {}
    assert Letter.objects.inbox(red).get().key == "report"


def test_with_no_server_only_what_reaches_no_inbox_is_printed(red, blue, capsys):
    blue.email = "blue@demo.invalid"
    asking = Message(
        "Your order",
        [],
        [Section("Choices", ["Hold"], ["hold"])],
        question=Question("order", {"turn": 1}, "Reply"),
    )
    code = Message("Your code", ["ABCD\x1b[2J"])
    post(
        [
            draft(red, "turn", Kind.TURN_OPEN, asking),
            draft(red, "code", Kind.ACCOUNT, code),
            draft(blue, "demo", Kind.ACCOUNT, code),
            draft(key="stranger", address="new@example.org"),
            draft(key="asked", address="asked@example.org", message=asking),
        ]
    )
    sweep()
    printed = capsys.readouterr().out
    assert re.findall(r"To: (.*)\nSubject: (.*)", printed) == [
        (red.email, "Your code"),
        ("new@example.org", "Turn 3 report"),
        ("asked@example.org", "Your order"),
    ]
    assert re.findall(r"http\S+", printed) == ["http://127.0.0.1:8000/c/1/?a=1&b=2"]
    assert "ABCD[2J" in printed
    assert Letter.objects.inbox(red).get().state == DeliveryState.INBOX_ONLY
