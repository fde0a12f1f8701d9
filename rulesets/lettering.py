"""The one rule for names, whether they are typed or read from a file."""

import re
import unicodedata
from functools import lru_cache

# Joiners, variation selectors and tags stay: emoji, Persian and Hindi are spelt with them.
_DROPPED = re.compile(
    "[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f"  # controls that are not spaces
    "\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069"  # these turn the text round a name
    "\xad\u200b\u2060-\u2064\u206a-\u206f\ufeff\ufff9-\ufffb"  # these take no room
    "\ud800-\udfff\ufdd0-\ufdef\ufffe\uffff]"  # these are not characters
)
_BLANKS = re.compile("[\u115f\u1160\u2800\u3164\uffa0\U0001d159]")  # letters that draw nothing
_UNSEEN_ALONE = frozenset(("Cf", "Mn", "Me", "Zs"))
_SELECTORS = re.compile("[\u034f\u17b4\u17b5\u180b-\u180f\ufe00-\ufe0f\U000e0100-\U000e01ef]")


def legible(text: str) -> str:
    """One line that cannot disturb its sentence. Empty if nothing in it can be seen."""
    text = _BLANKS.sub(" ", _DROPPED.sub("", text))
    text = " ".join(unicodedata.normalize("NFC", text).split())
    return text if any(unicodedata.category(c) not in _UNSEEN_ALONE for c in text) else ""


def mended(name: str) -> str:
    """For a name that is already stored, and so cannot be refused."""
    return name and (legible(name) or "?")


def is_alike(one: str, other: str) -> bool:
    """Whether two names differ only in case, in width, or in what cannot be seen."""
    return bare(one) == bare(other)


@lru_cache(maxsize=1024)  # a letter to each of 64 players compares each of 64 names
def bare(name: str) -> tuple[str, ...]:
    """What names that are alike have in common."""
    seen = "".join(c for c in _SELECTORS.sub("", name) if unicodedata.category(c) != "Cf")
    return tuple(unicodedata.normalize("NFKC", seen).casefold().split())
