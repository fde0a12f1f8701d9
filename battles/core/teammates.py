"""Teammates in one battle are one party: they share its result and its tallies."""

from collections.abc import Iterable, Sequence

from battles.models import Side
from battles.outcome import Outcome


def parties(sides: Iterable[Side]) -> list[list[Side]]:
    """Each team's sides, in the order in which they come. A side with no team is on its own."""
    found: dict[str, list[Side]] = {}
    for side in sides:
        found.setdefault(side.party, []).append(side)
    return list(found.values())


def for_teams(outcome: Outcome, sides: Sequence[Side]) -> Outcome:
    """A team's first side stands for it, so that its members' accounts of one game are equal."""
    if not any(side.team for side in sides):
        return outcome
    winner, allies, tallies = outcome.winner, set(outcome.allies), dict(outcome.tallies)
    for party in parties(side for side in sides if side.is_fighting):
        keys = [side.key for side in party]
        if winner in keys:
            winner = keys[0]
        if winner in keys or allies.intersection(keys):
            allies.update(keys)
        given = [tallies[key] for key in keys if tallies.get(key)]
        for key in keys if given else ():
            names = dict.fromkeys(name for each in given for name in each)
            tallies[key] = {n: max(each[n] for each in given if n in each) for n in names}
    shared = {"winner": winner, "allies": tuple(sorted(allies - {winner})), "tallies": tallies}
    return outcome.model_copy(update=shared)
