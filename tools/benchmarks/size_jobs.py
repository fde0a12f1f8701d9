"""Does one job of `sizes` on the site in DATA_DIR, and prints its answer and its peak memory."""

import json
import sys
from time import perf_counter, process_time

import django
from django.core.management import call_command

from tools.benchmarks.figures import peak_memory


def main(name: str, *arguments: str) -> None:
    django.setup()
    from tools.benchmarks import size_clubs

    began, used = perf_counter(), process_time()
    if name == "migrate":
        answer = call_command("migrate", verbosity=0)
    else:
        answer = getattr(size_clubs, name)(*arguments)
    times = {"seconds": perf_counter() - began, "processor": process_time() - used}
    peak = peak_memory()
    json.dump({"answer": answer, "megabytes": peak, **times}, sys.stdout)


if __name__ == "__main__":
    main(*sys.argv[1:])
