"""A letter's reply address, and the one-tap links of one that asks a question.

Each names the letter, and so its reader and its question. None is stored.
"""

import re
from collections.abc import Iterable

from django.conf import settings
from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac

from supplyline.mail.messages import Kind
from supplyline.mail.models import Letter

# Hexadecimal, since mail servers fold an address's case.
_SIGNED = r"([0-9a-f]{1,15})([0-9a-f]{24})"


def reply_address(letter: Letter) -> str:
    """Empty unless the site reads its mail. Account mail may not be going to the account."""
    if not settings.REPLY_ADDRESS or letter.kind == Kind.ACCOUNT:
        return ""
    name, _at, domain = settings.REPLY_ADDRESS.partition("@")
    return f"{name}+{letter.pk:x}{_signature(letter, 'reply')}@{domain}"


def letter_replied_to(recipients: Iterable[str]) -> Letter | None:
    for address in recipients:
        if letter := _verified(re.search(rf"\+{_SIGNED}@", address.lower()), "reply"):
            return letter
    return None


def tap_path(letter: Letter, answer: str) -> str:
    return numbered_tap_path(letter, letter.message.answers.index(answer))


def numbered_tap_path(letter: Letter, number: int) -> str:
    """The answer goes by its number, so that no order ends up in a server's log."""
    return reverse("one_tap", args=[f"{letter.pk:x}{_signature(letter, f'tap {number}')}", number])


def tapped(token: str, number: int) -> tuple[Letter, str] | None:
    letter = _verified(re.fullmatch(_SIGNED, token), f"tap {number}")
    return (letter, letter.message.answers[number]) if letter else None


def without_tokens(text: str) -> str:
    """For words that others will read, which may have a piece of the letter pasted in."""
    return re.sub(_SIGNED, "…", text, flags=re.IGNORECASE)


def _verified(found: re.Match[str] | None, purpose: str) -> Letter | None:
    if found is None:
        return None
    letters = Letter.objects.filter(pk=int(found[1], 16)).exclude(user__is_active=False)
    letter = letters.select_related("user").first()
    if letter and constant_time_compare(found[2], _signature(letter, purpose)):
        return letter
    return None


def _signature(letter: Letter, purpose: str) -> str:
    # The Message-ID is random, so a row number used again after a restore has other tokens.
    reader = letter.user_id if letter.body.get("question") else ""  # an invitation gains one later
    signed = f"{purpose} {letter.pk} {reader} {letter.message_id}"
    return salted_hmac(__name__, signed, algorithm="sha256").hexdigest()[:24]
