"""A unit or a leader as it is shown: its name, its counter and its card."""

from collections.abc import Mapping

from rulesets.ancients import shock
from rulesets.ancients.content import AncientsProfile, Kind, Missile, Ratings
from rulesets.ancients.facing import angle
from rulesets.ancients.state import AncientsState, AncientsUnit, Leader
from rulesets.ancients.symbols import STARS, SYMBOLS
from rulesets.hexes.views import Counter, FactLine, Panel, numbered
from rulesets.phrases import Phrase, named, phrase

KINDS: Mapping[Kind, Phrase] = {
    "PH": phrase("Phalanx"),
    "HI": phrase("Heavy infantry"),
    "LG": phrase("Legion"),
    "MI": phrase("Medium infantry"),
    "LI": phrase("Light infantry"),
    "SK": phrase("Skirmishers"),
    "HC": phrase("Heavy cavalry"),
    "RC": phrase("Roman cavalry"),
    "LN": phrase("Lancers"),
    "LC": phrase("Light cavalry"),
    "EL": phrase("Elephants"),
}
MISSILES: Mapping[Missile, Phrase] = {
    "javelin": phrase("Javelins"),
    "sling": phrase("Slings"),
    "bow": phrase("Bows"),
}


def name_of(state: AncientsState, key: str) -> Phrase:
    name = state.ground.names[key]
    if state.ground.namesakes[name] == 1:
        return named(name)
    return numbered(name, state.ground.index[key] + 1)


def unit_counter(state: AncientsState, unit: AncientsUnit, can_act: bool) -> Counter:
    profile = state.profile(unit)
    is_routed = unit.status == "routed"
    return Counter(
        unit.key,
        unit.side,
        name_of(state, unit.key),
        state.shape(unit).hexes,
        SYMBOLS[profile.kind],
        str(state.ground.index[unit.key] + 1),
        _numbers(state, unit),
        angle=None if is_routed else angle(unit.facing),
        harm=(unit.hits, profile.tq),
        look="broken"
        if is_routed
        else "active"
        if can_act
        else "spent"
        if unit.doing.order
        else "ready",
        marks=_marks(state, unit),
    )


def leader_counter(state: AncientsState, leader: Leader) -> Counter:
    is_commander = leader.key == state.ground.commanders[leader.side]
    status = leader.status
    return Counter(
        leader.key,
        leader.side,
        name_of(state, leader.key),
        (leader.at,),
        STARS[3 if is_commander else 2],
        "",
        "",
        look="active" if status == "active" else "spent" if status == "finished" else "ready",
        is_leader=True,
        marks=(phrase("Overall commander"),) if is_commander else (),
    )


def profile_card(profile: AncientsProfile) -> Panel:
    facts = [
        FactLine(phrase("Troop type"), KINDS[profile.kind]),
        FactLine(phrase("Size"), str(profile.size)),
        FactLine(phrase("Troop quality (TQ)"), str(profile.tq)),
        FactLine(phrase("Movement points (MP)"), str(profile.move)),
    ]
    if profile.missile:
        facts.append(FactLine(phrase("Missiles"), MISSILES[profile.missile]))
    return Panel(named(profile.name), facts)


def ratings_card(ratings: Ratings, *, has_strategy: bool = True) -> Panel:
    facts = [
        FactLine(phrase("Command range"), str(ratings.range)),
        FactLine(phrase("Initiative"), str(ratings.initiative)),
        FactLine(phrase("Line commands a turn"), str(ratings.lines)),
        FactLine(phrase("Charisma"), str(ratings.charisma)),
    ]
    if has_strategy:
        facts.append(FactLine(phrase("Strategy, as overall commander"), str(ratings.strategy)))
    return Panel(named(ratings.name), facts)


def card(state: AncientsState, key: str) -> Panel:
    if key in state.ground.ratings:
        is_commander = key in state.ground.commanders.values()
        facts = ratings_card(state.ground.ratings[key], has_strategy=is_commander).facts
        return Panel(name_of(state, key), facts)
    unit = state.unit(key)
    profile = state.profile(unit)
    hits = FactLine(phrase("Cohesion hits (it routs at its TQ)"), f"{unit.hits} / {profile.tq}")
    marks = [FactLine(mark, tone="warning") for mark in _marks(state, unit)]
    facts = profile_card(profile.model_copy(update={"move": state.allowance(unit)})).facts
    numbers = FactLine(phrase("Numbers on the counter"), _numbers(state, unit))
    return Panel(name_of(state, key), [*marks, hits, numbers, *facts])


def _numbers(state: AncientsState, unit: AncientsUnit) -> str:
    return f"{state.profile(unit).size}·{state.profile(unit).tq}·{state.allowance(unit)}"


def _marks(state: AncientsState, unit: AncientsUnit) -> tuple[Phrase, ...]:
    placed = state.ground.placements[unit.key]
    tires = state.profile(unit).kind not in state.ground.tables.tireless
    marks = (
        (unit.status == "routed", phrase("Routed")),
        (shock.is_committed(state, unit) and shock.foes(state, unit), phrase("About to attack")),
        (unit.moves and tires, phrase("Another move this turn costs a hit")),
        (placed.arm, phrase("Arm wound")),
        (placed.leg, phrase("Leg wound")),
    )
    return tuple(mark for applies, mark in marks if applies)
