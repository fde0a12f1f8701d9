"""Renaming a seat. Logs hold its key, so the whole history follows."""

from contextlib import suppress
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from battles.core.side_names import rename_sides
from battles.models import Battle, Side
from campaign.models import Campaign, Player
from campaign.people import seats
from campaign.state.locking import lock_campaign, log, require_arbiter
from rulesets.lettering import is_alike
from supplyline.accounts.models import User
from supplyline.names import as_stored
from supplyline.refusal import Refused


@transaction.atomic
def rename(*, campaign_id: int, player_key: str, name: str, by: User) -> None:
    campaign = lock_campaign(campaign_id)
    player = seats.seat_at(campaign, player_key)
    if player.user_id != by.pk:
        require_arbiter(campaign, by)
    if name == player.name:
        return
    others = campaign.players.seated().exclude(pk=player.pk)
    if any(is_alike(other.name, name) for other in others):
        raise Refused(_("There is already a player called %(name)s.") % {"name": name})
    was = as_stored(player.name)
    store(player, name)
    log(campaign, "renamed", by=by, player=player.key, was=was, holder=player.user_id)


def store(player: Player, name: str) -> None:
    """For a caller that holds the campaign's lock."""
    Player.objects.filter(pk=player.pk).update(name=name)
    rename_sides(sides_of(player), name)


def sides_of(player: Player) -> QuerySet[Side]:
    return Side.objects.filter(battle__in=battles_in(player.campaign), key=player.key)


def battles_in(campaign: Campaign) -> QuerySet[Battle]:
    return Battle.objects.filter(pk__in=campaign.turns.values("contests__battle"))


def on_renamed(*, user: User, was: str, **_signal: Any) -> None:
    """A seat that went by the account's name follows it, unless a rival has the new one."""
    for player in Player.objects.filter(user=user, name=was).order_by("campaign"):
        with suppress(Refused):
            rename(campaign_id=player.campaign_id, player_key=player.key, name=user.name, by=user)
