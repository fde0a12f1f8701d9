"""A campaign outlives an account, with its history whole and the name gone from it."""

from typing import Any

from django.db.models import Q
from django.utils.translation import gettext as _

from battles.departure import anonymise, former_player
from battles.models import Battle, Side
from campaign import invitations, leaving, members, seats
from campaign.models import CalendarFeed, Campaign, Event, Invitation, Member, Player
from campaign.writing import lock_campaign, touch
from supplyline.accounts.departure import Alias, addresses_of
from supplyline.accounts.models import User
from supplyline.mail.departure import reword_letters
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
    battles = Battle.objects.filter(
        pk__in=campaign.turns.filter(contests__isnull=False).values("contests__battle")
    )
    held = list(campaign.players.filter(former_holders=user))
    neutral = former_player(int(held[0].key[1:]) if held else 0)
    alias = Alias(user, [player.name for player in held], neutral)
    anonymise(battles, alias)
    for player in held:
        name = former_player(int(player.key[1:]))
        campaign.players.filter(pk=player.pk).update(name=name)
        Side.objects.filter(battle__in=battles, key=player.key).update(name=name)
    for line in campaign.events.filter(data__user=user.pk):  # it may hold an earlier name
        line.data = {**line.data, "name": neutral, "user": None}
        line.save(update_fields=["data"])
    alias.rewrite(campaign.events.all(), "data")
    alias.rewrite(campaign.chat_posts.all(), "subject", "body")
    alias.rewrite(Campaign.objects.filter(pk=campaign.pk), "description")
    for path in (
        campaign.get_absolute_url(),
        *map(invitations.path_of, campaign.invitations.all()),
    ):
        reword_letters(alias, path)
    touch(campaign)


def _give_up(campaign: Campaign, player: Player, user: User) -> None:
    if campaign.status == Campaign.Status.MUSTERING:
        seats.retire(campaign, player)
    elif campaign.status == Campaign.Status.RUNNING:
        # A bot, so that nobody waits. The arbiter is told, and can offer the seat instead.
        leaving.vacate(campaign, player, leaving.Fate.BOT, keep_order=True, why="left", by=user)
    else:
        player.former_holders.add(user)
        player.user, player.is_covered, player.is_vacant = None, False, True
        player.save(update_fields=["user", "is_covered", "is_vacant"])
