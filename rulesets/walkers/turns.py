"""The order of play: who acts, what they may do, and what then passes by itself."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace

from rulesets.dice import Dice
from rulesets.hexes.actions import SIDES, Action, SideKey, other
from rulesets.hexes.contract import Step
from rulesets.hexes.cup import Cup
from rulesets.hexes.grid import Hex
from rulesets.walkers import cover, fire, movement, victory
from rulesets.walkers.ground import WalkersGround
from rulesets.walkers.state import WalkersState, WalkersUnit

END = Action("end")
CEASE = Action("cease")
FORGO = Action("forgo")


def setup(ground: WalkersGround, dice: Dice) -> Step[WalkersState]:
    scenario = ground.scenario
    units = tuple(
        WalkersUnit(unit.key, side, unit.type, Hex.named(unit.at), unit.facing)
        for side in SIDES
        for unit in scenario.force(side).units
    )
    to_place = tuple(side for side in SIDES for _ in range(scenario.force(side).cover))
    return _settle(WalkersState(ground, units, scenario.first, to_place=to_place), Cup(dice, 0))


def to_act(state: WalkersState) -> SideKey | None:
    if state.result:
        return None
    is_defender = state.choice and state.choice.kind != "stray"
    return other(state.phasing) if is_defender else state.phasing


def movers(state: WalkersState) -> Iterator[str]:
    for unit in state.units:
        if _may_act(state, unit):
            if state.stage != "movement":
                if any(fire.attacks(state, unit)):
                    yield unit.key
            elif movement.can_move(state, unit) or movement.changes(state, unit):
                yield unit.key


def legal_actions(state: WalkersState, unit: str = "") -> list[Action]:
    if not unit:
        return _general_actions(state)
    mover = state.by_key.get(unit)
    if mover is None or not _may_act(state, mover):
        return []
    if state.stage == "movement":
        return [*movement.destinations(state, mover), *movement.changes(state, mover)]
    return list(fire.attacks(state, mover))


def apply(state: WalkersState, action: Action, dice: Dice) -> Step[WalkersState]:
    cup = Cup(dice, state.rolls)
    state = _VERBS[action.verb](state, action, cup)
    if result := victory.sudden_result(state):
        state = replace(state, result=result, volley=None, choice=None)
    return _settle(state, cup)


def _may_act(state: WalkersState, unit: WalkersUnit) -> bool:
    if unit.side != state.phasing or unit.status != "live" or state.result or state.choice:
        return False
    if state.volley:
        return unit.key == state.volley.firer and state.volley.shots > 0
    is_idle = state.stage in ("cover", "recovery", "initiative", "joint recovery")
    return not (is_idle or unit.is_spent or unit.has_acted)


def _general_actions(state: WalkersState) -> list[Action]:
    if state.result:
        return []
    if state.to_place:
        return [*(Action("place", to=site) for site in cover.sites(state)), END]
    if not state.choice:
        return [CEASE if state.volley else END]
    kind, among = state.choice
    if kind == "refuse":
        return [Action(verb, target=among[0]) for verb in ("accept", "refuse")]
    return [Action(kind, target=key) for key in among] + ([FORGO] if kind == "stray" else [])


def _settle(state: WalkersState, cup: Cup) -> Step[WalkersState]:
    """Runs on until someone has something to decide."""
    while not (state.result or state.choice):
        if cover.sites(state) if state.to_place else any(movers(state)):
            break
        state = replace(state, volley=None) if state.volley else _end_phase(state, cup)
    if state.result:
        cup.tell("ended", winner=state.result.winner, reason=state.result.reason)
    return Step(replace(state, rolls=cup.rolls), cup.events)


def _end_phase(state: WalkersState, cup: Cup) -> WalkersState:
    if state.to_place:
        return replace(state, to_place=tuple(s for s in state.to_place if s != state.phasing))
    if state.stage == "recovery":
        state = _recover(state, state.live(state.first))
    elif state.stage == "initiative":
        if state.turn == state.ground.scenario.turns:
            return replace(state, result=victory.final_result(state))
        state = _roll_initiative(state, cup)
    elif state.stage == "joint recovery":
        state = replace(_recover(state, list(state.units)), turn=state.turn + 1, phase=0)
    if state.phase == 0:
        cup.tell("turn", turn=state.turn, side=state.first)
    units = tuple(u._replace(has_acted=False) if u.has_acted else u for u in state.units)
    return replace(state, units=units, strayed=(), phase=state.phase + 1)


def _recover(state: WalkersState, units: list[WalkersUnit]) -> WalkersState:
    return state.with_units(*(unit._replace(is_spent=False, has_charged=False) for unit in units))


def _roll_initiative(state: WalkersState, cup: Cup) -> WalkersState:
    ready = {side: sum(not unit.is_spent for unit in state.live(side)) for side in SIDES}
    bonus = {
        side: (side == state.ground.scenario.first) + (ready[side] > ready[other(side)])
        for side in SIDES
    }
    a, b = (cup.roll(6, f"initiative of side {side}") + bonus[side] for side in SIDES)
    first: SideKey = "a" if a > b else "b" if b > a else state.first
    cup.tell("initiative", a=a, b=b, bonus_a=bonus["a"], bonus_b=bonus["b"], side=first)
    return replace(state, first=first)


def _end(state: WalkersState, _action: Action, cup: Cup) -> WalkersState:
    cup.tell("passed", side=state.phasing, stage=state.stage)
    return _end_phase(state, cup)


_VERBS: Mapping[str, Callable[[WalkersState, Action, Cup], WalkersState]] = {
    "end": _end,
    "cease": lambda state, _action, _cup: replace(state, volley=None),
    "forgo": lambda state, _action, _cup: replace(state, choice=None),
    "place": cover.place,
    "move": movement.move,
    "transform": movement.transform,
    "combine": movement.combine,
    "fire": fire.shoot,
    "melee": fire.shoot,
    "stray": fire.stray,
    "suppress": fire.suppress,
    "pick": fire.pick,
    "accept": fire.accept,
    "refuse": fire.refuse,
}
