"""Plays a written case through the functions that resolve real turns."""

from typing import Any

from rulesets.island import facts
from rulesets.island.cases import Case, ResultPart
from rulesets.island.score import points
from rulesets.island.supply import injury_label
from rulesets.results import DRAW, Result
from rulesets.systems.book import Book
from rulesets.systems.rounds import advance
from rulesets.systems.state import Entrant, Inputs, State
from rulesets.systems.system import System


class WrittenDice:
    """The injury rolls that a case gives. No other roll changes its outcome."""

    def __init__(self, case: Case) -> None:
        self.rolls = {
            injury_label(key, model): (key, model, (case.injury_dice.get(key) or {}).get(model))
            for key, player in case.players.items()
            for model in player.models
        }

    def roll(self, sides: int, label: str) -> int:
        if label not in self.rolls:
            return 1
        player, model, die = self.rolls[label]
        if die is None:
            raise ValueError(f"injury_dice: {player!r} is cut off, so {model!r} needs a D10")
        return die


def adjudicate(case: Case) -> dict[str, Any]:
    start, dice = case.island(), WrittenDice(case)
    system = System(orders=start.options)
    seats = dict.fromkeys(start.players, Entrant())
    state = State(seats, Book(), start.turn, "orders", island=start)
    inputs = Inputs(time_is_up=True, orders=case.given_orders())
    moved, events, _awaiting = advance(system, state, inputs, dice)
    results = {key: _result(case.results.get(c.zone)) for key, c in moved.contests.items()}
    retreats = {key: str(zone) for key, zone in case.retreats.items() if zone is not None}
    state, inputs = moved, inputs._replace(results=results, retreats=retreats)
    while state.stage != "done":
        state = advance(system, state, inputs, dice).state
    island = state.island
    assert island is not None
    cut_off = {fact.player for fact in events if isinstance(fact, facts.CutOff)}
    totals = points(island)
    return {
        "refused": sorted(f.player for f in events if isinstance(f, facts.OrderRefused)),
        "battles": {
            zone: {
                "sides": list(contest.sides),
                "garrison": contest.garrison,
                "cover": contest.cover,
            }
            for zone, contest in sorted((c.zone, c) for c in moved.contests.values())
        },
        "supplied": sorted({player.key for player in start.still_in()} - cut_off),
        "fortified": sorted(island.fortified),
        "winners": list(state.winners),
        "players": {
            key: {
                "hq": player.hq,
                "at": player.at,
                "zones": island.zones_of(key),
                "points": totals[key],
                "models": {
                    name: {"state": model.state, "arm": model.arm, "leg": model.leg}
                    for name, model in sorted(player.models.items())
                },
            }
            for key, player in sorted(island.players.items())
        },
    }


def _result(part: ResultPart | None) -> Result:
    if part is None:
        return DRAW
    casualties = {side: dict.fromkeys(models or (), 0) for side, models in part.casualties.items()}
    return Result(part.winner, casualties, tuple(part.allies))
