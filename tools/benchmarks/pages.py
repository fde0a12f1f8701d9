"""Requests a second over HTTP, against the floor's."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from statistics import mean

from django.urls import reverse

from campaign.visibility.access import admit
from campaign.visibility.sight import see
from supplyline.accounts.models import User
from tools.benchmarks import duels
from tools.benchmarks.clubs import Club
from tools.benchmarks.figures import Figure
from tools.benchmarks.readers import Reader, rate
from tools.benchmarks.site import Bench

ROUNDS = 6
SECONDS = 1.5
READERS = 7
MOST_ACTIONS = 600  # more than one reader gets through


def campaign_pages(bench: Bench, club: Club) -> Iterator[Figure]:
    readers = [Reader(bench.port, user) for user in club.users.values()]
    page = club.campaign.get_absolute_url()
    poll = f"{reverse('campaign_poll', args=[club.id])}?version={club.campaign.version}"
    yield _against_floor("Campaign page ÷ floor", readers, lambda r: r.get(page))
    polls = {
        reader: f"{poll}&stamp={_stamp(club, user)}"
        for reader, user in zip(readers, club.users.values(), strict=True)
    }
    yield _against_floor("Unchanged poll ÷ floor", readers, lambda r: r.get(polls[r], 204))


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
