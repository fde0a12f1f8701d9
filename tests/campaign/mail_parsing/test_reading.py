import json
from email.message import EmailMessage
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.translation import gettext as _

from campaign.mail_parsing.message import MAX_BYTES, MailError, read_message
from campaign.mail_parsing.quoting import own_words
from campaign.mail_parsing.understanding import Misread, understand
from supplyline.mail.messages import Link, Message, Question, Section

NAMES = "Corte,Corte Nord,Bavella,L'Île-Rousse,Saint-Florent,Porto Vecchio,Porto Pollo,バベラ"
ZONES = {name: name for name in NAMES.split(",")}
REPLIES = [
    (expecting, case)
    for expecting in ("order", "retreat", "result")
    for case in Path(__file__).with_name(f"{expecting}s.txt").read_text("utf-8").splitlines()
]
HEADINGS = [
    "",
    "On Fri, 25 Dec 2026 at 10:04, Supplyline <\nplay@example.org>\nwrote:\n",
    "Le 25 déc. 2026 à 10:04, Supplyline <play@example.org> a\nécrit\u00a0:\n\n",
    "2026年12月25日(金) 10:04 Supplyline <play@example.org>:\n",
    "________________\nDe : Supplyline\nEnvoyé : vendredi\nObjet : tour 3\n\n",
    "差出人: Supplyline\n送信日時: 2026年12月25日\n\n",
    "Am 25.12.26 um 10:04 schrieb Supplyline:\n",
    "Il giorno 25 dic 2026, alle ore 10:04, Supplyline <play@example.org> ha scritto:\n",
    "Op vr 25 dec 2026 om 10:04 schreef Supplyline <play@example.org>:\n",
    "-----Ursprüngliche Nachricht-----\nVon: Supplyline\nGesendet: Freitag\nAn: Ann\n\n",
    "Lähettäjä: Ann <ann@example.org>\nLähetetty: perjantai\nAihe: vuoro 3\n\n",
]
GLUED = [
    "Sent from my Verizon, Samsung Galaxy smartphone\n-------- Original message --------From: x\n",
    "-------- Original message --------From: Supplyline Date: 25/12/2026 10:04 To: Ann \n",
    "Envoyé depuis mon appareil Galaxy\n-------- Message d'origine --------De : Supplyline \n",
    "Galaxyから送信\n-------- 元のメッセージ --------送信元: Supplyline <play@example.org>\n",
    " Get Outlook for iOS________________________________From: Supplyline <play@example.org>\n",
    "   On Friday, December 25, 2026, 10:04 AM, Supplyline <play@example.org> wrote:  ",
    "On 25 Dec 2026 10:04, Supplyline <play@example.org> wrote:",
    "    Le vendredi 25 décembre 2026 à 10:04:00 UTC+1, Supplyline <p@example.org> a écrit :  \n",
    "  Am Freitag, 25. Dezember 2026 um 10:04 schrieb Supplyline <play@example.org>:\n",
    "  2026年12月25日金曜日 10:04:00 JST、Supplyline <play@example.org>が書いたメール:\n",
]


def gist(text, expecting="order", writer=""):
    found = understand(text, ZONES, expecting, writer)
    if isinstance(found, Misread):
        return found.kind
    return f"{found.verb} {found.zone or found.note}".strip()


def mail(body, headers=(), **how):
    message = EmailMessage()
    for name, value in {"From": "Ann <ann@example.org>", **dict(headers)}.items():
        message[name] = value
    message.set_content(body, **how)
    return message


def letter(language, form, links=("link_url", "unsubscribe_url")):
    with translation.override(language):
        message = Message(
            "Turn 3",
            [
                _("Your detachment is in %(zone)s. Your points: %(points)d.")
                % {"zone": "Corte", "points": 1}
            ],
            [Section(_("Your possible orders"), [_("Hold")])],
            Link(_("Give your order"), "/"),
            question=Question("order", {}, ""),
        )
        context = dict.fromkeys(links, "https://example.org/")
        sections = [(each.title, [(n, "") for n in each.lines]) for each in message.sections]
        context |= {"message": message, "sections": sections}
        return render_to_string(f"mail/email.{form}", context)


@pytest.mark.parametrize(("expecting", "case"), REPLIES)
def test_replies(expecting, case):
    expected, text = case.split(" <= ")
    assert gist(own_words(text.replace("\\n", "\n")), expecting, "Annabel") == expected


def test_the_samples(shared, capsys):
    folder, chart = shared / "samples/brought", shared / "samples/maps/cantons-corse.geojson"
    samples = json.loads((folder / "expected.json").read_text())
    expected = {name: it["order"] for name, it in samples.items() if it["reader"] == "reply"}
    for name in expected:
        call_command("read_mail", str(folder / name), map=str(chart))
    read = [json.loads(line)["order"] for line in capsys.readouterr().out.splitlines()]
    assert dict(zip(expected, read, strict=True)) == expected


@pytest.mark.parametrize("added", GLUED)
def test_what_a_program_adds_with_no_line_break(added):
    quote = added + letter("en", "txt")
    assert gist(own_words(f"scout Corte{quote}")) == "scout Corte"
    assert gist(own_words(f"Confirm{quote}"), "result") == "confirm"
    assert gist(own_words(f"Confirm\nBut I won{quote}"), "result") == "not_alone"
    assert gist(own_words(quote)) == "empty"


@pytest.mark.parametrize("heading", HEADINGS[1:])
def test_an_earlier_reply_that_is_quoted_is_not_given_again(heading):
    assert gist(own_words(f"Any news\n\n{heading}scout Corte")) == "no_order"


@pytest.mark.parametrize("language", ["en", "fr", "ja"])
def test_a_receipt_quoted_with_no_mark_does_not_spoil_a_confirmation(language):
    quote = HEADINGS[4] + letter(language, "txt", links=["link_url"])
    assert gist(own_words(f"confirm\n\n{quote}"), "result") == "confirm"
    listed = f"confirm\nExcept\n- the winner\n- the losses\n\n{quote}"
    assert gist(own_words(listed), "result") == "not_alone"


def test_the_writer_may_sign_with_any_name_of_theirs():
    name = read_message(bytes(mail("", {"From": "Zoé Won Bavella <z@example.org>"}))).sender_name
    for text, expecting in [("confirm\nzoe won", "result"), ("hold\nZoé Bavella", "order")]:
        assert gist(text, expecting, name) == text.split()[0]
        assert isinstance(understand(text, ZONES, expecting), Misread)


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


@pytest.mark.parametrize("charset", ["utf-8", "iso-2022-jp", "shift_jis", "euc-jp"])
@pytest.mark.parametrize("label", [b"", b"; charset=us-ascii"])
def test_japanese_with_no_charset(charset, label):
    text = "バベラを要塞化します。\nよろしくお願いします。"
    assert (
        read_message(b"Content-Type: text/plain%s\n\n" % label + text.encode(charset)).text == text
    )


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


def test_a_misspelt_name_gets_suggestions():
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
