"""What teammates write to each other. None of it is logged, mailed or raises the version."""

from uuid import UUID

from django.db import transaction
from django.utils.translation import gettext as _

from battles.results.locking import typed
from campaign.models import Campaign, TeamNote
from campaign.state.locking import lock_campaign
from supplyline.accounts.models import User
from supplyline.refusal import Refused

MOST_NOTES = 1000  # of one team


@transaction.atomic
def write(*, campaign_id: int, text: str, by: User) -> None:
    campaign = lock_campaign(campaign_id)
    player = campaign.players.filter(user=by).exclude(team="").first()
    if player is None:
        raise Refused(_("You are not in a team."))
    # Until then, anyone could read a team's notes by joining it for a moment.
    if campaign.status == Campaign.Status.MUSTERING:
        raise Refused(_("Notes open when the campaign starts, and the teams are fixed."))
    if not (text := typed(text)):
        raise Refused(_("Write the note first."))
    if TeamNote.objects.filter(player__campaign=campaign, team=player.team).count() >= MOST_NOTES:
        message = _("A team keeps %(most)d notes at most. Remove some first.")
        raise Refused(message % {"most": MOST_NOTES})
    TeamNote.objects.create(player=player, team=player.team, author=by, text=text)


def remove(*, campaign_id: int, note_id: UUID, by: User) -> None:
    """Silent if it is not theirs, so that nobody learns whether another's exists."""
    TeamNote.objects.filter(pk=note_id, player__campaign=campaign_id, author=by).delete()
