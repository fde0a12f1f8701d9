"""What a campaign costs the default site: disk, memory, and time in SQLite's one write lock.

It needs no server, so it also runs alone: python -m tools.benchmarks.sizes
"""

import json
import sqlite3
import subprocess
import sys
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter, sleep
from typing import Any, NamedTuple

from tools.benchmarks.figures import HEADING, Figure
from tools.drill.processes import site_environment

MOST_MEMORY = 300  # MB
LONGEST_WAIT = 1  # second


class Done(NamedTuple):
    answer: Any
    megabytes: float
    wait: float  # the longest that a write of someone else's waited meanwhile
    seconds: float
    processor: float  # seconds


def sizes() -> Iterator[Figure]:
    with TemporaryDirectory() as name:
        folder = Path(name)
        _do(folder, "migrate")
        turns = _do(folder, "island").answer["turns"]
        yield _growth("a turn of 7 players with no battle", [t for t in turns if not t[1]], 30)
        yield _growth("a turn of 7 players with battles", [t for t in turns if t[1]], None)
        for job, what, most in (
            ("league", "a league's round of 7 players", 30),
            ("vast_league", "a league's round of 64 players", 500),
            ("vast_island", "a turn of 64 players on 2,000 zones", 500),
        ):
            grown = _do(folder, job).answer
            yield _growth(what, grown["turns"], most)
        rollback = _do(folder, "roll_back", grown["campaign"]).processor
        yield Figure("Processor time for a rollback of those 64, s", rollback, "all in the lock")
        for kind in ("island", "league"):
            made = _do(folder, f"horde_{kind}").answer
            file, battles = folder / f"{kind}.zip", sum(count for _size, count in made["turns"])
            for verb, *words in (("export", "export", made["campaign"]), ("import", "load")):
                done = _do(folder, *words, file)
                what = f"the {verb} of 7 lists of 500 models after 41 turns ({kind})"
                basis = f"{battles} battles, in {file.stat().st_size / 1000:.0f} KB"
                yield Figure(f"Peak memory for {what}, MB", done.megabytes, basis, most=MOST_MEMORY)
                yield _wait(f"that {verb}", done)


def _growth(what: str, turns: list[list[int]], most: int | None) -> Figure:
    size, battles = map(sum, zip(*turns, strict=True))
    basis = f"the mean of {len(turns)}, with {battles} battles in all"
    return Figure(f"Database growth for {what}, KB", size / len(turns) / 1000, basis, most=most)


def _wait(what: str, done: Done) -> Figure:
    basis = f"of the {done.seconds:.1f} s that it took"
    return Figure(f"Another write's longest wait in {what}, s", done.wait, basis, most=LONGEST_WAIT)


def _do(folder: Path, *job: object) -> Done:
    """Runs a job in a process of its own, while this one keeps asking for the write lock."""
    command = [sys.executable, "-m", "tools.benchmarks.size_jobs", *map(str, job)]
    wait = 0.0
    with (
        closing(sqlite3.connect(folder / "supplyline.sqlite3", timeout=120)) as rival,
        subprocess.Popen(command, env=site_environment(folder), stdout=subprocess.PIPE) as child,
    ):
        while job[0] in ("export", "load") and child.poll() is None:
            began = perf_counter()
            rival.execute("BEGIN IMMEDIATE")
            wait = max(wait, perf_counter() - began)
            rival.rollback()
            sleep(0.02)
        said = child.communicate()[0]
    if child.returncode:
        raise subprocess.CalledProcessError(child.returncode, command)
    return Done(wait=wait, **json.loads(said))


if __name__ == "__main__":
    print(HEADING)
    figures = []
    for figure in sizes():
        print(figure, flush=True)
        figures.append(figure)
    sys.exit(not all(figure.holds for figure in figures))
