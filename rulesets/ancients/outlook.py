"""The exact chances of a fight: reaction fire on the way in, the TQ checks, and then the shock.

It supposes that the enemy stands, and fires whenever it may. A rampage is left out.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import product
from math import prod
from typing import NamedTuple

from rulesets.ancients import missiles, movement, orders, shock, turns
from rulesets.ancients.odds import Fight, losses, odds
from rulesets.ancients.state import AncientsState, AncientsUnit, Task
from rulesets.hexes.actions import Action
from rulesets.hexes.cup import Cup

Spread = Mapping[int, float]  # the chance of each amount of cohesion left; 0 is a rout


class Approach(NamedTuple):
    """An order carried out with no dice, and what the enemy could have done about it."""

    state: AncientsState
    reactions: Sequence[Task] = ()
    withdrawals: Sequence[Task] = ()


class Fate(NamedTuple):
    hits: float  # on average, counting none beyond those that rout it
    rout: float


class _Obedient:
    """An order rolls only for strategy, and this passes."""

    def roll(self, sides: int, label: str) -> int:
        return 1


def approach(state: AncientsState, action: Action) -> Approach:
    """For a move, a line's move or an order to attack."""
    cup = Cup(_Obedient(), 0)
    state = orders.give(state, action, cup)
    asked: dict[str, list[Task]] = {"react": [], "withdraw": []}
    while state.agenda:
        task, state = state.agenda[0], state.but(agenda=state.agenda[1:])
        if task.kind == "march":
            state = movement.march(state, task, cup)
        elif turns.answers_to(state, task):
            asked[task.kind].append(task)
    return Approach(state, asked["react"], asked["withdraw"])


def under_fire(state: AncientsState, unit: AncientsUnit, reactions: Iterable[Task]) -> Spread:
    spread: Spread = {state.cohesion(unit): 1}
    for task in reactions:
        if task.other == unit.key:
            shot = missiles.aim(state, state.unit(task.unit), unit, "reaction")
            spread = _less(spread, {shot.hits: shot.chance, 0: 1 - shot.chance})
    return spread


def fates(state: AncientsState, fight: Fight, reactions: Sequence[Task] = ()) -> dict[str, Fate]:
    units = [*fight.attackers, *fight.defenders]
    ends: dict[str, dict[int, float]] = {unit.key: defaultdict(float) for unit in units}
    fired_on = {unit.key: under_fire(state, unit, reactions) for unit in units}
    for arrives, arrived, met in _survivors(state, fight, fired_on):
        checked = dict(arrived)
        if any(unit.doing.has_moved for unit in met.attackers):
            for unit in (*met.attackers, *met.defenders):
                checked[unit.key] = _less(arrived[unit.key], _check(state.profile(unit).tq))
        for stands, stood, fought in _survivors(state, met, checked):
            for key, spread in (stood | _after_shock(state, fought, stood)).items():
                for left, chance in spread.items():
                    ends[key][left] += arrives * stands * chance
    return {
        unit.key: Fate(
            state.cohesion(unit) - sum(left * chance for left, chance in ends[unit.key].items()),
            ends[unit.key][0],
        )
        for unit in units
    }


def _check(tq: int) -> Spread:
    return {0: (tq + 1) / 10} | dict.fromkeys(range(1, 10 - tq), 0.1)


def _less(spread: Spread, hits: Spread) -> Spread:
    found: dict[int, float] = defaultdict(float)
    for (left, chance), (taken, share) in product(spread.items(), hits.items()):
        if share:
            found[max(0, left - taken)] += chance * share
    return dict(found)


def _survivors(
    state: AncientsState, fight: Fight, spreads: Mapping[str, Spread]
) -> Iterator[tuple[float, dict[str, Spread], Fight]]:
    """Each way for units to stand or rout: its chance, the spreads given it, and who fights on."""
    ways = []
    for spread in spreads.values():
        steady = sum(chance for left, chance in spread.items() if left)
        stands: Spread = {left: chance / steady for left, chance in spread.items() if left}
        ways.append([way for way in ((steady, stands), (spread.get(0, 0), {0: 1.0})) if way[0]])
    for way in product(*ways):
        given = {key: spread for key, (_chance, spread) in zip(spreads, way, strict=True)}
        left = Fight(*([unit for unit in side if 0 not in given[unit.key]] for side in fight))
        is_whole = list(map(len, left)) == list(map(len, fight))
        chance = prod(chance for chance, _spread in way)
        yield chance, given, fight if is_whole else shock.standing(state, left)


def _after_shock(
    state: AncientsState, fight: Fight, spreads: Mapping[str, Spread]
) -> dict[str, Spread]:
    if not fight.attackers:
        return {}
    chances = odds(state, fight)
    columns = [losses(state, chances, roll) for roll in range(10)]
    found: dict[str, Spread] = {}
    for role, side in enumerate(fight):
        totals = Counter(column[role] for column in columns)
        for n, unit in enumerate(side):
            ends: dict[int, float] = defaultdict(float)
            for left, chance in spreads[unit.key].items():
                ranks = _ranks(left, n, [spreads[each.key] for each in side])
                for total, faces in totals.items():
                    each, odd = divmod(total, len(side))
                    for rank, share in enumerate(ranks):
                        if share:
                            ends[max(0, left - each - (rank < odd))] += chance * share * faces / 10
            found[unit.key] = ends
    return found


def _ranks(left: int, place: int, spreads: Sequence[Spread]) -> list[float]:
    """The chance that 0, 1, 2… of its side come before it for an odd hit, as in `odds.shares`."""
    ranks = [1.0]
    for n, spread in enumerate(spreads):
        if n != place:
            ahead = sum(p for theirs, p in spread.items() if (theirs, -n) > (left, -place))
            pairs = zip([*ranks, 0], [0, *ranks], strict=True)
            ranks = [same * (1 - ahead) + lower * ahead for same, lower in pairs]
    return ranks
