"""The draw for the largest club, through a whole league."""

import json
import subprocess
import sys
from collections.abc import Iterator
from time import process_time

from rulesets.dice import SeededDice
from rulesets.systems.draws import draw
from rulesets.systems.files import preset
from rulesets.systems.rounds import next_round
from rulesets.systems.simulation import at_start, play_rounds
from tools.benchmarks.figures import Figure, peak_memory

PLAYERS, ROUNDS = 64, 12


def pairing() -> Iterator[Figure]:
    """In a process of its own, so that its memory is the draw's alone."""
    done = subprocess.run([sys.executable, "-m", __name__], capture_output=True, check=True)
    seconds, megabytes = json.loads(done.stdout)
    basis = f"the slowest of {ROUNDS} rounds, Swiss and random"
    yield Figure(f"Pairing {PLAYERS} players, seconds", seconds, basis, most=1)
    yield Figure("Peak memory of a process that pairs them, MB", megabytes, most=200)


def _draws(way: str) -> Iterator[float]:
    system = preset("league").changed({("rounds", "count"): ROUNDS, ("games", "draw"): way})
    start = at_start(system, {f"p{n}": "" for n in range(PLAYERS)})
    for closed in play_rounds(system, start, {}, "1", ROUNDS):
        state, began = next_round(system, closed), process_time()
        draw(system, state, SeededDice(str(state.round)))
        yield process_time() - began


if __name__ == "__main__":
    slowest = max(*_draws("swiss"), *_draws("random"))
    json.dump([slowest, peak_memory()], sys.stdout)
