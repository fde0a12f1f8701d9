"""The special rules that the app knows, by their names in each language."""

import re
import unicodedata
from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple


class Rule(StrEnum):
    BULK = "bulk"
    LONG_REACH = "longreach"
    SWEEP_ATTACK = "sweepattack"
    SHUNT = "shunt"
    HIGH_MORALE = "highmorale"


LARGE_RULES = (Rule.BULK, Rule.LONG_REACH, Rule.SWEEP_ATTACK, Rule.SHUNT)

# Pages show the first spelling. A list may use any, so none is ever taken out.
NAMES = {
    Rule.BULK: {"en": ["Bulk"], "fr": ["Masse"], "ja": ["巨体"]},
    Rule.LONG_REACH: {
        "en": ["Long Reach"],
        "fr": ["Allonge"],
        "ja": ["リーチが長い", "長いリーチ"],
    },
    Rule.SWEEP_ATTACK: {"en": ["Sweep Attack"], "fr": ["Balayage"], "ja": ["薙払い", "薙ぎ払い"]},
    Rule.SHUNT: {"en": ["Shunt"], "fr": ["Bousculade"], "ja": ["押しのけ", "押し退け"]},
    Rule.HIGH_MORALE: {"en": ["High Morale"], "fr": ["Moral élevé"], "ja": ["高士気", "高い士気"]},
}


class Tag(NamedTuple):
    rule: Rule
    value: int | None


def name_in(language: str, rule: Rule) -> str:
    return NAMES[rule].get(language, NAMES[rule]["en"])[0]


def _letters(text: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFKD", text).casefold() if c.isalpha())


_RULES = {_letters(name): rule for rule in Rule for each in NAMES[rule].values() for name in each}
_VALUED = re.compile(r"(\D*)(?:(\d{1,2})(?!\d)(.*))?", re.DOTALL)


def read_tag(text: str) -> Tag | None:
    """Whatever its case, accents, width or punctuation: "moral eleve (+2)", "高士気２"."""
    parts = _VALUED.fullmatch(text)
    if parts is None:
        return None
    name, value = _letters(parts[1]), int(parts[2]) if parts[2] else None
    if name in _RULES and not _letters(parts[3] or ""):
        return Tag(_RULES[name], value)
    # A value marks this one as the rule even among other words: "High Morale, level 2".
    is_morale = any(name.startswith(n) for n, rule in _RULES.items() if rule is Rule.HIGH_MORALE)
    return Tag(Rule.HIGH_MORALE, value) if is_morale and value is not None else None


def rules_in(tags: Iterable[str]) -> frozenset[Rule]:
    return frozenset(tag.rule for tag in map(read_tag, tags) if tag)


def high_morale(tags: Iterable[str]) -> int | None:
    values = (tag.value for tag in map(read_tag, tags) if tag and tag.rule is Rule.HIGH_MORALE)
    return next((value for value in values if value is not None), None)
