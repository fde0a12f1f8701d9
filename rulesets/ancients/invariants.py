"""What is true of every state that the rules can reach."""

from collections.abc import Iterator

from rulesets.ancients.state import AncientsState


def faults(state: AncientsState) -> Iterator[str]:
    held, tiles = {}, state.land.tiles
    for unit in state.units:
        if unit.status == "lost":
            continue
        for at in state.shape(unit).hexes:
            if at in held or at not in tiles:
                yield f"{unit.key} is off the map or shares hex {at.name}"
            held[at] = unit.key
        profile = state.profile(unit)
        if not 0 <= unit.hits <= profile.tq or (unit.hits == profile.tq) != (
            unit.status == "routed"
        ):
            yield f"{unit.key} is {unit.status} with {unit.hits} hits"
        if unit.status == "routed" and profile.kind == "EL":
            yield f"{unit.key} routed and did not rampage"
    if held != state.holders:
        yield "the index of hexes is out of date"
    for leader in state.leaders:
        is_overrun = state.enemies_in([leader.at], leader.side) and state.army(leader.side)
        if leader.at not in tiles or is_overrun:
            yield f"{leader.key} is off the map or among the enemy"
        if leader.lines > state.ratings(leader).lines:
            yield f"{leader.key} gave too many line commands"
    active = [leader.key for leader in state.leaders if leader.status == "active"]
    if active != ([state.phase.leader] if state.phase else []):
        yield "the active leader is not the one whose phase it is"
    if phase := state.phase:
        most = 0 if phase.line == "given" else state.ground.ratings[phase.leader].initiative
        if phase.orders > most or phase.number > state.ground.tables.most_phases:
            yield f"{phase.leader} gave too many orders"
    if state.turn > state.ground.scenario.turns:
        yield "the battle ran past its last turn"
