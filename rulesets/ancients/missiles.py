"""Missiles: standing, moving, reaction and hit-and-run fire."""

from typing import Literal, NamedTuple

from rulesets.ancients import cohesion
from rulesets.ancients.state import AncientsState, AncientsUnit, Task, die
from rulesets.hexes.actions import Action, other
from rulesets.hexes.cup import Cup
from rulesets.hexes.grid import Hex, line, neighbours

Manner = Literal["standing", "moving", "reaction", "hit and run"]


class Shot(NamedTuple):
    needs: int  # the least total that hits
    modifier: int
    hits: int
    is_automatic: bool = False

    @property
    def chance(self) -> float:
        return 1 if self.is_automatic else max(0, min(10, 10 - self.needs + self.modifier)) / 10


def manner_of(action: Action) -> Manner:
    if action.verb == "hit and run":
        return "hit and run"
    return "moving" if action.option == "moving" else "standing"


def to_hit(state: AncientsState, unit: AncientsUnit) -> list[int]:
    """By range; empty for a unit with no missiles."""
    missile = state.profile(unit).missile
    return getattr(state.ground.tables.to_hit, missile) if missile else []


def distance(state: AncientsState, unit: AncientsUnit, target: AncientsUnit) -> int | None:
    """Of its shortest clear shot, if it has one.

    Rulings: it cannot fire to its rear, and a shot along a hexside needs one of the two hexes open.
    """
    sides, most = state.shape(unit), len(to_hit(state, unit))

    def blocks(at: Hex) -> bool:
        tile = state.land.tiles.get(at)
        return at in state.holders or (tile is not None and tile.terrain == "rough")

    pairs = ((a.distance(b), a, b) for a in sides.hexes for b in state.shape(target).hexes)
    for far, start, end in sorted(pairs):
        if far > most or all(at.distance(end) >= far for at in sides.front + sides.flanks):
            continue
        through, along = line(start, end)
        if not any(map(blocks, through)) and not any(blocks(a) and blocks(b) for a, b in along):
            return far
    return None


def targets(state: AncientsState, unit: AncientsUnit) -> list[AncientsUnit]:
    if not (most := len(to_hit(state, unit))):
        return []
    near = _enemies_within(state, unit, most)
    return [enemy for enemy in near if distance(state, unit, enemy)]


def best_target(state: AncientsState, unit: AncientsUnit) -> AncientsUnit | None:
    """Ruling: in a line's fire, each unit takes the nearest enemy, and then the nearest to rout."""
    return min(
        targets(state, unit),
        key=lambda enemy: (distance(state, unit, enemy), state.cohesion(enemy)),
        default=None,
    )


def aim(state: AncientsState, unit: AncientsUnit, target: AncientsUnit, manner: Manner) -> Shot:
    tables = state.ground.tables
    far = 1 if manner in ("reaction", "hit and run") else distance(state, unit, target)
    assert far
    is_elephant = state.profile(target).kind == "EL"
    return Shot(
        to_hit(state, unit)[far - 1],
        -(manner in ("moving", "hit and run")) - state.ground.placements[unit.key].arm,
        tables.elephant_missile_hits if is_elephant else tables.missile_hits,
        manner == "hit and run" and state.profile(unit).missile == "javelin",
    )


def fire(
    state: AncientsState, unit: AncientsUnit, target: AncientsUnit, manner: Manner, cup: Cup
) -> AncientsState:
    shot = aim(state, unit, target, manner)
    is_hit = shot.is_automatic or die(cup, "missile") + shot.modifier >= shot.needs
    hits = shot.hits if is_hit else 0
    cup.tell(
        "fired",
        unit=unit.key,
        target=target.key,
        manner=manner,
        needs=None if shot.is_automatic else shot.needs - shot.modifier,
        hits=hits,
        way=[unit.at.name, target.at.name],
    )
    return cohesion.hurt(state, {target.key: hits}, cup)


def reactions(state: AncientsState, firers: list[AncientsUnit], target: AncientsUnit) -> list[Task]:
    return [Task("react", u.side, u.key, target.key) for u in firers if state.profile(u).missile]


def raids(state: AncientsState, unit: AncientsUnit) -> dict[str, Hex]:
    """Each enemy that it can hit and run from, and the hex that it would throw from.

    Rulings: it starts outside enemy ZOCs, and runs through an empty front hex that is not rough.
    """
    profile = state.profile(unit)
    is_able = profile.missile == "sling" or (profile.kind, profile.missile) == ("LI", "javelin")
    if not is_able or state.is_wide(unit) or state.pinners(unit):
        return {}
    sides, found = state.shape(unit), {}
    beside = state.enemies_in(sides.around, unit.side)
    for at in sides.front:
        if state.is_free([at], unit) and state.land.tiles[at].terrain != "rough":
            for enemy in state.enemies_in(neighbours(at), unit.side):
                if enemy not in beside:
                    found[enemy.key] = at
    return found


def raid(state: AncientsState, unit: AncientsUnit, target: str) -> AncientsState:
    """Ruling: it draws reaction fire once, as it runs in, and nobody withdraws from it."""
    at = raids(state, unit)[target]
    firers = [state.unit(key) for key in state.threats(unit.side).get(at, ())]
    return state.first(*reactions(state, firers, unit), Task("throw", unit.side, unit.key, target))


def _enemies_within(state: AncientsState, unit: AncientsUnit, most: int) -> list[AncientsUnit]:
    """Generously, since either may be a phalanx. This runs for every unit at every decision."""
    (q, r), most = unit.at, most + 2
    return [
        enemy
        for enemy in state.army(other(unit.side))
        if abs(enemy.at.r - r) <= most and abs(enemy.at.q - q) <= most
    ]
