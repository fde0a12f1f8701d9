"""The command line."""

import argparse
import shutil
import signal
import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx

from tools.drill.compose import ROOT
from tools.drill.processes import Stuck
from tools.drill.sites import OneProcess, Production

FEWEST_TURNS = 16  # over all campaigns: with fewer, the play would be over before the faults


def main() -> int:
    parser = _parser()
    options = parser.parse_args()
    if options.campaigns < 4 or options.campaigns * options.turns < FEWEST_TURNS:
        parser.error(f"The faults need at least 4 campaigns, and {FEWEST_TURNS} turns in all.")
    for stop in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(stop, _interrupt)
    if options.site:
        return _drill(options.site, options)
    # Django has one set of settings a process, so the other site needs another.
    command = [sys.executable, "-m", "tools.drill", *sys.argv[1:], "--site=one-process"]
    with subprocess.Popen(command, cwd=ROOT) as other:
        try:
            return 1 if _drill("production", options) | other.wait() else 0
        finally:
            other.terminate()


def _drill(name: str, options: argparse.Namespace) -> int:
    began = time.monotonic()

    def say(line: str) -> None:
        print(f"{time.monotonic() - began:4.0f} s  {name}: {line}", flush=True)

    with ExitStack() as cleanup:
        folder = Path(cleanup.enter_context(TemporaryDirectory(prefix="supplyline-drill-")))
        if options.logs:
            cleanup.callback(_keep_logs, folder, options.logs)
        try:
            site = (
                Production(folder, cleanup) if name == "production" else OneProcess(folder, cleanup)
            )
            from tools.drill.run import run  # it needs the site's settings

            campaigns = options.campaigns if name == "production" else 2 + options.campaigns // 12
            wrong = run(site, campaigns, options.turns, options.seed, say)
        except (Stuck, httpx.HTTPError) as error:
            wrong = [f"{type(error).__name__}: {error}"]
    say("\n  - ".join(["FAILED", *wrong]) if wrong else "every check passed")
    return int(bool(wrong))


def _keep_logs(folder: Path, target: Path) -> None:
    target.mkdir(parents=True, exist_ok=True)
    for log in folder.glob("*.log"):
        shutil.copy(log, target)


def _interrupt(*_signal: object) -> None:
    for stop in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(stop, signal.SIG_IGN)  # a second one must not cut the cleaning short
    sys.exit(130)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="python -m tools.drill",
        description="Break a site of the drill's own while a club plays.",
    )
    parser.add_argument("--campaigns", type=int, default=100, metavar="N", help="default: 100")
    parser.add_argument("--turns", type=int, default=3, metavar="N", help="default: 3")
    parser.add_argument("--seed", type=int, default=1, metavar="N", help="default: 1")
    parser.add_argument("--site", choices=["production", "one-process"], help="default: both")
    parser.add_argument(
        "--logs", type=lambda text: Path(text).resolve(), metavar="DIR", help="keep the logs here"
    )
    return parser


if __name__ == "__main__":
    sys.exit(main())
