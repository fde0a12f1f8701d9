"""One cell's text as a value, however it was typed."""

import re
import unicodedata
from decimal import Decimal

from battles.forces import MAX_NAME
from battles.rosters.headings import NO, SUMS, TOTALS, YES, fold
from battles.rosters.notices import RosterError, gettext_noop
from rulesets.lettering import legible
from rulesets.phrases import named

MAX_POINTS = 1_000_000
MAX_RULES = 30
UNIT = (
    r"(?:points?|pts?\.?|p|ポイント|点|punkte|pkt|puntos|punti|cr[eé]dits?|creds?|cr|¢|クレジット"
    r"|gold(?: crowns?| coins?| pieces?)?|gcs?|gp|crowns?|couronnes?(?: d['’]or)?|co|ゴールド"
    r"|ducats?|👑)"
)
BLANKS = frozenset({"", "-", "–", "—", "n/a", "na", "none", "aucun", "aucune", "なし"})

_AMOUNT = re.compile(rf"([-+]?)[¢$]?([0-9.,' ]{{1,30}}?) ?{UNIT}?", re.IGNORECASE)
_WHOLE = re.compile(r"[x×]? ?([0-9]{1,30})(?:[.,]0{1,2})? ?(?:x|×|体|人|個|名|\"|″|′′|in)?", re.I)
_THOUSANDS_OR_DECIMALS = re.compile(r"[1-9][0-9]{0,2}[.,][0-9]{3}")
_GROUPED = re.compile(r"([0-9]{1,3}(?:([ ',.])[0-9]{3})(?:\2[0-9]{3})*)(?:(?!\2)[.,]([0-9]+))?")
_DECIMAL = re.compile(r"[0-9]+(?:[.,][0-9]*)?|[.,][0-9]+")
_RULE = re.compile(r"(?:\([^()]*\)|[^,;、，；\r\n])+")


def narrow(text: str) -> str:
    """Full-width digits and signs as their plain forms."""
    return legible(unicodedata.normalize("NFKC", text)).replace("−", "-")


def is_blank(text: str) -> bool:
    return narrow(text).casefold() in BLANKS


def guard(text: str) -> str:
    """Keeps a spreadsheet from running the text, and our reader from taking it for a total."""
    return f"'{text}" if _needs_guard(text) else text


def unguard(text: str) -> str:
    return text[1:] if text.startswith("'") and _needs_guard(text) else text


def _needs_guard(text: str) -> bool:
    bare = text.lstrip("' \t\r\n")
    return bare.startswith(tuple("=+-@＝＋－＠")) or fold(bare) in TOTALS or fold(bare) in SUMS


def label(text: str, line: int) -> str:
    value = unguard(legible(text))
    if len(value) > MAX_NAME:
        message = gettext_noop("“%(value)s” is longer than %(most)s characters. Shorten it.")
        raise RosterError(message, line, value=value, most=MAX_NAME)
    return value


def rules(text: str, line: int) -> tuple[str, ...]:
    if is_blank(text):
        return ()
    found = [rule for rule in _RULE.findall(text) if legible(rule)]
    if len(found) > MAX_RULES:
        message = gettext_noop("“%(value)s” has more than %(most)s special rules. Remove some.")
        raise RosterError(message, line, value=text, most=MAX_RULES)
    return tuple(label(rule, line) for rule in found)


def amounts(text: str) -> list[Decimal]:
    """Every number that the text may mean: none, one, or two for the likes of 1,250."""
    match = _AMOUNT.fullmatch(narrow(text))
    if not match:
        return []
    sign, digits = match[1], match[2].strip()
    found = []
    if grouped := _GROUPED.fullmatch(digits):
        found.append(Decimal(f"{sign}{grouped[1].replace(grouped[2], '')}.{grouped[3] or 0}"))
    if _DECIMAL.fullmatch(digits):
        found.append(Decimal(sign + digits.replace(",", ".")))
    return found if _THOUSANDS_OR_DECIMALS.fullmatch(digits) else found[-1:]


def points(text: str, line: int) -> Decimal:
    found = amounts(text)
    if not found:
        message = gettext_noop("“%(value)s” is not a number of points. Write it like 34 or 12.5.")
        raise RosterError(message, line, value=text)
    if len(found) > 1:
        message = gettext_noop(
            "“%(value)s” could be %(large)s or %(small)s points. "
            "Write it with no thousands separator and at most two decimals."
        )
        raise RosterError(message, line, value=text, large=plain(found[0]), small=plain(found[1]))
    if abs(found[0]) > MAX_POINTS:
        message = gettext_noop("“%(value)s” is more than %(most)s points. Check the number.")
        raise RosterError(message, line, value=text, most=MAX_POINTS)
    return found[0]


def whole(text: str) -> int | None:
    match = _WHOLE.fullmatch(narrow(text))
    return int(match[1]) if match else None


def quantity(text: str, line: int) -> int:
    count = whole(text) if legible(text) else 1
    if count is None:
        message = gettext_noop("“%(value)s” is not a quantity. Write a whole number, like 4.")
        raise RosterError(message, line, value=text)
    return count


def rating(text: str, line: int, *, heading: str, most: int) -> int | None:
    """A Calibre or a profile value, which may be left out."""
    if is_blank(text):
        return None
    value = whole(text)
    if value is None or value > most:
        message = gettext_noop(
            "%(heading)s cannot be “%(value)s”. Write a whole number from 0 to %(most)s, "
            "or leave it empty."
        )
        raise RosterError(message, line, heading=named(heading), value=text, most=most)
    return value


def tick(text: str, line: int, *, heading: str) -> bool:
    word = fold(text) or narrow(text)
    if word not in YES and word not in NO and word != fold(heading):
        message = gettext_noop("%(heading)s cannot be “%(value)s”. Write yes, or leave it empty.")
        raise RosterError(message, line, heading=named(heading), value=text)
    return word not in NO


def plain(number: Decimal) -> str:
    """34 and 12.5, never 34.00 or 1E+2."""
    return f"{number.normalize() + 0:f}"
