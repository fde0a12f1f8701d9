"""The standings and the awards, derived from the book."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from rulesets.island.score import points
from rulesets.island.state import PlayerKey
from rulesets.systems.book import Book
from rulesets.systems.state import State
from rulesets.systems.system import System, folded

OPPONENTS = "opponents' "


class Placing(NamedTuple):
    player: PlayerKey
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
    land = ["points"] if system.orders else []
    return _once([*land, *system.counters, *system.results.tallies, "wins"])


def shown_measures(system: System) -> list[str]:
    """Those that rank the players, and then the other counters and tallies."""
    ranked = () if system.standings.ladder else system.ranked_by
    return _once([*ranked, *system.counters, *system.results.tallies])


def measure(state: State, name: str) -> Counter[PlayerKey]:
    name, book = folded(name), state.book
    values: Counter[PlayerKey] = Counter()
    counted = [(g, side) for g in book.games.values() for side in g.sides if g.counts_for(side)]
    if name.startswith(OPPONENTS):
        theirs = measure(state, name.removeprefix(OPPONENTS))
        for game, side in counted:
            values[side] += sum(theirs[other] for other in game.sides if other != side)
    elif name == "wins":
        values.update(side for game, side in counted if side in game.verdict.winners)
    elif name == "points" and state.island:
        values.update(points(state.island))
    else:
        for (player, counter), total in book.totals().items():
            values[player] += total * (folded(counter) == name)
        for game, side in counted:
            for tally, value in game.verdict.tallies.get(side, {}).items():
                values[side] += value * (folded(tally) == name)
    return values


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
    """Of those still in, best first."""
    scores: dict[PlayerKey, tuple[int, ...]]
    if system.standings.ladder:
        rungs = {player: n for n, player in enumerate(ladder(state.book))}
        scores = {key: (-rungs.get(key, len(rungs)),) for key in state.still_in()}
    else:
        measures = [measure(state, name) for name in system.ranked_by]
        scores = {key: tuple(values[key] for values in measures) for key in state.still_in()}
    best_first = sorted(scores.values(), reverse=True)
    found = {key: best_first.index(score) + 1 for key, score in scores.items()}
    return dict(sorted(found.items(), key=lambda entry: entry[1]))


def standings(system: System, state: State) -> list[Placing]:
    ranked = ranks(system, state)
    measures = {name: measure(state, name) for name in shown_measures(system)}
    record: Counter[tuple[PlayerKey, str]] = Counter()
    for game in state.book.games.values():
        winners = game.verdict.winners
        for side in filter(game.counts_for, game.sides):
            record[side, "won" if side in winners else "lost" if winners else "drawn"] += 1
    byes = Counter(player for _number, player in state.book.byes)
    placings = []
    for key in dict.fromkeys([*ranked, *state.seats]):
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
