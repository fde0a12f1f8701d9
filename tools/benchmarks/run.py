"""The parts of the benchmark, in order. Django must be set up before this is imported."""

from collections.abc import Collection, Iterator

from campaign.maps.pierria import pierria
from tools.benchmarks import pages, weight
from tools.benchmarks.clubs import found
from tools.benchmarks.engine import engine
from tools.benchmarks.figures import Figure
from tools.benchmarks.growth import growth
from tools.benchmarks.pairing import pairing
from tools.benchmarks.rush import rush
from tools.benchmarks.site import Bench
from tools.benchmarks.sizes import sizes


def measure(bench: Bench, parts: Collection[str], campaigns: int) -> Iterator[Figure]:
    club = found(pierria())
    club.play_on(9)
    if "pages" in parts:
        yield from pages.campaign_pages(bench, club)
    if "hexes" in parts:
        yield from pages.hex_actions(bench)
    if "engine" in parts:
        yield from engine()
    if "pairing" in parts:
        yield from pairing()
    if "growth" in parts:
        yield from growth()
    if "rush" in parts:
        yield from rush(bench, club, campaigns)
    if "weight" in parts:
        yield from weight.first_load(bench, club)
        yield from weight.memory(bench)
    if "sizes" in parts:
        yield from sizes()
