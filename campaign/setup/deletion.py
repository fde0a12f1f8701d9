"""Deleting a whole campaign."""

from django.db import transaction
from django.utils.translation import gettext as _

from battles.models import Battle
from campaign.models import Campaign
from campaign.notifications import turn_notices
from campaign.people import invitations, members
from campaign.state.locking import lock_as_arbiter, lock_campaign
from campaign.state.own_case import OwnCase, require_consent
from supplyline.accounts.models import User
from supplyline.mail import enclosures
from supplyline.mail.models import Letter
from supplyline.refusal import Refused


@transaction.atomic
def delete_campaign(*, campaign_id: int, by: User) -> None:
    campaign = lock_as_arbiter(campaign_id, by)
    if not members.is_sole_arbiter(campaign, by):
        raise Refused(_("A campaign with another arbiter cannot be deleted. Step down instead."))
    if campaign.status == Campaign.Status.RUNNING:
        require_consent(campaign, by, OwnCase("delete", {}))
    erase(campaign_id=campaign_id)


@transaction.atomic
def erase(*, campaign_id: int) -> None:
    campaign = lock_campaign(campaign_id)
    fought = Battle.objects.filter(contest__turn__campaign=campaign)
    battles = list(fought.values_list("pk", flat=True))
    turn_notices.withdraw_reminders(campaign)
    # Its letters would lead nowhere, and keep names that could no longer be traced and removed.
    paths = [campaign.get_absolute_url(), *(battle.get_absolute_url() for battle in fought)]
    for path in (*paths, *map(invitations.path_of, campaign.invitations.all())):
        Letter.objects.filter(body__link__path__startswith=path).delete()
    enclosures.discard_loose()
    campaign.delete()
    Battle.objects.filter(pk__in=battles).delete()
