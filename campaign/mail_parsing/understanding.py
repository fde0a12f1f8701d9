"""The one answer that a reply gives, or the reason why it gives none.

An order or a retreat is the first sentence that is one. What follows matters only if it names
another order or zone, or takes it back. Asking again costs a mail, and a wrong order a turn.
"""

import re
from collections.abc import Mapping
from typing import Literal

from campaign.mail_parsing import phrasing
from campaign.mail_parsing.readings import Misread, Understood
from campaign.mail_parsing.sentences import Reader, Sentence, WrittenOrder, unwrap
from campaign.mail_parsing.signatures import is_name, unsigned
from campaign.mail_parsing.spelling import Gazetteer, fold, letters
from campaign.mail_parsing.verdicts import challenge_answer, verdict

__all__ = ["Expecting", "Misread", "Understood", "understand"]

Expecting = Literal["order", "retreat", "result", "challenge"]

LONGEST_TEXT = 20_000
MOST_GUESSES = 30  # sentences in which a misspelt name is looked for
_CLAUSE_END = re.compile(r"[,;:、—–()]| - ")


def understand(
    text: str, zones: Mapping[str, str], expecting: Expecting = "order", writer: str = ""
) -> Understood | Misread:
    """`text` is the sender's own, as `read_message` gives it. `writer` is their name."""
    if len(text) > LONGEST_TEXT:
        return Misread("too_long")
    if not (unwrapped := unwrap(text)):
        return Misread("empty")
    if expecting == "result":
        return verdict(text, writer)
    if expecting == "challenge":
        return challenge_answer(text, writer)
    gazetteer = Gazetteer(zones)
    reader = Reader(gazetteer, is_retreat=expecting == "retreat")
    sentences = list(reader.sentences(unsigned(unwrapped, writer, gazetteer, reader.is_order)))
    nothing = Misread("no_retreat" if reader.is_retreat else "no_order")
    given = [(at, o) for at, each in enumerate(sentences) if not each.is_prose for o in each.orders]
    whole = [order for each in sentences for order in each.orders if order.is_whole]
    if not given:
        return _several(whole) or nothing
    at, order = next((pair for pair in given if pair[1].is_whole), given[0])
    if not order.is_whole:
        return _unplaced(order, gazetteer)
    # "Scouts are cheap this year" beside an order is chat, but a misspelt second order is not.
    misspelt = [other for _, other in given if 0 < len(other.name.split()) < 3]
    if several := _several([order, *whole, *misspelt]):
        return several
    before, after = sentences[:at], sentences[at + 1 :]
    if reader.is_retreat and order.verb != "retreat":
        return nothing
    if order.is_bare and not _comes_first(order, before, sentences[at], writer):
        return nothing
    if doubt := _lead_in(before, order) or _taking_back(after, order):
        return Misread("taken_back", first=order.words, second=doubt.words.strip())
    if other := _naming_another(after, order, gazetteer):
        return Misread("several", first=order.words, second=other.words.strip())
    return Understood(order.verb, order.keys[0] if order.keys else None)


def _comes_first(order: WrittenOrder, before: list[Sentence], own: Sentence, writer: str) -> bool:
    """A zone's name with no verb may be the end of a sentence, or of a signature."""
    for each in before:
        words = each.words.strip()
        if is_name(words.rstrip(".,、")):
            is_clear = each is before[0] and words.endswith((",", "、"))
        else:
            is_hedged = phrasing.DOUBT.search(fold(words)) or phrasing.EXCEPTING.search(fold(words))
            is_clear = words.endswith((".", "!", "。")) and not is_hedged
        if each.is_prose and not is_clear:
            return False
    above = "".join(each.words for each in before) + own.words.partition(order.words)[0]
    *lines, last = above.split("\n")
    # "Thanks! Corte" answers, and "Thanks, Ann, Corte" signs.
    lines.append(re.split(r"[.!。]", last)[-1].strip())
    names = (line[bye.end() :] for line in lines if (bye := phrasing.FAREWELL.match(fold(line))))
    return not any(" " not in name.strip() or is_name(name, writer) for name in names)


def _lead_in(before: list[Sentence], order: WrittenOrder) -> Sentence | None:
    """Chat may come first, unless the order may be the end of it, or is denied in it."""
    prose = [each for each in before if each.is_prose]
    for each in prose:
        words = _plain(each)
        if phrasing.WARNING.search(words) or _denies(words, order):
            return each
    if not prose:
        return None
    words = _plain(prose[-1])
    last_clause = _CLAUSE_END.split(words.rstrip(",;:、 "))[-1]
    is_unfinished = (
        phrasing.UNFINISHED.search(words)
        or phrasing.CONDITION.match(last_clause)
        or _is_bare_denial(last_clause)
        or (words.endswith((":", ",", "、")) and phrasing.DOUBT.search(words))
    )
    return prose[-1] if is_unfinished else None


def _taking_back(after: list[Sentence], order: WrittenOrder) -> Sentence | None:
    for each in after:
        if each.orders and not each.is_prose:
            continue  # the same order again
        words = _plain(each)
        if not phrasing.EARLIER_MAIL.search(words) and (
            phrasing.TAKING_BACK.search(words)
            or phrasing.CONDITION.match(words)
            or any(map(_is_bare_denial, _CLAUSE_END.split(words)))
            or _denies(words, order)
        ):
            return each
    return None


def _naming_another(
    after: list[Sentence], order: WrittenOrder, gazetteer: Gazetteer
) -> Sentence | None:
    verb = "fall_back" if order.verb == "retreat" else order.verb
    for number, each in enumerate(after):
        words = _plain(each)
        zones = gazetteer.named_in(each.words)
        if not zones and each.is_prose and number < MOST_GUESSES:
            zones = gazetteer.resembling(_CLAUSE_END.split(words)[-1])
        # With a zone, or with nothing after it, a verb is an order. "Hold a table for me" is not.
        verbs = {
            name
            for name, pattern in phrasing.VERBS.items()
            for found in pattern.finditer(words)
            if zones or not found[0].isascii() or phrasing.NO_OBJECT.match(words, found.end())
        }
        if zones - set(order.keys) or verbs - {verb}:
            return each
    return None


def _plain(sentence: Sentence) -> str:
    return phrasing.IDIOM.sub("", fold(sentence.words.strip())[:400])


def _denies(words: str, order: WrittenOrder) -> bool:
    return bool(phrasing.NEGATION.search(words)) and letters(order.words) in letters(words)


def _is_bare_denial(clause: str) -> bool:
    return bool(phrasing.DENIAL.search(clause)) and not letters(phrasing.FILLER.sub("", clause))


def _several(orders: list[WrittenOrder]) -> Misread | None:
    for other in orders[1:]:
        if (other.verb, other.keys) != (orders[0].verb, orders[0].keys):
            return Misread("several", first=orders[0].words, second=other.words)
    return None


def _unplaced(order: WrittenOrder, gazetteer: Gazetteer) -> Misread:
    if not letters(order.name):
        return Misread("no_zone", first=order.words)
    is_ambiguous = len(order.keys or gazetteer.containing(order.name)) > 1
    kind = "ambiguous_zone" if is_ambiguous else "unknown_zone"
    return Misread(kind, gazetteer.nearest(order.name), first=order.name)
