"""Which of the numbers on a line of text is its price."""

import re
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cached_property
from typing import Literal

from battles.rosters import cells

# "builder": [85 pts], | 85pts | or (0 | 21), which only army builders write.
# "enclosed": (85 pts).  "bracketed": (85).  "marked": 85 pts.  "bare": 85.
Style = Literal["builder", "enclosed", "bracketed", "marked", "bare"]

_NUMBER = r"\d{1,30}(?:[.,']\d{1,9}){0,2}"
_COIN = rf"{cells.UNIT}(?![a-zà-ÿ])"
_AMOUNT = (
    rf"(?P<plus>\+ ?)?(?P<coin>[¢$] ?)?(?P<number>-?{_NUMBER})(?: ?(?P<unit>{_COIN}))?"
    rf"(?P<limit> ?(?:/|of|out of|sur) ?{_NUMBER}(?: ?(?P<last>{_COIN}))?)? ?"
    r"(?:(?P<each>each|ea\b\.?|per model|/ ?model|chacune?|par figurine|ずつ)"
    r"|(?P<line>in all|total|au total))?"
)
_BRACKETS = re.compile(r"[(\[]([^()\[\]]{1,80})[)\]]|\| ([^|]{1,20}?) ?(?=\||$)")
_PARTS = re.compile(r"(?<=\D),|, |[;|]")
_INSIDE = re.compile(rf"(?:[A-Z]{{2,6}}:? |(?i:cost|total):? )?(?i:{_AMOUNT})")
_SPACED = re.compile(r"(?<=\d) (?=\d{3}\b)")
_INFINITY = re.compile(r"\([-+]?[\d.,]{1,5} ?\| ?(?P<number>\d{1,4})\)")
_MARKED = re.compile(rf"(?<![\w.'/-]){_AMOUNT}(?! ?(?:limit|de d))", re.I)
_LAST = re.compile(
    rf"(?:^|(?P<sign>[ ,;:@=(\[])|(?<=[^\x00-\u2fff])|(?<=[^\x00-\u2fff]\))){_AMOUNT}[)\]]?"
    r"(?P<tail> \([^\d()]{1,200}\))?[ ,;.*]*$",
    re.I,
)
_FIRST = re.compile(r"(?P<number>\d{2,4}) [-–] (?=\S)")
_TIMES = re.compile(
    rf"[ ,;:(\[](?:(?P<count>\d{{1,9}}) ?[x×*@] ?(?P<each>{_NUMBER})(?: ?{_COIN})?(?: each)?"
    rf"|(?P<price>{_NUMBER}) ?{_COIN}[)\]]? ?[x×*] ?(?P<times>\d{{1,9}}))[)\]]?[ ,;:=-]*$",
    re.I,
)


@dataclass(frozen=True)
class Price:
    number: str
    style: Style
    start: int
    end: int
    means: Literal["each", "line"] | None = None
    added: bool = False  # +15
    of_limit: bool = False  # 275 / 300
    count: str = ""  # with `each`, the working that is shown: 4 x 20 = 80
    each: str = ""

    @cached_property
    def value(self) -> Decimal:
        """1,250 is taken for the larger of its two meanings."""
        return next(iter(cells.amounts(self.number)), Decimal(0))

    @property
    def is_enclosed(self) -> bool:
        return self.style in ("builder", "enclosed", "bracketed")

    @property
    def has_unit(self) -> bool:
        return self.style in ("builder", "enclosed", "marked")


def price_in(words: str) -> Price | None:
    if not any(map(str.isdigit, words)):
        return None
    if match := _INFINITY.search(words):
        return Price(match["number"], "builder", match.start(), match.end(), "line")
    first = next(iter(named_prices(words)), None)
    last = _last(words)
    if first and (first.style == "builder" or words[first.end :].lstrip().startswith(":")):
        return first
    if worked := _worked(words, last):
        return worked
    # In “Captain, sword (10 pts) - 65”, the brackets hold a part of the price.
    if first and last and last.start >= first.end and not last.is_enclosed:
        between = words[first.end : last.start + 1].rstrip()
        if between.endswith("=") or (first.is_enclosed and between.endswith(("-", "–", "—"))):
            if first.means == "each":
                return replace(last, start=first.start, means="line", each=first.number)
            return replace(last, means=last.means or ("line" if "=" in between else None))
    if first or last:
        return first or last
    match = _FIRST.match(words)
    return Price(match["number"], "bare", 0, match.end(), "line") if match else None


def named_prices(words: str) -> list[Price]:
    """Every number with a currency beside it, in order. One in brackets comes before a title's."""
    enclosed = []
    for brackets in _BRACKETS.finditer(words):
        for part in _PARTS.split(_SPACED.sub("", brackets[1] or brackets[2])):
            if (match := _INSIDE.fullmatch(part.strip())) and _has_unit(match):
                style: Style = "enclosed" if brackets[0].startswith("(") else "builder"
                enclosed.append(_price(match, style, *brackets.span()))
                break
    outside = _BRACKETS.sub(lambda brackets: "~" * len(brackets[0]), words)
    marked = [_price(m, "marked", *m.span()) for m in _MARKED.finditer(outside) if _has_unit(m)]
    if enclosed and not words[enclosed[0].end :].strip(" +*") and marked and marked[0].start == 0:
        marked = []  # “2000 pts of Orks (1995 points)”
    return sorted(enclosed + marked, key=lambda price: price.start)


def _last(words: str) -> Price | None:
    match = _LAST.search(words, max(0, len(words) - 300))
    if not match:
        return None
    # “Tough(3)” is a rule's rating, more likely than a price.
    is_enclosed = match["sign"] in ("(", "[") and words[: match.start()].endswith(" ")
    styles: tuple[Style, Style] = ("bracketed", "enclosed") if is_enclosed else ("bare", "marked")
    end = match.start("tail") if match["tail"] else match.end()
    return _price(match, styles[_has_unit(match)], match.start(), end)


def _worked(words: str, last: Price | None) -> Price | None:
    """“4 x 20 = 80”, “4 x 20”, and “@ 20 = 80”."""
    whole = last if last and (times := _TIMES.search(words[: last.start + 1])) else None
    if last and not whole:
        times = _TIMES.search(words)
    if last and times:
        count, each = times["count"] or times["times"], times["each"] or times["price"]
        if whole:
            return replace(whole, start=times.start(), means="line", count=count, each=each)
        return Price(each, last.style, times.start(), len(words), "each", count=count)
    if last and words[: last.start + 1].rstrip().endswith("="):
        before = words[: last.start + 1].rstrip(" =")
        one = _last(before)
        if one and one.start and "+" not in before:
            return replace(last, start=one.start, means="line", each=one.number)
        if one and (first := re.search(r" [(\[]?\d+[)\]]? ?\+", before)):
            return replace(last, start=first.start(), means="line")
        return replace(last, means="line") if one else None
    return None


def _has_unit(match: re.Match[str]) -> bool:
    return bool(match["unit"] or match["coin"] or match["last"])


def _price(match: re.Match[str], style: Style, start: int, end: int) -> Price:
    each = match["each"] or match.string[: match.start("number")].rstrip().endswith("@")
    return Price(
        match["number"],
        style,
        start,
        end,
        means="each" if each else "line" if match["line"] else None,
        added=bool(match["plus"]),
        of_limit=bool(match["limit"]),
    )
