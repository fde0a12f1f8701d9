"""A reply cut into sentences and clauses, and the orders that stand in them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from campaign.mail_parsing import phrasing
from campaign.mail_parsing.quoting import BULLET
from campaign.mail_parsing.spelling import Gazetteer, fold, tidy

LONGEST_CLAUSE = 200
# A name may have stops, commas or "and" in it, so this many clauses are tried as one.
MOST_JOINED = 5
WRAPPED_AT = 55

_LINK = re.compile(r"[<(\[]?https?://\S+|[:;]-?[)D](?!\w)")
_MARKS = re.compile(r"[*_~`\"“”«»「」『』【】\[\]<>#☀-➿\U0001f300-\U0001faff]")
_BREAK = re.compile(
    r"((?:[.!?。,;:、()\n—–]| -+ | (?:and|then|or|et|puis|ou)(?= ))[.!?。,;:、()\n ]*)"
)
_STOP = re.compile(r"[.!?。\n]")


@dataclass(frozen=True)
class WrittenOrder:
    """`keys` are the zones that `name` can mean: just one, if all is well."""

    verb: str
    words: str
    name: str = ""
    keys: tuple[str, ...] = ()
    is_bare: bool = False  # a retreat with no verb

    @property
    def is_whole(self) -> bool:
        return len(self.keys) == 1 or self.verb == "hold"


@dataclass
class Sentence:
    words: str = ""
    orders: list[WrittenOrder] = field(default_factory=list)
    is_prose: bool = False


def unwrap(text: str) -> str:
    """The text with no decoration, and with wrapped sentences on one line again."""
    pieces: list[str] = []
    last = ""
    for written in text.splitlines():
        line = _LINK.sub("", tidy(re.sub(r"~~[^~]*~~|^\s*[①-⑳]", "", written)))
        line = " ".join(_MARKS.sub(" ", line).split())
        bullet = BULLET.match(line)
        line = line[bullet.end() :] if bullet else line
        folded = fold(line)
        goes_on = (last and line and not bullet) and (
            phrasing.DANGLING.search(last[-20:])
            or (line[0] == folded[0] and phrasing.CONTINUING.match(folded))
            or (len(last) >= WRAPPED_AT and last[-1].isalpha() and line[0].islower())
        )
        pieces += [" " if goes_on else "\n", line]
        last = folded
    return "".join(pieces).strip()


class Reader:
    def __init__(self, gazetteer: Gazetteer, *, is_retreat: bool) -> None:
        self.gazetteer, self.is_retreat = gazetteer, is_retreat

    def is_order(self, line: str) -> bool:
        """With its verb, since a zone's name alone may be a line of an address."""
        order = self._order(line.rstrip(".!。"))
        return bool(order and order.is_whole and not order.is_bare)

    def sentences(self, text: str) -> Iterator[Sentence]:
        parts = [*_BREAK.split(text), "\n"]
        sentence, at, may_be_name = Sentence(), 0, False
        while at < len(parts):
            order, end = self._longest_order(parts, at)
            clause, gap = "".join(parts[at:end]), parts[end]
            sentence.words += clause + gap
            folded = fold(clause).strip(" -")
            if order:
                sentence.orders.append(order)
            elif not (_is_courtesy(folded) or (may_be_name and _is_name(folded))):
                sentence.is_prose = True
            may_be_name = len(folded) < LONGEST_CLAUSE and bool(phrasing.SALUTE.match(folded))
            if "?" in gap or (order and re.match(" (?:or|ou)", gap)):
                sentence.is_prose = True
            if _STOP.search(gap):
                yield sentence
                sentence, may_be_name = Sentence(), False
            at = end + 1

    def _longest_order(self, parts: list[str], at: int) -> tuple[WrittenOrder | None, int]:
        alone = self._order(parts[at])
        if parts[at].strip() and not (alone and alone.is_whole and not alone.keys):
            for end in range(min(at + 2 * MOST_JOINED, len(parts)) - 1, at + 1, -2):
                joined = "".join(parts[at:end])
                edges = (fold(parts[edge]).strip() for edge in (at, end - 1))
                if "?" in joined or "\n\n" in joined or any(map(_says_nothing, edges)):
                    continue
                order = self._order(joined.replace("\n", " "), is_joined=True)
                if order and order.keys:
                    return order, end
        if alone and not alone.name and not alone.is_whole and parts[at + 1].startswith(":"):
            return self._order(" ".join(parts[at : at + 3 : 2])), min(at + 3, len(parts) - 1)
        return alone, at + 1

    def _order(self, clause: str, is_joined: bool = False) -> WrittenOrder | None:
        """Courtesies are taken off one at a time, since a zone may be called Port Merci."""
        if len(clause) > LONGEST_CLAUSE:
            return None
        found = None
        for words in _trimmings(clause.strip(" -'")):
            for order in self._readings(words):
                if order.keys or (order.is_whole and not is_joined):
                    return order
                if not found or len(order.words) < len(found.words):
                    found = order
        return found

    def _readings(self, words: str) -> Iterator[WrittenOrder]:
        folded = fold(words)
        place = phrasing.HOLD_IN.fullmatch(folded)
        if phrasing.HOLD.fullmatch(folded) or (place and self.gazetteer.find(place[1] or place[2])):
            yield WrittenOrder("hold", words)
        for verb, form in phrasing.FORMS if phrasing.VERB.search(folded) else ():
            if match := form.fullmatch(folded):
                yield self._aimed(
                    "retreat" if self.is_retreat and verb == "fall_back" else verb, words, match
                )
        if self.is_retreat and (match := phrasing.BARE_ZONE.fullmatch(folded)):
            order = self._aimed("retreat", words, match)
            if order.keys:
                yield replace(order, is_bare=True)

    def _aimed(self, verb: str, words: str, match: re.Match[str]) -> WrittenOrder:
        for group in (1, 2):
            name = words[match.start(group) : match.end(group)].strip()
            if keys := self.gazetteer.find(name):
                break
        return WrittenOrder(verb, words, name, tuple(keys))


def _trimmings(clause: str) -> Iterator[str]:
    for _ in range(6):
        words = clause
        for _ in range(4):
            yield words
            if not (closing := phrasing.CLOSING.search(fold(words))):
                break
            words = words[: closing.start()]
        if not (opening := phrasing.OPENING.match(fold(clause))):
            return
        clause = clause[opening.end() :]


def _is_name(folded: str) -> bool:
    return folded.count(" ") < 2 and not phrasing.DOUBT.search(folded)


def _is_courtesy(folded: str) -> bool:
    if len(folded) > LONGEST_CLAUSE or phrasing.DOUBT.search(folded):
        return False
    return bool(
        not any(map(str.isalpha, folded))
        or phrasing.SALUTE.match(folded)
        or phrasing.NAMING.match(folded)
        or _says_nothing(folded)
    )


def _says_nothing(folded: str) -> bool:
    return len(folded) <= LONGEST_CLAUSE and "" in _trimmings(folded)
