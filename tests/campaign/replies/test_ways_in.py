import io
from base64 import b64encode
from email.utils import parseaddr
from unittest.mock import Mock

import pytest
from django.core.management import CommandError, call_command
from django.db import OperationalError

from campaign.management.commands import receive_mail
from campaign.replies import mailbox
from supplyline.mail.delivery import deliver_batch
from tests.campaign.club import Club
from tests.campaign.replies.post import letter, order_of, reply, report

pytestmark = pytest.mark.django_db


def test_turns_a_result_and_a_retreat_are_played_by_mail_alone(smtp, imap, monkeypatch):
    club = Club()

    def last(key, subject):
        deliver_batch()
        mine = [mail for mail in smtp.received if mail["To"] == club.user(key).email]
        return [mail for mail in mine if subject in mail["Subject"]][-1]

    def answer(subject, **texts):
        for key, text in texts.items():
            imap.append("INBOX", None, None, reply(last(key, subject), text))
        mailbox.collect()
        club.work()

    def fragile(raw, receive=mailbox.receive):
        if b"poison" in raw:
            raise ZeroDivisionError
        return receive(raw)

    monkeypatch.setattr(mailbox, "receive", fragile)
    imap.append("INBOX", None, None, b"Subject: poison\r\n\r\nhold\r\n")
    imap.append("INBOX", None, None, b"\xff\xfe not a mail")
    answer("turn 1 is open", p1="Hello,\n\nscout bog", p2="SCOUT ELM")
    assert last("p1", "Your order is in")["In-Reply-To"].endswith("@elsewhere.example>")
    answer("turn 2 is open", p1="scout Core", p2="scout Core")
    report(club)
    answer("Confirm the result", p2="confirm")
    assert club.battle("core").settled_by == "confirmed"
    answer("choose your retreat", p2="Fen")
    assert (club.turn.number, club.island.players["p2"].at) == (3, "fen")
    imap.noop()
    assert imap.search(None, "UNSEEN")[1] == [b"1"]


@pytest.mark.parametrize("service", ["postmark", "sendgrid"])
def test_a_webhook_needs_its_secret(client, settings, service):
    club = Club()
    asked = letter(club, "p1")
    address = parseaddr(asked.extra_headers["Reply-To"])[1]

    def post(secret):
        path = f"/anymail/{service}/inbound/"
        headers = {"Authorization": f"Basic {b64encode(secret).decode()}"}
        if service == "sendgrid":
            body = {"email": reply(asked, "ｓｃｏｕｔ Bog").decode()}
            return client.post(path, body, headers=headers).status_code
        body = {
            "FromFull": {"Email": "red@example.org"},
            "OriginalRecipient": address,
            "TextBody": "ｓｃｏｕｔ Bog",
        }
        return client.post(path, body, "application/json", headers=headers).status_code

    assert post(b"club:secret") == 404
    settings.ANYMAIL = {"WEBHOOK_SECRET": "club:secret"}
    assert client.post("/anymail/mailgun/inbound/").status_code == 404  # it needs a key too
    assert (post(b"club:wrong"), order_of(club)) == (400, None)
    assert (post(b"club:secret"), order_of(club)) == (200, "scout bog")


def test_the_command_tells_a_mail_server_what_to_do(monkeypatch):
    def pipe(raw, *arguments):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(raw)))
        try:
            return call_command("receive_mail", *arguments)
        except CommandError as error:
            return error.returncode

    asked = letter(Club(), "p1")
    raw = reply(asked, "hold", To="orders@club.example")
    assert pipe(raw) == "no valid token"
    assert pipe(raw, "--recipient", parseaddr(asked.extra_headers["Reply-To"])[1]) == "taken"
    assert pipe(raw + b"x" * receive_mail.MAX_BYTES) == 65
    monkeypatch.setattr(receive_mail, "receive", Mock(side_effect=OperationalError))
    assert pipe(raw) == 75
