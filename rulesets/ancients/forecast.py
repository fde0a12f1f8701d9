"""What a shock would be like, shown before it is committed to."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence

from rulesets.ancients import shock
from rulesets.ancients.counters import KINDS, name_of
from rulesets.ancients.log import EDGES
from rulesets.ancients.odds import Cause, Fight, foremost, losses, odds, shares
from rulesets.ancients.state import AncientsState, AncientsUnit
from rulesets.hexes.views import FactLine, Tone, percent, signed
from rulesets.phrases import Phrase, phrase

CAUSES: Mapping[Cause, Phrase] = {
    "charisma": phrase("Charisma of leaders in the fight"),
    "size": phrase("Difference in size"),
    "phalanx": phrase("Phalanx fighting to its front"),
    "unsteady": phrase("Troops ill-suited to shock"),
    "height": phrase("Higher ground"),
    "wound": phrase("Arm wound"),
}


def forecast(state: AncientsState, changed: Sequence[AncientsUnit] = ()) -> list[FactLine]:
    """The fights of these units, were they so; or with none, of all who are committed."""
    if changed:
        new = {unit.key: unit for unit in changed}
        state = state.but(units=tuple(new.get(unit.key, unit) for unit in state.units))
    concerned: Collection[AncientsUnit] = changed or state.units
    facts = [
        FactLine(
            phrase("%(unit)s is routed, and will be lost.", unit=name_of(state, key)), tone="good"
        )
        for key in dict.fromkeys(
            foe.key
            for unit in shock.attackers(state)
            for foe in shock.foes(state, unit)
            if unit in concerned and foe.status == "routed"
        )
    ]
    for fight in shock.fights(state):
        if any(unit in concerned for unit in fight.attackers):
            facts += _facts(state, fight)
    return facts


def _facts(state: AncientsState, fight: Fight) -> Iterator[FactLine]:
    chances = odds(state, fight)
    ours, theirs = ([name_of(state, unit.key) for unit in units] for units in fight)
    yield FactLine(phrase("%(attackers)s against %(defenders)s", attackers=ours, defenders=theirs))
    why = EDGES[chances.edge]
    kind, against = (KINDS[state.profile(foremost(state, units)).kind] for units in fight)
    types = phrase("%(attackers)s against %(defenders)s", attackers=kind, defenders=against)
    if chances.edge == "none":
        yield FactLine(why)
    elif chances.edge == "defender":
        yield FactLine(why, types, "bad")
        yield FactLine(phrase("Hits on the attacker"), "×3", "bad")
    else:
        yield FactLine(why, types if chances.edge == "attacker" else "", "good")
        yield FactLine(phrase("Hits on the defender"), "×2", "good")
    for cause, value in chances.modifiers.items():
        yield FactLine(CAUSES[cause], signed(value), _tone(value))
    if any(unit.doing.has_moved for unit in fight.attackers):
        yield FactLine(phrase("Both sides first check TQ, which may add hits."), tone="warning")
    for (taken, dealt), faces in Counter(losses(state, chances, n) for n in range(10)).items():
        words = phrase(
            "Hits: %(taken)s on the attacker, %(dealt)s on the defender", taken=taken, dealt=dealt
        )
        yield FactLine(words, percent(faces / 10), _tone(dealt - taken))
    for role, units in enumerate(fight):
        spread = [shares(state, units, losses(state, chances, n)[role]) for n in range(10)]
        for unit in units:
            if faces := sum(hits[unit.key] >= state.cohesion(unit) for hits in spread):
                words = phrase("Chance that %(unit)s routs", unit=name_of(state, unit.key))
                yield FactLine(words, percent(faces / 10), "good" if role else "bad")


def _tone(lead: int) -> Tone:
    return "good" if lead > 0 else "bad" if lead < 0 else "plain"
