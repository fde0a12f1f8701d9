"""Arbiters and spectators come and go, but a campaign always has an arbiter."""

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from campaign.models import Campaign, Invitation, Member
from campaign.notifications import seat_notices
from campaign.state.locking import lock_as_arbiter, lock_campaign, log
from campaign.state.own_case import OwnCase, require_consent
from supplyline.accounts.models import User
from supplyline.refusal import Refused


@transaction.atomic
def make_arbiter(*, campaign_id: int, member_id: int, by: User) -> None:
    campaign = lock_as_arbiter(campaign_id, by)
    member = _member(campaign, member_id)
    if not member.is_arbiter:
        give_gavel(campaign, member.user)
        seat_notices.tell(campaign, "promoted", [member.user])


@transaction.atomic
def hand_over(*, campaign_id: int, member_id: int, by: User) -> None:
    make_arbiter(campaign_id=campaign_id, member_id=member_id, by=by)
    step_down(campaign_id=campaign_id, by=by)


@transaction.atomic
def step_down(*, campaign_id: int, by: User) -> None:
    campaign = lock_as_arbiter(campaign_id, by)
    take_gavel(campaign, campaign.members.get(user=by))
    log(campaign, "stepped_down", by=by)


@transaction.atomic
def demote(*, campaign_id: int, member_id: int, by: User) -> None:
    campaign = lock_as_arbiter(campaign_id, by)
    member = _member(campaign, member_id)
    if member.user == by:
        step_down(campaign_id=campaign_id, by=by)
    elif member.is_arbiter:
        facts = {"name": member.user.name, "user": member.user_id}
        require_consent(
            campaign, by, OwnCase("demote", {"member_id": member_id}, facts, target=member_id)
        )
        take_gavel(campaign, member)
        log(campaign, "demoted", by=by, name=member.user.name, user=member.user_id)
        seat_notices.tell(campaign, "demoted", [member.user])


@transaction.atomic
def remove_spectator(*, campaign_id: int, member_id: int, by: User) -> None:
    campaign = lock_as_arbiter(campaign_id, by)
    member = _member(campaign, member_id)
    if not _only_watches(member):
        raise Refused(_("That person plays or arbitrates, so is not a spectator."))
    member.delete()
    log(campaign, "shown_out", by=by, name=member.user.name, user=member.user_id)


@transaction.atomic
def stop_watching(*, campaign_id: int, by: User) -> None:
    for member in lock_campaign(campaign_id).members.filter(user=by):
        if not _only_watches(member):
            raise Refused(_("Leave your seat, and step down as an arbiter, first."))
        member.delete()


def is_sole_arbiter(campaign: Campaign, user: User) -> bool:
    arbiters = campaign.members.filter(is_arbiter=True).values_list("user", flat=True)
    return list(arbiters) == [user.pk]


def give_gavel(campaign: Campaign, user: User) -> None:
    Member.objects.update_or_create(campaign=campaign, user=user, defaults={"is_arbiter": True})
    log(campaign, "arbiter_joined", by=user)


def take_gavel(campaign: Campaign, member: Member) -> None:
    if is_sole_arbiter(campaign, member.user):
        raise Refused(_("A campaign needs an arbiter. Hand it to someone else first."))
    member.is_arbiter = False
    member.save(update_fields=["is_arbiter"])
    # They have seen these links, and could let themselves back in.
    links = campaign.invitations.filter(role=Invitation.Role.ARBITER, spent_at=None)
    links.update(spent_at=timezone.now())


def _member(campaign: Campaign, member_id: int) -> Member:
    member = campaign.members.select_related("user").filter(pk=member_id).first()
    if member is None:
        raise Refused(_("That person is not a member of this campaign."))
    return member


def _only_watches(member: Member) -> bool:
    return not (member.is_arbiter or member.campaign.players.filter(user=member.user).exists())
