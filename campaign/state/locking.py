"""What every write to a campaign shares: the lock, the checks under it, and the log."""

from typing import Any

from django.utils.translation import gettext as _

from campaign.models import Campaign, Event, Member, Turn
from supplyline.accounts.models import User
from supplyline.nudges import nudge
from supplyline.refusal import Refused


def lock_campaign(campaign_id: int) -> Campaign:
    # "No key", so that rows which only point at the campaign can still be written meanwhile.
    return Campaign.objects.select_for_update(no_key=True).get(pk=campaign_id)


def lock_as_arbiter(campaign_id: int, by: User) -> Campaign:
    campaign = lock_campaign(campaign_id)
    require_arbiter(campaign, by)
    return campaign


def require_arbiter(campaign: Campaign, user: User) -> None:
    if not Member.objects.filter(campaign=campaign, user=user, is_arbiter=True).exists():
        raise Refused(_("Only an arbiter of this campaign may do that."))


def require_mustering(campaign: Campaign) -> None:
    if campaign.status != Campaign.Status.MUSTERING:
        raise Refused(_("The campaign has already started."))


def latest_turn(campaign: Campaign) -> Turn | None:
    """The turn in play, or the last one of a campaign that is over."""
    return campaign.turns.filter(is_live=True).order_by("-number").first()


def turn_in_phase(campaign: Campaign, turn_id: int, phase: str) -> Turn:
    """A late or stale form stops here."""
    turn = latest_turn(campaign)
    if turn is None:
        raise Refused(_("The campaign has not started yet."))
    if campaign.status == Campaign.Status.OVER:
        raise Refused(_("The campaign is over, so nothing was changed."))
    if turn.pk == turn_id and turn.phase != phase:
        raise Refused(
            _("Too late: the turn has moved on (%(phase)s). Nothing was changed.")
            % {"phase": turn.get_phase_display()}
        )
    if turn.pk != turn_id:
        raise Refused(
            _("Too late: the campaign has moved on, and is in turn %(turn)d. Nothing was changed.")
            % {"turn": turn.number}
        )
    return turn


def log(campaign: Campaign, kind: str, /, *, by: User | None = None, **data: Any) -> None:
    """Adds a line to the log that everyone reads, under the turn in play."""
    turn = latest_turn(campaign)
    Event.objects.create(campaign=campaign, turn=turn, kind=kind, data=data, actor=by)
    touch(campaign)


def touch(campaign: Campaign, *fields: str) -> None:
    """Saves `fields` of a locked campaign, and tells open pages to refresh. Never for a secret."""
    campaign.version += 1
    campaign.save(update_fields=["version", *fields])


def call_worker(turn: Turn) -> None:
    """Asks for the turn to be looked at, in a way that outlives a lost message."""
    turn.needs_worker = True
    turn.save(update_fields=["needs_worker"])
    wake_worker(turn.campaign_id)


def wake_worker(campaign_id: int) -> None:
    nudge("campaign.tasks.advance", campaign_id)
