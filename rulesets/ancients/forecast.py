"""What a shock would be like, shown before it is committed to."""

from collections.abc import Collection, Iterator, Mapping

from rulesets.ancients import missiles, shock
from rulesets.ancients.counters import KINDS, name_of
from rulesets.ancients.log import EDGES
from rulesets.ancients.odds import Cause, Fight, foremost, odds
from rulesets.ancients.outlook import Approach, fates, under_fire
from rulesets.ancients.state import AncientsState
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


def forecast(coming: Approach, concerned: Collection[str]) -> list[FactLine]:
    """What these units would meet on the way, and their fights. The likely result comes first."""
    state = coming.state
    shy = dict.fromkeys(task.unit for task in coming.withdrawals)
    facts = [
        FactLine(
            phrase("%(unit)s may step back, out of the fight.", unit=name_of(state, key)),
            tone="warning",
        )
        for key in shy
    ]
    facts += [
        FactLine(
            phrase("%(unit)s is routed, and will be lost.", unit=name_of(state, key)), tone="good"
        )
        for key in dict.fromkeys(
            foe.key
            for unit in shock.attackers(state)
            for foe in shock.foes(state, unit)
            if unit.key in concerned and foe.status == "routed"
        )
    ]
    fights = [f for f in shock.fights(state) if any(u.key in concerned for u in f.attackers)]
    for fight in fights:
        facts += _result(coming, fight, is_sure=not any(u.key in shy for u in fight.defenders))
        facts += _reasons(state, fight)
    fighting = {unit.key for fight in fights for unit in fight.attackers}
    for task in coming.reactions:
        firer, target = state.unit(task.unit), state.unit(task.other)
        words = phrase("%(unit)s may fire at it on the way", unit=name_of(state, firer.key))
        chance = percent(missiles.aim(state, firer, target, "reaction").chance)
        facts.append(FactLine(words, phrase("%(chance)s to hit", chance=chance), "bad"))
    for key in dict.fromkeys(task.other for task in coming.reactions if task.other not in fighting):
        if rout := under_fire(state, state.unit(key), coming.reactions).get(0):
            words = phrase("Chance that %(unit)s routs", unit=name_of(state, key))
            facts.append(FactLine(words, percent(rout), "bad"))
    return facts


def _result(coming: Approach, fight: Fight, *, is_sure: bool) -> Iterator[FactLine]:
    state = coming.state
    ours, theirs = ([name_of(state, unit.key) for unit in units] for units in fight)
    title = phrase("%(attackers)s against %(defenders)s", attackers=ours, defenders=theirs)
    yield FactLine(title if is_sure else phrase("%(fight)s, if the enemy stands", fight=title))
    ends = fates(state, fight, coming.reactions)
    for unit in (*fight.defenders, *fight.attackers):
        hits, rout = ends[unit.key]
        words = {"hits": f"{hits:.1f}", "chance": percent(rout)}
        value = phrase("about %(hits)s hits, %(chance)s to rout", **words)
        if not is_sure and unit in fight.defenders:
            value = phrase("about %(hits)s hits, %(chance)s to rout if it stands", **words)
        yield FactLine(
            name_of(state, unit.key), value, "good" if unit in fight.defenders else "bad"
        )


def _reasons(state: AncientsState, fight: Fight) -> Iterator[FactLine]:
    chances = odds(state, fight)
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
        yield FactLine(phrase("Both sides first check TQ. The chances above allow for it."))


def _tone(lead: int) -> Tone:
    return "good" if lead > 0 else "bad" if lead < 0 else "plain"
