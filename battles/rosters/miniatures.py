"""Which of a roster's selections are miniatures.

A selection's own type is only a hint: games type fighters as units or upgrades, and weapons as
models. So profiles, names and numbers are weighed too, and the player has the last word.
"""

import re
from dataclasses import dataclass, field, replace
from decimal import Decimal

from battles.forces import MAX_MODELS
from battles.rosters.imported import too_many
from battles.rosters.selections import BuilderProfile, Costs, Selection, add_up
from battles.rosters.shares import split
from battles.rosters.vocabulary import SETTINGS, is_mount, is_rider, stem

_BATCH = re.compile(r"([1-9][0-9]{0,2}) (\D.*)")  # "10 Spearmen", bought as one selection


@dataclass
class Miniatures:
    """Models that are alike, and what they cost together."""

    name: str
    count: int
    parts: list[Selection]  # the model, then its wargear
    costs: Costs
    custom_name: str = ""
    units: list[Selection] = field(default_factory=list)  # those that it is in, nearest first

    @property
    def body(self) -> BuilderProfile | None:
        """Its own profile, or else the one that its unit holds for it."""
        for holder in (*self.parts, *self.units):
            named = [body for body in holder.bodies if stem(body.name) == stem(self.name)]
            if named or (holder.bodies and (holder in self.parts or len(holder.bodies) == 1)):
                return (named or holder.bodies)[0]
        return None


def find_miniatures(selections: list[Selection]) -> list[list[Miniatures]]:
    """Those in each top-level selection. None in one means that it is a setting or an extra."""
    profiled = any(part.bodies for top in selections for part in top.walk())
    found = [_within(top) or _alone(top, profiled=profiled) for top in selections]
    if any(found):
        return found
    # A game whose data marks nothing as a model: take what is paid for and described.
    return [
        [_whole(top)] if _is_paid_for(top) and (top.profiles or top.children) else []
        for top in selections
    ]


def _alone(top: Selection, *, profiled: bool) -> list[Miniatures]:
    if not top.number:
        return []
    if top.bodies:
        return [_whole(top)]
    if SETTINGS.intersection(top.categories) or _is_weapon(top):
        return []
    armed = any(map(_is_armed, top.walk()))
    is_model = top.kind == "model" or (top.kind == "unit" and (armed or not profiled))
    return [_whole(top)] if is_model else []


def _within(parent: Selection) -> list[Miniatures]:
    """The miniatures of a selection that holds others. Empty if all that it holds is wargear."""
    names = {stem(body.name) for body in parent.bodies}
    # A squad may be typed as one model, which shows when it holds more models than its number.
    is_squad = parent.kind != "model" or any(
        child.kind == "model" and child.number > parent.number and not _is_armed(child)
        for child in parent.children
    )
    members = {
        child: found
        for child in parent.children
        if (found := _within(child) or _member(child, parent, names, in_squad=is_squad))
    }
    mounts = [child for child in members if _is_ridden(child, parent, list(members))]
    members = {child: found for child, found in members.items() if child not in mounts}
    if not members:
        return []
    apart = [child for child in members if _has_another_body(child, names)]
    is_someone = bool(parent.bodies) and (parent.kind == "model" or stem(parent.name) in names)
    count = sum(group.count for found in members.values() for group in found)
    if count > MAX_MODELS:
        raise too_many()

    if is_someone and len(apart) == len(members):
        # Companions count beside their owner, but an upgrade with a profile is its mount.
        members = {
            child: found
            for child, found in members.items()
            if child.kind != "upgrade" or child.number > parent.number
        }
        owner = replace(parent, children=tuple(c for c in parent.children if c not in members))
        companions = [group for found in members.values() for group in found]
        return [_whole(owner), *companions] if companions else []
    if parent.kind == "model" and count <= parent.number:
        return [_whole(parent)]  # the inner one is its choice of weapon, or itself again

    groups = [group for found in members.values() for group in found]
    gear = [part for child in parent.children if child not in members for part in child.walk()]
    _share(add_up([parent, *gear]), groups)
    for group in groups:
        group.units.append(parent)
    if count == 1:
        groups[0].custom_name = groups[0].custom_name or parent.custom_name
        groups[0].parts += gear
    return groups


def _is_ridden(child: Selection, parent: Selection, members: list[Selection]) -> bool:
    """Whether it is the mount of the model that it is under, or of those beside it."""
    is_under = parent.kind == "model" and (bool(parent.bodies) or parent.number > 1)
    riders = [parent] if is_under else [other for other in members if other is not child]
    if stem(child.name) in map(stem, (parent.name, *(body.name for body in parent.bodies[:1]))):
        return False
    if not riders or child.number > sum(rider.number for rider in riders):
        return False
    names = (parent.name, *(rider.name for rider in riders))
    kinds = (*child.categories, *(profile.kind for profile in child.profiles))
    if is_mount(child.name, *names) or not {"mount", "mounts", "monture"}.isdisjoint(kinds):
        return is_under or not all(is_mount(rider.name, *names) for rider in riders)
    # A mount is often listed once for all its riders, or at no cost for each.
    is_free = not _is_paid_for(child)
    if is_under and parent.number > 1:
        return child.number == 1 or (child.number == parent.number and is_free)
    return is_under and is_free and is_rider(parent.name)


def _member(
    child: Selection, parent: Selection, names: set[str], *, in_squad: bool
) -> list[Miniatures]:
    if not child.number:
        return []
    batch = _BATCH.fullmatch(child.name)
    name = batch[2] if batch else child.name
    if child.bodies:
        is_member = True
    elif _is_weapon(child):
        is_member = False
    elif stem(name) in names or (batch and stem(name) == stem(parent.name)):
        is_member = child.kind != "upgrade" or not child.profiles or _is_paid_for(child)
    else:
        is_member = in_squad and (child.kind == "model" or (child.kind == "unit" and bool(batch)))
    if not is_member:
        return []
    group = _whole(child)
    if batch:
        group.name, group.count = name, group.count * int(batch[1])
    return [group]


def _whole(selection: Selection) -> Miniatures:
    parts = list(selection.walk())
    count = max(selection.number, 1)
    return Miniatures(selection.name, count, parts, add_up(parts), selection.custom_name)


def _share(costs: Costs, groups: list[Miniatures]) -> None:
    owners = [group for group in groups for _model in range(group.count)]
    for kind, total in costs.items():
        if total:
            for group, share in zip(owners, split(total, len(owners)), strict=True):
                group.costs[kind] = group.costs.get(kind, Decimal(0)) + share


def _has_another_body(child: Selection, names: set[str]) -> bool:
    own = {stem(body.name) for part in child.walk() for body in part.bodies}
    return bool(own) and not own & names


def _is_armed(selection: Selection) -> bool:
    return any(profile.is_weapon for profile in selection.profiles)


def _is_weapon(selection: Selection) -> bool:
    batch = _BATCH.fullmatch(selection.name)
    name = stem(batch[2] if batch else selection.name)
    return any(p.is_weapon and stem(p.name) == name for p in selection.profiles)


def _is_paid_for(selection: Selection) -> bool:
    return any(value > 0 for value in add_up(selection.walk()).values())
