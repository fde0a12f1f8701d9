"""The draw: everyone who is present and has no game gets one."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import combinations

import rustworkx

from rulesets.dice import Dice, shuffled
from rulesets.facts import Fact
from rulesets.island.state import PlayerKey
from rulesets.phrases import phrase
from rulesets.systems.book import Book, Entry, Game
from rulesets.systems.games import CalledOff, pair
from rulesets.systems.realm import Holder
from rulesets.systems.standings import measure, ranks
from rulesets.systems.state import NotAllowed, Recorder, State
from rulesets.systems.system import System

Group = tuple[PlayerKey, ...]
Cost = Callable[[PlayerKey, PlayerKey], int]
Holders = Mapping[PlayerKey, Holder]
Matcher = Callable[[Sequence[PlayerKey]], list[Group]]

MOST_GAP = 10**7  # so that the matching's weights stay within its integers


class DrawHeld(Fact, kind="draw_held"):
    """What a draw goes by, besides the book and its lots, so that anyone can make it again."""

    players: tuple[PlayerKey, ...]
    seats: tuple[PlayerKey, ...]
    is_circle: bool = False
    has_three_way: bool = False
    standings: tuple[tuple[PlayerKey, int, int], ...] = ()  # for Swiss: each one's rank and score
    teams: tuple[tuple[PlayerKey, Holder], ...] = ()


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
    held, rolls = _held(system, state, players), Recorder(dice)
    groups, byes = pairing(held, state.book, state.round, rolls)
    made = pair(system, state, "draw", groups, dice)
    return [held, *rolls.told("draw"), *made, *map(ByeGiven, byes)]


def _held(system: System, state: State, players: Sequence[PlayerKey]) -> DrawHeld:
    rules = system.in_round(state.round).games
    ranked = ranks(system, state) if rules.draw == "swiss" else {}
    scores = {}
    if ranked:
        values = ranked if system.standings.ladder else measure(state, system.ranked_by[0])
        scores = {key: max(-MOST_GAP, min(MOST_GAP, values[key])) for key in ranked}
    return DrawHeld(
        players=tuple(players),
        seats=tuple(state.seats),
        is_circle=rules.draw == "round_robin" and not system.teams,
        has_three_way=rules.odd == "three_way",
        standings=tuple((key, rank, scores[key]) for key, rank in ranked.items()),
        teams=tuple((key, seat.team) for key, seat in state.seats.items() if seat.team),
    )


def pairing(
    held: DrawHeld, book: Book, number: int, dice: Dice
) -> tuple[list[Group], list[PlayerKey]]:
    """The games and the byes of round `number`. The dice page calls it too, to check them."""
    met = Counter(
        frozenset(two)
        for game in book.games.values()
        if game.is_meeting
        for two in combinations(game.sides, 2)
    )
    groups = _circle(held, number, met) if held.is_circle else []
    fixed = {key for group in groups for key in group}
    # The lots break every tie below.
    left = shuffled([k for k in held.players if k not in fixed], dice, f"draw / {book.serial}")
    ranked = {key: rank for key, rank, _score in held.standings}
    holders = {key: key for key in held.seats} | dict(held.teams)
    cost = _cost(held, met)
    match = partial(_match, holders, cost)
    had = Counter(player for _number, player in book.byes)
    next_for_a_bye = sorted(left, key=lambda key: (had[key], -ranked.get(key, 0)))
    byes: list[PlayerKey] = []
    if held.teams and (larger := _outnumbering(holders, left)):
        spare = max(0, len(larger) - 2 * (len(left) - len(larger)))  # past two to one
        byes = [key for key in next_for_a_bye if key in larger][:spare]
        playing = [key for key in left if key not in byes]
        groups = _doubled_up(_games_shared(book, holders), playing, larger, match, cost)
    elif len(left) % 2 == 0:
        groups += match(left)
    elif held.has_three_way and held.players[1:]:
        groups = min(
            (_with_third([*groups, *match(_but(left, odd))], odd, cost) for odd in left),
            key=lambda found: sum(cost(*two) for g in found for two in combinations(g, 2)),
        )
    else:
        byes = next_for_a_bye[:1]
        groups += match(_but(left, byes[0]))
    place = {key: n for n, key in enumerate(ranked or held.seats)}
    groups = [tuple(sorted(group, key=place.__getitem__)) for group in groups]
    return sorted(groups, key=lambda group: place[group[0]]), byes


def _outnumbering(holders: Holders, players: Sequence[PlayerKey]) -> set[PlayerKey]:
    """The members of a team that has more here than all the others together."""
    [(team, size)] = Counter(holders[key] for key in players).most_common(1)
    return {key for key in players if holders[key] == team and 2 * size > len(players)}


def _games_shared(book: Book, holders: Holders) -> Counter[PlayerKey]:
    return Counter(
        side
        for game in book.games.values()
        for side in game.sides
        if sum(holders[other] == holders[side] for other in game.sides) > 1
    )


def _doubled_up(
    shared: Counter[PlayerKey],
    players: Sequence[PlayerKey],
    larger: set[PlayerKey],
    match: Matcher,
    cost: Cost,
) -> list[Group]:
    """The larger team's players take turns to share a game, two against one."""
    many = sorted((key for key in players if key in larger), key=shared.__getitem__)
    spare = 2 * len(many) - len(players)
    firsts, seconds = set(many[:spare]), many[spare : 2 * spare]
    groups = match([key for key in players if key not in seconds])
    for second in seconds:
        hosts = [group for group in groups if len(group) == 2 and firsts.intersection(group)]
        groups = [g for g in groups if g not in hosts] + _with_third(hosts, second, cost)
    return groups


def _cost(held: DrawHeld, met: Counter[frozenset[PlayerKey]]) -> Cost:
    """One more meeting costs more than any sum of squared gaps."""
    scores = dict.fromkeys(held.seats, 0) | {key: score for key, _rank, score in held.standings}
    meeting = len(scores) * (max(scores.values()) - min(scores.values())) ** 2 + 1
    return lambda a, b: met[frozenset((a, b))] * meeting + (scores[a] - scores[b]) ** 2


def _match(holders: Holders, cost: Cost, players: Sequence[PlayerKey]) -> list[Group]:
    twos = combinations(enumerate(players), 2)
    costs = [(i, j, cost(a, b)) for (i, a), (j, b) in twos if holders[a] != holders[b]]
    most = max((each for _i, _j, each in costs), default=0) + 1
    graph: rustworkx.PyGraph[PlayerKey, int] = rustworkx.PyGraph()
    graph.add_nodes_from(players)
    graph.add_edges_from([(i, j, most - each) for i, j, each in costs])
    matched = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return [(players[i], players[j]) for i, j in sorted(map(sorted, matched))]


def _with_third(groups: Sequence[Group], third: PlayerKey, cost: Cost) -> list[Group]:
    joined = min(groups, key=lambda group: sum(cost(third, key) for key in group))
    return [(*group, third) if group is joined else group for group in groups]


def _circle(held: DrawHeld, number: int, met: Counter[frozenset[PlayerKey]]) -> list[Group]:
    """The circle method's pairs that are both here.

    It takes the turn of the circle that has been played least, so a late joiner causes few repeats.
    """
    hub, *ring = [*held.seats, *[""] * (len(held.seats) % 2)][::-1]
    size, turns = len(ring), []
    for turn in range(number - 1, number - 1 + size):
        facing = [
            (ring[(turn + n) % size], ring[(turn - n) % size]) for n in range(1, size // 2 + 1)
        ]
        turns.append([(hub, ring[turn % size]), *facing])
    chosen = min(turns, key=lambda pairs: sum(met[frozenset(two)] for two in pairs))
    return [two for two in chosen if set(two) <= set(held.players)]


def _but(players: Sequence[PlayerKey], odd: PlayerKey) -> list[PlayerKey]:
    return [key for key in players if key != odd]
