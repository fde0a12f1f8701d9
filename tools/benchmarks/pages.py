"""Requests a second over HTTP, against the floor's."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from statistics import mean

from django.db import connections
from django.db.models import F
from django.urls import reverse

from campaign.models import Campaign
from campaign.visibility.access import admit
from campaign.visibility.sight import see
from supplyline.accounts.models import User
from tools.benchmarks import duels
from tools.benchmarks.clubs import Club
from tools.benchmarks.figures import Figure
from tools.benchmarks.readers import Reader, rate
from tools.benchmarks.site import Bench

ROUNDS = 4
SECONDS = 1
READERS = 7
MOST_ACTIONS = 300  # more than one reader gets through


def campaign_pages(bench: Bench, kind: str, club: Club) -> Iterator[Figure]:
    readers = [Reader(bench.port, user) for user in club.users.values()]
    page, row = club.campaign.get_absolute_url(), Campaign.objects.filter(pk=club.id)
    with ThreadPoolExecutor(1) as changer:  # one thread, and so one connection

        def first_view(reader: Reader) -> None:
            if reader is readers[0]:
                changer.submit(row.update, version=F("version") + 1)
            reader.get(page)

        what = f"Campaign page, first view after a change ÷ floor ({kind})"
        figure = _against_floor(what, readers, first_view, 0.3)
        changer.submit(connections.close_all)
    yield figure
    poll = f"{reverse('campaign_poll', args=[club.id])}?version={club.campaign.version}"
    polls = {
        reader: f"{poll}&stamp={_stamp(club, user)}"
        for reader, user in zip(readers, club.users.values(), strict=True)
    }
    yield _against_floor(
        f"Unchanged poll ÷ floor ({kind})", readers, lambda r: r.get(polls[r], 204)
    )


def floor_rate(bench: Bench, club: Club) -> float:
    readers = [Reader(bench.port, user) for user in club.users.values()]
    return mean([rate(readers, lambda r: r.get("/floor"), SECONDS) for _ in range(1 + ROUNDS)][1:])


def _stamp(club: Club, user: User) -> str:
    admitted = admit(user, club.id)
    assert admitted is not None
    return see(*admitted).stamp


def hex_actions(bench: Bench) -> Iterator[Figure]:
    for scenario in duels.largest_scenarios():
        yield _hex_action(bench, scenario)


def _hex_action(bench: Bench, scenario: duels.Scenario) -> Figure:
    scripts = {}
    for _ in range(READERS):
        user, moves = duels.script(scenario, MOST_ACTIONS)
        scripts[Reader(bench.port, user)] = deque(moves)

    def act(reader: Reader) -> None:
        if not scripts[reader]:
            raise RuntimeError("A reader has run out of actions. Raise MOST_ACTIONS.")
        battle_id, ground, number, action = scripts[reader].popleft()
        form = {"number": number, "action": action.key, "unit": action.unit}
        reader.post(reverse("match_act", args=[battle_id]), form, {"Board-Ground": ground})

    what = f"Hex action and board ({scenario.key}, {scenario.counters} counters) ÷ floor"
    return _against_floor(what, list(scripts), act, 1 / 8)


def _against_floor(
    what: str,
    readers: Sequence[Reader],
    request: Callable[[Reader], None],
    least: float | None = None,
) -> Figure:
    """The two take turns, so that a busy moment slows both. The first round only warms up."""
    rounds = [
        (rate(readers, request, SECONDS), rate(readers, lambda r: r.get("/floor"), SECONDS))
        for _ in range(1 + ROUNDS)
    ]
    ours, floor = map(mean, zip(*rounds[1:], strict=True))
    return Figure(what, ours / floor, f"{ours:.0f} and {floor:.0f} a second", least=least)
