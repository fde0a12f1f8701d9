"""The flow of a battle: who decides what, and all that passes by itself between decisions."""

from collections.abc import Sequence

from rulesets.ancients import command, leaders, missiles, movement, orders
from rulesets.ancients.ground import AncientsGround, first_facing
from rulesets.ancients.state import AncientsState, AncientsUnit, Leader, Task
from rulesets.dice import Dice
from rulesets.hexes.actions import SIDES, Action, SideKey, other
from rulesets.hexes.contract import Step
from rulesets.hexes.cup import Cup
from rulesets.hexes.grid import Hex, within

DECLINE = Action("decline")
REACT = Action("react")
MOMENTUM = Action("momentum")
COVER_REACH = 3


def setup(ground: AncientsGround, dice: Dice) -> Step[AncientsState]:
    forces = [(side, ground.scenario.force(side)) for side in SIDES]
    pieces = sorted((n, side) for side, force in forces for n in range(force.cover))
    state = AncientsState(
        ground,
        tuple(
            AncientsUnit(unit.key, side, Hex.named(unit.at), first_facing(force, unit))
            for side, force in forces
            for unit in force.units
        ),
        tuple(Leader(x.key, side, Hex.named(x.at)) for side, f in forces for x in f.leaders),
        agenda=(*(Task("cover", side) for _n, side in pieces), command.NEXT),
    )
    cup = Cup(dice, 0)
    cup.tell("turn", turn=1)
    return _settle(state, cup)


def to_act(state: AncientsState) -> SideKey | None:
    if state.result:
        return None
    return state.agenda[0].side if state.agenda else leaders.active(state).side


def movers(state: AncientsState) -> list[str]:
    if state.result or state.agenda:
        return []
    if "movers" not in state.memo:
        state.memo["movers"] = list(orders.movers(state))
    return list(state.memo["movers"])


def legal_actions(state: AncientsState, unit: str = "") -> Sequence[Action]:
    if state.result or (state.agenda and unit):
        return ()
    if ("legal", unit) not in state.memo:
        found = answers_to(state, state.agenda[0]) if state.agenda else orders.legal(state, unit)
        state.memo["legal", unit] = tuple(found)
    actions: Sequence[Action] = state.memo["legal", unit]
    return actions


def apply(state: AncientsState, action: Action, dice: Dice) -> Step[AncientsState]:
    cup = Cup(dice, state.rolls)
    if state.agenda:
        state = _answer(state.but(agenda=state.agenda[1:]), state.agenda[0], action, cup)
    elif action == orders.END:
        state = command.end_phase(state, cup)
    else:
        state = orders.give(state, action, cup)
    return _settle(state, cup)


def _settle(state: AncientsState, cup: Cup) -> Step[AncientsState]:
    while not state.result:
        if not state.agenda:
            if any(orders.movers(state)):
                break
            state = command.end_phase(state, cup)
        elif answers_to(state, state.agenda[0]):
            break
        else:
            state = _carry_out(state.but(agenda=state.agenda[1:]), state.agenda[0], cup)
    return Step(state.but(rolls=cup.rolls), cup.events)


def answers_to(state: AncientsState, task: Task) -> list[Action]:
    """None, if the task is no question, or is one no longer."""
    choices: list[Action] = []
    match task.kind:
        case "cover":
            return [Action("cover", to=at) for at in _cover_sites(state, task.side)]
        case "momentum":
            choices = [MOMENTUM]
        case "own trump" | "trump" | "counter-trump":
            choices = [Action("trump", target=x.key) for x in command.trumpers(state, task)]
        case "react" | "withdraw":
            unit, enemy = state.unit(task.unit), state.unit(task.other)
            if unit.status != "steady" or enemy.status != "steady":
                return []
            if task.kind == "withdraw":
                choices = [Action("withdraw", to=at) for at in movement.refuges(state, unit, enemy)]
            else:
                choices = [REACT]
    return [*choices, DECLINE] if choices else []


def _answer(state: AncientsState, task: Task, action: Action, cup: Cup) -> AncientsState:
    match action.verb:
        case "cover" if action.to:
            cup.tell("placed", side=task.side, at=action.to.name)
            return state.but(cover=(*state.cover, action.to))
        case "momentum":
            return command.seek_momentum(state, cup)
        case "trump":
            return command.trump(state, task, state.leader(action.target), cup)
        case "react":
            firer, target = state.unit(task.unit), state.unit(task.other)
            return missiles.fire(state, firer, target, "reaction", cup)
        case "withdraw" if action.to:
            # It has given up its shot.
            agenda = tuple(t for t in state.agenda if (t.kind, t.unit) != ("react", task.unit))
            state = state.but(agenda=agenda)
            return movement.withdraw(state, state.unit(task.unit), action.to, cup)
    if task.kind == "momentum":
        return command.finish(state, task.unit).first(command.NEXT)
    return state


def _carry_out(state: AncientsState, task: Task, cup: Cup) -> AncientsState:
    match task.kind:
        case "next":
            return command.call_next(state, cup)
        case "activate":
            return command.activate(state, task, cup)
        case "march":
            return movement.march(state, task, cup)
        case "throw" if (unit := state.unit(task.unit)).status == "steady":
            if (enemy := state.unit(task.other)).status != "lost":
                return missiles.fire(state, unit, enemy, "hit and run", cup)
        case "volley" if (unit := state.unit(task.unit)).status == "steady":
            if target := missiles.best_target(state, unit):
                return missiles.fire(state, unit, target, "standing", cup)
    return state


def _cover_sites(state: AncientsState, side: SideKey) -> list[Hex]:
    """Ruling: empty hexes near the owner's units, and not as near to the enemy's."""
    ours, theirs = (
        {at for unit in state.army(each) for at in within(unit.at, COVER_REACH)}
        for each in (side, other(side))
    )
    tiles = state.land.tiles
    free = ours - theirs - set(state.holders)
    return sorted(at for at in free if at in tiles and tiles[at].terrain != "rough")
