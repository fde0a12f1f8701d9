"""One fight before its die is rolled: who is superior, the modifiers and the table.

Rulings, for several units on a side: one attacker on a flank or rear is enough for superiority, and
otherwise the largest unit gives the side its type and its ground. A leader is in the fight if he
shares a hex with one of its units, and only the best counts. A side's worst arm wound counts.
"""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from rulesets.ancients.content import CAVALRY, Kind
from rulesets.ancients.state import AncientsState, AncientsUnit

Edge = Literal["flank", "attacker", "defender", "none"]
Cause = Literal["charisma", "size", "phalanx", "unsteady", "height", "wound"]

_ATTACKER_SUPERIOR: Mapping[Kind, set[str]] = {
    "LG": {"HI", "LI"}, "PH": {"LI"}, "HI": {"LI"},
    "HC": {"LC"}, "RC": {"LC"}, "LN": {"LC"}, "EL": {"LC"},
}  # fmt: skip
_DEFENDER_SUPERIOR: Mapping[Kind, set[str]] = {
    "PH": {"LI", *CAVALRY}, "HI": {"LI", *CAVALRY}, "LG": {"LI", *CAVALRY},
    "MI": {*CAVALRY}, "LI": {*CAVALRY},
}  # fmt: skip


class Fight(NamedTuple):
    attackers: Sequence[AncientsUnit]
    defenders: Sequence[AncientsUnit]


class Odds(NamedTuple):
    edge: Edge
    modifiers: Mapping[Cause, int]  # none of them 0


def foremost(state: AncientsState, units: Sequence[AncientsUnit]) -> AncientsUnit:
    return max(units, key=lambda unit: state.profile(unit).size)


def odds(state: AncientsState, fight: Fight) -> Odds:
    tables = state.ground.tables
    is_flanked = any(_outflanks(state, a, d) for a in fight.attackers for d in fight.defenders)
    ours, theirs = (state.profile(foremost(state, units)).kind for units in fight)
    edge: Edge = "none"
    if is_flanked:
        edge = "flank"
    elif theirs in {*_ATTACKER_SUPERIOR.get(ours, ()), *tables.attacker_superior.get(ours, ())}:
        edge = "attacker"
    elif ours in {*_DEFENDER_SUPERIOR.get(theirs, ()), *tables.defender_superior.get(theirs, ())}:
        edge = "defender"
    size, against = (sum(state.profile(unit).size for unit in units) for units in fight)
    steps = min(tables.most_for_size, max(size, against) // min(size, against) - 1)
    high, low = (state.land.tiles[foremost(state, units).at].height for units in fight)
    arm, their_arm = (max(state.ground.placements[u.key].arm for u in units) for units in fight)
    modifiers: dict[Cause, int] = {
        "charisma": _charisma(state, fight.attackers) - _charisma(state, fight.defenders),
        "size": steps if size > against else -steps,
        "phalanx": tables.phalanx_front * ((ours == "PH") - (theirs == "PH" and not is_flanked)),
        "unsteady": (theirs in tables.unsteady) - (ours in tables.unsteady),
        "height": tables.higher_ground * ((high > low) - (high < low)),
        "wound": their_arm - arm,
    }
    return Odds(edge, {cause: value for cause, value in modifiers.items() if value})


def losses(state: AncientsState, chances: Odds, roll: int) -> tuple[int, int]:
    """The hits on the attackers, and on the defenders."""
    tables = state.ground.tables
    column = tables.shock[bisect_right(tables.shock_from, roll + sum(chances.modifiers.values()))]
    return (
        column.attacker * (3 if chances.edge == "defender" else 1),
        column.defender * (2 if chances.edge in ("flank", "attacker") else 1),
    )


def shares(state: AncientsState, units: Sequence[AncientsUnit], hits: int) -> dict[str, int]:
    """Ruling: odd hits go to those furthest from routing."""
    each, odd = divmod(hits, len(units))
    ranked = sorted(units, key=state.cohesion, reverse=True)
    return {unit.key: each + (n < odd) for n, unit in enumerate(ranked)}


def _outflanks(state: AncientsState, attacker: AncientsUnit, defender: AncientsUnit) -> bool:
    ours, theirs = state.shape(attacker), state.shape(defender)
    is_facing = any(at in ours.front for at in theirs.hexes)
    return is_facing and not any(at in theirs.front for at in ours.hexes)


def _charisma(state: AncientsState, units: Sequence[AncientsUnit]) -> int:
    hexes = {at for unit in units for at in state.shape(unit).hexes}
    present = (x for x in state.leaders if x.at in hexes and x.side == units[0].side)
    return max((state.ratings(leader).charisma for leader in present), default=0)
