"""Which of the items under a unit in a builder's text are its miniatures, and who leads."""

import re
from typing import NamedTuple

from battles.rosters import vocabulary
from battles.rosters.headings import fold
from battles.rosters.typed import MOST_ITEMS, TypedLine

_LINKING = {"of", "the", "and", "in", "de", "du", "la", "le"}


class Member(NamedTuple):
    name: str
    number: int
    line: TypedLine


def members_of(unit: TypedLine) -> list[Member]:
    """Empty if the text does not say who is in the unit."""
    listed = [
        item
        for child in _items_under(unit)
        for item in (_items_under(child) if _is_a_group(child, unit) else [child])
    ][:MOST_ITEMS]
    equipped = [item for item in listed if _is_equipped(item, unit)]
    # BattleScribe's fuller text moves what follows the price to a line of its own.
    selected = [
        TypedLine(line.number, line.text, tail=line.text.partition(":")[2])
        for line in unit.children[:3]
        if line.text.startswith("Selections:")
    ]
    namesakes = [
        item
        for item in (*listed, *(item for line in (unit, *selected) for item in line.items))
        if item.count and item not in equipped and _is_namesake(item, unit)
    ]
    names = [item.name for item in equipped if item.bullet != "-"]  # “- Spell: …” repeats too
    if len(set(names)) == len(names) and not any(i.count or _is_kin(i, unit) for i in equipped):
        equipped = []  # sets of wargear
    ranks = [item for item in listed if vocabulary.is_rank(item.name) and (equipped or item.count)]
    found = [
        item
        for item in listed
        if item in equipped
        or item in ranks
        or (item in namesakes and not (equipped and _is_promotion(item)))
        or ((item.count or item.bullet == ".") and _is_comrade(item, equipped, ranks))
    ]
    found += [item for item in namesakes if item not in listed]
    return [Member(item.name, int(item.count or 1), item) for item in found if int(item.count or 1)]


def rank_of(unit: TypedLine) -> int | None:
    """How surely the unit is marked as the list's leader: 0 is the surest."""
    marks = {
        fold(word)
        for line in unit.walk()
        if not vocabulary.is_remark(line.text) or line.text.startswith("Selections")
        for word in re.split(r"[,:()\[\]]| with ", line.tail if line is unit else line.text)
    }
    return next((rank for rank, word in enumerate(vocabulary.LEADERS) if word in marks), None)


def _items_under(line: TypedLine) -> list[TypedLine]:
    return [
        item
        for item in line.children[:MOST_ITEMS]
        if item.name and not vocabulary.is_remark(item.text) and not item.name.startswith("with ")
        if item.count or fold(item.name) not in vocabulary.LEADERS[:2]
    ]


def _is_a_group(item: TypedLine, unit: TypedLine) -> bool:
    """“1 Sergeant and 4 Troopers”, with those on the lines below it."""
    if (item.items and not item.items[0].count) or (
        item.count and not re.search(r"(?:and|&|,) \d", item.name)
    ):
        return False
    return any(
        (inner.count and _is_namesake(inner, unit))
        or (_is_equipped(inner, unit) and _is_kin(inner, unit))
        for inner in _items_under(item)
    )


def _is_equipped(item: TypedLine, unit: TypedLine) -> bool:
    """Only a miniature has wargear of its own, but for a mount and a set of weapons."""
    gear = [*item.items, *item.children]
    if not gear or _is_namesake(item, unit):
        return bool(gear) or (bool(item.count) and item.text.endswith(":"))
    if vocabulary.is_mount(item.name, unit.name):
        return False
    if vocabulary.is_gear(item.name):
        return item.bullet == "•" and bool(item.count and item.children)
    whole = fold(vocabulary.bare(item.name))
    return not (" and " in item.name and vocabulary.stem(gear[0].name) in whole)


def _is_namesake(item: TypedLine, unit: TypedLine) -> bool:
    """“Fen Trooper” in “Fen Troopers” or “Trooper Squad”, but not “Trooper carbine”."""
    own = _stems(item.name)
    alike = bool(own) and own[-1] in _stems(unit.name)
    return alike and not (vocabulary.is_gear(item.name) and own != _stems(unit.name))


def _is_kin(item: TypedLine, unit: TypedLine) -> bool:
    shared = set(_stems(item.name)).intersection(_stems(unit.name)) - _LINKING
    return vocabulary.is_officer(item.name) or bool(shared)


def _is_promotion(item: TypedLine) -> bool:
    """“1x First Knight [7 pts]” is bought for one of the knights."""
    return item.count == "1" and item.price is not None and item.bullet == "•"


def _is_comrade(item: TypedLine, equipped: list[TypedLine], ranks: list[TypedLine]) -> bool:
    """“3x Marine” has no wargear listed, but stands beside a “Marine Sergeant”."""
    own = set(_stems(item.name))
    if not own or vocabulary.is_gear(item.name) or _is_promotion(item):
        return False
    if equipped:
        return " w/ " in item.name or any(
            own <= set(_stems(other.name)) for other in (*equipped, *ranks)
        )
    return item.count not in ("", "1") and any(
        own.intersection(_stems(rank.name)) for rank in ranks
    )


def _stems(name: str) -> list[str]:
    return [stem for word in vocabulary.bare(name).split()[:12] if (stem := vocabulary.stem(word))]
