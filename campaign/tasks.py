"""Celery's side of a campaign. A task carries only an id, and may run twice or late."""

import logging

from celery import shared_task
from django.db import InterfaceError, OperationalError, transaction
from django.utils import timezone

from campaign.models import Campaign
from campaign.notifications import turn_notices
from campaign.state.locking import lock_campaign, log, touch, wake_worker
from campaign.turns import advancing, bots, clock

logger = logging.getLogger(__name__)


@shared_task
def advance(campaign_id: int) -> None:
    clock.tick()
    try:
        bots.give_orders(campaign_id)
        if not clock.awaits_replies(campaign_id):
            advancing.advance(campaign_id=campaign_id)
    except Campaign.DoesNotExist:
        return  # deleted while the task waited
    except (OperationalError, InterfaceError):
        raise  # the database is at fault, not the campaign, and the sweep will try again
    except Exception:
        logger.exception("Campaign %s failed to resolve, and is set aside", campaign_id)
        set_aside(campaign_id=campaign_id)


@shared_task
def sweep() -> None:
    clock.tick()
    for campaign_id in clock.due_campaigns():
        wake_worker(campaign_id)


@transaction.atomic
def set_aside(*, campaign_id: int) -> None:
    campaign = lock_campaign(campaign_id)
    if campaign.set_aside_at is None:
        campaign.set_aside_at = timezone.now()
        touch(campaign, "set_aside_at")
        log(campaign, "set_aside")
        turn_notices.set_aside(campaign)
