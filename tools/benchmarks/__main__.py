"""Prints each figure as a row of a Markdown table, and fails if any misses its target."""

import sys
from argparse import ArgumentParser
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

from tools.benchmarks.figures import HEADING
from tools.benchmarks.site import Bench

PARTS = (
    *("pages", "polls", "home", "picture", "health", "hexes"),
    *("engine", "pairing", "growth", "sizes", "rush", "weight"),
)
KINDS = ("island", "league")


def main() -> int:
    parser = ArgumentParser(prog="bin/benchmark", description=__doc__)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument(
        "--systems", nargs="+", choices=KINDS, default=KINDS, help="for pages and rush"
    )
    parser.add_argument("--campaigns", type=int, default=1000, help="how many fall due at once")
    options = parser.parse_args()
    if options.campaigns < 40:
        parser.error("--campaigns must be at least 40")
    with ExitStack() as cleanup:
        bench = Bench(Path(cleanup.enter_context(TemporaryDirectory())), cleanup)
        from tools.benchmarks.run import measure  # its models need the bench's settings

        print(HEADING)
        missed = 0
        for figure in measure(bench, options.only, options.systems, options.campaigns):
            print(figure, flush=True)
            missed += not figure.holds
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
