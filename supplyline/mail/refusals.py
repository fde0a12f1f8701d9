"""What a mail server's refusal means for a letter.

The codes do not say: a server answers 550 for an unknown recipient, for a full mailbox and for
our own wrong settings alike. So the enhanced codes of RFC 3463 and the words are read too.
"""

import re
import smtplib
from enum import Enum, auto


class RefusalKind(Enum):
    TRY_AGAIN = auto()  # for as long as it takes: the server asks us to, or the fault is ours
    MAY_PASS = auto()  # worth trying for some days
    FINAL = auto()


# The first that matches a 5xx reply decides.
_SIGNS = [
    (outlook, re.compile(signs))
    for outlook, signs in (
        (RefusalKind.TRY_AGAIN, r"\b5\.1\.[78]\b|sender (address|verif)|from address|send ?as"),
        (RefusalKind.FINAL, r"\b5\.1\.(1|2|3|6|10)\b|\b5\.3\.4\b|too (big|large)|message size"),
        (
            RefusalKind.TRY_AGAIN,
            r"^53[0458]|\b5\.4\.5\b|relay|rcpthosts|\bauth|log ?in\b|tls\b|helo\b",
        ),
        (RefusalKind.TRY_AGAIN, r"client host|(black|block) ?list|not verified|spf|dkim|dmarc"),
        (
            RefusalKind.MAY_PASS,
            r"\b5\.2\.2\b|\bfull\b|quota|storage|limit|too many|try (again|later)",
        ),
        (RefusalKind.FINAL, r"spam|virus|content|unknown|no such|not exist|not found|disabled"),
        (RefusalKind.MAY_PASS, r"^(50[0234]|552)|\b5\.[3457]\.\d|sender"),
    )
]
_ADDRESSES = re.compile(r"\S+(@|://)\S+")


def outlook_of(error: Exception) -> RefusalKind:
    answer = _answer_about_one_letter(error)
    if answer is None or answer[0] < 500:
        return RefusalKind.TRY_AGAIN
    said = _ADDRESSES.sub("", "{} {}".format(*answer).lower())
    return next((outlook for outlook, signs in _SIGNS if signs.search(said)), RefusalKind.FINAL)


def is_outage(error: Exception) -> bool:
    """Whether the next letter would fare no better. smtplib's errors are all OSErrors."""
    answer = _answer_about_one_letter(error)
    return answer[0] == 421 if answer else isinstance(error, OSError)


def describe(error: Exception) -> str:
    """The site admin reads this, so it must not quote the letter, as a spam filter may."""
    if isinstance(error, smtplib.SMTPDataError):
        return f"{error.smtp_code} The server did not accept the message."
    if answer := _answer_about_one_letter(error):
        return "{} {}".format(*answer)
    name = type(error).__name__
    return f"{name}: {error}" if isinstance(error, OSError) else name


def _answer_about_one_letter(error: Exception) -> tuple[int, str] | None:
    reply: bytes | str
    if isinstance(error, smtplib.SMTPRecipientsRefused):
        [(code, reply)] = error.recipients.values()
    elif isinstance(error, smtplib.SMTPDataError):
        code, reply = error.smtp_code, error.smtp_error
    else:
        return None
    return code, reply if isinstance(reply, str) else reply.decode(errors="replace")
