"""Events in plain sentences."""

from collections.abc import Mapping

from rulesets.events import Event
from rulesets.hexes.actions import SideKey
from rulesets.hexes.contract import Json
from rulesets.hexes.grid import Hex
from rulesets.hexes.views import Blow, Told
from rulesets.phrases import Phrase, named, phrase
from rulesets.walkers.counters import name_of
from rulesets.walkers.state import Reason, Stage, WalkersState

STAGES: Mapping[Stage, Phrase] = {
    "cover": phrase("Placing cover"),
    "pre-emptive": phrase("Pre-emptive fire"),
    "movement": phrase("Movement"),
    "melee": phrase("Melee"),
    "fire": phrase("Defensive fire"),
    "advancing": phrase("Advancing fire"),
    "recovery": phrase("Recovery"),
    "initiative": phrase("Initiative"),
    "joint recovery": phrase("Joint recovery"),
}
REASONS: Mapping[Reason, Phrase] = {
    "wiped out": phrase("One side has no unit left to fight with."),
    "flagship": phrase("A unit that had to survive is wrecked."),
    "escaped": phrase("The convoy got through."),
    "stopped": phrase("The convoy was stopped."),
    "points": phrase("The last turn is over, and the points decide."),
}


def tell(state: WalkersState, event: Event, names: Mapping[SideKey, str]) -> Told:
    data = event.data
    side = data.get("side")
    if "unit" in data:
        words, side = _of_unit(state, event.kind, data), state.by_key[data["unit"]].side
    else:
        words = _of_side(event.kind, data, names)
    hexes = data.get("way") or ([data["at"]] if "at" in data else [])
    blows = _blows(state, event.kind, data)
    is_hit = event.kind == "shot" and data["total"] >= data["number"]
    is_major = bool(blows) or is_hit or event.kind in ("damage", "pressure", "escaped", "ended")
    way = [Hex.named(name) for name in hexes]
    return Told(words, side, data.get("dice", ()), way, blows=blows, is_major=is_major)


def _blows(state: WalkersState, kind: str, data: Json) -> list[Blow]:
    def blow(key: str, damage: int = 0, fate: Phrase | None = None) -> list[Blow]:
        return [Blow(key, name_of(state, key), state.by_key[key].side, damage, fate, "damage")]

    match kind:
        case "damage" if data["figure"] > 0:
            return blow(data["target"], data["figure"])
        case "refused":
            return blow(data["unit"], 1)
        case "wrecked":
            return blow(data["unit"], fate=phrase("Wrecked"))
        case "suppressed":
            return blow(data["unit"], fate=phrase("Suppressed"))
    return []


def _of_side(kind: str, data: Json, names: Mapping[SideKey, str]) -> Phrase:
    if kind == "ended":
        why = REASONS[data["reason"]]
        if data["winner"] is None:
            return phrase("%(why)s The battle is a draw.", why=why)
        return phrase("%(why)s Victory goes to %(side)s.", why=why, side=names[data["winner"]])
    side = names[data["side"]]
    match kind:
        case "turn":
            return phrase(
                "Turn %(turn)s begins. %(side)s goes first.", turn=data["turn"], side=side
            )
        case "placed":
            return phrase("%(side)s places cover in %(hex)s.", side=side, hex=data["at"])
        case "passed":
            return phrase(
                "%(side)s ends the phase: %(phase)s.", side=side, phase=STAGES[data["stage"]]
            )
    return phrase(
        "Initiative: %(one)s has %(a)s (bonus %(bonus_a)s), and %(two)s has %(b)s "
        "(bonus %(bonus_b)s).",
        one=names["a"],
        two=names["b"],
        **{key: data[key] for key in ("a", "b", "bonus_a", "bonus_b")},
    )


def _of_unit(state: WalkersState, kind: str, data: Json) -> Phrase:
    unit = name_of(state, data["unit"])
    target = name_of(state, data.get("target") or data["unit"])
    form = named(state.ground.profiles[data["form"]].name) if "form" in data else ""
    match kind:
        case "moved":
            return _move(unit, data)
        case "shot":
            return _shot(unit, target, data)
        case "damage" | "pressure":
            return _damage(kind, target, data)
        case "escaped":
            return phrase("%(unit)s reaches the exit and leaves the map.", unit=unit)
        case "transformed":
            return phrase("%(unit)s transforms, and is now: %(form)s.", unit=unit, form=form)
        case "combined":
            return phrase(
                "%(unit)s and %(target)s combine, and are now: %(form)s.",
                unit=unit,
                target=target,
                form=form,
            )
        case "cleared":
            return phrase("%(unit)s clears the wreck of %(target)s.", unit=unit, target=target)
        case "threatened":
            return phrase("%(unit)s aims to suppress hex %(hex)s.", unit=unit, hex=data["way"][-1])
        case "suppressed":
            return phrase("Every unit in %(hex)s is suppressed, and so is spent.", hex=data["at"])
        case "refused":
            return phrase("%(unit)s refuses to be suppressed, and loses 1 durability.", unit=unit)
    return phrase("%(unit)s is wrecked.", unit=unit)


def _move(unit: Phrase, data: Json) -> Phrase:
    start, end = data["way"][0], data["way"][-1]
    if data["charge"]:
        return phrase(
            "%(unit)s charges from %(start)s to %(end)s.", unit=unit, start=start, end=end
        )
    if start == end:
        return phrase("%(unit)s turns in %(hex)s.", unit=unit, hex=end)
    return phrase("%(unit)s moves from %(start)s to %(end)s.", unit=unit, start=start, end=end)


def _shot(unit: Phrase, target: Phrase, data: Json) -> Phrase:
    attack = {
        "fire": phrase("%(unit)s fires at %(target)s.", unit=unit, target=target),
        "melee": phrase("%(unit)s attacks %(target)s in melee.", unit=unit, target=target),
        "stray": phrase("The shot strays towards %(target)s.", target=target),
        "suppress": phrase("%(unit)s fires to suppress %(target)s.", unit=unit, target=target),
    }[data["verb"]]
    words = {"attack": attack, "number": max(2, data["number"]), "total": data["total"]}
    if data["total"] >= data["number"]:
        return phrase("%(attack)s It needs %(number)s and rolls %(total)s: a hit.", **words)
    return phrase("%(attack)s It needs %(number)s and rolls %(total)s: a miss.", **words)


def _damage(kind: str, target: Phrase, data: Json) -> Phrase:
    attack, defence, figure = data["attack"], data["defence"], data["figure"]
    if kind == "pressure":
        outcome = (
            phrase("The suppression fails.") if figure < 0 else phrase("The suppression works.")
        )
    elif figure <= 0:
        outcome = phrase("%(target)s is unharmed.", target=target)
    elif figure < attack - defence:
        outcome = phrase(
            "%(target)s takes %(damage)s damage, the most that this weapon can do.",
            target=target,
            damage=figure,
        )
    else:
        outcome = phrase("%(target)s takes %(damage)s damage.", target=target, damage=figure)
    return phrase(
        "With the dice, firepower is %(attack)s against armour %(defence)s. %(outcome)s",
        attack=attack,
        defence=defence,
        outcome=outcome,
    )
