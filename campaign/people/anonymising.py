"""A campaign outlives an account, with its history whole and the name gone from it."""

from typing import Any

from django.db.models import Q
from django.utils.translation import gettext as _

from battles.results.anonymising import forget_copies, forget_in_data
from campaign.models import (
    CalendarFeed,
    Campaign,
    ConsentRequest,
    Event,
    Invitation,
    Member,
    Player,
    SeatState,
)
from campaign.people import invitations, leaving, members, seat_names, seats
from campaign.state.locking import lock_campaign, touch
from supplyline.accounts.deletion import addresses_of
from supplyline.accounts.models import User
from supplyline.mail import mentions
from supplyline.mail.forgetting import forget_in_letters
from supplyline.names import as_stored, former, owner_of
from supplyline.phrases import listed
from supplyline.refusal import Refused


def on_leaving(*, user: User, **_signal: Any) -> None:
    named = Event.objects.filter(Q(actor=user) | Q(data__user=user.pk))
    ids = {
        *Member.objects.filter(user=user).values_list("campaign", flat=True),
        *Player.objects.filter(former_holders=user).values_list("campaign", flat=True),
        *named.values_list("campaign", flat=True),
    }
    campaigns = [lock_campaign(campaign_id) for campaign_id in sorted(ids)]
    if alone := [c.name for c in campaigns if members.is_sole_arbiter(c, user)]:
        raise Refused(
            _(
                "You are the only arbiter of %(campaigns)s. First hand over or delete each "
                "campaign, from its “You” tab."
            )
            % {"campaigns": listed(alone)}
        )
    for campaign in campaigns:
        _forget(campaign, user)
    Invitation.objects.filter(address__in=addresses_of(user)).delete()


def on_reclaimed(*, user: User, **_signal: Any) -> None:
    CalendarFeed.objects.filter(user=user).delete()


def _forget(campaign: Campaign, user: User) -> None:
    for member in campaign.members.filter(user=user, is_arbiter=True):
        members.take_gavel(campaign, member)
    for player in campaign.players.filter(user=user):
        _give_up(campaign, player, user)
    held = list(campaign.players.filter(former_holders=user))
    owners = {owner_of(user): former()}
    # An imported log knows them only by name, and a stranger who merely watches may share it.
    is_in_imports = held or campaign.events.filter(kind="imported", actor=user).exists()
    copies = {user.name: former()} if is_in_imports else {}
    for player in held:
        name = _forget_seat(player, user, copies)
        owners |= dict.fromkeys(map(owner_of, [player, *seat_names.sides_of(player)]), name)
    for line in campaign.events.filter(data__user=user.pk):  # it may hold an earlier name
        line.data = {**line.data, "name": former(), "user": None}
        line.save(update_fields=["data"])
    ConsentRequest.objects.filter(campaign=campaign, facts__user=user.pk).delete()
    forget_in_data(campaign.events.all(), copies)
    battles = seat_names.battles_in(campaign)
    forget_copies(battles, user, [player.key for player in held], copies)
    paths = [
        campaign.get_absolute_url(),
        *(battle.get_absolute_url() for battle in battles),
        *map(invitations.path_of, campaign.invitations.all()),
    ]
    forget_in_letters(owners, {user.name, *copies}, paths)
    mentions.rename(campaign.chat_posts.all(), owners)
    mentions.discard_unmarked(campaign.chat_posts.all(), {user.name, *copies})
    touch(campaign)


def _forget_seat(player: Player, user: User, copies: dict[str, str]) -> str:
    """Gives the seat's name from now on, and adds those that it loses to `copies`."""
    name = gone = former(int(player.key[1:]))
    for line in player.campaign.events.filter(kind="renamed", data__player=player.key):
        # A name that a later holder chose is theirs.
        name = gone if line.data.get("holder") in (None, user.pk) else as_stored(player.name)
        copies[line.data["was"]] = line.data["was"] = gone
        line.save(update_fields=["data"])
    if name == gone:
        copies[player.name] = gone
        seat_names.store(player, gone)
    return name


def _give_up(campaign: Campaign, player: Player, user: User) -> None:
    if campaign.status == Campaign.Status.MUSTERING:
        seats.retire(campaign, player)
    elif campaign.status == Campaign.Status.RUNNING:
        # A bot, so that nobody waits. The arbiter is told, and can offer the seat instead.
        # With no orders an empty seat sits out, where a bot would cost someone a real game.
        fate = leaving.Fate.BOT if campaign.system.orders else leaving.Fate.KEPT
        leaving.vacate(campaign, player, fate, keep_order=True, why="left", by=user)
    else:
        player.former_holders.add(user)
        player.user, player.state = None, SeatState.VACANT
        player.save(update_fields=["user", "state"])
