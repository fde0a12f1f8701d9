"""French drops a vowel before a vowel: a translation's "de %(zone)s" must give "d’Ashfall".

Only a translation's own words change, and only next to a placeholder. No translator has to mark
them, and what fills the placeholder is left as it was typed.
"""

import re
import unicodedata
from collections.abc import Callable, Mapping
from typing import Any

from django.utils.translation import trans_real

_BEFORE_A_NAME = re.compile(r"\b(d|qu|jusqu|lorsqu|puisqu)e %\((\w+)\)s", re.IGNORECASE)
# Not h, which a name may sound. "Yves" begins with a vowel, and "Yann" does not.
_VOWEL = re.compile(r"[aeiouæœø]|y(?![aeiou]|$)", re.IGNORECASE)


class FrenchSentence(str):
    __slots__ = ()

    def __mod__(self, values: Any) -> str:
        def elide(found: re.Match[str]) -> str:
            # Sliced, to read the letters themselves and not what `str` would make of them.
            value = values.get(found[2]) if isinstance(values, Mapping) else None
            start = value[:2] if isinstance(value, str) else str(value or "")[:2]
            is_vowel = _VOWEL.match(unicodedata.normalize("NFD", start))
            return f"{found[1]}’%({found[2]})s" if is_vowel else found[0]

        # One sentence may be put into another before its own names are filled in.
        return _eliding(str.__mod__(_BEFORE_A_NAME.sub(elide, self), values))


def install() -> None:
    """Django has no hook between a translation and its values, so its French is wrapped."""
    french = trans_real.translation("fr")
    for method in ("gettext", "ngettext"):
        setattr(french, method, _wrapped(getattr(french, method)))


def _wrapped(translate: Callable[..., str]) -> Callable[..., str]:
    return lambda *message: _eliding(translate(*message))


def _eliding(text: str) -> str:
    return FrenchSentence(text) if "e %(" in text else text
