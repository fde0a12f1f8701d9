"""Nobody judges their own case: when an arbiter needs consent, and whose."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import timedelta
from typing import Any, NamedTuple

from django.db.models import Q
from django.utils import timezone

from campaign.models import Campaign, ConsentRequest, Judge, Member, Order, Turn
from campaign.models.seat_states import IN_PLAY
from campaign.state.locking import latest_turn
from supplyline.accounts.models import User

AWAY_AFTER = 2  # missed turns in a row
SILENT_AFTER = timedelta(days=14)  # with no answer to a request that needs everyone's


@dataclass(frozen=True)
class OwnCase:
    act: str  # a key of acts.ACTS and of words.PHRASES
    arguments: dict[str, Any]  # as JSON, all that is needed to do it later
    facts: dict[str, Any] = field(default_factory=dict)  # for the log, so never a secret
    concerned: Collection[str] = ()  # the seats that gain or lose by it
    turn: Turn | None = None  # set if it makes sense only in this turn's present phase
    target: int | None = None  # a member whom it is aimed at, who may have no seat


class Bench(NamedTuple):
    judges: list[User]
    needs_all: bool = False


class NeedsConsent(Exception):
    """It undoes the write that raised it. `views.AskForConsent` turns it into a request."""

    def __init__(self, campaign_id: int, arbiter: User, case: OwnCase) -> None:
        super().__init__(case.act)
        self.campaign_id, self.arbiter, self.case = campaign_id, arbiter, case


def require_consent(campaign: Campaign, by: User, case: OwnCase) -> User:
    """For a write that holds the lock and has checked its input. Gives whoever decided."""
    if not must_ask(campaign, by):
        return by
    requests = ConsentRequest.objects.filter(campaign=campaign, arbiter=by, act=case.act)
    if (granted := requests.exclude(granted_by=None).first()) and granted.granted_by:
        return granted.granted_by
    raise NeedsConsent(campaign.pk, by, case)


def must_ask(campaign: Campaign, arbiter: User) -> bool:
    """Not before the start, and not if nobody else has an account to answer with."""
    if campaign.status == Campaign.Status.MUSTERING or not has_stake(campaign, arbiter):
        return False
    return bool(_others(campaign, arbiter))


def has_stake(campaign: Campaign, user: User) -> bool:
    """Leaving a seat is not enough, since its former holder may come back to it."""
    seats = campaign.players.filter(state__in=IN_PLAY)
    return seats.filter(Q(user=user) | Q(former_holders=user)).exists()


def bench_for(campaign: Campaign, arbiter: User, case: OwnCase) -> Bench:
    """One arbiter whom it does not concern; failing that, one such player; or else all.

    Whatever concerns a player concerns their team, and the arbiter's own team is never clear.
    """
    players = list(campaign.players.all())
    seats = {player.user_id: player.key for player in players if player.user_id}
    own = campaign.players.filter(Q(user=arbiter) | Q(former_holders=arbiter)).exclude(team="")
    sides = {p.holder for p in players if p.key in case.concerned} | {*case.concerned}
    sides.update(own.values_list("team", flat=True))
    concerned = {player.key for player in players if player.holder in sides}
    others, away = _others(campaign, arbiter), seats_away(campaign)
    others = [member for member in others if seats.get(member.user_id) not in away] or others
    clear = [m for m in others if seats.get(m.user_id) not in concerned and m.pk != case.target]
    if clear:
        return Bench([m.user for m in clear if m.is_arbiter] or [m.user for m in clear])
    return Bench([member.user for member in others], needs_all=True)


def _others(campaign: Campaign, arbiter: User) -> list[Member]:
    takes_part = Q(is_arbiter=True) | Q(user__in=campaign.players.values("user"))
    members = campaign.members.filter(takes_part).exclude(user=arbiter)
    return list(members.select_related("user").order_by("pk"))


def seats_away(campaign: Campaign) -> set[str]:
    """Those that missed the last turns, or never answer. A campaign must not stall on them."""
    turn = latest_turn(campaign)
    last = turn.number - (turn.phase == Turn.Phase.ORDERS) if turn else 0
    missed = Order.objects.filter(
        turn__campaign=campaign,
        turn__is_live=True,
        turn__number__range=(last - AWAY_AFTER + 1, last),
        is_missed=True,
    )
    runs = Counter(missed.values_list("player__key", flat=True))
    silent = Judge.objects.awaited().filter(
        request__campaign=campaign,
        request__needs_all=True,
        request__asked_at__lte=timezone.now() - SILENT_AFTER,
    )
    unheard = campaign.players.filter(user__in=silent.values("user")).values_list("key", flat=True)
    return {key for key, run in runs.items() if run == AWAY_AFTER} | set(unheard)
