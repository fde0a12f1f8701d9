"""The standings and the awards, derived from the book."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from statistics import fmean
from typing import NamedTuple

from rulesets.island.score import party_points, points
from rulesets.island.state import PlayerKey
from rulesets.systems.book import Book, Game
from rulesets.systems.realm import Holder
from rulesets.systems.state import State
from rulesets.systems.system import System, folded
from rulesets.systems.teams import team_names

OPPONENTS = "opponents' "


class Placing(NamedTuple):
    player: Holder  # a team's key, in `team_standings`
    rank: int | None  # shared in a tie; None for a player who has left or is out
    played: int
    won: int
    drawn: int
    lost: int
    byes: int
    values: Mapping[str, int]  # by each of `shown_measures`


class Award(NamedTuple):
    name: str
    measure: str
    holders: tuple[PlayerKey, ...]  # none until someone has any
    value: int


def measure_names(system: System) -> list[str]:
    """What players can be ranked by. Each also has an "opponents' " form."""
    land = ["points"] if system.orders else ["places"] if system.places else []
    return _once([*land, *system.counters, *system.results.tallies, "wins"])


def shown_measures(system: System) -> list[str]:
    """Those that rank the players, and then the other counters and tallies."""
    ranked = () if system.standings.ladder else system.ranked_by
    return _once(
        [*ranked, *["places"] * bool(system.places), *system.counters, *system.results.tallies]
    )


def measure(state: State, name: str) -> Counter[Holder]:
    """Of each player, and of each team. A game counts once for a team."""
    name, book = folded(name), state.book
    values: Counter[Holder] = Counter()
    if name.startswith(OPPONENTS):
        theirs = measure(state, name.removeprefix(OPPONENTS))
        for game, account, sides in _counted(state):
            rivals = [s for s in game.sides if state.holder(s) != state.holder(sides[0])]
            met = rivals if account in state.seats else set(map(state.holder, rivals))
            values[account] += sum(theirs[other] for other in met)
    elif name == "wins":
        values.update(key for game, key, sides in _counted(state) if sides[0] in game.victors)
    elif name == "points" and state.island:
        totals = points(state.island)
        values.update({**totals, **party_points(state.island, totals)})
    elif name == "places" and state.land:
        for place, owner in book.realm.owners.items():
            values[owner] += state.land.worth(place, book.realm.buildings.get(place, ""))
        values.update({key: values[seat.team] for key, seat in state.seats.items() if seat.team})
    else:
        for (account, counter), total in book.totals().items():
            values[account] += total * (folded(counter) == name)
        for game, account, sides in _counted(state):
            # Teammates at one table are one side, so theirs is one number.
            told = (game.verdict.tallies.get(side, {}) for side in sides)
            found = (n for tallies in told for tally, n in tallies.items() if folded(tally) == name)
            values[account] += max(found, default=0)
    return values


def _counted(state: State) -> Iterator[tuple[Game, Holder, Sequence[PlayerKey]]]:
    """Each game, for each player and team that it counts for, with those who played for them."""
    for game in state.book.games.values():
        teams: dict[Holder, list[PlayerKey]] = {}
        for side in filter(game.counts_for, game.sides):
            yield game, side, (side,)
            if team := side in state.seats and state.seats[side].team:
                teams.setdefault(team, []).append(side)
        yield from ((game, team, sides) for team, sides in teams.items())


def ladder(book: Book) -> list[PlayerKey]:
    """From the top, with those who have left."""
    rungs = list(book.entrants)
    for climbs in book.climbs.values():
        for winner, loser in climbs:
            if {winner, loser} <= set(rungs) and rungs.index(winner) > rungs.index(loser):
                rungs.remove(winner)
                rungs.insert(rungs.index(loser), winner)
    return rungs


def ranks(system: System, state: State) -> dict[PlayerKey, int]:
    """Of the players still in, best first."""
    return _ranks(system, state, state.still_in())


def holder_ranks(system: System, state: State) -> dict[Holder, int]:
    """Of the teams where there are any, and otherwise of the players. These decide the campaign."""
    return _ranks(system, state, list(dict.fromkeys(map(state.holder, state.still_in()))))


def _ranks(system: System, state: State, keys: Sequence[Holder]) -> dict[Holder, int]:
    scores: dict[Holder, tuple[float, ...]]
    if system.standings.ladder:
        rungs = {player: n for n, player in enumerate(ladder(state.book))}
        held = defaultdict(list)  # a team stands at the mean of its members' rungs
        for player in state.still_in():
            for account in state.accounts([player]):
                held[account].append(rungs.get(player, len(rungs)))
        scores = {key: (-fmean(held[key]),) for key in keys}
    else:
        measures = [measure(state, name) for name in system.ranked_by]
        scores = {key: tuple(values[key] for values in measures) for key in keys}
    best_first = sorted(scores.values(), reverse=True)
    found = {key: best_first.index(score) + 1 for key, score in scores.items()}
    return dict(sorted(found.items(), key=lambda entry: entry[1]))


def standings(system: System, state: State) -> list[Placing]:
    return _placings(system, state, ranks(system, state), state.seats)


def team_standings(system: System, state: State) -> list[Placing]:
    if not system.teams:
        return []
    return _placings(system, state, holder_ranks(system, state), team_names(system))


def _placings(
    system: System, state: State, ranked: Mapping[Holder, int], everyone: Iterable[Holder]
) -> list[Placing]:
    measures = {name: measure(state, name) for name in shown_measures(system)}
    record = Counter(
        (account, "won" if sides[0] in game.victors else "lost" if game.victors else "drawn")
        for game, account, sides in _counted(state)
    )
    byes = Counter(player for _number, player in state.book.byes)
    placings = []
    for key in dict.fromkeys([*ranked, *everyone]):
        won, drawn, lost = (record[key, how] for how in ("won", "drawn", "lost"))
        values = {name: found[key] for name, found in measures.items()}
        played = won + drawn + lost
        placings.append(Placing(key, ranked.get(key), played, won, drawn, lost, byes[key], values))
    return placings


def awards(system: System, state: State) -> list[Award]:
    found = []
    for award in system.standings.awards:
        values = measure(state, award.most)
        best = max((values[key] for key in state.still_in()), default=0)
        holders = tuple(key for key in state.still_in() if values[key] == best > 0)
        found.append(Award(award.name, award.most, holders, best))
    return found


def _once(names: Iterable[str]) -> list[str]:
    spellings: dict[str, str] = {}
    for name in names:
        spellings.setdefault(folded(name), name)
    return list(spellings.values())
