"""A hint for each kind of decision, in a scenario that teaches."""

from collections.abc import Iterator, Mapping

from rulesets.ancients import cohesion, leaders, lines, missiles, orders, shock
from rulesets.ancients.plain_play import gap
from rulesets.ancients.state import AncientsState
from rulesets.hexes.views import Lesson
from rulesets.phrases import Phrase, phrase

_TRUMP = phrase(
    "A trump stops the enemy leader for this turn. It is worth the risk when his next orders "
    "would hurt you."
)
HINTS: Mapping[str, Phrase] = {
    "cover": phrase("Rough ground slows the enemy, and costs his heavy troops a hit."),
    "react": phrase("Reaction fire costs nothing."),
    "withdraw": phrase("Light troops should step back: heavy troops beat them in shock."),
    "momentum": phrase("A failed roll for momentum costs nothing."),
    "own trump": phrase(
        "Your weaker leader goes first, unless a better one trumps him. With the enemy still far "
        "off, there is no need to risk it."
    ),
    "trump": _TRUMP,
    "orders": phrase(
        "Units act only on a leader’s orders. Tap a counter with a white rim, then a blue hex. Its "
        "point shows its front: keep that toward the enemy."
    ),
    "line": phrase(
        "Like units side by side are a line. Pick one and choose “Move the whole line” to bring "
        "them all on with one command."
    ),
    "again": phrase(
        "Your leader has momentum, and gives orders again. A unit that moves twice in a turn takes "
        "a hit, so it may be better to wait."
    ),
    "contact": phrase(
        "The enemy is in reach. Move so that he is in front of you to attack; tap the hex to see "
        "the chances first. From a flank you do double."
    ),
    "shock": phrase(
        "Attacks are fought when you end the orders. Send in any other units first, and ride your "
        "leader to one of them to add his charisma."
    ),
    "missiles": phrase(
        "Pick a unit with missiles, then an enemy, to soften it. Hits add up until it routs."
    ),
    "rally": phrase(
        "A unit of yours has routed. Pick it and rally it, or it will run off and count as lost."
    ),
    "recover": phrase("A unit with hits and no enemy beside it can re-form, to shed some."),
    "ride": phrase(
        "Your leader does not follow his troops. Pick his star and ride him along, to keep them "
        "inside his purple range."
    ),
}


def lessons(state: AncientsState) -> list[Lesson]:
    if state.result or not state.ground.scenario.teaches:
        return []
    if state.agenda:
        keys = [state.agenda[0].kind.removeprefix("counter-")]
    else:
        keys = list(_in_orders(state))
    return [Lesson(key, HINTS[key]) for key in keys]


def _in_orders(state: AncientsState) -> Iterator[str]:
    phase, leader = state.phase, leaders.active(state)
    assert phase
    ready = [unit for unit in state.army(leader.side) if orders.can_order(state, unit)]
    steady = [unit for unit in ready if unit.status == "steady"]
    fits = {
        "orders": bool(ready),
        "shock": bool(shock.attackers(state)),
        "rally": len(steady) < len(ready),
        "again": phase.number > 1,
        "line": lines.may_command(state) and any(len(lines.line_of(state, u)) > 1 for u in steady),
        "contact": any(gap(state, unit.at) <= state.allowance(unit) for unit in steady),
        "missiles": any(missiles.targets(state, u) or missiles.raids(state, u) for u in steady),
        "recover": any(cohesion.can_recover(state, unit) for unit in steady),
        "ride": not phase.has_ridden and bool(phase.orders or phase.line),
    }
    return (key for key, is_so in fits.items() if is_so)
