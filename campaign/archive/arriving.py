"""A campaign that is still being imported.

An import is many short transactions, since SQLite has one write lock for the whole site. Until
the last, the campaign has no member, is private and is paused, so nobody and no task can reach it.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from battles.models import Battle, Match
from campaign.models import Campaign, Member
from supplyline.accounts.models import User

LONGEST = timedelta(days=1)  # after which its process must have been killed


@contextmanager
def arriving(campaign: Campaign, arbiter: User) -> Iterator[None]:
    """Saves a new campaign out of sight. At the end it is the arbiter's, or else it is gone."""
    is_public, campaign.is_public = campaign.is_public, False
    campaign.importing_since = campaign.paused_at = timezone.now()
    campaign.save()
    try:
        yield
        _hand_over(campaign, arbiter, is_public=is_public)
    except BaseException:
        _discard(campaign.pk)
        raise


def discard_abandoned() -> None:
    stale = Campaign.objects.filter(importing_since__lt=timezone.now() - LONGEST)
    for campaign_id in stale.values_list("pk", flat=True):
        _discard(campaign_id)


@transaction.atomic
def _hand_over(campaign: Campaign, arbiter: User, *, is_public: bool) -> None:
    campaign.is_public, campaign.importing_since = is_public, None
    if campaign.status != Campaign.Status.RUNNING:
        campaign.paused_at = None
    campaign.save(update_fields=["is_public", "importing_since", "paused_at"])
    Member.objects.create(campaign=campaign, user=arbiter, is_arbiter=True)
    Match.objects.filter(battle__contest__turn__campaign=campaign).update(
        bot_free_at=timezone.now()
    )


@transaction.atomic
def _discard(campaign_id: int) -> None:
    fought = Battle.objects.filter(contest__turn__campaign=campaign_id)
    battles = list(fought.values_list("pk", flat=True))
    Campaign.objects.filter(pk=campaign_id).delete()
    Battle.objects.filter(pk__in=battles).delete()
