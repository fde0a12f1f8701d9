"""One simulated campaign, written out for other programs to read."""

from collections.abc import Iterable, Sequence
from typing import Any

from rulesets.systems.book import Game
from rulesets.systems.standings import measure, measure_names, ranks
from rulesets.systems.state import State
from rulesets.systems.system import System


def transcript(
    system: System, start: State, rounds: Iterable[State], borders: Iterable[Sequence[str]]
) -> dict[str, Any]:
    told, last = [], start
    for state in rounds:
        told.append(
            {
                "limit": system.limit(state.round),
                "games": [_game(game) for game in state.book.games_in(state.round)],
                "byes": [key for key in state.seats if (state.round, key) in state.book.byes],
                "out": [key for key in last.seats if key not in last.still_in()],
                "owners": _owners(state),
            }
        )
        last = state
    counters = [n for n in measure_names(system) if n not in (*system.results.tallies, "wins")]
    totals = {name: measure(last, name) for name in counters}
    return {
        "teams": dict.fromkeys(start.seats),
        "homes": {key: p.hq for key, p in start.island.players.items()} if start.island else {},
        "owners": _owners(start),
        "borders": [list(border) for border in borders],
        "rounds": told,
        "counters": {key: {name: totals[name][key] for name in counters} for key in start.seats},
        "ranks": ranks(system, last),
        "winners": list(last.winners),
    }


def _game(game: Game) -> dict[str, Any]:
    verdict = game.verdict
    where_given = {
        "forfeit": game.status == "forfeit",
        "scenario": game.scenario,
        "margin": verdict.margin,
        "tallies": verdict.tallies,
        "friendly_for": list(verdict.friendly_for),
    }
    return {
        "sides": list(game.sides),
        "winners": list(verdict.winners),
        "stake": game.zone or None,
        "from": game.source,
        **{key: value for key, value in where_given.items() if value},
    }


def _owners(state: State) -> dict[str, str]:
    return dict(sorted(state.island.owners.items())) if state.island else {}
