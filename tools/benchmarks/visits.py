"""What single requests cost in bytes and queries, measured in this process."""

import gzip
import re
from collections.abc import Callable, Iterator, Sequence
from html import unescape
from random import Random
from uuid import uuid4

from django.db import connection, transaction
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from campaign.maps.pierria import pierria
from campaign.models import Campaign, Member, Player, Turn
from rulesets.island.orders import HOLD
from supplyline.accounts.models import User
from tools.benchmarks import copies
from tools.benchmarks.clubs import Club, found, found_league, squares
from tools.benchmarks.figures import Figure

CAMPAIGNS = 200


def downloads() -> Iterator[Figure]:
    island, league = found(squares(50, 40)), found_league()
    island.play_on(2)
    league.play_on(4)
    what = "a rival's secret order, on 2,000 zones"
    yield _download(what, island, lambda: island.order({"p3": HOLD}))
    yield _download("a league's results", league, lambda: league.report(Random(1)))


def _download(what: str, club: Club, change: Callable[[], None]) -> Figure:
    """The poll as `static/js/polls.js` sends it, and whatever its answer loads."""
    client = client_of(club.users["p2"])
    page = client.get(club.campaign.get_absolute_url()).text
    [poll] = re.findall(r'hx-get="([^"]*)"\s+hx-trigger="every', page)
    kept = " ".join(re.findall(r'\sid="([^"]*)"[^>]*hx-preserve', page))
    change()
    client.defaults["HTTP_ACCEPT_ENCODING"] = "gzip"
    answer = client.get(unescape(poll), headers={"Kept": kept}).content
    loads = re.findall(r'hx-get="([^"]*)"\s+hx-trigger="load', gzip.decompress(answer).decode())
    sizes = [len(answer), *(len(client.get(unescape(path)).content) for path in loads)]
    basis = f"gzipped; requests: {len(sizes)}"
    return Figure(f"An open page's download after {what}, KB", sum(sizes) / 1000, basis, most=5)


def home() -> Iterator[Figure]:
    for kind, make in (
        ("island", lambda _: found(pierria())),
        ("league", lambda _: found_league()),
    ):
        with transaction.atomic():
            ids = copies.many(make, CAMPAIGNS + 2)
            Turn.objects.update(needs_worker=False)
            many, few = _first_visit(ids[2:]), _first_visit(ids[:2])
            transaction.set_rollback(True)
        what = f"Home page's queries, {CAMPAIGNS} campaigns ÷ 2 ({kind})"
        yield Figure(what, many / few, f"{many} and {few}", most=1)


def _first_visit(ids: Sequence[int]) -> int:
    """Of someone who has a seat in each. No map has been read yet."""
    user = User.objects.create(email=f"{uuid4().hex}@example.org", name="Everywhere")
    Player.objects.filter(campaign__in=ids, key="p2").update(user=user)
    Member.objects.bulk_create(Member(campaign_id=pk, user=user) for pk in ids)
    Campaign.objects.filter(pk__in=ids).update(map_stamp=uuid4())
    client = client_of(user)
    with CaptureQueriesContext(connection) as queries:
        page = client.get(reverse("home")).text
    assert all(f'"{reverse("campaign", args=[pk])}"' in page for pk in ids)
    return len(queries)


def client_of(user: User) -> Client:
    client = Client(SERVER_NAME="127.0.0.1")
    client.force_login(user)
    return client
