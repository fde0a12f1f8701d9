"""Turns a second in the rules engine, with the `diplomacy` package as a yardstick."""

import gc
from collections.abc import Iterator
from random import Random
from time import process_time

from diplomacy import Game

from campaign.maps.pierria import pierria
from rulesets.island.bots import random_order
from rulesets.island.simulation import simulate
from rulesets.island.state import Options
from tools.benchmarks.figures import Figure

ROUNDS = 16
CAMPAIGNS = 30
PHASES = 60


def engine() -> Iterator[Figure]:
    gc.freeze()  # or either might pay for a search through all of Django
    rounds = [(*_island(seed), *_diplomacy(seed)) for seed in range(1 + ROUNDS)]
    turns, ours, phases, theirs = map(sum, zip(*rounds[1:], strict=True))  # the first warms up
    basis = f"{turns / ours:.0f} and {phases / theirs:.0f} a second"
    ratio = (turns / ours) / (phases / theirs)
    yield Figure("Engine turns ÷ `diplomacy` movement phases", ratio, basis, least=20)


def _island(seed: int) -> tuple[float, float]:
    chart = pierria()
    geography = chart.geography()
    began = process_time()
    played = simulate(geography, Options(), chart.starts, str(seed), range(CAMPAIGNS), random_order)
    return sum(outcome.turns for outcome in played), process_time() - began


def _diplomacy(seed: int) -> tuple[float, float]:
    """Its retreats and builds are played but not timed, while our battles and retreats are."""
    rng, game = Random(seed), Game()
    phases, spent = 0, 0.0
    while phases < PHASES and not game.is_game_done:
        is_movement, began = game.phase_type == "M", process_time()
        possible = game.get_all_possible_orders()
        for power, places in game.get_orderable_locations().items():
            game.set_orders(power, [rng.choice(possible[at]) for at in places if possible[at]])
        game.process()
        if is_movement:
            phases, spent = phases + 1, spent + process_time() - began
    return phases, spent
