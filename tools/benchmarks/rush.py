"""Many campaigns whose deadline is the same second, with a player reading meanwhile."""

import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from random import Random
from statistics import quantiles
from typing import NamedTuple

from django.db import connection
from django.db.models import Count
from django.utils import timezone

from campaign.maps.pierria import pierria
from campaign.models import Event, Turn
from campaign.turns import advancing
from rulesets.island.orders import VERBS
from supplyline.mail.models import UNSENT, DeliveryState, Letter
from supplyline.nudges import nudge
from tools.benchmarks import copies
from tools.benchmarks.clubs import Club, found, found_league
from tools.benchmarks.figures import Figure
from tools.benchmarks.pages import floor_rate
from tools.benchmarks.readers import Reader
from tools.benchmarks.site import Bench

WARM_UP = 10
IDLE_PAGES = 40
PAUSE = 0.2  # between one page and the next


class Rush(NamedTuple):
    campaigns: int
    seconds: float  # from the deadline to the last email
    turns_seconds: float  # and to the last turn resolved
    waits: list[float]  # for each page read meanwhile
    emails: int


def rush(bench: Bench, kind: str, club: Club, most: int) -> Iterator[Figure]:
    """`club` is the one whose page is read."""
    middle = 3 * most // 10
    sizes = (WARM_UP, middle // 10, middle, most // 10, most)
    ids = copies.many(_island if kind == "island" else _league, sum(sizes))
    Turn.objects.update(needs_worker=False)
    Letter.objects.filter(UNSENT).update(state=DeliveryState.WITHDRAWN)
    with connection.cursor() as cursor:
        cursor.execute("VACUUM ANALYZE")  # as autovacuum would have, over a site's months
    floor = floor_rate(bench, club)
    reader, page = Reader(bench.port, club.arbiter), club.campaign.get_absolute_url()

    def read() -> float:
        time.sleep(PAUSE)
        began = time.perf_counter()
        reader.get(page)
        return time.perf_counter() - began

    with bench.working():
        left = iter(ids)
        _run(list(islice(left, WARM_UP)), read)
        idle = _p95([read() for _ in range(IDLE_PAGES)])
        runs = [_run(list(islice(left, size)), read) for size in sizes[1:]]
    wrong, largest = _not_resolved_once(kind, ids), runs[-1]
    yield Figure(f"Campaigns not resolved exactly once ({kind})", wrong, f"of {len(ids):,}", most=0)
    yield Figure(
        f"A campaign in a rush of {most:,}, with its mail, in floor requests ({kind})",
        largest.seconds / most * floor,
        f"{largest.seconds:.0f} s for {largest.emails:,} emails, the turns done in "
        f"{largest.turns_seconds:.0f} s; {floor:.0f} a second",
        most=30,
    )
    for few, many in (runs[:2], runs[2:]):
        what = f"Time for {many.campaigns:,} campaigns ÷ for {few.campaigns:,} ({kind})"
        basis = f"{many.seconds:.1f} and {few.seconds:.1f} s"
        yield Figure(what, many.seconds / few.seconds, basis, most=11)
    busy = _p95(largest.waits)
    basis = f"{busy * 1000:.0f} and {idle * 1000:.0f} ms"
    yield Figure(f"Page p95 meanwhile ÷ idle ({kind})", busy / idle, basis, most=3)


def _island(number: int) -> None:
    """Six of its seven players have ordered."""
    club = found(pierria(), seed=f"rush {number}")
    club.order(dict(list(club.choose(Random(number)).items())[:-1]))


def _league(number: int) -> None:
    """Every game of its first round has a result."""
    club = found_league(seed=f"rush {number}")
    club.report(Random(number))
    advancing.advance(campaign_id=club.id)


def _run(ids: Sequence[int], read: Callable[[], float]) -> Rush:
    theirs = {"campaign__gte": ids[0], "campaign__lte": ids[-1]}
    first = Turn.objects.filter(number=1, **theirs)
    waiting = first.filter(phase=first.latest("pk").phase)
    began, waits = timezone.now(), []
    waiting.update(deadline=began)
    nudge("campaign.tasks.sweep")  # beat's would come up to ten seconds later
    busy = waiting, Letter.objects.filter(UNSENT), Turn.objects.filter(needs_worker=True, **theirs)
    while any(rows.exists() for rows in busy):
        waits += [read() for _ in range(5)]
    resolved = Event.objects.filter(**theirs).latest("at").at
    sent = Letter.objects.filter(sent_at__gt=began)
    ended = sent.latest("sent_at").sent_at
    assert ended is not None
    seconds = ((moment - began).total_seconds() for moment in (ended, resolved))
    return Rush(len(ids), next(seconds), next(seconds), waits, sent.count())


def _not_resolved_once(kind: str, ids: Sequence[int]) -> int:
    kinds, each = ([*VERBS, "missed"], 7) if kind == "island" else (["round_closed"], 1)
    events = Event.objects.filter(campaign__gte=ids[0], turn__number=1, kind__in=kinds)
    counts = Counter(dict(events.values_list("campaign").annotate(Count("pk")).order_by()))
    return sum(counts[campaign_id] != each for campaign_id in ids)


def _p95(waits: Sequence[float]) -> float:
    return quantiles(waits, n=20)[-1]
