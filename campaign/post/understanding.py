"""The one order that a reply gives, or the reason why it gives none."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from campaign.post import phrasing
from campaign.post.misreading import Misread
from campaign.post.retraction import retraction
from campaign.post.sentences import Order, Reader, Sentence, unwrap
from campaign.post.spelling import Gazetteer, fold, letters

__all__ = ["Expecting", "Misread", "Understood", "understand"]

Expecting = Literal["order", "retreat", "result"]

LONGEST_TEXT = 20_000
LONGEST_NOTE = 500
_NOTHING = {"order": "no_order", "retreat": "no_retreat", "result": "no_verdict"}


@dataclass(frozen=True)
class Understood:
    """`zone` is a key of the map, and `note` is the reason given for a dispute."""

    verb: str
    zone: str | None = None
    note: str = ""


def understand(
    text: str, zones: Mapping[str, str], expecting: Expecting = "order"
) -> Understood | Misread:
    """`text` is the sender's own, as `read_message` gives it."""
    if len(text) > LONGEST_TEXT:
        return Misread("too_long")
    if not (text := unwrap(text)):
        return Misread("empty")
    gazetteer = Gazetteer(zones)
    sentences = list(Reader(gazetteer, expecting).sentences(text))
    said = [(at, order) for at, sentence in enumerate(sentences) for order in sentence.orders]
    # "Dispute: I had two left" has prose in it by nature.
    given = [
        (at, order)
        for at, order in said
        if not sentences[at].is_prose or _opens_dispute(sentences[at], order)
    ]
    if not given:
        whole = [order for _, order in said if order.is_whole]
        return _several(whole) or Misread(_NOTHING[expecting])
    at, order = next((pair for pair in given if pair[1].is_whole), given[0])
    if not order.is_whole:
        return _unplaced(order, gazetteer)
    # "Scouts are cheap this year" beside an order is chat, but a misspelt second order is not.
    rivals = [
        other
        for where, other in said
        if other.is_whole or ((where, other) in given[:50] and 0 < len(other.name.split()) < 3)
    ]
    if several := _several([order, *rivals]):
        return several
    if order.verb == "dispute":
        note = " ".join(f"{order.name} {text[sentences[at].rest :]}".split())
        return Understood("dispute", note=note[:LONGEST_NOTE])
    if expecting == "retreat" and order.verb != "retreat":
        return Misread("no_retreat")
    if doubt := retraction(sentences, at, order):
        return Misread("taken_back", first=order.words, second=doubt.words.strip())
    return Understood(order.verb, order.keys[0] if order.keys else None)


def _opens_dispute(sentence: Sentence, order: Order) -> bool:
    before, _, after = sentence.words.partition(order.words)
    return order.verb == "dispute" and "?" not in after and not phrasing.DOUBT.search(fold(before))


def _several(orders: list[Order]) -> Misread | None:
    for other in orders[1:]:
        if (other.verb, other.keys) != (orders[0].verb, orders[0].keys):
            return Misread("several", first=orders[0].words, second=other.words)
    return None


def _unplaced(order: Order, gazetteer: Gazetteer) -> Misread:
    if not letters(order.name):
        return Misread("no_zone", first=order.words)
    is_ambiguous = len(order.keys or gazetteer.containing(order.name)) > 1
    kind = "ambiguous_zone" if is_ambiguous else "unknown_zone"
    return Misread(kind, gazetteer.nearest(order.name), first=order.name)
