"""Letting people into a campaign. The token is the key; an address only says where it went."""

from collections.abc import Sequence
from datetime import timedelta
from functools import partial

from django.conf import settings
from django.db import transaction
from django.db.models import Q, QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from campaign.models import Campaign, Invitation, Member, Player, SeatState
from campaign.models.campaigns import MAX_PLAYERS
from campaign.models.seat_states import FOR_PEOPLE
from campaign.notifications import seat_notices
from campaign.people import latecomers, members, seat_battles, seats
from campaign.state.locking import latest_turn, lock_as_arbiter, lock_campaign, log
from campaign.state.own_case import OwnCase, require_consent
from campaign.state.position import Position
from supplyline.accounts import ownership
from supplyline.accounts.models import User
from supplyline.mail import allowance, outbox
from supplyline.mail.messages import Kind, Link, Message
from supplyline.mail.models import DeliveryState, Letter
from supplyline.phrases import moment
from supplyline.refusal import Refused

Role = Invitation.Role

LIFETIME = timedelta(days=30)
MOST_AT_ONCE = 64


def path_of(invitation: Invitation) -> str:
    return reverse("invitation", args=[invitation.token])


def still_open() -> QuerySet[Invitation]:
    seat_is_free = Q(seat=None) | Q(seat__user=None, seat__state__in=FOR_PEOPLE)
    return Invitation.objects.filter(seat_is_free, spent_at=None, expires_at__gt=timezone.now())


def is_proof(invitation: Invitation) -> bool:
    """Whether only its address can know the token. With no mail server, the arbiter reads it."""
    unmailed = [DeliveryState.PRINTED, DeliveryState.INBOX_ONLY]
    letter = Letter.objects.filter(key=_topic(invitation)).exclude(state__in=unmailed)
    return bool(settings.MAIL_IS_SENT) and letter.exists()


def is_full(campaign: Campaign) -> bool:
    if not campaign.system.orders:
        return campaign.players.seated().count() >= MAX_PLAYERS
    if campaign.status != Campaign.Status.MUSTERING:
        return not latecomers.zones_on_offer(Position(campaign))
    starts = campaign.zones.filter(is_start=True).count()
    return campaign.players.seated().count() >= starts


def adds_nothing(invitation: Invitation, user: User) -> bool:
    """Whether the user already has all that it offers."""
    mine = {"campaign": invitation.campaign_id, "user": user}
    if invitation.seat_id:
        return Player.objects.filter(pk=invitation.seat_id, **mine).exists()
    if invitation.role == Role.ARBITER:
        return Member.objects.filter(is_arbiter=True, **mine).exists()
    if invitation.role == Role.PLAYER and invitation.campaign.status != Campaign.Status.OVER:
        return Player.objects.filter(**mine).exists()
    return Member.objects.filter(**mine).exists()


@transaction.atomic
def invite(*, campaign_id: int, addresses: Sequence[str], role: str, by: User) -> list[Invitation]:
    """Writes to each address that does not yet hold an open invitation for this role."""
    campaign = lock_as_arbiter(campaign_id, by)
    if role == Role.PLAYER:
        seats.require_unfinished(campaign)
    now = timezone.now()
    held = set(still_open().filter(campaign=campaign, role=role).values_list("address", flat=True))
    new = [a for a in dict.fromkeys(address.lower() for address in addresses) if a not in held]
    allowance.spend(by=by, letters=len(new))
    # An unconfirmed account does not get the letter in its inbox, but still knows its reader best.
    readers = {user.email: user for user in User.objects.filter(email__in=new)}
    invitations = Invitation.objects.bulk_create(
        Invitation(campaign=campaign, role=role, address=address, expires_at=now + LIFETIME)
        for address in new
    )
    outbox.post(
        outbox.Draft(
            _topic(invitation),
            Kind.INVITATION,
            partial(_letter, invitation, by),
            address=invitation.address,
            topic=_topic(invitation),
            language=readers.get(invitation.address, by).language,
            time_zone=readers.get(invitation.address, by).time_zone,
        )
        for invitation in invitations
    )
    return invitations


@transaction.atomic
def make_link(*, campaign_id: int, role: str, by: User) -> Invitation:
    """There is one link a role. An arbiter's works once, and the others for a whole club."""
    campaign = lock_as_arbiter(campaign_id, by)
    if role == Role.PLAYER:
        seats.require_unfinished(campaign)
    return _link(campaign, role=role, seat=None, is_reusable=role != Role.ARBITER)


@transaction.atomic
def offer_seat(*, campaign_id: int, player_key: str, by: User) -> Invitation:
    campaign = lock_as_arbiter(campaign_id, by)
    free = campaign.players.filter(user=None, state__in=FOR_PEOPLE)
    player = free.filter(key=player_key).first()
    if player is None:
        raise Refused(_("Only a seat with no account can be claimed."))
    return claim_link(campaign, player)


def claim_link(campaign: Campaign, player: Player) -> Invitation:
    return _link(campaign, role=Role.PLAYER, seat=player, is_reusable=False)


@transaction.atomic
def withdraw(*, campaign_id: int, invitation_id: int, by: User) -> None:
    campaign = lock_as_arbiter(campaign_id, by)
    invitation = campaign.invitations.filter(pk=invitation_id, spent_at=None).first()
    if invitation is None:
        raise Refused(_("That invitation has already been accepted or withdrawn."))
    _spend(invitation)
    outbox.withdraw(_topic(invitation))


@transaction.atomic
def accept(*, token: str, by: User, name: str = "", faction: str = "", team: str = "") -> None:
    """A new player gives a name. Without one, a player's invitation lets them watch once the
    campaign has started.
    """
    invitation = Invitation.objects.get(token=token)
    campaign = invitation.campaign = lock_campaign(invitation.campaign_id)
    if adds_nothing(invitation, by):  # a double click, or the arbiter trying their own link
        return
    if not still_open().filter(pk=invitation.pk).exists():
        raise Refused(_("This invitation has been used, has been withdrawn or has expired."))
    if invitation.seat:
        seat = invitation.seat
        is_anothers = seat.is_vacant and not seat.former_holders.contains(by)
        _claim(campaign, seat, by)
        if is_anothers and campaign.members.filter(user=by, is_arbiter=True).exists():
            case = OwnCase("claim_seat", {"invitation_id": invitation.pk}, {"player": seat.key})
            require_consent(campaign, by, case)
        if is_anothers and campaign.status == Campaign.Status.RUNNING:
            seat_notices.secrets_passed(campaign, seat, by)
    elif invitation.role == Role.ARBITER:
        members.give_gavel(campaign, by)
    elif invitation.role == Role.PLAYER and name:
        is_late = campaign.status != Campaign.Status.MUSTERING
        if not is_late and is_full(campaign):
            raise Refused(_("Every start zone is taken. Ask the arbiter to make room."))
        team = team if campaign.players_choose_teams else ""
        player = seats.seat(campaign, name=name, faction=faction, user=by, team=team)
        if is_late:
            seat_notices.tell_arbiters(campaign, "joined", player, but=by)
    elif invitation.role == Role.PLAYER and campaign.status == Campaign.Status.MUSTERING:
        raise Refused(_("Choose a name."))
    Member.objects.get_or_create(campaign=campaign, user=by)
    if invitation.address == by.email and is_proof(invitation):
        ownership.prove(user=by)
    outbox.mark_read(by, path_of(invitation))
    if not invitation.is_reusable:
        _spend(invitation)
        # If it went to another address of theirs, nothing would ever lead back to it.
        Letter.objects.filter(key=_topic(invitation), user=None).delete()


def forget_old_addresses() -> None:
    """A stranger's letter stays for the whole lifetime, so that its link to unsubscribe works."""
    now = timezone.now()
    old = Invitation.objects.exclude(address="").exclude(spent_at=None, expires_at__gt=now)
    letters = Letter.objects.filter(user=None, kind=Kind.INVITATION, created_at__lt=now - LIFETIME)
    if old.exists():  # most sweeps then take no write lock
        old.update(address="")
    if letters.exists():
        letters.delete()


def _claim(campaign: Campaign, player: Player, user: User) -> None:
    if campaign.players.filter(user=user).exists():
        raise Refused(_("You already have a seat in this campaign."))
    seats.require_newcomer(campaign, user, but=player)
    player.user = user
    if player.is_vacant:  # an imported seat stays under its cover
        player.state = SeatState.PLAYED
    player.save(update_fields=["user", "state"])
    seat_battles.follow(player)
    log(campaign, "seat_claimed", by=user, player=player.key)
    if campaign.status == Campaign.Status.RUNNING and (turn := latest_turn(campaign)):
        seat_notices.claimed(campaign, player, turn)


def _link(campaign: Campaign, *, role: str, seat: Player | None, is_reusable: bool) -> Invitation:
    same = {"campaign": campaign, "role": role, "seat": seat, "address": ""}
    return still_open().filter(**same).first() or Invitation.objects.create(
        is_reusable=is_reusable, expires_at=timezone.now() + LIFETIME, **same
    )


def _spend(invitation: Invitation) -> None:
    invitation.spent_at, invitation.address = timezone.now(), ""
    invitation.save(update_fields=["spent_at", "address"])


def _topic(invitation: Invitation) -> str:
    return f"invitation:{invitation.pk}"


def _letter(invitation: Invitation, arbiter: User) -> Message:
    facts = {"arbiter": arbiter.name, "campaign": invitation.campaign.name}
    opening = {
        "player": _("%(arbiter)s invites you to play in the campaign %(campaign)s."),
        "spectator": _("%(arbiter)s invites you to watch the campaign %(campaign)s."),
        "arbiter": _("%(arbiter)s invites you to be an arbiter of the campaign %(campaign)s."),
    }[invitation.role]
    return Message(
        _("You are invited to %(campaign)s") % facts,
        [
            opening % facts,
            _("The link works once, until %(when)s.") % {"when": moment(invitation.expires_at)},
        ],
        link=Link(_("Open the invitation"), path_of(invitation)),
    )
