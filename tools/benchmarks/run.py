"""The parts of the benchmark, in order. Django must be set up before this is imported."""

from collections.abc import Callable, Collection, Iterator, Sequence
from functools import cache
from itertools import chain

from campaign.maps.pierria import pierria
from tools.benchmarks import pages, pictures, visits, weight
from tools.benchmarks.clubs import Club, found, found_league
from tools.benchmarks.engine import engine
from tools.benchmarks.figures import Figure
from tools.benchmarks.growth import growth
from tools.benchmarks.pairing import pairing
from tools.benchmarks.rush import rush
from tools.benchmarks.site import Bench
from tools.benchmarks.sizes import sizes


def measure(
    bench: Bench, parts: Collection[str], kinds: Sequence[str], campaigns: int
) -> Iterator[Figure]:
    def for_each(part: Callable[[str], Iterator[Figure]]) -> Iterator[Figure]:
        return chain.from_iterable(map(part, kinds))

    every: dict[str, Callable[[], Iterator[Figure]]] = {
        "pages": lambda: for_each(lambda kind: pages.campaign_pages(bench, kind, _club(kind))),
        "polls": visits.downloads,
        "home": visits.home,
        "picture": pictures.picture_cost,
        "health": lambda: pictures.health_while_drawing(bench),
        "hexes": lambda: pages.hex_actions(bench),
        "engine": engine,
        "pairing": pairing,
        "growth": growth,
        "sizes": sizes,
        "rush": lambda: for_each(lambda kind: rush(bench, kind, _club(kind), campaigns)),
        "weight": lambda: chain(weight.first_load(bench, _club("island")), weight.memory(bench)),
    }
    for name, part in every.items():
        if name in parts:
            yield from part()


@cache
def _club(kind: str) -> Club:
    """Seven players, in their tenth turn or their fifth round."""
    club = found(pierria()) if kind == "island" else found_league()
    club.play_on(9 if kind == "island" else 4)
    return club
