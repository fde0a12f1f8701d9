"""Random campaigns on random maps, with the rules' invariants checked at every step."""

import json
from itertools import product
from random import Random
from types import SimpleNamespace

import pytest

from rulesets.dice import SeededDice
from rulesets.facts import read_fact
from rulesets.island.aftermath import Result
from rulesets.island.bots import bot_order, random_order
from rulesets.island.forecast import forecast
from rulesets.island.initiative import roll_initiative
from rulesets.island.landing import land
from rulesets.island.movement import resolve_orders
from rulesets.island.orders import VERBS, Order, is_legal, legal_orders
from rulesets.island.score import points
from rulesets.island.state import FIT, Geography, InjuryTable, Options
from rulesets.island.supply import supply_line
from rulesets.systems.book import Book, battle_key
from rulesets.systems.injuries import injuring
from rulesets.systems.rounds import advance
from rulesets.systems.state import Entrant, Inputs, State
from rulesets.systems.system import System

SEEDS = range(40)


def resolved(island, orders, dice, initiative=()):
    injure = injuring(System(orders=island.options), State({}, Book()))
    return resolve_orders(island, orders, dice, injure, initiative)


def random_island(rng):
    zones = [f"z{n}" for n in range(rng.randint(4, 14))]
    borders = [(zone, rng.choice(zones[:n])) for n, zone in enumerate(zones) if n]
    borders += [rng.sample(zones, 2) for _ in range(rng.randint(0, len(zones)))]
    options = Options(
        points_to_win=rng.randint(5, 16),
        centre_points=rng.randint(0, 6),
        hq_penalty=rng.randint(0, 5),
        owner_defends=rng.random() < 0.5,
        turn_limit=rng.randint(8, 25),
        injury_table=InjuryTable(*sorted(rng.choices(range(11), k=3))),
    )
    keys = [f"p{n}" for n in range(rng.randint(2, min(6, len(zones))))]
    geography = Geography.from_borders(rng.choice(zones), borders)
    island = land(geography, options, keys, zones, SeededDice(str(rng.random())))
    players = {
        key: player._replace(models=dict.fromkeys("abc"[: rng.randint(0, 3)], FIT))
        for key, player in island.players.items()
    }
    return island._replace(players=players)


def any_order(island, key, rng):
    if rng.random() < 0.15:
        return Order(rng.choice(VERBS), rng.choice([*island.geography.neighbours, None, "?"]))
    return rng.choice([random_order, bot_order])(island, key, rng)


def any_result(contest, rng):
    fallen = {
        side: {key: rng.randint(-1, 2) for key in rng.sample("abc", 2)} for side in contest.sides
    }
    return Result(rng.choice([None, *contest.fighting]), fallen, (rng.choice(contest.sides),))


def end_turn(movement, results, retreats):
    island = movement.island
    contests = {battle_key(island.turn, c.zone): c for c in movement.contests}
    seats = dict.fromkeys(island.players, Entrant())
    state = State(seats, Book(), island.turn, "battles", island=island, contests=contests)
    results = {battle_key(island.turn, zone): result for zone, result in results.items()}
    inputs, events = Inputs(time_is_up=True, results=results, retreats=retreats), []
    while state.stage != "done":
        state, told, _ = advance(System(orders=island.options), state, inputs, None)
        events += told
    return SimpleNamespace(island=state.island, winners=list(state.winners), events=events)


def campaign(seed):
    """Each turn as (the island before, orders, dice, movement, results, ending)."""
    rng = Random(seed)
    island = random_island(rng)
    while True:
        dice = SeededDice(f"{seed} / {island.turn}")
        orders = {key: any_order(island, key, rng) for key in island.players if rng.random() < 0.95}
        movement = resolved(island, orders, dice)
        results = {contest.zone: any_result(contest, rng) for contest in movement.contests}
        retreats = {key: rng.choice(list(island.geography.neighbours)) for key in island.players}
        ending = end_turn(movement, results, retreats)
        yield island, orders, dice, movement, results, ending
        if ending.winners:
            return
        island = ending.island._replace(turn=island.turn + 1)


@pytest.fixture(scope="module")
def turns():
    return [turn for seed in SEEDS for turn in campaign(seed)]


def test_the_campaigns_reach_the_rare_events_and_all_can_be_stored(turns):
    events = [e for *_, movement, _, ending in turns for e in movement.events + ending.events]
    assert [read_fact(e.kind, json.loads(json.dumps(e.data))) for e in events] == events
    assert {e.kind for e in events} >= {
        *("refused", "missed", "cover", "injury", "resupplied", "forfeit", "battle_drawn"),
        *("hq_fell", "hq_retaken", "retreat", "out", "victory"),
    }


def test_everyone_ends_in_a_zone_of_their_own_or_is_out_for_good(turns):
    for before, *_, ending in turns:
        after = ending.island
        for key, player in after.players.items():
            assert player.at in (after.zones_of(key) or [None])
            assert before.players[key].is_in or not player.is_in
            assert player.hq == before.players[key].hq
            assert player.models.keys() == before.players[key].models.keys()


def test_zones_change_hands_only_by_walking_in_or_winning(turns):
    for before, _, _, movement, _, ending in turns:
        after = ending.island
        assert before.owners.keys() <= after.owners.keys()
        assert before.fortified <= after.fortified <= after.owners.keys()
        contested = {contest.zone for contest in movement.contests}
        for zone, owner in after.owners.items() - before.owners.items():
            assert movement.island.players[owner].at == zone
            loser = before.players.get(before.owners.get(zone))
            if loser and (loser.hq == zone or before.options.owner_defends):
                assert zone in contested


def test_points_add_up_to_the_map_and_decide_the_winners(turns):
    for *_, ending in turns:
        island, options = ending.island, ending.island.options
        totals = points(island)
        homeless = sum(island.owners[p.hq] != p.key for p in island.players.values())
        centre = (island.geography.centre in island.owners) * (options.centre_points - 1)
        assert sum(totals.values()) == len(island.owners) + centre - homeless * options.hq_penalty
        standing = [totals[player.key] for player in island.still_in()]
        over = max(standing) >= options.points_to_win or len(standing) == 1
        assert bool(ending.winners) == (over or island.turn == options.turn_limit)
        assert all(totals[key] == max(standing) for key in ending.winners)


def test_supply_agrees_with_a_flood_from_the_hq_and_with_the_line_drawn(turns):
    for _, _, _, movement, _, _ in turns:
        island = movement.island
        contested = frozenset(contest.zone for contest in movement.contests)
        for player in island.still_in():
            roads = set(island.zones_of(player.key)) - contested | {player.hq}
            reached = {player.hq}
            for _ in roads:
                reached |= {n for z in reached & roads for n in island.geography.neighbours[z]}
            supplied = island.holds_hq(player) and player.at in reached
            assert (player.key in movement.supplied) == supplied
            assert (supply_line(island, player, contested).broken_at is None) == supplied


def test_supply_mends_everything_and_nothing_else_does(turns):
    for before, _, _, movement, _, _ in turns:
        for player in movement.island.still_in():
            for key, model in player.models.items():
                was = before.players[player.key].models[key]
                if player.key in movement.supplied:
                    assert model == FIT
                elif was.state == "casualty":
                    assert model.state != "casualty"
                    assert (model.arm - was.arm, model.leg - was.leg) in [(0, 0), (1, 0), (0, 1)]
                else:
                    assert model == was


def test_secret_and_open_orders_resolve_alike(turns):
    for before, orders, dice, secret, _, _ in turns:
        initiative, _ = roll_initiative(before, dice)
        in_turn = {key: orders[key] for key in initiative if key in orders}
        opened = resolved(before, in_turn, dice, initiative)
        assert opened.island == secret.island
        assert sorted(opened.contests) == sorted(secret.contests)
        assert (opened.supplied, set(opened.events)) == (secret.supplied, set(secret.events))
        assert sorted(map(repr, opened.events)) == sorted(map(repr, secret.events))


def test_initiative_is_highest_first_with_every_tie_broken(turns):
    for before, _, dice, *_ in turns:
        order, events = roll_initiative(before, dice)
        rolls = [tuple(event.data["dice"]) for event in events]
        assert sorted(order) == sorted(player.key for player in before.still_in())
        assert rolls == sorted(set(rolls), reverse=True)


def test_the_orders_offered_are_exactly_those_accepted(turns):
    for before, orders, _, movement, _, _ in turns:
        every = [Order(*pair) for pair in product(VERBS, [*before.geography.neighbours, None, "?"])]
        for key, player in before.players.items():
            offered = set(legal_orders(before, key))
            assert offered == {order for order in every if is_legal(before, player, order)}
            illegal = player.is_in and key in orders and orders[key] not in offered
            assert any(e.kind == "refused" and e.player == key for e in movement.events) == illegal


def test_a_forecast_comes_true_when_everyone_else_holds(turns):
    for before, _, dice, *_ in turns:
        key = before.still_in()[0].key
        order = random_order(before, key, Random(dice.seed))
        said = forecast(before, key, order)
        movement = resolved(before, {key: order}, dice)
        rolls = [e for e in movement.events if e.kind == "injury" and e.data["player"] == key]
        assert (said.supplied, said.rolls) == (key in movement.supplied, len(rolls))
        assert set(said.opponents) == {s for c in movement.contests for s in c.sides} - {key}


def test_a_bot_gives_a_legal_order_and_never_reads_a_rivals_list(turns):
    for before, *_ in turns:
        key = before.still_in()[0].key
        hidden = {k: p if k == key else p._replace(models=None) for k, p in before.players.items()}
        order = bot_order(before._replace(players=hidden), key, Random(1))
        assert order in legal_orders(before, key)
        assert order == bot_order(before, key, Random(1))
