"""One simulated campaign, written out for other programs to read."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from rulesets.systems.book import Game
from rulesets.systems.careers import careers_of
from rulesets.systems.standings import measure, measure_names, ranks
from rulesets.systems.state import State
from rulesets.systems.system import System, UnitRules
from rulesets.systems.teams import team_names


def transcript(
    system: System, start: State, rounds: Iterable[State], borders: Iterable[Sequence[str]]
) -> dict[str, Any]:
    told, last, names = [], start, team_names(system)

    def named(owners: Mapping[str, str]) -> dict[str, str]:
        return {place: names.get(owner, owner) for place, owner in sorted(owners.items())}

    for state in rounds:
        told.append(
            {
                "limit": system.limit(state.round),
                "games": [_game(game) for game in state.book.games_in(state.round)],
                "byes": [key for key in state.seats if (state.round, key) in state.book.byes],
                "out": [key for key in last.seats if key not in last.still_in()],
                "owners": named(_owners(state)),
                **({"buildings": state.book.realm.buildings} if system.buildings else {}),
            }
        )
        last = state
    counters = [
        n for n in measure_names(system) if n not in (*system.results.tallies, "wins", "places")
    ]
    totals = {name: measure(last, name) for name in counters}
    realm, hqs = last.book.realm, start.island.players if start.island else {}
    if start.land:
        neighbours = start.land.geography.neighbours
        borders = [(one, other) for one in neighbours for other in neighbours[one] if one < other]
    teams = {names[team]: {n: totals[n][team] for n in counters} for team in names}
    return {
        "teams": {key: names.get(seat.team) for key, seat in start.seats.items()},
        "homes": {key: player.hq for key, player in hqs.items()} or realm.homes,
        "owners": named(realm.closes[0].owners if realm.closes else _owners(start)),
        "borders": [list(border) for border in borders],
        "rounds": told,
        "counters": {key: {name: totals[name][key] for name in counters} for key in start.seats},
        **({"team_counters": teams} if teams else {}),
        **({"values": {p: t.value for p, t in start.land.terms.items()}} if start.land else {}),
        **({"units": _units(system.units, last)} if system.units else {}),
        "ranks": ranks(system, last),
        "winners": list(last.winners),
    }


def _game(game: Game) -> dict[str, Any]:
    verdict = game.verdict
    where_given = {
        "forfeit": game.status == "forfeit",
        "attacker": game.stake and game.stake.place and game.stake.attacker,
        "scenario": game.scenario,
        "margin": verdict.margin,
        "tallies": verdict.tallies,
        "friendly_for": list(verdict.friendly_for),
    }
    return {
        "sides": list(game.sides),
        "winners": list(verdict.winners),
        "stake": game.zone or (game.stake and game.stake.place) or None,
        "from": game.source,
        **{key: value for key, value in where_given.items() if value},
    }


def _units(rules: UnitRules, state: State) -> dict[str, dict[str, Any]]:
    units: dict[str, dict[str, Any]] = {key: {} for key in state.seats}
    for (player, key), career in careers_of(state.book.happenings).items():
        units[player][key] = {
            "counters": {name: career.total(name) for name in rules.counters},
            "marks": list(career.marks),
            "misses": career.misses,
            "died_in": career.died_in,
        }
    return units


def _owners(state: State) -> dict[str, str]:
    if state.island:
        return {zone: state.holder(owner) for zone, owner in state.island.owners.items()}
    return state.book.realm.owners
