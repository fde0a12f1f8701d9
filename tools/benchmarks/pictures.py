"""What a map's PNG costs, and whether the one-process site answers while it draws."""

import resource
import sqlite3
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import count
from random import Random
from statistics import median, quantiles
from threading import Event
from urllib.request import ProxyHandler, build_opener

from django.db import transaction

from campaign.maps.pierria import pierria
from campaign.models import Campaign
from campaign.turns import advancing
from supplyline.mail.models import Letter
from supplyline.mail.pictures import png_of
from tools.benchmarks.clubs import found
from tools.benchmarks.figures import Figure
from tools.benchmarks.site import Bench

ROUNDS = 9
CHECKS = 200
CRAWLERS = 2


def picture_cost() -> Iterator[Figure]:
    """In turn 9, when nearly every zone is held."""
    club = found(pierria())
    club.play_on(8)
    club.order(club.choose(Random(1)))

    def both(number: int) -> tuple[float, float]:
        with transaction.atomic():
            turn = _processor_time(lambda: advancing.advance(campaign_id=club.id))
            Campaign.objects.filter(pk=club.id).update(name=f"Drawing {number}")
            letter = Letter.objects.filter(body__has_key="picture").latest("pk")
            picture = _processor_time(lambda: _draw(letter))
            transaction.set_rollback(True)
        return picture, turn

    picture, turn = map(median, zip(*map(both, range(ROUNDS)), strict=True))
    basis = f"{picture * 1000:.0f} and {turn * 1000:.0f} ms"
    yield Figure("Processor time for a report's picture ÷ its turn", picture / turn, basis, most=3)


def _draw(letter: Letter) -> None:
    assert png_of(letter)


def _processor_time(job: Callable[[], None]) -> float:
    """With that of the child that draws."""

    def spent() -> float:
        return time.process_time() + sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    began = spent()
    job()
    return spent() - began


def health_while_drawing(bench: Bench) -> Iterator[Figure]:
    url, done, names = bench.alone.url, Event(), count()

    def get(path: str) -> float:
        began = time.perf_counter()
        with build_opener(ProxyHandler({})).open(url + path) as response:
            response.read()
        return time.perf_counter() - began

    def health() -> float:
        waits = []
        for _ in range(CHECKS):
            time.sleep(0.02)
            waits.append(get("/healthz"))
        return quantiles(waits, n=20)[-1]

    def crawl() -> int:
        """The demo's island has a new name each time, so that no picture is drawn twice."""
        drawn = 0
        with closing(sqlite3.connect(bench.alone.database, isolation_level=None)) as database:
            while not done.is_set():
                change = "UPDATE campaign_campaign SET is_public = 1, name = ? WHERE id = 1"
                database.execute(change, [f"Drawing {next(names)}"])
                get("/campaigns/1/landing.png")
                drawn += 1
        return drawn

    idle = health()
    with ThreadPoolExecutor(CRAWLERS) as pool:
        crawlers = [pool.submit(crawl) for _ in range(CRAWLERS)]
        try:
            busy = health()
        finally:
            done.set()
    drawn = sum(crawler.result() for crawler in crawlers)
    basis = f"{busy * 1000:.1f} and {idle * 1000:.1f} ms, with {drawn} pictures"
    yield Figure("`/healthz` p95 while maps are drawn as PNG ÷ idle", busy / idle, basis, most=3)
