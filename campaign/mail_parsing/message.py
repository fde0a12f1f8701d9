"""A mail's bytes, read into who wrote to whom and what they wrote themselves."""

import codecs
import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from email import message_from_bytes, policy
from email.errors import MessageError
from email.message import Message
from email.utils import getaddresses, parseaddr, parsedate_to_datetime

import chardet

from campaign.mail_parsing.markup import html_to_text
from campaign.mail_parsing.quoting import own_words

MAX_BYTES = 10 * 1024 * 1024
# The parser's work is lines times nesting, so both are bounded well above any real mail's.
MAX_LINES, MAX_MULTIPARTS, MAX_PARTS = 200_000, 30, 500
LONGEST_HEADER = 4000

_RECIPIENTS = ("To", "Cc", "Delivered-To", "X-Original-To", "Envelope-To", "X-Envelope-To")
_HEADERS = re.compile(rb"(?:From .*\n)?(?:[!-9;-~]++:.*+\n?(?:[ \t].*+\n?)*+)++")
_MAIL_HEADER = re.compile(rb"^(?:from|to|subject|message-id|content-type):", re.I | re.M)
# Mail programs label these encodings with the name of a smaller one.
_WIDER = {"shift_jis": "cp932", "iso2022_jp": "iso2022_jp_ext", "iso8859-1": "cp1252"}
_UNLABELLED = ("utf-8", "utf-8-sig", "utf-16", "cp1252", "cp932", "euc_jis_2004", "iso2022_jp_2")
# UTF-7 can spell half a character.
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")
_ROBOT_HEADERS = ("X-Autoreply", "X-Autorespond", "X-Failed-Recipients", "List-Id", "List-Post")
_ROBOT = re.compile(r"(?:mailer-daemon|postmaster|(?:do-?not|no)[-_]?reply)(?:@|$)", re.I)
_ROBOT_SUBJECT = re.compile(
    r"\W*(?:auto(?:matic|mated)?[ -]?(?:reply|response)|out of (?:the )?office|undeliver"
    r"|delivery status notif|mail delivery fail|returned mail|r[ée]ponse automatique"
    r"|absente? du bureau|自動応答|自動返信|配信不能"
    r"|(?:auto|read|not read|lu|non lu|non remis|開封済み|不在)\s*[:：])",
    re.I,
)


class MailError(Exception):
    """The bytes are not a mail that can be read."""


class NoHeaders(MailError):
    """The bytes do not begin as a mail does. They may still be a mail's body."""


@dataclass(frozen=True)
class Incoming:
    """Addresses are bare, in the case they were written in. What a mail lacks is empty."""

    message_id: str
    date: datetime | None
    sender: str
    sender_name: str
    recipients: tuple[str, ...]
    subject: str
    text: str
    is_automatic: bool


class _ShortHeaders(policy.Compat32):
    """Plain text of bounded length, since reading a header can take quadratic time."""

    def header_fetch_parse(self, name: str, value: str) -> str:
        data = value[:LONGEST_HEADER].encode("utf-8", "surrogateescape")
        return " ".join(data.decode(errors="replace").replace("\0", "").split())


def read_message(raw: bytes) -> Incoming:
    _check_size(raw)
    raw = raw.removeprefix(codecs.BOM_UTF8).lstrip()
    headers = _HEADERS.match(raw)
    if not headers or not _MAIL_HEADER.search(headers[0]):
        raise NoHeaders("This is not a mail: it has no headers.")
    lowered = raw.lower()
    if lowered.count(b"multipart/") > MAX_MULTIPARTS or lowered.count(b"content-type") > MAX_PARTS:
        raise MailError("This mail has too many parts.")
    try:
        mail = message_from_bytes(raw, policy=_ShortHeaders())
        sender = next(iter(_addresses(mail, "From")), "")
        subject = _decoded(mail.get("Subject", ""))
        return Incoming(
            message_id=mail.get("Message-ID", ""),
            date=_date(mail),
            sender=sender,
            sender_name=_decoded(parseaddr(mail.get("From", ""))[0]),
            recipients=_addresses(mail, *_RECIPIENTS),
            subject=subject,
            text=own_words(next(filter(str.strip, _bodies(mail)), "")),
            is_automatic=_is_automatic(mail, sender, subject),
        )
    except (MessageError, RecursionError, TypeError, ValueError):
        raise MailError("This mail is damaged, and cannot be read.") from None


def read_body(raw: bytes) -> str:
    """What the sender wrote, from a body that was saved without its headers."""
    _check_size(raw)
    text = _decode(raw, None)
    if "\0" in text or (raw and not text):
        raise MailError("This is neither a mail nor text.")
    is_html = re.match(r"\s*<(?:!doctype|html|body|div|p)\b", text, re.I)
    return own_words(html_to_text(text) if is_html else text)


def _check_size(raw: bytes) -> None:
    if len(raw) > MAX_BYTES:
        raise MailError("This mail is larger than 10 MB.")
    if max(raw.count(b"\n"), raw.count(b"\r")) > MAX_LINES:
        raise MailError(f"This mail has more than {MAX_LINES:,} lines.")


def _decoded(header: str) -> str:
    words = str(policy.default.header_factory("Subject", header))
    return " ".join(_UNSTORABLE.sub("", words).split())


def _addresses(mail: Message, *headers: str) -> tuple[str, ...]:
    values = [value for header in headers for value in mail.get_all(header, [])[:20]]
    return tuple(dict.fromkeys(found for _, found in getaddresses(values) if found))


def _date(mail: Message) -> datetime | None:
    try:
        date = parsedate_to_datetime(mail.get("Date", ""))
        return date.astimezone(UTC) if date.tzinfo else date.replace(tzinfo=UTC)
    except (OverflowError, ValueError):
        return None


def _is_automatic(mail: Message, sender: str, subject: str) -> bool:
    return bool(
        not mail.get("Auto-Submitted", "no").lower().startswith("no")
        or mail.get("Precedence", "").lower() in ("bulk", "junk", "list", "auto_reply")
        or mail.get("Return-Path") == "<>"
        or mail.get_content_type() == "multipart/report"
        or any(header in mail for header in _ROBOT_HEADERS)
        or _ROBOT.match(sender)
        or _ROBOT_SUBJECT.match(subject)
    )


def _bodies(part: Message) -> Iterator[str]:
    """Each form of the body, plain text first. An attached file or mail is no part of it."""
    kind = part.get_content_type()
    if part.get_content_disposition() == "attachment":
        return
    if kind.startswith("multipart/") and part.is_multipart():
        children = [child for child in part.get_payload() if isinstance(child, Message)]
        if kind == "multipart/alternative":
            for child in sorted(children, key=lambda c: c.get_content_type() != "text/plain"):
                yield from _bodies(child)
        else:
            # Apple Mail cuts the text in two around a picture.
            inline = (child for child in children if not child.get_filename())
            yield "\n".join(next(filter(str.strip, _bodies(child)), "") for child in inline)
    elif kind in ("text/plain", "text/html"):
        data = part.get_payload(decode=True)
        text = _decode(data, part.get_content_charset()) if isinstance(data, bytes) else ""
        text = _UNSTORABLE.sub("", text)
        if kind == "text/html":
            yield html_to_text(text)
        elif str(part.get_param("format")).lower() == "flowed":
            yield _unflow(text, "" if str(part.get_param("delsp")).lower() == "yes" else " ")
        else:
            yield text


def _decode(data: bytes, charset: str | None) -> str:
    try:
        name = codecs.lookup(charset or "").name
        if name not in ("ascii", "idna", "punycode"):
            return data.decode(_WIDER.get(name, name), errors="replace")
    except LookupError:
        pass
    guess = chardet.detect(data, include_encodings=_UNLABELLED)["encoding"]
    if guess is None:
        return ""
    name = codecs.lookup(guess).name
    return data.decode(_WIDER.get(name, name), errors="replace")


def _unflow(text: str, joint: str) -> str:
    """RFC 3676: a line that ends in a space goes on, in the next of the same quote depth."""
    pieces: list[str] = []
    open_depth = None
    for line in text.splitlines():
        depth = len(line) - len(line.lstrip(">"))
        words = line[depth:].removeprefix(" ")
        goes_on = depth == open_depth and words != "-- "
        pieces += [joint if goes_on else "\n" + ">" * depth, words.removesuffix(" ")]
        open_depth = depth if words.endswith(" ") and words != "-- " else None
    return "".join(pieces)
