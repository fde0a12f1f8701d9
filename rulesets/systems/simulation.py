"""Whole campaigns between programs. Everyone is present, and dice fight every game."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import cycle
from random import Random

from rulesets.auto_resolve import LOSER_FALLS, WINNER_FALLS, Contender, after_wounds, auto_resolve
from rulesets.dice import Dice, SeededDice
from rulesets.island.contests import ContestedZone, are_opposed, roll_cover
from rulesets.island.event_battles import skirmish
from rulesets.island.orders import Order
from rulesets.island.state import FIT, Geography, Island, Player, PlayerKey, ZoneKey
from rulesets.results import DRAW, Listed, Result
from rulesets.systems import games
from rulesets.systems.book import Book, Game
from rulesets.systems.bots import bot_challenges, bot_stakes
from rulesets.systems.careers import careers_of
from rulesets.systems.land import Land, make_land
from rulesets.systems.rounds import advance, next_round
from rulesets.systems.state import Entrant, Inputs, State
from rulesets.systems.system import System
from rulesets.systems.teams import team_names

MODELS = 10  # in each detachment, of equal points
DECLINES = 0.15  # so that a trial shows what a decline leads to
DRAWN_ON = 8  # one game in so many

Strategy = Callable[[Island, PlayerKey, Random, Mapping[PlayerKey, Order] | None], Order]


def at_start(
    system: System,
    hqs: Mapping[PlayerKey, ZoneKey],
    geography: Geography | None = None,
    *,
    land: Land | None = None,
    teams: Sequence[int] = (),
    seed: str = "1",
) -> State:
    """Without orders, only the keys of `hqs` matter. `teams` has their sizes, if they differ."""
    keys = list(team_names(system)) or [""]
    joined = cycle(
        [key for key, size in zip(keys, teams, strict=False) for _ in range(size)] or keys
    )
    state = State({key: Entrant(is_automatic=True, team=next(joined)) for key in hqs}, Book())
    if system.places:
        return state._replace(land=land or make_land(system, len(hqs), seed))
    if system.orders is None:
        return state
    assert geography is not None
    models = {str(number): FIT for number in range(1, MODELS + 1)}
    players = {key: Player(key, hq=zone, at=zone, models=models) for key, zone in hqs.items()}
    owners = {zone: key for key, zone in hqs.items()}
    sides = {key: seat.team for key, seat in state.seats.items() if seat.team}
    return state._replace(island=Island(geography, system.options(1), players, owners, teams=sides))


def play_rounds(
    system: System, state: State, strategies: Mapping[PlayerKey, Strategy], seed: str, most: int
) -> Iterator[State]:
    """Gives the state at the end of each round."""
    rng = Random(seed)
    while state.round <= most:
        state = _round(system, state, strategies, rng, SeededDice(f"{seed} / turn {state.round}"))
        yield state
        if state.winners:
            return
        state = next_round(system, state)


def _round(
    system: System,
    state: State,
    strategies: Mapping[PlayerKey, Strategy],
    rng: Random,
    dice: SeededDice,
) -> State:
    if state.island and not (state.island.options.open_orders or system.counts_battles):
        state = state._replace(stage="orders")  # with secret orders, initiative only sorts the log
    else:
        state = advance(system, state, Inputs(), dice).state
    sources = system.in_round(state.round).sources
    if "challenge" in sources:
        bots = rng.sample(state.present(), len(state.present()))
        state = state.after(bot_challenges(system, state, bots, rng, dice, DECLINES))
    if "log" in sources and "draw" not in sources:
        state = _log_games(system, state, rng, dice)
    if state.stage != "battles":
        given = _orders(state, strategies, rng)
        state = advance(system, state, Inputs(time_is_up=True, orders=given), dice).state
    if state.land:
        state = state.after(
            bot_stakes(system, state, state.book.open_games(), state.present(), rng)
        )
    played = state.book.open_games()
    results = {game.key: _play(system, state, game, dice) for game in played}
    reported = {game.key: float(n) for n, game in enumerate(played)}
    return advance(system, state, Inputs(True, results=results, reported=reported), dice).state


def _log_games(system: System, state: State, rng: Random, dice: Dice) -> State:
    """Those with no game find each other, and two play once more."""
    busy = {side for game in state.book.open_games() for side in game.sides}
    idle = [key for key in state.present() if key not in busy]
    rng.shuffle(idle)
    extra = [rng.sample(state.present(), 2)] if state.present()[1:] else []
    for sides in [*zip(idle[::2], idle[1::2], strict=False), *extra]:
        if state.holder(sides[0]) != state.holder(sides[1]):
            state = state.after(games.log_game(system, state, sides, dice))
    return state


def _orders(
    state: State, strategies: Mapping[PlayerKey, Strategy], rng: Random
) -> dict[PlayerKey, Order]:
    island = state.island
    if island is None:
        return {}
    if not island.options.open_orders:
        return {p.key: strategies[p.key](island, p.key, rng, None) for p in island.still_in()}
    orders: dict[PlayerKey, Order] = {}
    for key in state.initiative:
        orders[key] = strategies[key](island, key, rng, orders)
    return orders


def _play(system: System, state: State, game: Game, turn_dice: SeededDice) -> Result:
    dice = SeededDice(f"{turn_dice.seed} / {game.zone or game.key}")
    if island := state.island:
        contest = state.contests.get(game.key) or skirmish(island, game.sides)
        cover = roll_cover(contest, turn_dice).pieces if contest.cover else 0
        result = _fight(island, contest, cover, dice)
    elif dice.roll(DRAWN_ON, "drawn") == 1:
        result = DRAW
    else:
        rivals = list({state.holder(side): side for side in game.sides}.values())
        result = Result(rivals[dice.roll(len(rivals), "winner") - 1])
    if system.units:
        result = _with_units(state, game, result, dice)
    if margins := system.results.margins:
        result = result._replace(margin=margins[dice.roll(len(margins), "margin") - 1])
    if names := system.results.tallies:
        won = result.winner and state.holder(result.winner)
        tallies = {
            side: {n: dice.roll(10, f"{n} / {holder}") + 10 * (holder == won) for n in names}
            for side, holder in zip(game.sides, map(state.holder, game.sides), strict=True)
        }
        result = result._replace(tallies=tallies)
    return result


def _with_units(state: State, game: Game, result: Result, dice: Dice) -> Result:
    """Off the island, each side has hired one for each of its dead."""
    listed, casualties = {}, {}
    for side in game.sides:
        careers = {key: c for (_, key), c in careers_of(state.book.happenings, side).items()}
        dead = {key for key, career in careers.items() if career.is_dead}
        size = MODELS + (0 if state.island else len(dead))
        listed[side] = {
            key: Listed(f"#{key}", is_resting=key in careers and careers[key].misses > 0)
            for key in map(str, range(1, size + 1))
            if key not in dead
        }
        fit = [key for key, unit in listed[side].items() if not unit.is_resting]
        falls_on = WINNER_FALLS if side == result.winner else LOSER_FALLS
        if state.island:
            casualties[side] = {key: 0 for key in result.casualties.get(side, {}) if key in fit}
        else:
            rolls = {key: dice.roll(10, f"falls / {side} / {key}") for key in fit}
            casualties[side] = {key: 0 for key, face in rolls.items() if face <= falls_on}
    return result._replace(listed=listed, casualties=casualties)


def _fight(island: Island, contest: ContestedZone, cover: int, dice: Dice) -> Result:
    if not are_opposed(island, contest.fighting):
        return Result(next(iter(contest.fighting), None))
    sides = [_contender(island, contest, side, cover) for side in contest.fighting]
    verdict = auto_resolve(sides, dice)
    casualties = {side: dict.fromkeys(fallen, 0) for side, fallen in verdict.casualties.items()}
    return Result(verdict.winner, casualties)


def _contender(island: Island, contest: ContestedZone, side: PlayerKey, cover: int) -> Contender:
    models = island.players[side].models if side in contest.detachments else {}
    living = {key: model for key, model in models.items() if model.state != "dead"}
    each = island.options.detachment / MODELS
    points = sum(after_wounds(each, m.arm + m.leg if m.marks else 0) for m in living.values())
    if side in (contest.garrison, contest.stand_in):
        points += island.options.garrison
    return Contender(side, points, cover if side == contest.cover else 0, list(living))
