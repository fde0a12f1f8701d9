"""A second or two of bot campaigns, played in a process of their own.

A thread would share the interpreter's lock with pages and turns, which must then wait for it after
every query. A process also yields to them by its priority, and can be stopped if it overruns.

The standard pools do not serve: ProcessPoolExecutor cannot stop a worker before Python 3.14,
multiprocessing.Pool never notices that one has died, and both either fork a process that has
threads or import its main script again.
"""

import os
import pickle
import subprocess
import sys
import time
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from campaign.fairness.tally import Tally
from rulesets.dice import child_seed
from rulesets.island.simulation import simulate
from rulesets.island.state import Geography, Options
from rulesets.systems.system import System
from rulesets.systems.trial import TrialSums

GAMES = 2000
SEED = "1"
LONGEST_CAMPAIGN = 100  # turns
CHUNK_SECONDS = 2.0
OVERRUN_SECONDS = 180


class Chunk(NamedTuple):
    geography: Geography
    options: Options
    starts: tuple[str, ...]
    so_far: Tally
    games: int  # of the whole trial
    seconds: float  # no campaign but the first begins after this
    seed: str = SEED


class SystemChunk(NamedTuple):
    system: str  # as JSON
    geography: Geography | None
    starts: tuple[str, ...]  # one for each player, and empty with no orders
    so_far: TrialSums
    games: int
    seconds: float


def play_system(chunk: SystemChunk) -> TrialSums:
    system, sums = System.model_validate_json(chunk.system), replace(chunk.so_far)
    until = time.monotonic() + chunk.seconds
    for number in range(sums.played, chunk.games):
        sums.play(system, chunk.starts, chunk.geography, child_seed(SEED, f"game {number}"))
        if time.monotonic() >= until:
            break
    return sums


def play(chunk: Chunk) -> Tally:
    """Carries the tally on. Where one chunk ends and the next begins makes no difference to it."""
    so_far = chunk.so_far
    tally = replace(so_far, wins=dict(so_far.wins), squares=dict(so_far.squares))
    until = time.monotonic() + chunk.seconds
    numbers = range(tally.played, chunk.games)
    starts = sorted(chunk.starts)
    for outcome in simulate(
        chunk.geography, chunk.options, starts, chunk.seed, numbers, max_turns=LONGEST_CAMPAIGN
    ):
        tally.add(outcome)
        if time.monotonic() >= until:
            break
    return tally


def play_apart(chunk: Chunk | SystemChunk) -> tuple[Any, float]:
    """Also gives the processor's seconds. Raises SubprocessError if the process fails."""
    done = subprocess.run(
        [sys.executable, "-m", __name__],
        cwd=Path(__file__).parents[2],
        input=pickle.dumps((isinstance(chunk, SystemChunk), tuple(chunk))),
        capture_output=True,
        timeout=OVERRUN_SECONDS,
        check=True,
    )
    tally, seconds = pickle.loads(done.stdout)
    return tally, seconds


if __name__ == "__main__":
    if sys.platform != "win32":
        os.nice(10)
    is_of_system, parts = pickle.load(sys.stdin.buffer)
    played = play_system(SystemChunk(*parts)) if is_of_system else play(Chunk(*parts))
    pickle.dump((played, time.process_time()), sys.stdout.buffer)
