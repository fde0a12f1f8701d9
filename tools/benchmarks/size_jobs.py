"""Does one job of `sizes` on the site in DATA_DIR, and prints its answer and its peak memory."""

import json
import sys
from pathlib import Path
from time import perf_counter

import django
from django.core.management import call_command


def main(name: str, *arguments: str) -> None:
    django.setup()
    from tools.benchmarks import size_clubs

    began = perf_counter()
    if name == "migrate":
        answer = call_command("migrate", verbosity=0)
    else:
        answer = getattr(size_clubs, name)(*arguments)
    seconds = perf_counter() - began
    peak = int(Path("/proc/self/status").read_text().partition("VmHWM:")[2].split()[0]) / 1024
    json.dump({"answer": answer, "megabytes": peak, "seconds": seconds}, sys.stdout)


if __name__ == "__main__":
    main(*sys.argv[1:])
