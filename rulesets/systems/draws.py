"""The draw: everyone who is present and has no game gets one."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from itertools import combinations

import rustworkx

from rulesets.dice import Dice, shuffled
from rulesets.facts import Fact
from rulesets.island.state import PlayerKey
from rulesets.phrases import phrase
from rulesets.systems.book import Book, Entry, Game
from rulesets.systems.games import CalledOff, pair
from rulesets.systems.standings import measure, ranks
from rulesets.systems.state import NotAllowed, Recorder, State
from rulesets.systems.system import System

Group = tuple[PlayerKey, ...]
Cost = Callable[[PlayerKey, PlayerKey], int]
Matcher = Callable[[Sequence[PlayerKey]], list[Group]]

MOST_GAP = 10**7  # so that the matching's weights stay within its integers


class ByeGiven(Entry, kind="bye"):
    player: PlayerKey

    def enter(self, book: Book, number: int) -> None:
        book.byes.add((number, self.player))


class ByeWithdrawn(Entry, kind="bye_withdrawn"):
    player: PlayerKey

    def enter(self, book: Book, number: int) -> None:
        book.byes.discard((number, self.player))


def draw(system: System, state: State, dice: Dice) -> list[Fact]:
    games = state.book.games_in(state.round)
    busy = {side for game in games if game.is_meeting for side in game.sides}
    return _draw(system, state, [key for key in state.present() if key not in busy], dice)


def draw_latecomers(system: System, state: State, dice: Dice) -> list[Fact]:
    """Those who joined or came back after the draw meet each other, or whoever has the bye."""
    games = state.book.games_in(state.round)
    drawn = {side for game in games if game.status != "forfeit" for side in game.sides}
    idle = [key for key in state.present() if key not in drawn]
    with_byes = [key for key in idle if (state.round, key) in state.book.byes]
    if len(idle) < 2 or idle == with_byes:
        return []
    withdrawn: list[Fact] = [ByeWithdrawn(key) for key in with_byes]
    return withdrawn + _draw(system, state.after(withdrawn), idle, dice)


def swap(system: System, state: State, one: PlayerKey, other: PlayerKey, dice: Dice) -> list[Fact]:
    """Two players change places in the round's draw. Either may have the bye, or no game."""
    games = [_drawn_game(state, key) for key in (one, other)]
    if games[0] == games[1] or not {one, other} <= set(state.still_in()):
        raise NotAllowed(phrase("Choose two players who are not in the same game."))
    changed = {one: other, other: one}
    facts: list[Fact] = [CalledOff(game.key, game.sides) for game in games if game]
    for key in (one, other):
        if (state.round, key) in state.book.byes:
            facts += [ByeWithdrawn(key), ByeGiven(changed[key])]
    groups = [[changed.get(side, side) for side in game.sides] for game in games if game]
    return facts + pair(system, state.after(facts), "draw", groups, dice)


def _drawn_game(state: State, player: PlayerKey) -> Game | None:
    for game in state.book.games_in(state.round):
        if game.source == "draw" and player in game.sides and game.status != "void":
            if game.status != "open":
                raise NotAllowed(phrase("A game that has been played cannot be swapped."))
            return game
    return None


def _draw(system: System, state: State, players: Sequence[PlayerKey], dice: Dice) -> list[Fact]:
    if not players:
        return []
    rules, rolls = system.in_round(state.round).games, Recorder(dice)
    met = Counter(
        frozenset(two)
        for game in state.book.games.values()
        if game.is_meeting
        for two in combinations(game.sides, 2)
    )
    is_circle = rules.draw == "round_robin" and not system.teams
    groups = _circle(state, players, met) if is_circle else []
    fixed = {key for group in groups for key in group}
    # The lots break every tie below.
    left = shuffled([k for k in players if k not in fixed], rolls, f"draw / {state.book.serial}")
    ranked = ranks(system, state) if rules.draw == "swiss" else {}
    cost = _cost(system, state, met, ranked)
    match = partial(_match, state, cost)
    had = Counter(player for _number, player in state.book.byes)
    next_for_a_bye = sorted(left, key=lambda key: (had[key], -ranked.get(key, 0)))
    byes: list[PlayerKey] = []
    if system.teams and (larger := _outnumbering(state, left)):
        spare = max(0, len(larger) - 2 * (len(left) - len(larger)))  # past two to one
        byes = [key for key in next_for_a_bye if key in larger][:spare]
        groups = _doubled_up(state, [key for key in left if key not in byes], larger, match, cost)
    elif len(left) % 2 == 0:
        groups += match(left)
    elif rules.odd == "three_way" and players[1:]:
        groups = min(
            (_with_third([*groups, *match(_but(left, odd))], odd, cost) for odd in left),
            key=lambda found: sum(cost(*two) for g in found for two in combinations(g, 2)),
        )
    else:
        byes = next_for_a_bye[:1]
        groups += match(_but(left, byes[0]))
    place = {key: n for n, key in enumerate(ranked or state.seats)}
    groups = [tuple(sorted(group, key=place.__getitem__)) for group in groups]
    groups.sort(key=lambda group: place[group[0]])
    return [*rolls.told("draw"), *pair(system, state, "draw", groups, dice), *map(ByeGiven, byes)]


def _outnumbering(state: State, players: Sequence[PlayerKey]) -> set[PlayerKey]:
    """The members of a team that has more here than all the others together."""
    [(team, size)] = Counter(map(state.holder, players)).most_common(1)
    return {key for key in players if state.holder(key) == team and 2 * size > len(players)}


def _doubled_up(
    state: State, players: Sequence[PlayerKey], larger: set[PlayerKey], match: Matcher, cost: Cost
) -> list[Group]:
    """The larger team's players take turns to share a game, two against one."""
    shared = Counter(
        side
        for game in state.book.games.values()
        for side in game.sides
        if sum(state.holder(other) == state.holder(side) for other in game.sides) > 1
    )
    many = sorted((key for key in players if key in larger), key=shared.__getitem__)
    spare = 2 * len(many) - len(players)
    firsts, seconds = set(many[:spare]), many[spare : 2 * spare]
    groups = match([key for key in players if key not in seconds])
    for second in seconds:
        hosts = [group for group in groups if len(group) == 2 and firsts.intersection(group)]
        groups = [g for g in groups if g not in hosts] + _with_third(hosts, second, cost)
    return groups


def _cost(
    system: System, state: State, met: Counter[frozenset[PlayerKey]], ranked: dict[PlayerKey, int]
) -> Cost:
    """One more meeting costs more than any sum of squared gaps."""
    scores = dict.fromkeys(state.seats, 0)
    if ranked:
        values = ranked if system.standings.ladder else measure(state, system.ranked_by[0])
        scores |= {key: max(-MOST_GAP, min(MOST_GAP, values[key])) for key in ranked}
    meeting = len(scores) * (max(scores.values()) - min(scores.values())) ** 2 + 1
    return lambda a, b: met[frozenset((a, b))] * meeting + (scores[a] - scores[b]) ** 2


def _match(state: State, cost: Cost, players: Sequence[PlayerKey]) -> list[Group]:
    twos = combinations(enumerate(players), 2)
    costs = [(i, j, cost(a, b)) for (i, a), (j, b) in twos if state.holder(a) != state.holder(b)]
    most = max((each for _i, _j, each in costs), default=0) + 1
    graph: rustworkx.PyGraph[PlayerKey, int] = rustworkx.PyGraph()
    graph.add_nodes_from(players)
    graph.add_edges_from([(i, j, most - each) for i, j, each in costs])
    matched = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return [(players[i], players[j]) for i, j in sorted(map(sorted, matched))]


def _with_third(groups: Sequence[Group], third: PlayerKey, cost: Cost) -> list[Group]:
    joined = min(groups, key=lambda group: sum(cost(third, key) for key in group))
    return [(*group, third) if group is joined else group for group in groups]


def _circle(
    state: State, players: Sequence[PlayerKey], met: Counter[frozenset[PlayerKey]]
) -> list[Group]:
    """The circle method's pairs that are both here.

    It takes the turn of the circle that has been played least, so a late joiner causes few repeats.
    """
    hub, *ring = [*state.seats, *[""] * (len(state.seats) % 2)][::-1]
    size, turns = len(ring), []
    for turn in range(state.round - 1, state.round - 1 + size):
        facing = [
            (ring[(turn + n) % size], ring[(turn - n) % size]) for n in range(1, size // 2 + 1)
        ]
        turns.append([(hub, ring[turn % size]), *facing])
    chosen = min(turns, key=lambda pairs: sum(met[frozenset(two)] for two in pairs))
    return [two for two in chosen if set(two) <= set(players)]


def _but(players: Sequence[PlayerKey], odd: PlayerKey) -> list[PlayerKey]:
    return [key for key in players if key != odd]
