"""The battle as the board shows it."""

from collections.abc import Mapping, Sequence

from rulesets.hexes.actions import SIDES, SideKey, other
from rulesets.hexes.grid import Hex, within
from rulesets.hexes.views import FactLine, Focus, Panel, View, Wash
from rulesets.phrases import Phrase, named, phrase
from rulesets.walkers import cover, movement, progress, sight, turns
from rulesets.walkers.aim import bands, can_shoot, distance
from rulesets.walkers.counters import counter, name_of, unit_card
from rulesets.walkers.key_terms import terms_at
from rulesets.walkers.log import REASONS, STAGES
from rulesets.walkers.offers import offers, shot_facts
from rulesets.walkers.state import PHASES, Stage, WalkersState, WalkersUnit

PROMPTS: Mapping[Stage, Phrase] = {
    "pre-emptive": phrase(
        "Pick a unit and a target to fire early, or end the phase. The shot is easier, but the "
        "firer is spent: it cannot move or attack until it recovers."
    ),
    "movement": phrase("Pick a unit, then a hex to move it to. End the phase when you are done."),
    "melee": phrase("Pick a unit to attack an enemy in its own hex. The attacker is then spent."),
    "fire": phrase("The enemy has had its move. Pick a unit, then a target. Firing now is free."),
    "advancing": phrase("Units that are not spent may fire now. Pick a unit, then a target."),
}


def view(
    state: WalkersState,
    viewer: SideKey | None,
    focus: Focus,
    names: Mapping[SideKey, str] | None = None,
) -> View:
    scenario = state.ground.scenario
    key = focus.unit or (state.volley.firer if state.volley else "")
    unit = next((each for each in state.on_map if each.key == key), None)
    movers = set(turns.movers(state))
    choices = offers(state, unit) if viewer and viewer == turns.to_act(state) else []
    washes: dict[Wash, Sequence[Hex]] = {"goal": [*state.ground.objectives, *state.ground.exits]}
    panels: list[Panel] = []
    ray = None
    if state.to_place:
        washes["zone"] = cover.sites(state)
    if unit and unit.status == "live":
        washes |= _surroundings(state, unit)
        moves = [o.action for o in choices if o.action.verb == "move" and o.at == focus.at]
        if moves:
            washes["path"] = min(movement.route(state, move) for move in moves).way
        elif focus.at and focus.at in state.terrain and focus.at != unit.at:
            ray = (unit.at, focus.at)
            offered = {offer.action.target for offer in choices}
            panels, washes["block"] = _line_of_fire(state, unit, focus.at, offered)
    if state.choice:
        washes["target"] = [state.by_key[state.choice.among[0]].at]
    if unit:
        panels.append(unit_card(state, unit))
    place = focus.at or (unit.at if unit and focus.unit else None)
    return View(
        state.turn,
        scenario.turns,
        _track(state, scenario.names(names)),
        0 if state.to_place else state.phase - 1,
        _prompt(state),
        [counter(state, each, each.key in movers) for each in state.on_map],
        washes,
        choices,
        panels,
        ray,
        aim=progress.aim(state, viewer),
        goal=named(scenario.goal),
        score={side: progress.score(state, side) for side in SIDES},
        forces=scenario.listing.sides,
        here=terms_at(state, place) if place and place in state.terrain else (),
    )


def _track(state: WalkersState, names: Mapping[SideKey, str | Phrase]) -> list[Phrase]:
    track = [STAGES["cover"]] if state.to_place else []
    for stage, is_first in PHASES[1:-2]:
        name = names[state.first if is_first else other(state.first)]
        track.append(phrase("%(side)s: %(phase)s", side=name, phase=STAGES[stage]))
    return [*track, STAGES["initiative"], STAGES["joint recovery"]]


def _prompt(state: WalkersState) -> Phrase:
    if state.result:
        return REASONS[state.result.reason]
    if state.to_place:
        return phrase(
            "Pick a marked hex for cover, which counts as forest. Pieces left: %(left)s.",
            left=state.to_place.count(state.phasing),
        )
    if not state.volley:
        return PROMPTS[state.stage]
    firer = name_of(state, state.volley.firer)
    if not state.choice:
        left = state.volley.shots
        return phrase("%(unit)s may fire again. Shots left: %(left)s.", unit=firer, left=left)
    if state.choice.kind == "stray":
        return phrase("The shot missed, but it may stray into another enemy in that hex.")
    if state.choice.kind == "pick":
        return phrase("%(unit)s is suppressing a stack. Choose who takes the shot.", unit=firer)
    return phrase(
        "%(unit)s is suppressed. It may accept and be spent, or refuse and lose 1 durability.",
        unit=name_of(state, state.choice.among[0]),
    )


def _surroundings(state: WalkersState, unit: WalkersUnit) -> dict[Wash, Sequence[Hex]]:
    """Sight is shown to a walker in each hex, as far as the unit can fire."""
    near = [at for at in within(unit.at, bands(state.profile(unit))[-1]) if at in state.terrain]
    targets = {e.at for e in state.live(other(unit.side)) if can_shoot(state, unit, e)}
    washes: dict[Wash, Sequence[Hex]] = {
        "sight": [at for at in near if not sight.block(state, unit, at, "walker")],
        "target": sorted(targets & {unit.at} if state.stage == "melee" else targets),
    }
    if state.stage == "movement" and not (unit.is_spent or unit.has_acted or state.result):
        washes["reach"] = sorted({a.to for a in movement.destinations(state, unit) if a.to})
    return washes


def _line_of_fire(
    state: WalkersState, unit: WalkersUnit, place: Hex, offered: set[str]
) -> tuple[list[Panel], list[Hex]]:
    """What a shot into the hex would be like, or why there is none, and the hexes in its way."""
    targets = [each for each in state.live_at(place) if each.side != unit.side]
    if not targets:
        block = sight.block(state, unit, place, "walker")
        fact = (
            _blocked(block) if block else FactLine(phrase("Nothing blocks the view."), tone="good")
        )
        return [Panel(phrase("Line of sight"), [fact])], [block.at] if block else []
    panels, in_the_way = [], []
    for target in targets:
        far, most = distance(state, unit, target), bands(state.profile(unit))[-1]
        if block := sight.hidden_by(state, unit, target):
            facts = [_blocked(block)]
            in_the_way.append(block.at)
        elif far > most:
            words = phrase(
                "The distance counts as %(distance)s, and long range ends at %(most)s.",
                distance=far,
                most=most,
            )
            facts = [FactLine(words, tone="bad")]
        elif target.key in offered:
            continue
        else:
            later = FactLine(
                phrase("It is in sight, but this unit cannot fire now."), tone="warning"
            )
            facts = [later, *shot_facts(state, unit, target)]
        panels.append(
            Panel(phrase("A shot at %(target)s", target=name_of(state, target.key)), facts)
        )
    return panels, in_the_way


def _blocked(block: sight.Block) -> FactLine:
    at = block.at.name
    words = {
        "forest": phrase("The forest in %(hex)s blocks the view.", hex=at),
        "hill": phrase("The hill in %(hex)s blocks the view.", hex=at),
        "landship": phrase("The landship in %(hex)s blocks the view.", hex=at),
        "crowd": phrase("The crowd of walkers in %(hex)s blocks the view.", hex=at),
        "deep forest": phrase(
            "There is no sight into or out of the forest in %(hex)s at 5 hexes or more.", hex=at
        ),
    }
    return FactLine(words[block.cause], tone="bad")
