"""Taking a seat at a campaign."""

from django.db import transaction
from django.utils.translation import gettext as _

from campaign.armies.detachments import supply_ready_made
from campaign.models import Campaign, Detachment, Member, Player, SeatState, SupplyLine
from campaign.models.campaigns import MAX_PLAYERS
from campaign.models.seat_states import IN_PLAY, SEATED
from campaign.people import latecomers
from campaign.state.colours import free_colour
from campaign.state.locking import lock_as_arbiter, log, require_mustering
from campaign.state.own_case import OwnCase, require_consent
from rulesets.lettering import is_alike
from rulesets.systems.teams import smallest_team, team_names
from supplyline.accounts.models import User
from supplyline.refusal import Refused


@transaction.atomic
def add_seat(
    *,
    campaign_id: int,
    name: str,
    faction: str,
    by: User,
    is_bot: bool = False,
    is_own: bool = False,
    zone: str = "",
    team: str = "",
) -> Player:
    """An arbiter adds a bot, a seat with no account, or with `is_own` a seat for themself."""
    campaign = lock_as_arbiter(campaign_id, by)
    user = by if is_own else None
    player = seat(
        campaign, name=name, faction=faction, user=user, is_bot=is_bot, zone=zone, team=team
    )
    zone = player.landing_zone
    arguments = {"name": name, "faction": faction, "is_bot": is_bot, "is_own": is_own, "zone": zone}
    facts = {"name": name, "zone": zone, "kind": "own" if is_own else "bot" if is_bot else "kept"}
    joins = {"team": player.team} if player.team else {}
    require_consent(campaign, by, OwnCase("add_seat", arguments | joins, facts | joins))
    return player


@transaction.atomic
def remove_seat(*, campaign_id: int, player_key: str, by: User) -> None:
    campaign = lock_as_arbiter(campaign_id, by)
    require_mustering(campaign)
    player = seat_at(campaign, player_key)
    retire(campaign, player)
    log(campaign, "unseated", by=by, player=player.key)


def retire(campaign: Campaign, player: Player) -> None:
    """Before the start, a seat simply goes."""
    campaign.members.filter(user=player.user_id, is_arbiter=False).delete()
    if player.user:
        player.former_holders.add(player.user)
    player.user, player.state = None, SeatState.REMOVED_BOT if player.is_bot else SeatState.REMOVED
    player.save(update_fields=["user", "state"])


def seat_at(campaign: Campaign, key: str) -> Player:
    player = campaign.players.filter(key=key, state__in=IN_PLAY).first()
    if player is None:
        raise Refused(_("There is no such player in this campaign."))
    return player


def require_unfinished(campaign: Campaign) -> None:
    if campaign.status == Campaign.Status.OVER:
        raise Refused(_("The campaign is over, so nothing was changed."))


def require_team(campaign: Campaign, team: str) -> None:
    if team not in team_names(campaign.system):
        raise Refused(_("There is no such team in this campaign."))


def require_newcomer(campaign: Campaign, user: User, *, but: Player | None = None) -> None:
    """Hopping between seats would show a player their rivals' secrets, or give a fresh start."""
    held = campaign.players.seated().filter(former_holders=user)
    if any(player != but for player in held):
        raise Refused(_("You have played another seat in this campaign, and can have only that."))
    looks = campaign.events.filter(kind="orders_seen", actor=user, turn__is_live=True)
    if looks.filter(turn__phase="orders").exists():
        raise Refused(_("You have seen this turn’s orders. Take a seat once they are carried out."))


def seat(
    campaign: Campaign,
    *,
    name: str,
    faction: str,
    user: User | None,
    is_bot: bool = False,
    zone: str = "",
    team: str = "",
) -> Player:
    """For a caller that holds the campaign's lock. A latecomer may be given a `zone` to land in."""
    require_unfinished(campaign)
    is_late = campaign.status == Campaign.Status.RUNNING
    everyone = list(campaign.players.all())
    seated = [player for player in everyone if player.state in SEATED]
    if len(seated) >= MAX_PLAYERS:
        raise Refused(_("A campaign has at most %(limit)d players.") % {"limit": MAX_PLAYERS})
    if user and any(player.user_id == user.pk for player in seated):
        raise Refused(_("You already have a seat in this campaign."))
    if any(is_alike(player.name, name) for player in seated):
        raise Refused(_("There is already a player called %(name)s.") % {"name": name})
    if team:
        require_team(campaign, team)
    team = team or smallest_team(campaign.system, (p.team for p in seated if not p.has_left))
    if is_late:
        if user:
            require_newcomer(campaign, user)
        zone = latecomers.reserve(campaign, zone, team)
    player = Player.objects.create(
        campaign=campaign,
        key=f"p{len(everyone) + 1}",
        name=name,
        faction=faction,
        colour=free_colour(campaign, team, (player.colour for player in seated)),
        user=user,
        state=SeatState.BOT if is_bot else SeatState.PLAYED,
        team=team,
        landing_zone=zone if is_late else "",
    )
    Detachment.objects.create(player=player)
    SupplyLine.objects.create(player=player)
    if user:
        Member.objects.get_or_create(campaign=campaign, user=user)
    log(campaign, "seated", player=player.key, faction=faction)
    if team:
        log(campaign, "team_joined", player=player.key, team=team)
    if is_late:
        supply_ready_made(campaign, player)
        latecomers.land_if_ordering(campaign)
    return player
