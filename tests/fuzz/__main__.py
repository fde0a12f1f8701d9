"""Feeds changed files to a reader, and keeps those that give neither a result nor a refusal."""

import logging
import os
import resource
import shutil
import subprocess
import sys
import time
import warnings
from argparse import ArgumentParser, Namespace
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from random import Random

import atheris
import django
from django.conf import settings
from django.test import utils

from tests.fuzz.mutation import mutate
from tests.fuzz.targets import READERS, target_of
from tests.fuzz.trial import Trial

LONGEST_INPUT = 2**20
CPU_SECONDS = 10
HUNG_SECONDS = 120  # libFuzzer's own limit, for C code that a signal cannot interrupt


def main() -> None:
    parser = ArgumentParser(prog="python -m tests.fuzz", description=__doc__)
    parser.add_argument("target", nargs="?", choices=list(READERS), help="default: each in turn")
    parser.add_argument("--seconds", type=int, default=180, help="for each target")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--memory", type=int, default=1024, help="the cap, in MB")
    parser.add_argument("--corpus", type=Path, help="a folder of more files to start from")
    parser.add_argument("--findings", type=Path, default=Path("build/fuzz"))
    options = parser.parse_args()
    if options.corpus and not options.corpus.is_dir():
        parser.error(f"{options.corpus} is not a folder")
    if options.target:
        fuzz(options)
    # libFuzzer runs once in a process.
    runs = [
        subprocess.call([sys.executable, "-m", "tests.fuzz", n, *sys.argv[1:]]) for n in READERS
    ]
    sys.exit(any(runs))


def fuzz(options: Namespace) -> None:
    """Ends the process: libFuzzer never returns."""
    resource.setrlimit(resource.RLIMIT_DATA, (options.memory * 2**20,) * 2)
    cleanup = ExitStack()
    with atheris.instrument_imports(include=[READERS[options.target]]):
        _set_up_django(cleanup, has_database=options.target == "campaign")
        target = target_of(options.target)
    corpus = settings.DATA_DIR / "corpus"
    corpus.mkdir()
    more = sorted(options.corpus.rglob("*")) if options.corpus else []
    seeds = [*target.seeds(), *(file.read_bytes() for file in more if file.is_file())]
    for number, seed in enumerate(seeds):
        (corpus / str(number)).write_bytes(seed)
    findings = options.findings / options.target
    findings.mkdir(parents=True, exist_ok=True)
    trial = Trial(target, findings, CPU_SECONDS)
    end = time.monotonic() + options.seconds

    def run(data: bytes) -> None:
        trial.run(data)
        if time.monotonic() > end:
            print(f"{options.target}: {trial}", flush=True)
            cleanup.close()
            os._exit(bool(trial.seen))

    flags = {
        "seed": options.seed,
        "max_len": LONGEST_INPUT,
        "timeout": HUNG_SECONDS,
        "report_slow_units": HUNG_SECONDS,
        "artifact_prefix": f"{findings}/",
        "mutate_depth": 2,  # with more, nearly every input is refused for an earlier change
        "entropic_scale_per_exec_time": 1,  # or a few huge inputs take all the time
        "verbosity": 0,
    }
    arguments = ["fuzz", *(f"-{name}={value}" for name, value in flags.items()), str(corpus)]
    atheris.Setup(arguments, run, custom_mutator=partial(_mutate, seeds))
    atheris.Fuzz()


def _mutate(seeds: list[bytes], data: bytes, longest: int, chance: int) -> bytes:
    rng = Random(chance)
    # libFuzzer keeps every new way of being refused, so sound files would soon be rare.
    if rng.random() < 0.5:
        data = rng.choice(seeds)
    changed = atheris.Mutate(data, len(data) + 64) if rng.random() < 0.1 else mutate(data, rng)
    return bytes(changed[:longest])


def _set_up_django(cleanup: ExitStack, *, has_database: bool) -> None:
    """As for the tests: a folder and a database that are thrown away, and no mail sent."""
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    cleanup.callback(shutil.rmtree, settings.DATA_DIR)
    utils.setup_test_environment()
    logging.disable(logging.WARNING)
    warnings.filterwarnings("ignore", module="PIL")
    if has_database:
        databases = utils.setup_databases(0, interactive=False, serialized_aliases=())
        cleanup.callback(utils.teardown_databases, databases, 0)


if __name__ == "__main__":
    main()
