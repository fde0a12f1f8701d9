"""A mail must give an order on the map, or a reason, in words that fit the database."""

from collections.abc import Iterator
from dataclasses import asdict
from email.message import EmailMessage
from typing import Any, get_args

from campaign.mail_parsing.message import MailError, NoHeaders, read_body, read_message
from campaign.mail_parsing.understanding import Expecting, Misread, understand
from tests.fuzz.targets import refusal, require_storable

ZONES = {name: name for name in ("Corte", "Corte Nord", "L'Île-Rousse", "St. Florent", "バベラ")}
_LETTER = """
On Fri, 25 Dec 2026 at 10:04, Supplyline <play@example.org> wrote:
> Your detachment is in Corte.
Your possible orders
  - Hold

--
Supplyline
"""
_HTML = """<html><style>p {}</style><div>Fortify&nbsp;<b>Corte</b> &#33;<br><s>hold</s></div>
<ul><li>Thanks</li></ul><blockquote><pre>Hold</pre></blockquote><!-- end --></html>"""


def seeds() -> Iterator[bytes]:
    yield bytes(_mail(f"Hi Bob,\n\nScout: Corte Nord, please.\n\nAnn\n{_LETTER}"))
    yield bytes(_mail("お疲れ様です。バベラへ退却します。", charset="iso-2022-jp"))
    yield bytes(_mail("Je conteste : j'ai gagné. Annulez.", charset="latin-1", cte="base64"))
    yield b"From: a@example.org\nContent-Type: text/plain; charset=utf-7\n\nDispute: gagn+AOk-"
    yield bytes(_mail("fall back to \nSt. Florent\n-- \nAnn", params={"format": "flowed"}))
    yield bytes(_mail(_HTML, subtype="html", cte="quoted-printable"))
    both = _mail("Don't\n\nscout Corte or hold\nI confirm")
    both.add_alternative(_HTML, subtype="html")
    both.set_boundary("inner")
    both.add_attachment("hold", filename="liste é.txt")
    both.set_boundary("outer")
    yield bytes(both)
    yield "Order: éclaireurs vers l'Île-Rousse".encode()


def _mail(body: str, **how: Any) -> EmailMessage:
    mail = EmailMessage()
    mail["From"] = "Renée <ann@example.org>"
    mail["To"] = "play+token@example.org, (a friend) bo@example.org"
    mail["Subject"] = "Re: 命令"
    mail["Date"] = "Fri, 25 Dec 2026 19:00:00 +0900"
    mail["Message-ID"] = "<1@example.org>"
    mail.set_content(body, **how)
    return mail


def check(data: bytes) -> bool:
    try:
        try:
            mail = read_message(data)
        except NoHeaders:
            text = read_body(data)
        else:
            require_storable(asdict(mail))
            text = mail.text
    except MailError as error:
        return refusal(error)
    for expecting in get_args(Expecting):
        answer = understand(text, ZONES, expecting)
        require_storable([asdict(answer), str(answer)])
        assert isinstance(answer, Misread) or answer.zone in (None, *ZONES)
    return True
