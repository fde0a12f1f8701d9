"""Each legal action as a button, with what to know before pressing it."""

from collections.abc import Mapping

from rulesets.hexes.actions import Action
from rulesets.hexes.views import FactLine, Offer, percent, signed
from rulesets.phrases import Phrase, named, phrase
from rulesets.walkers import fire, movement, turns
from rulesets.walkers.aim import Modifier, aim, damages, mean_damage
from rulesets.walkers.answers import suppression_chance
from rulesets.walkers.counters import name_of
from rulesets.walkers.state import WalkersState, WalkersUnit

BANDS = (phrase("Short range"), phrase("Medium range"), phrase("Long range"))
MODIFIERS: Mapping[Modifier, Phrase] = {
    "pre-emptive": phrase("Pre-emptive fire"),
    "same hex": phrase("In the same hex"),
    "stack": phrase("Ground units in the stack"),
    "pilot": phrase("Pilot’s hit value"),
    "arm": phrase("Arm wound"),
}
FACINGS = (
    phrase("facing east"),
    phrase("facing south-east"),
    phrase("facing south-west"),
    phrase("facing west"),
    phrase("facing north-west"),
    phrase("facing north-east"),
)


def offers(state: WalkersState, unit: WalkersUnit | None) -> list[Offer]:
    found = []
    if unit and (actions := turns.legal_actions(state, unit.key)):
        costs = movement.destinations(state, unit) if state.stage == "movement" else {}
        cheapest = {move.to: move for move in sorted(costs, key=lambda move: -costs[move])}
        for action in actions:
            offer = (
                _move(unit, action, costs[action]) if action in costs else _own(state, unit, action)
            )
            is_plain = (
                cheapest.get(action.to) == action and action.to != unit.at and not offer.facts
            )
            found.append(offer._replace(tap=phrase("Move the unit")) if is_plain else offer)
    return found + [_general(state, action) for action in turns.legal_actions(state)]


def shot_facts(state: WalkersState, firer: WalkersUnit, target: WalkersUnit) -> list[FactLine]:
    odds = damages(state, firer, target)
    least, most, fatal = min(odds), max(odds), odds.get(state.durability(target), 0)
    chance = aim(state, firer, target).chance
    return [
        *_aim_facts(state, firer, target),
        FactLine(phrase("Damage from a hit"), f"{least}–{most}" if least < most else str(most)),
        FactLine(phrase("Average damage from a hit"), f"{mean_damage(state, firer, target):.1f}"),
        FactLine(phrase("Chance to wreck it"), percent(chance * fatal)),
    ]


def _aim_facts(state: WalkersState, firer: WalkersUnit, target: WalkersUnit) -> list[FactLine]:
    shot, hexes = aim(state, firer, target), firer.at.distance(target.at)
    facts = [FactLine(phrase("Distance in hexes"), str(hexes))]
    if added := shot.distance - hexes:
        flies = state.profile(target).flies
        why = phrase("Added for a flyer") if flies else phrase("Added for firing uphill")
        facts.append(FactLine(why, signed(added), "bad"))
    return [
        *facts,
        FactLine(BANDS[shot.band], f"{shot.base}+"),
        *(
            FactLine(MODIFIERS[name], signed(value), "good" if value < 0 else "bad")
            for name, value in shot.modifiers.items()
        ),
        FactLine(phrase("Needed on two dice"), f"{max(2, shot.number)}+"),
        FactLine(phrase("Chance to hit"), percent(shot.chance)),
    ]


def _move(unit: WalkersUnit, action: Action, cost: int) -> Offer:
    assert action.to is not None
    to, facts = action.to.name, []
    words = phrase("Move to %(hex)s", hex=to)
    if action.option:
        words = phrase("Charge to %(hex)s", hex=to)
        facts = [FactLine(phrase("The pilot gives no modifier until recovered."), tone="warning")]
    elif action.to == unit.at:
        words = phrase("Turn in %(hex)s", hex=to)
    return _faced(Offer(action, words, action.to, phrase("%(cost)s MP", cost=cost), facts))


def _faced(offer: Offer) -> Offer:
    facing = offer.action.facing
    if facing is None:
        return offer
    words = phrase("%(action)s, %(facing)s", action=offer.words, facing=FACINGS[facing])
    return offer._replace(words=words, angle=60 * facing)


def _own(state: WalkersState, unit: WalkersUnit, action: Action) -> Offer:
    spent = phrase("The unit is then spent.")
    if action.verb == "transform":
        form = state.ground.profiles[state.profile(unit).transforms or unit.form]
        return _faced(
            Offer(action, phrase("Transform: %(form)s", form=named(form.name)), note=spent)
        )
    if action.verb == "combine":
        words = phrase("Combine with %(target)s", target=name_of(state, action.target))
        return Offer(action, words, note=spent)
    if action.to:
        exposed = fire.exposed(state, unit, action.to)
        toughest = min(exposed, key=lambda each: suppression_chance(state, unit, each))
        words = phrase("Suppress hex %(hex)s", hex=action.to.name)
        offer = _suppression(state, unit, toughest, action, words)
    else:
        offer = _shot(state, unit, action)
    if state.stage in ("pre-emptive", "melee"):
        return offer._replace(facts=[*offer.facts, FactLine(spent, tone="warning")])
    return offer


def _suppression(
    state: WalkersState, firer: WalkersUnit, target: WalkersUnit, action: Action, words: Phrase
) -> Offer:
    chance = suppression_chance(state, firer, target)
    facts = [
        *_aim_facts(state, firer, target),
        FactLine(phrase("Suppression does no damage, but leaves every unit in the hex spent.")),
    ]
    if not (state.is_stack(target.at) or target.is_spent):
        facts.append(FactLine(phrase("A lone unit may refuse, and lose 1 durability instead.")))
    note = phrase("%(chance)s%% to suppress", chance=round(100 * chance))
    return Offer(action, words, target.at, note, facts)


def _shot(state: WalkersState, firer: WalkersUnit, action: Action) -> Offer:
    target, name = state.by_key[action.target], name_of(state, action.target)
    if target.status == "wreck":
        words = phrase("Clear the wreck of %(target)s", target=name)
        return Offer(action, words, target.at, phrase("No roll is needed."))
    words = {
        "fire": phrase("Fire at %(target)s", target=name),
        "melee": phrase("Attack %(target)s in melee", target=name),
        "stray": phrase("Roll a stray shot at %(target)s", target=name),
    }[action.verb]
    note = phrase("%(chance)s%% to hit", chance=round(100 * aim(state, firer, target).chance))
    return Offer(action, words, target.at, note, shot_facts(state, firer, target), is_main=True)


def _general(state: WalkersState, action: Action) -> Offer:
    match action.verb:
        case "place" if action.to:
            words = phrase("Place cover in %(hex)s", hex=action.to.name)
            return Offer(action, words, action.to, tap=phrase("Place cover"))
        case "stray":
            # With no hex, a question's answers are shown without anything being tapped.
            return _shot(state, fire.firer_of(state), action)._replace(at=None)
        case "pick":
            words = phrase("%(target)s takes the shot", target=name_of(state, action.target))
            target = state.by_key[action.target]
            return _suppression(state, fire.firer_of(state), target, action, words)._replace(
                at=None
            )
        case "accept":
            return Offer(action, phrase("Accept, and be spent"), is_main=True)
        case "refuse":
            is_fatal = state.durability(state.by_key[action.target]) == 1
            note = phrase("This would wreck the unit.") if is_fatal else None
            return Offer(action, phrase("Refuse, and lose 1 durability"), note=note)
        case "forgo":
            return Offer(action, phrase("Roll no stray shot"))
        case "cease":
            return Offer(action, phrase("Cease fire with this unit"))
    if state.to_place:
        return Offer(action, phrase("Place no more cover"))
    is_idle = not any(unit.has_acted for unit in state.units)
    warning = phrase("None of your units has acted in this phase.") if is_idle else None
    return Offer(action, phrase("End the phase"), warning=warning)
