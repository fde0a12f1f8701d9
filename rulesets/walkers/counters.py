"""A unit as it is shown: its name, its counter and its card."""

from collections.abc import Mapping

from rulesets.hexes.views import Counter, FactLine, Panel, numbered, signed
from rulesets.phrases import Phrase, named, phrase
from rulesets.walkers import movement
from rulesets.walkers.aim import bands
from rulesets.walkers.content import Kind, WalkersProfile
from rulesets.walkers.state import WalkersState, WalkersUnit
from rulesets.walkers.symbols import SYMBOLS

KINDS: Mapping[Kind, Phrase] = {
    "walker": phrase("Walker"),
    "landship": phrase("Landship"),
    "iron_gear": phrase("Iron Gear as a landship"),
    "iron_gear_walker": phrase("Iron Gear as a walker"),
    "hover": phrase("Hover"),
    "flyer": phrase("Flyer"),
}


def name_of(state: WalkersState, key: str) -> Phrase:
    name = state.ground.names[key]
    if list(state.ground.names.values()).count(name) == 1:
        return named(name)
    return numbered(name, _number(state, key))


def counter(state: WalkersState, unit: WalkersUnit, can_act: bool) -> Counter:
    profile = state.profile(unit)
    is_wreck = unit.status == "wreck"
    return Counter(
        unit.key,
        unit.side,
        name_of(state, unit.key),
        (unit.at,),
        SYMBOLS[profile.kind],
        str(_number(state, unit.key)),
        _numbers(state, unit),
        angle=60 * unit.facing if profile.has_facing and not is_wreck else None,
        harm=(unit.damage, profile.durability),
        look="wreck"
        if is_wreck
        else "active"
        if can_act
        else "spent"
        if unit.is_spent
        else "ready",
        marks=_marks(state, unit),
        measure="damage",
    )


def type_card(profile: WalkersProfile, profiles: Mapping[str, WalkersProfile]) -> Panel:
    facts = _ratings(profile, profiles, str(profile.durability), profile.mp, profile.pilot or 0)
    return Panel(named(profile.name), facts)


def unit_card(state: WalkersState, unit: WalkersUnit) -> Panel:
    profile = state.profile(unit)
    left = f"{state.durability(unit)} / {profile.durability}"
    mp = movement.allowance(state, unit)
    facts = _ratings(profile, state.ground.profiles, left, mp, state.pilot(unit))
    marks = [FactLine(mark, tone="warning") for mark in _marks(state, unit)]
    numbers = FactLine(phrase("Numbers on the counter"), _numbers(state, unit))
    return Panel(name_of(state, unit.key), [*marks, numbers, *facts])


def _numbers(state: WalkersState, unit: WalkersUnit) -> str:
    profile = state.profile(unit)
    return f"{profile.firepower}·{profile.armour}·{movement.allowance(state, unit)}"


def _number(state: WalkersState, key: str) -> int:
    return list(state.ground.placements).index(key) + 1


def _ratings(
    profile: WalkersProfile,
    profiles: Mapping[str, WalkersProfile],
    durability: str,
    mp: int,
    pilot: int,
) -> list[FactLine]:
    facts = [
        FactLine(KINDS[profile.kind], named(profile.name)),
        FactLine(phrase("Firepower"), str(profile.firepower)),
        FactLine(phrase("Armour"), str(profile.armour)),
        FactLine(phrase("Durability"), durability),
        FactLine(phrase("Movement points (MP)"), str(mp)),
        FactLine(phrase("Short, medium and long range"), " / ".join(map(str, bands(profile)))),
    ]
    if profile.shots > 1:
        facts.append(FactLine(phrase("Shots a phase"), str(profile.shots)))
    if pilot:
        facts.append(FactLine(phrase("Pilot’s hit value"), signed(pilot)))
    if profile.skis:
        facts.append(FactLine(phrase("Skis")))
    if profile.potan:
        facts.append(FactLine(phrase("Potan cannon")))
    if profile.transforms:
        facts.append(FactLine(phrase("Other form"), named(profiles[profile.transforms].name)))
    if profile.combines:
        facts.append(
            FactLine(phrase("Combines with"), named(profiles[profile.combines.partner].name))
        )
    return facts


def _marks(state: WalkersState, unit: WalkersUnit) -> tuple[Phrase, ...]:
    if unit.status == "wreck":
        return (phrase("Wreck"),)
    placed = state.ground.placements[unit.key]
    marks = (
        (unit.is_spent, phrase("Spent")),
        (unit.has_charged, phrase("Pilot tired by a charge")),
        (movement.is_immobilised(state, unit), phrase("Immobilised")),
        (placed.arm, phrase("Arm wound")),
        (placed.leg, phrase("Leg wound")),
        (placed.role == "runner", phrase("Must reach the exit")),
        (placed.role == "flagship", phrase("Must survive")),
    )
    return tuple(mark for applies, mark in marks if applies)
