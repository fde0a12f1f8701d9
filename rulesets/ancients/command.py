"""Whose phase it is: activation, momentum, trumps, and the end of a turn.

Rulings: tied leaders of one side go in the order of the scenario's list. A side has one try at each
chance to trump. A leader passed over by his own side's trump still waits his turn, and a trump of
momentum cannot itself be trumped.
"""

from rulesets.ancients import cohesion, leaders, shock
from rulesets.ancients.state import AncientsState, Doing, Leader, Phase, Task, die
from rulesets.hexes.actions import other
from rulesets.hexes.cup import Cup

NEXT = Task("next", "a")


def waiting(state: AncientsState) -> list[Leader]:
    """Lowest initiative first."""
    found = (leader for leader in state.leaders if leader.status == "waiting")
    return sorted(found, key=lambda leader: state.ratings(leader).initiative)


def call_next(state: AncientsState, cup: Cup) -> AncientsState:
    queue = waiting(state)
    if not queue:
        return _end_turn(state, cup)
    lowest = state.ratings(queue[0]).initiative
    tied = [leader for leader in queue if state.ratings(leader).initiative == lowest]
    leader = tied[0]
    if len({each.side for each in tied}) == 2:
        if state.tie and state.tie[0] == lowest:
            leader = next(each for each in tied if each.side != state.tie[1])
        else:
            side = "a" if die(cup, "tied initiative") < 5 else "b"
            leader = next(each for each in tied if each.side == side)
            cup.tell("tie", unit=leader.key)
        state = state.but(tie=(lowest, leader.side))
    return state.first(
        Task("own trump", leader.side, leader.key), Task("activate", leader.side, leader.key)
    )


def activate(state: AncientsState, task: Task, cup: Cup) -> AncientsState:
    is_again = state.phase and state.phase.leader == task.unit
    phase = Phase(task.unit, state.phase.number + 1 if state.phase and is_again else 1)
    cup.tell("activated", unit=task.unit, number=phase.number)
    return state.with_leader(state.leader(task.unit)._replace(status="active")).but(phase=phase)


def end_phase(state: AncientsState, cup: Cup) -> AncientsState:
    state = shock.resolve(state, cup)
    for unit in state.units:
        if unit.doing.order:
            state = state.with_unit(unit._replace(doing=Doing()))
    leader = leaders.active(state)
    assert state.phase
    if (
        state.phase.number < state.ground.tables.most_phases
        and state.ratings(leader).initiative >= state.trumped_at
        and not leaders.is_engaged(state, leader)
    ):
        return state.first(Task("momentum", leader.side, leader.key))
    return finish(state, leader.key).first(NEXT)


def finish(state: AncientsState, key: str) -> AncientsState:
    state = state.with_leader(state.leader(key)._replace(status="finished"))
    return state.but(phase=None) if state.phase and state.phase.leader == key else state


def seek_momentum(state: AncientsState, cup: Cup) -> AncientsState:
    leader = leaders.active(state)
    if not _test(state, leader, "momentum", cup):
        return finish(state, leader.key).first(NEXT)
    return state.first(
        Task("trump", other(leader.side), leader.key), Task("activate", leader.side, leader.key)
    )


def trumpers(state: AncientsState, task: Task) -> list[Leader]:
    """Those who may trump the leader of this task."""
    beat = state.ground.ratings[task.unit].initiative
    return [x for x in waiting(state) if x.side == task.side and state.ratings(x).initiative > beat]


def trump(state: AncientsState, task: Task, leader: Leader, cup: Cup) -> AncientsState:
    """The agenda holds only the activation that is at stake."""
    if not _test(state, leader, "trump", cup, target=task.unit):
        return finish(state, leader.key)
    state = state.but(
        trumped_at=max(state.trumped_at, state.ratings(leader).initiative),
        agenda=(Task("activate", leader.side, leader.key),),
    )
    if task.kind == "own trump":
        if state.tie == (state.ground.ratings[task.unit].initiative, task.side):
            # He has not gone after all, so he keeps the place that he won among the tied.
            state = state.but(tie=(state.tie[0], other(task.side)))
        return state.first(Task("counter-trump", other(leader.side), leader.key))
    return finish(state, task.unit)


def _test(state: AncientsState, leader: Leader, purpose: str, cup: Cup, **data: str) -> bool:
    needs = state.ratings(leader).initiative
    success = die(cup, purpose) <= needs
    cup.tell(purpose, unit=leader.key, needs=needs, success=success, **data)
    return success


def _end_turn(state: AncientsState, cup: Cup) -> AncientsState:
    for key in [unit.key for unit in state.units if unit.status == "routed"]:
        state = cohesion.run(state, state.unit(key), cup)
    if result := cohesion.verdict(state):
        cup.tell("ended", winner=result.winner, reason=result.reason)
        return state.but(result=result)
    cup.tell("turn", turn=state.turn + 1)
    return state.but(
        turn=state.turn + 1,
        units=tuple(unit._replace(moves=0) if unit.moves else unit for unit in state.units),
        leaders=tuple(leader._replace(status="waiting", lines=0) for leader in state.leaders),
        tie=None,
        trumped_at=0,
        agenda=(NEXT,),
    )
