"""Places, and what befalls them, in words."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop, pgettext

from battles.core.model_words import own_words
from campaign.reports.unit_words import gains_words
from rulesets.systems.purchases import Hindrance
from rulesets.systems.system import System
from rulesets.systems.teams import team_names
from supplyline.phrases import listed

Data = Mapping[str, Any]
Naming = Callable[[str], str]


def place_name(name: str) -> str:
    """A place that the app has named for its kind, such as "Foundry 2", is translated."""
    numbered = re.fullmatch(r"(.+)( [0-9]+)", name)
    return own_words(numbered[1]) + numbered[2] if numbered else own_words(name)


def place_names(system: System, names: Mapping[str, str]) -> Mapping[str, str]:
    return {key: place_name(name) for key, name in names.items()} if system.places else names


def holder_names(system: System, players: Mapping[str, str]) -> dict[str, str]:
    """Of the players and the teams, by key."""
    return {**players, **{key: own_words(name) for key, name in team_names(system).items()}}


def yields_words(yields: Mapping[str, int | str]) -> str:
    return listed(
        f"{str(amount).upper().replace('*', '×')} {own_words(counter)}"
        for counter, amount in yields.items()
    )


def purchase_words(place: str, building: str) -> str:
    if not building:
        return place
    return _("%(building)s in %(place)s") % {"building": own_words(building), "place": place}


def hindrance_words(why: Hindrance) -> str:
    return {
        "price": _("It costs more than is left."),
        "reach": _("It is out of reach."),
        "taken": _("It has just been taken."),
        "unbeaten": _("Its owner has not been beaten this round."),
        "protected": _("It is a protected home."),
        "not_owned": _("Only its owner can build there."),
        "built": _("It has a building already."),
        "gone": _("It is not for sale."),
    }[why]


def says_nothing(kind: str, data: Data) -> bool:
    if kind == "staked":
        return not data["stake"][0]
    if kind == "yielded":
        return not (data.get("lines") or data.get("is_correction"))
    return kind == "places_dealt" and not data["places"]


def _changed_hands(data: Data) -> str:
    if not data["holder"]:
        return _("%(place)s is free again.")
    if data.get("former"):
        return _("%(place)s passes from %(former)s to %(holder)s.")
    return _("%(place)s now belongs to %(holder)s.")


def _influence(data: Data) -> str:
    if data.get("track"):
        return _("Influence in %(place)s: %(steps)d for %(holder)s.")
    return _("Nobody has influence in %(place)s now.")


def _yielded(data: Data) -> str:
    if not data.get("is_correction"):
        return _("Income from places: %(income)s.")
    if data.get("lines"):
        return _("The income of round %(round)d is corrected: %(income)s.")
    return _("The income of round %(round)d is corrected: there is none.")


def _bought(data: Data) -> str:
    if data["sale"][2]:
        return _("%(player)s took %(purchase)s from %(former)s, for %(price)d %(counter)s.")
    return _("%(player)s bought %(purchase)s, for %(price)d %(counter)s.")


def _lapsed(data: Data) -> str:
    if data.get("stands"):
        return _("%(player)s's purchase of %(purchase)s stands again, and is paid for.")
    return _("%(player)s's purchase of %(purchase)s no longer stands, and is refunded.")


def _given(data: Data) -> str:
    if data["holder"]:
        return _("%(actor)s gave %(place)s to %(holder)s. Reason: %(note)s")
    return _("%(actor)s made %(place)s free. Reason: %(note)s")


def _built(data: Data) -> str:
    if data["building"]:
        return _("%(actor)s put up %(purchase)s. Reason: %(note)s")
    return _("%(actor)s removed the building in %(place)s. Reason: %(note)s")


PLACES: dict[str, str | Callable[[Data], str]] = {
    "places_dealt": gettext_noop("Places to start with: %(shares)s."),
    "staked": gettext_noop("%(place)s is at stake between %(sides)s. %(attacker)s attacks."),
    "changed_hands": _changed_hands,
    "influence_moved": _influence,
    "yielded": _yielded,
    "bought": _bought,
    "purchase_skipped": gettext_noop("%(player)s did not get %(purchase)s. %(hindrance)s"),
    "purchase_lapsed": _lapsed,
    "places_left": gettext_noop("The places of %(holder)s are given up."),
    "place_given": _given,
    "building_set": _built,
    "places_edited": gettext_noop("%(actor)s changed the places: %(edits)s."),
}


def place_parts(kind: str, data: Data, holder: Naming, place: Naming) -> dict[str, Any]:
    """What the sentence of one of `PLACES` names."""
    said = {"note": "", **data}
    if kind == "staked":
        said |= {"place": data["stake"][0], "attacker": data["stake"][1]}
    elif kind == "bought":
        said |= dict(zip(("place", "holder", "former", "building"), data["sale"], strict=False))
    elif data.get("track"):
        said |= {"holder": data["track"][0], "steps": data["track"][1]}
    parts: dict[str, Any] = {name: said[name] for name in ("note", "steps") if name in said}
    parts |= {n: holder(said[n]) for n in ("holder", "former", "attacker") if said.get(n)}
    if "place" in said:
        parts["place"] = place(said["place"])
        parts["purchase"] = purchase_words(parts["place"], said.get("building", ""))
    if "edits" in data:
        parts["edits"] = _each({name: _edits(changed) for name, changed in data["edits"]})
    elif kind == "bought":
        parts["counter"] = own_words(data["counter"])
    elif kind == "purchase_skipped":
        parts["hindrance"] = hindrance_words(data["why"])
    elif kind == "yielded":
        income = incomes(data.get("lines", ()))
        parts["income"] = _each({holder(key): gains_words(income[key]) for key in income})
    elif kind == "places_dealt":
        shares: dict[str, list[str]] = {}
        for key, owner in sorted(data["places"].items(), key=lambda dealt: dealt[::-1]):
            shares.setdefault(holder(owner), []).append(place(key))
        parts["shares"] = _each(shares)
    return parts


def column_labels() -> dict[str, str]:
    """Of the arbiter's table, and of the spreadsheet that can be pasted into it."""
    return {
        "name": _("Name"),
        "kind": pgettext("of a place", "Kind"),
        "value": _("Value"),
        "yields": _("Yields"),
        "boon": _("Boon"),
    }


def _edits(changed: Data) -> list[str]:
    def words(said: Any) -> str:
        if isinstance(said, Mapping):
            return yields_words(said) or "0"
        return "–" if said in (None, "") else str(said)

    labels, line = column_labels(), _("%(label)s: %(value)s")
    return [line % {"label": labels[name], "value": words(said)} for name, said in changed.items()]


def incomes(lines: Iterable[Sequence[Any]]) -> dict[str, Counter[str]]:
    """By holder and counter."""
    found: dict[str, Counter[str]] = {}
    for holder, counter, amount in lines:
        found.setdefault(holder, Counter())[counter] += amount
    return found


def _each(things: Mapping[str, list[str]]) -> str:
    each = pgettext("a name, and what they get", "%(name)s (%(things)s)")
    return listed(each % {"name": name, "things": listed(own)} for name, own in things.items())
