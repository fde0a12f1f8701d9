"""A game's offers and units, worded and sorted into what the page shows."""

import json
import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from math import copysign
from os.path import commonprefix
from typing import NamedTuple

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from battles.hexes.wording import word
from battles.web.board.drawing.geometry import towards
from battles.web.board.drawing.signs import draw_compass, draw_sample
from rulesets.hexes.grid import Hex
from rulesets.hexes.views import Counter, FactLine, Focus, Offer, Panel, Term, View

# By twelfths of a circle from east: hexsides at even places, corners at odd ones.
POINTS = (
    gettext_lazy("East"),
    gettext_lazy("East-south-east"),
    gettext_lazy("South-east"),
    gettext_lazy("South"),
    gettext_lazy("South-west"),
    gettext_lazy("West-south-west"),
    gettext_lazy("West"),
    gettext_lazy("West-north-west"),
    gettext_lazy("North-west"),
    gettext_lazy("North"),
    gettext_lazy("North-east"),
    gettext_lazy("East-north-east"),
)


class FactRow(NamedTuple):
    label: str
    value: str
    tone: str
    unit: str
    meaning: str = ""


class FactTable(NamedTuple):
    title: str
    rows: list[FactRow]


class OfferButton(NamedTuple):
    key: str
    words: str
    note: str
    is_main: bool
    compass: str
    point: str
    warning: str


class OfferGroup(NamedTuple):
    """One offer, or several that differ only in their facing."""

    buttons: list[OfferButton]
    rows: list[FactRow]
    title: str
    faces_corners: bool
    at: Hex | None


class ShownUnit(NamedTuple):
    key: str
    side: str
    name: str
    hex: str
    marks: tuple[str, ...]
    can_act: bool
    is_picked: bool


class KeyEntry(NamedTuple):
    name: str
    meaning: str
    sample: SafeString


class TapKind(NamedTuple):
    """What a tap on the map may do at once."""

    words: str
    actions: str  # JSON: an action's key for each hex


def key_entries(terms: Iterable[Term]) -> tuple[KeyEntry, ...]:
    return tuple(
        KeyEntry(word(name), word(meaning), draw_sample(sample)) for name, meaning, sample in terms
    )


def tables(panels: Iterable[Panel], key: Iterable[KeyEntry]) -> list[FactTable]:
    meanings = {entry.name: entry.meaning for entry in key}
    return [
        FactTable(
            word(title), [r._replace(meaning=meanings.get(r.label, "")) for r in _rows(facts)]
        )
        for title, facts in panels
    ]


def tap_kinds(offers: Iterable[Offer]) -> list[TapKind]:
    """A unit's own move comes before any grander one, which a game makes its main offer."""
    kinds: dict[str, dict[str, str]] = defaultdict(dict)
    for offer in sorted(offers, key=lambda offer: offer.is_main):
        if offer.tap and offer.at:
            kinds[word(offer.tap)] |= {} if offer.is_weighty else {offer.at.name: offer.action.key}
    return [TapKind(words, json.dumps(actions)) for words, actions in kinds.items()]


def choices(offers: Iterable[Offer]) -> list[OfferGroup]:
    alike: dict[object, list[Offer]] = defaultdict(list)
    for offer in offers:
        action = offer.action if offer.angle is None else offer.action._replace(facing=None)
        alike[action, repr(offer.facts)].append(offer)
    return [_choice(same) for same in alike.values()]


def units(counters: Iterable[Counter], movers: Collection[str], picked: str) -> list[ShownUnit]:
    return [
        ShownUnit(
            c.key,
            c.side,
            word(c.name),
            c.hexes[0].name,
            _marks(c),
            c.key in movers,
            c.key == picked,
        )
        for c in counters
    ]


def places(view: View, focus: Focus) -> list[tuple[str, str]]:
    """The hexes worth a look from the keyboard: each with an offer, or with another unit."""
    words: dict[Hex, str] = {}
    for choice in choices(sorted(view.offers, key=lambda offer: not offer.is_main)):
        if choice.at and choice.at not in words:
            note = choice.buttons[0].note if len(choice.buttons) == 1 else ""
            words[choice.at] = f"{choice.title} · {note}" if note else choice.title
    if focus.unit:
        for counter in view.counters:
            words.setdefault(counter.hexes[0], word(counter.name))
    return sorted((place.name, text) for place, text in words.items())


def _marks(counter: Counter) -> tuple[str, ...]:
    marks = [word(mark) for mark in counter.marks]
    hits, most = counter.harm
    if hits:
        words = {
            "hits": _("Hits: %(hits)d of %(most)d"),
            "damage": _("Damage: %(hits)d of %(most)d"),
        }
        marks.append(words[counter.measure] % {"hits": hits, "most": most})
    return tuple(marks)


def _rows(facts: Sequence[FactLine]) -> list[FactRow]:
    return [FactRow(word(label), word(value), tone, unit) for label, value, tone, unit in facts]


def _button(offer: Offer) -> OfferButton:
    angle = offer.angle
    return OfferButton(
        offer.action.key,
        word(offer.words),
        word(offer.note) if offer.note else "",
        offer.is_main,
        "" if angle is None else draw_compass(angle),
        "" if angle is None else str(POINTS[round(angle / 30) % 12]),
        word(offer.warning or ""),
    )


def _choice(same: Sequence[Offer]) -> OfferGroup:
    buttons = [_button(offer) for offer in sorted(same, key=_reading_order)]
    title = commonprefix([button.words for button in buttons])  # noqa: RUF071  (not paths)
    if title != buttons[0].words:  # the game names each facing, in a last clause
        title = re.sub(r"[,、(（][^,、(（]*$", "", title).strip()
    first = same[0]
    return OfferGroup(buttons, _rows(first.facts), title, bool((first.angle or 0) % 60), first.at)


def _reading_order(offer: Offer) -> tuple[float, float]:
    """Row by row from the north, so that a button lies the way that it points."""
    east, south = towards((0, 0), offer.angle or 0, 1)
    return copysign(1, south) if (offer.angle or 0) % 60 else round(south), east
