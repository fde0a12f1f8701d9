"""What a page and a turn cost as a map or a history grows, measured in this process."""

from collections.abc import Callable, Iterator
from random import Random
from statistics import median
from time import perf_counter

from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext

from campaign.maps.chart import Chart
from campaign.turns import advancing
from tools.benchmarks.clubs import Club, found, found_league, squares
from tools.benchmarks.figures import Figure
from tools.benchmarks.visits import client_of

ROUNDS = 40
TURNS = 4  # of scouting, which leave room on the small map
NOISE = 1.1  # two equal costs can be measured this far apart


def growth() -> Iterator[Figure]:
    small = _played(squares(10, 5))
    yield from _compare("500 zones ÷ 50", _played(squares(25, 20)), small, most=10)
    yield from _compare("turn 100 ÷ turn 10", _played(squares(10, 5), held=95), small, most=NOISE)
    few, many, late = found_league(), found_league(64), found_league()
    for club, rounds in ((few, 2), (many, 2), (late, 20)):
        club.play_on(rounds)
    for what, club in (("64 players ÷ 7", many), ("round 21 ÷ round 3", late)):
        yield _compare_queries(f"A league page's queries, {what}", _page(club), _page(few))


def _played(chart: Chart, held: int = 5) -> Club:
    """With every order in. Nobody has met, so no die has made one position unlike another."""
    club = found(chart)
    club.hold(held)
    rng = Random(1)
    for _ in range(TURNS):
        club.play(club.choose_peacefully(rng))
    club.order(club.choose_peacefully(rng))
    return club


def _compare(what: str, large: Club, small: Club, most: float) -> Iterator[Figure]:
    with connection.cursor() as cursor:
        cursor.execute("ANALYZE")
    for name, job_for in (("Page", _page), ("Turn", _turn)):
        jobs = job_for(large), job_for(small)
        rounds = [[_seconds(job) for job in jobs] for _ in range(ROUNDS)]
        big, little = map(median, zip(*rounds, strict=True))
        basis = f"{big * 1000:.0f} and {little * 1000:.0f} ms"
        yield Figure(f"{name}, {what}", big / little, basis, most=most)
        yield _compare_queries(f"{name}'s queries, {what}", *jobs)


def _compare_queries(what: str, large: Callable[[], None], small: Callable[[], None]) -> Figure:
    many, few = _queries(large), _queries(small)
    return Figure(what, many / few, f"{many} and {few}", most=1)


def _page(club: Club) -> Callable[[], None]:
    client, address = client_of(club.arbiter), club.campaign.get_absolute_url()

    def read() -> None:
        assert client.get(address).status_code == 200

    return read


def _turn(club: Club) -> Callable[[], None]:
    def resolve_and_take_back() -> None:
        with transaction.atomic():
            advancing.advance(campaign_id=club.id)
            transaction.set_rollback(True)

    return resolve_and_take_back


def _seconds(job: Callable[[], None]) -> float:
    began = perf_counter()
    job()
    return perf_counter() - began


def _queries(job: Callable[[], None]) -> int:
    job()  # so that its map is at hand
    with CaptureQueriesContext(connection) as queries:
        job()
    return len(queries)
