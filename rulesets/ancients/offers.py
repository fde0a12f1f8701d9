"""Legal actions, as buttons."""

from rulesets.ancients import cohesion, leaders, lines, missiles, movement, orders, shock, turns
from rulesets.ancients.counters import name_of
from rulesets.ancients.facing import angle, shape
from rulesets.ancients.forecast import forecast
from rulesets.ancients.outlook import Approach, approach
from rulesets.ancients.state import AncientsState, AncientsUnit
from rulesets.hexes.actions import Action, other
from rulesets.hexes.grid import Hex, turns_between
from rulesets.hexes.views import FactLine, Offer, percent
from rulesets.phrases import Phrase, phrase


def offers(state: AncientsState, key: str, focus: Hex | None) -> list[Offer]:
    if state.agenda:
        return [_answer(state, action) for action in turns.legal_actions(state)]
    found = [_order(state, each, focus) for each in turns.legal_actions(state, key)] if key else []
    found = _with_taps(state, found)
    is_done = not orders.orders_left(state)
    if shock.attackers(state):
        words = phrase("End the orders and fight")
        facts = forecast(Approach(state), state.ground.profiles)
        return [*found, Offer(orders.END, words, facts=facts, is_main=is_done)]
    phase = state.phase
    assert phase
    is_idle = not (phase.orders or phase.line or phase.has_ridden)
    warning = phrase("This leader has given no order in this phase.") if is_idle else None
    return [*found, Offer(orders.END, phrase("End the orders"), is_main=is_done, warning=warning)]


def _with_taps(state: AncientsState, found: list[Offer]) -> list[Offer]:
    """One tap makes a move that costs no hit and meets no enemy. It keeps its facing if it can."""
    best: dict[Hex, tuple[int, int, int, int]] = {}
    for n, action in enumerate(offer.action for offer in found):
        if action.verb == "move" and action.to and action.facing is not None:
            unit = state.unit(action.unit)
            route = movement.routes(state, unit)[action.to, action.facing]
            rank = (route.hits, turns_between(action.facing, unit.facing), route.cost, n)
            best[action.to] = min(best.get(action.to, rank), rank)
    tapped = list(found)
    for n, offer in enumerate(found):
        verb, key, to, facing, _target, _option = offer.action
        if to and verb == "line move":
            plan = lines.plan(state, state.unit(key), to)
            is_quiet = not offer.facts and all(_is_quiet(state, *each) for each in plan)
            tapped[n] = offer._replace(tap=offer.words, is_weighty=not is_quiet)
        elif to and facing is not None and best[to][-1] == n:
            unit = state.unit(key)
            route = movement.routes(state, unit)[to, facing]
            is_quiet = to != unit.at and _is_quiet(state, unit, route)
            tapped[n] = offer._replace(tap=phrase("Move the unit"), is_weighty=not is_quiet)
    return tapped


def _is_quiet(state: AncientsState, unit: AncientsUnit, route: movement.Route) -> bool:
    if "near the enemy" not in state.memo:
        enemies = state.army(other(unit.side))
        state.memo["near the enemy"] = {at for each in enemies for at in state.shape(each).around}
    passed = (shape(*pose, state.is_wide(unit)).hexes for pose in (unit.pose, *route.way))
    return not route.hits and all(map(state.memo["near the enemy"].isdisjoint, passed))


def _roll(needs: int) -> Phrase:
    return phrase("%(chance)s to succeed", chance=percent((needs + 1) / 10))


def _hit(shot: missiles.Shot) -> Phrase:
    return phrase("%(chance)s to hit", chance=percent(shot.chance))


def _answer(state: AncientsState, action: Action) -> Offer:
    task = state.agenda[0]
    match action.verb:
        case "cover":
            return Offer(
                action,
                phrase("Place cover here"),
                action.to,
                is_main=True,
                tap=phrase("Place cover"),
            )
        case "withdraw" if action.to:
            return Offer(
                action,
                phrase("Step back to %(hex)s", hex=action.to.name),
                action.to,
                tap=phrase("Step back"),
            )
        case "react":
            shot = missiles.aim(state, state.unit(task.unit), state.unit(task.other), "reaction")
            words = phrase("Fire at %(target)s", target=name_of(state, task.other))
            return Offer(action, words, note=_hit(shot), is_main=True)
        case "momentum":
            note = _roll(state.ground.ratings[task.unit].initiative)
            return Offer(action, phrase("Roll for momentum"), note=note, is_main=True)
        case "trump":
            words = phrase("Trump with %(leader)s", leader=name_of(state, action.target))
            return Offer(action, words, note=_roll(state.ground.ratings[action.target].initiative))
    refusals = {
        "withdraw": phrase("Stand fast"),
        "react": phrase("Do not fire"),
        "momentum": phrase("Finish with this leader"),
    }
    return Offer(
        action, refusals.get(task.kind, phrase("Do not trump")), is_main=task.kind == "own trump"
    )


def _order(state: AncientsState, action: Action, focus: Hex | None) -> Offer:
    if action.verb == "ride" and action.to:
        return Offer(
            action,
            phrase("Ride to %(hex)s", hex=action.to.name),
            action.to,
            is_main=True,
            tap=phrase("Ride there"),
        )
    unit = state.unit(action.unit)
    match action.verb:
        case "move":
            return _move(state, unit, action, focus)
        case "line move" | "line fire":
            return _line(state, unit, action, focus)
        case "attack":
            foes = [action.target] if action.target else [x.key for x in shock.foes(state, unit)]
            words = phrase("Attack %(target)s", target=[name_of(state, key) for key in foes])
            facts = forecast(approach(state, action), [unit.key])
            return Offer(action, words, facts=facts, is_main=True)
        case "rally":
            note = _roll(cohesion.rally_needs(state, leaders.active(state)))
            return Offer(action, phrase("Rally"), note=note, is_main=True)
        case "recover":
            hits = min(unit.hits, state.ground.tables.recovery)
            return Offer(
                action, phrase("Re-form"), note=phrase("Hits removed: %(hits)s", hits=hits)
            )
    target, manner = state.unit(action.target), missiles.manner_of(action)
    name = name_of(state, target.key)
    words = phrase("Fire at %(target)s", target=name)
    if manner == "hit and run":
        words = phrase("Hit and run at %(target)s", target=name)
    elif manner == "moving" and not unit.doing.order:
        words = phrase("Fire at %(target)s, then move", target=name)
    at = focus if focus in state.shape(target).hexes else target.at
    return Offer(action, words, at, _hit(missiles.aim(state, unit, target, manner)))


def _move(state: AncientsState, unit: AncientsUnit, action: Action, focus: Hex | None) -> Offer:
    assert action.to and action.facing is not None
    route = movement.routes(state, unit)[action.to, action.facing]
    note = phrase("%(cost)s MP", cost=route.cost)
    if route.hits:
        note = phrase("%(cost)s MP, hits taken: %(hits)s", cost=route.cost, hits=route.hits)
    words = phrase("Move to %(hex)s", hex=action.to.name)
    if action.to == unit.at:
        words = phrase("Turn on the spot")
    facts = []
    if action.to == focus:
        coming = approach(state, action)
        facts = forecast(coming, [unit.key])
        if coming.state.unit(unit.key) in shock.attackers(coming.state):
            words = phrase("Move to %(hex)s and attack", hex=action.to.name)
    return Offer(action, words, action.to, note, facts, angle(action.facing))


def _line(state: AncientsState, unit: AncientsUnit, action: Action, focus: Hex | None) -> Offer:
    note = phrase("Line command, %(units)s units", units=len(lines.line_of(state, unit)))
    facts = []
    if (needs := lines.strategy_needs(state)) is not None:
        words = phrase("Beyond the overall commander’s range, this takes a strategy roll.")
        facts.append(FactLine(words, _roll(needs), "warning"))
    if not action.to:
        return Offer(action, phrase("Fire with the whole line"), note=note, facts=facts)
    if action.to == focus:
        plan = lines.plan(state, unit, action.to)
        if hits := sum(route.hits for _each, route in plan):
            facts.append(FactLine(phrase("Hits taken on the way"), str(hits), "warning"))
        facts += forecast(approach(state, action), [each.key for each, _route in plan])
    return Offer(action, phrase("Move the whole line"), action.to, note, facts, is_main=True)
