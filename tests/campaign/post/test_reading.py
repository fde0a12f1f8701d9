import json
from email.message import EmailMessage
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.translation import gettext as _

from campaign.post.message import MAX_BYTES, MailError, read_message
from campaign.post.quoting import own_words
from campaign.post.understanding import Misread, Understood, understand
from supplyline.mail.messages import Link, Message, Section

NAMES = "Corte,Corte Nord,Bavella,L'Île-Rousse,Saint-Florent,Porto Vecchio,Porto Pollo,バベラ"
ZONES = {name: name for name in NAMES.split(",")}
REPLIES = Path(__file__).with_name("replies.txt").read_text("utf-8").splitlines()
HEADINGS = [
    "",
    "On Fri, 25 Dec 2026 at 10:04, Supplyline <\nplay@example.org>\nwrote:\n",
    "Le 25 déc. 2026 à 10:04, Supplyline <play@example.org> a\nécrit\u00a0:\n\n",
    "2026年12月25日(金) 10:04 Supplyline <play@example.org>:\n",
    "________________\nDe : Supplyline\nEnvoyé : vendredi\nObjet : tour 3\n\n",
    "差出人: Supplyline\n送信日時: 2026年12月25日\n\n",
]


def gist(text):
    found = understand(text, ZONES)
    return found.kind if isinstance(found, Misread) else f"{found.verb} {found.zone or ''}".strip()


def mail(body, headers=(), **how):
    message = EmailMessage()
    for name, value in {"From": "Ann <ann@example.org>", **dict(headers)}.items():
        message[name] = value
    message.set_content(body, **how)
    return message


def letter(language, form):
    with translation.override(language):
        message = Message(
            "Turn 3",
            [
                _("Your detachment is in %(zone)s. Your points: %(points)d.")
                % {"zone": "Corte", "points": 1}
            ],
            [Section(_("Your possible orders"), [_("Hold")])],
            Link(_("Give your order"), "/"),
        )
        links = dict.fromkeys(("link_url", "unsubscribe_url"), "https://example.org/")
        return render_to_string(f"mail/email.{form}", {"message": message, **links})


@pytest.mark.parametrize("case", REPLIES)
def test_replies(case):
    expected, text = case.split(" <= ")
    assert gist(own_words(text.replace("\\n", "\n"))) == expected


@pytest.mark.parametrize("language", ["en", "fr", "ja"])
@pytest.mark.parametrize("mark", ["", "> "])
def test_our_letter_is_never_the_order(language, mark):
    for heading in HEADINGS:
        quote = heading + "".join(mark + n for n in letter(language, "txt").splitlines(True))
        assert isinstance(understand(own_words(quote), ZONES), Misread)
        assert gist(own_words(f"- scout Corte\n\n{quote}")) == "scout Corte", heading
        assert gist(own_words(f"{quote}\n\nscout Corte")) == "scout Corte", heading


@pytest.mark.parametrize("language", ["en", "fr", "ja"])
@pytest.mark.parametrize("tag", ["blockquote", "div"])
def test_html_only(language, tag):
    quote = f"<{tag}>{letter(language, 'html')}</{tag}>"
    for reply, expected in [("<p>scout&nbsp;<b>Corte</b></p>", "scout Corte"), ("", "empty")]:
        for body in (reply + quote, quote + reply):
            assert gist(read_message(bytes(mail(body, subtype="html"))).text) == expected


@pytest.mark.parametrize("charset", ["utf-8", "iso-2022-jp", "shift_jis"])
@pytest.mark.parametrize("cte", ["base64", "quoted-printable"])
def test_encodings_and_attachments(charset, cte):
    headers = {"To": "a+Tok@example.org", "Subject": "Re: 命令", "Date": "25 Dec 2026 19:00 +0900"}
    message = mail("バベラを偵察", headers, charset=charset, cte=cte)
    message.add_attachment("hold", filename="notes.txt")
    read = read_message(bytes(message))
    assert (read.text, read.subject, read.is_automatic) == ("バベラを偵察", "Re: 命令", False)
    assert (read.sender, read.recipients) == ("ann@example.org", ("a+Tok@example.org",))
    assert read.date.isoformat() == "2026-12-25T10:00:00+00:00"


def test_flowed_lines():
    raw = b"Content-Type: text/plain; format=flowed; delsp=yes\n\nscout Bav \nella\n-- \nhold"
    assert read_message(raw).text == "scout Bavella"


@pytest.mark.parametrize(
    "header",
    [("Auto-Submitted", "auto-replied"), ("Subject", "自動応答: 3"), ("Return-Path", "<>")],
)
def test_automatic_mail(header):
    assert read_message(bytes(mail("hold", [header]))).is_automatic


def test_what_is_not_mail():
    for raw in (b"", b"Order: hold", b"To: a\n\n" + b"x" * MAX_BYTES):
        with pytest.raises(MailError):
            read_message(raw)


def test_retreats_results_and_suggestions():
    assert understand("Corte, please", ZONES, "retreat") == Understood("retreat", "Corte")
    assert understand("Corteへ退却", ZONES, "retreat") == Understood("retreat", "Corte")
    assert understand("Je confirme.", ZONES, "result") == Understood("confirm")
    assert understand("I do not confirm", ZONES, "result").kind == "no_verdict"
    assert understand("Dispute: I won", ZONES, "result") == Understood("dispute", note="I won")
    assert str(understand("scout Bavela", ZONES)).endswith("“Bavela”. Nearest names: Bavella.")


def test_the_command(tmp_path, capsys):
    file = tmp_path / "reply.txt"
    with pytest.raises(CommandError, match="No such file"):
        call_command("read_mail", str(file), map="pierria")
    file.write_text("Order: fall back to crucible\n")
    call_command("read_mail", str(file), map="pierria")
    assert json.loads(capsys.readouterr().out) == {"order": ["fall_back", "The Crucible"]}


@pytest.mark.parametrize(
    ("charset", "half"), [(b"utf-7", b"+2AA-"), (b"unicode_escape", b"\\ud800")]
)
def test_half_a_character_never_reaches_the_database(charset, half):
    raw = b"Content-Type: text/plain; charset=%s\n\nDispute: I %swon\0" % (charset, half)
    assert read_message(raw).text == "Dispute: I won"
