"""The parts of the benchmark, in order. Django must be set up before this is imported."""

from collections.abc import Collection, Iterator

from benchmarks import pages, weight
from benchmarks.clubs import found
from benchmarks.engine import engine
from benchmarks.figures import Figure
from benchmarks.growth import growth
from benchmarks.rush import rush
from benchmarks.site import Bench
from campaign.maps.pierria import pierria


def measure(bench: Bench, parts: Collection[str], campaigns: int) -> Iterator[Figure]:
    club = found(pierria())
    club.play_on(9)
    if "pages" in parts:
        yield from pages.campaign_pages(bench, club)
    if "hexes" in parts:
        yield from pages.hex_actions(bench)
    if "engine" in parts:
        yield from engine()
    if "growth" in parts:
        yield from growth()
    if "rush" in parts:
        yield from rush(bench, club, campaigns)
    if "weight" in parts:
        yield from weight.first_load(bench, club)
        yield from weight.memory(bench)
