"""The battle as the board shows it."""

from collections.abc import Mapping, Sequence

from rulesets.ancients import (
    cohesion,
    command,
    leaders,
    lines,
    missiles,
    movement,
    orders,
    shock,
    turns,
)
from rulesets.ancients.counters import card, leader_counter, name_of, unit_counter
from rulesets.ancients.key_terms import terms_at
from rulesets.ancients.log import REASONS
from rulesets.ancients.offers import offers
from rulesets.ancients.state import AncientsState, AncientsUnit, Leader, Task
from rulesets.hexes.actions import SIDES, SideKey, other
from rulesets.hexes.grid import Hex, within
from rulesets.hexes.views import FactLine, Focus, Offer, Panel, View, Wash
from rulesets.phrases import Phrase, named, phrase


def view(
    state: AncientsState,
    viewer: SideKey | None,
    focus: Focus,
    names: Mapping[SideKey, str] | None = None,
) -> View:
    scenario = state.ground.scenario
    on_map = [unit for unit in state.units if unit.status != "lost"]
    unit = next((each for each in on_map if each.key == focus.unit), None)
    leader = next((each for each in state.leaders if each.key == focus.unit), None)
    acting, movers = turns.to_act(state), turns.movers(state)
    choices = offers(state, focus.unit, focus.at) if viewer and viewer == acting else []
    panels = [card(state, focus.unit)] if unit or leader else []
    if state.phase and not state.agenda:
        if unit:
            panels[0] = panels[0]._replace(facts=[*_hindrances(state, unit), *panels[0].facts])
        panels.append(_phase(state))
    place = focus.at or (unit.at if unit else None)
    queue = _queue(state)
    return View(
        state.turn,
        scenario.turns,
        [name_of(state, each.key) for each in queue],
        min(sum(each.status == "finished" for each in queue), len(queue) - 1),
        _prompt(state),
        [
            *(unit_counter(state, each, each.key in movers) for each in on_map),
            *(leader_counter(state, each) for each in state.leaders),
        ],
        _washes(state, unit, leader, choices, focus.at),
        choices,
        [*panels, _activation(state, queue, scenario.names(names))],
        aim=_aim(state, viewer),
        goal=named(scenario.goal),
        score={side: _score(state, side) for side in SIDES},
        forces=scenario.listing.sides,
        here=terms_at(state, place) if place and place in state.land.tiles else (),
    )


def _queue(state: AncientsState) -> list[Leader]:
    """Those who are finished, the one who is active or about to be, and those who wait."""
    called = {task.unit for task in state.agenda if task.kind == "activate"}

    def place(leader: Leader) -> tuple[bool, bool, int]:
        is_later = leader.status == "waiting" and leader.key not in called
        return leader.status != "finished", is_later, state.ratings(leader).initiative

    return sorted(state.leaders, key=place)


def _washes(
    state: AncientsState,
    unit: AncientsUnit | None,
    leader: Leader | None,
    choices: list[Offer],
    at: Hex | None,
) -> dict[Wash, Sequence[Hex]]:
    washes: dict[Wash, Sequence[Hex]] = {}
    if chief := leader or (leaders.active(state) if state.phase else None):
        washes["range"] = within(chief.at, state.ratings(chief).range)
    if side := unit.side if unit else turns.to_act(state):
        washes["zone"] = list(state.threats(side))
    washes["reach"] = [offer.action.to for offer in choices if offer.action.to]
    targets = [foe for each in shock.attackers(state) for foe in shock.foes(state, each)]
    if state.agenda and state.agenda[0].other:
        targets = [state.unit(state.agenda[0].unit), state.unit(state.agenda[0].other)]
    elif unit and unit.status == "steady":
        targets += missiles.targets(state, unit)
        here = {offer.action.verb for offer in choices if at and offer.action.to == at}
        if at and "line move" in here:
            plan = lines.plan(state, unit, at)
            ends = [each._replace(at=route.way[-1][0]) for each, route in plan]
            washes["goal"] = [place for each in ends for place in state.shape(each).hexes]
        elif any(offer.action.verb.startswith("line") for offer in choices):
            line = lines.line_of(state, unit)
            washes["goal"] = [place for each in line for place in state.shape(each).hexes]
        if "move" in here:
            ways = (route for pose, route in movement.routes(state, unit).items() if pose[0] == at)
            route = min(ways, key=lambda route: (route.hits, route.cost))
            washes["path"] = [unit.at, *(place for place, _facing in route.way)]
    washes["target"] = [place for each in targets for place in state.shape(each).hexes]
    tiles = state.land.tiles
    return {
        wash: [place for place in dict.fromkeys(hexes) if place in tiles]
        for wash, hexes in washes.items()
    }


def _prompt(state: AncientsState) -> Phrase:
    if state.result:
        return REASONS[state.result.reason]
    if state.agenda:
        return _question(state, state.agenda[0])
    leader, left = leaders.active(state), orders.orders_left(state)
    name = name_of(state, leader.key)
    if not left:
        return phrase(
            "%(leader)s has no orders left. Pick any marked piece that may still act, or end the "
            "orders.",
            leader=name,
        )
    if lines.may_command(state) and not leaders.is_engaged(state, leader):
        return phrase(
            "%(leader)s may order single units (orders left: %(left)s), or one whole line instead. "
            "Pick a unit in his range, then a hex or an enemy.",
            leader=name,
            left=left,
        )
    return phrase(
        "Pick a unit in range of %(leader)s, then a hex or an enemy. Orders left: %(left)s.",
        leader=name,
        left=left,
    )


def _question(state: AncientsState, task: Task) -> Phrase:
    if task.kind == "cover":
        return phrase(
            "Pick a marked hex for cover, which counts as rough ground. Pieces left: %(left)s.",
            left=state.agenda.count(task),
        )
    questions = {
        "react": phrase("%(unit)s may fire in reaction at %(enemy)s."),
        "withdraw": phrase(
            "%(enemy)s is closing on %(unit)s. Pick a marked hex to step back to, or stand fast."
        ),
        "momentum": phrase("%(unit)s may roll for momentum, to give orders again."),
        "own trump": phrase(
            "%(unit)s is next. A better leader of yours may try to go first, but is finished for "
            "the turn if he fails."
        ),
    }
    trump = phrase(
        "%(unit)s is about to give orders. A better leader of yours may try to trump him and act "
        "instead, but is finished for the turn if he fails."
    )
    names = {"unit": task.unit, "enemy": task.other}
    words = {place: name_of(state, key) for place, key in names.items() if key}
    return Phrase(questions.get(task.kind, trump).text, words)


def _phase(state: AncientsState) -> Panel:
    """What the leader has left."""
    leader, phase = leaders.active(state), state.phase
    assert phase
    ratings, most = state.ratings(leader), state.ground.tables.most_phases
    facts = [
        FactLine(phrase("Orders left"), f"{orders.orders_left(state)} / {ratings.initiative}"),
        FactLine(phrase("Line commands left this turn"), str(ratings.lines - leader.lines)),
        FactLine(
            phrase("Momentum"),
            phrase("Phase %(number)s of %(most)s at most", number=phase.number, most=most),
        ),
    ]
    warnings = []
    if leaders.is_engaged(state, leader):
        warnings.append(phrase("In an enemy zone of control, he can order no moves."))
    if ratings.initiative < state.trumped_at:
        warnings.append(phrase("After a better leader’s trump, he can gain no momentum."))
    facts += [FactLine(warning, tone="warning") for warning in warnings]
    return Panel(phrase("Orders of %(leader)s", leader=name_of(state, leader.key)), facts)


def _activation(
    state: AncientsState, queue: Sequence[Leader], names: Mapping[SideKey, str | Phrase]
) -> Panel:
    facts = []
    for leader in queue:
        who = phrase(
            "%(leader)s (%(army)s)", leader=name_of(state, leader.key), army=names[leader.side]
        )
        value = phrase("Initiative %(rating)s", rating=state.ratings(leader).initiative)
        if leader not in command.waiting(state):
            value = phrase("Giving orders") if leader.status == "active" else phrase("Has acted")
        facts.append(
            FactLine(who, value, "good" if leader.status == "active" else "plain", leader.key)
        )
    return Panel(phrase("Order of activation"), facts)


def _hindrances(state: AncientsState, unit: AncientsUnit) -> list[FactLine]:
    """Why the picked unit cannot do more."""
    leader = leaders.active(state)
    if unit.side != leader.side:
        return []
    if unit.doing.order:
        why = phrase("This unit has had its order for this phase.")
    elif not leaders.in_range(state, leader, unit):
        why = phrase(
            "This unit is beyond the range of %(leader)s.", leader=name_of(state, leader.key)
        )
    elif unit.status == "steady" and movement.is_pinned(state, unit):
        why = phrase("This unit is too slow to leave the enemy’s zone of control.")
    else:
        return []
    return [FactLine(why, tone="warning")]


def _aim(state: AncientsState, viewer: SideKey | None) -> Phrase:
    if not viewer:
        return phrase("Break the other army, by routing its units and cutting them down.")
    return phrase(
        "Destroy enemy units worth %(theirs)s troop quality (TQ) before you lose %(ours)s.",
        theirs=cohesion.breaking_point(state, other(viewer)),
        ours=cohesion.breaking_point(state, viewer),
    )


def _score(state: AncientsState, side: SideKey) -> Phrase:
    lost, limit = cohesion.toll(state, side)[0], cohesion.breaking_point(state, side)
    return phrase("lost %(lost)s, breaks at %(limit)s", lost=lost, limit=limit)
