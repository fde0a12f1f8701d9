"""Many campaigns whose deadline is the same second, with a player reading meanwhile."""

import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from multiprocessing import get_context
from random import Random
from statistics import mean, quantiles
from typing import NamedTuple

from django.db import connection
from django.db.models import Count
from django.utils import timezone

from campaign.maps.pierria import pierria
from campaign.models import Event, Turn
from rulesets.island.orders import VERBS
from supplyline.mail.models import UNSENT, DeliveryState, Letter
from tools.benchmarks.clubs import Club, found
from tools.benchmarks.figures import Figure
from tools.benchmarks.readers import Reader
from tools.benchmarks.site import Bench

WARM_UP = 20
IDLE_SECONDS = 20
PAUSE = 0.05  # between one page and the next


class Rush(NamedTuple):
    seconds: float  # from the first turn resolved to the last
    waits: list[float]  # for each page read in that time
    emails: int  # sent in that time


def rush(bench: Bench, club: Club, campaigns: int) -> Iterator[Figure]:
    tenth = campaigns // 10
    connection.close()  # so that no child shares it
    with get_context("fork").Pool() as pool:
        ids = pool.map(_waiting_for_its_deadline, range(WARM_UP + 2 * tenth + campaigns), 10)
    Turn.objects.update(needs_worker=False)
    _drop_the_mail()
    with connection.cursor() as cursor:
        cursor.execute("VACUUM ANALYZE")  # as autovacuum would have, over a site's months
    reader, page = Reader(bench.port, club.arbiter), club.campaign.get_absolute_url()

    def read() -> float:
        time.sleep(PAUSE)
        began = time.perf_counter()
        reader.get(page)
        return time.perf_counter() - began

    with bench.working():
        _run(ids[:WARM_UP], read)
        until = time.monotonic() + IDLE_SECONDS
        idle = _p95([read() for _ in iter(lambda: time.monotonic() < until, False)])
        # The short run is the noisier, and a machine's speed drifts, so it is made on each side.
        before = _run(ids[WARM_UP : WARM_UP + tenth], read)
        many = _run(ids[WARM_UP + tenth : -tenth], read)
        after = _run(ids[-tenth:], read)
    wrong = _not_resolved_once(ids)
    yield Figure("Campaigns not resolved exactly once", wrong, f"of {len(ids):,}", most=0)
    yield Figure(
        f"Time for {campaigns:,} campaigns ÷ for {tenth:,}",
        many.seconds / mean([before.seconds, after.seconds]),
        f"{many.seconds:.1f} s, and {before.seconds:.1f} and {after.seconds:.1f} s",
        most=11,
    )
    busy = _p95(many.waits)
    basis = f"{busy * 1000:.0f} and {idle * 1000:.0f} ms"
    yield Figure("Page p95 meanwhile ÷ idle", busy / idle, basis, most=3)
    yield Figure("Emails meanwhile ÷ campaigns", many.emails / campaigns, "each writes 7 or more")


def _waiting_for_its_deadline(number: int) -> int:
    """Six of its seven players have ordered."""
    club = found(pierria(), seed=f"rush {number}")
    chosen = dict(list(club.choose(Random(number)).items())[:-1])
    club.order(chosen)
    return club.id


def _run(ids: Sequence[int], read: Callable[[], float]) -> Rush:
    waiting = Turn.objects.filter(campaign__in=ids, number=1, phase=Turn.Phase.ORDERS)
    waiting.update(deadline=timezone.now())
    while waiting.count() == len(ids):  # until the next sweep
        read()  # or the server would close the idle connection
    began, waits = timezone.now(), []
    while waiting.exists():
        waits += [read() for _ in range(10)]
    ended = Event.objects.filter(campaign__in=ids, turn__number=1).latest("at").at
    while Turn.objects.filter(campaign__in=ids, needs_worker=True).exists():
        read()
    _drop_the_mail()
    time.sleep(2)  # for the letters in hand
    emails = Letter.objects.filter(sent_at__range=(began, ended)).count()
    return Rush((ended - began).total_seconds(), waits, emails)


def _drop_the_mail() -> None:
    """Letters go out during a rush, but what is left of them must not slow the next."""
    Letter.objects.filter(UNSENT).update(state=DeliveryState.WITHDRAWN)


def _not_resolved_once(ids: Sequence[int]) -> int:
    carried_out = Event.objects.filter(turn__number=1, kind__in=[*VERBS, "missed"])
    counts = Counter(dict(carried_out.values_list("campaign").annotate(Count("pk")).order_by()))
    return sum(counts[campaign_id] != 7 for campaign_id in ids)


def _p95(waits: Sequence[float]) -> float:
    return quantiles(waits, n=20)[-1]
