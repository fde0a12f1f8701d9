"""Who is asking, and whether they may. Every campaign route goes through one of these."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import wraps
from typing import Any, NamedTuple

from django.contrib.auth.models import AnonymousUser
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.db.models import F, FilteredRelation, Q, QuerySet
from django.http import Http404, HttpRequest, HttpResponseBase

from campaign.models import Campaign
from supplyline.accounts.models import User

View = Callable[..., HttpResponseBase]


class OwnSeat(NamedTuple):
    id: int
    key: str


@dataclass(frozen=True)
class Viewer:
    """Being the site's admin counts for nothing here, since the admin often plays too."""

    user: User | None
    is_member: bool = False
    is_arbiter: bool = False
    player: OwnSeat | None = None

    @property
    def account(self) -> User:
        if self.user is None:
            raise PermissionDenied
        return self.user


# Whoever may watch. What is made once for many readers is made for them.
ANYONE = Viewer(None)


def admit(user: User | AnonymousUser, campaign_id: int) -> tuple[Campaign, Viewer] | None:
    """One query. A private campaign looks to a stranger like one that does not exist."""
    return next(admit_to_each(user, Campaign.objects.filter(pk=campaign_id)), None)


def admit_to_each(
    user: User | AnonymousUser, campaigns: QuerySet[Campaign]
) -> Iterator[tuple[Campaign, Viewer]]:
    account = user.pk or 0  # None would match the seats that have no account
    found = campaigns.alias(
        member=FilteredRelation("members", condition=Q(members__user=account)),
        seat=FilteredRelation("players", condition=Q(players__user=account)),
    ).annotate(arbitrates=F("member__is_arbiter"), seat_id=F("seat__pk"), seat_key=F("seat__key"))
    for campaign in found:
        if campaign.arbitrates is not None or campaign.is_public:
            viewer = Viewer(
                user=user if isinstance(user, User) else None,
                is_member=campaign.arbitrates is not None,
                is_arbiter=bool(campaign.arbitrates),
                player=OwnSeat(campaign.seat_id, campaign.seat_key) if campaign.seat_id else None,
            )
            yield campaign, viewer


def _guard(allows: Callable[[Viewer], bool]) -> Callable[[View], View]:
    def decorate(view: View) -> View:
        @wraps(view)
        def guarded(request: HttpRequest, campaign_id: int, **route: Any) -> HttpResponseBase:
            admitted = admit(request.user, campaign_id)
            if admitted and allows(admitted[1]):
                return view(request, *admitted, **route)
            if not request.user.is_authenticated:
                return redirect_to_login(request.get_full_path())
            raise PermissionDenied if admitted else Http404

        return guarded

    return decorate


# Each turns view(request, campaign, viewer, **route) into a view of a route with `campaign_id`.
for_watchers = _guard(lambda viewer: True)
for_members = _guard(lambda viewer: viewer.is_member)
for_players = _guard(lambda viewer: viewer.player is not None)
for_arbiters = _guard(lambda viewer: viewer.is_arbiter)
