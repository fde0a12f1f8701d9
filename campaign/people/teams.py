"""Who is in which team."""

from collections.abc import Mapping

from django.db import transaction
from django.utils.translation import gettext as _

from campaign.models import Campaign, Order, Player, PurchaseList
from campaign.models.seat_states import SEATED
from campaign.people.seats import require_team, require_unfinished, seat_at
from campaign.state.book import book_of
from campaign.state.colours import recolour
from campaign.state.locking import call_worker, latest_turn, lock_as_arbiter, lock_campaign, log
from campaign.state.own_case import OwnCase, require_consent
from rulesets.systems.realm import Holder
from rulesets.systems.teams import smallest_team, team_names
from supplyline.accounts.models import User
from supplyline.refusal import Refused


@transaction.atomic
def choose(*, campaign_id: int, team: Holder, by: User) -> None:
    campaign = lock_campaign(campaign_id)
    player = campaign.players.filter(user=by).first()
    if player is None:
        raise Refused(_("You have no seat in this campaign."))
    if player.team == team:
        return
    if campaign.status != Campaign.Status.MUSTERING or not campaign.players_choose_teams:
        raise Refused(_("Only an arbiter can change your team now."))
    _move(campaign, player, team)
    log(campaign, "team_joined", player=player.key, team=player.team)


@transaction.atomic
def assign(*, campaign_id: int, teams: Mapping[str, Holder], by: User) -> None:
    """Once the campaign has started, only someone who has yet to do anything can be moved."""
    campaign = lock_as_arbiter(campaign_id, by)
    require_unfinished(campaign)
    moves = {key: team for key, team in teams.items() if seat_at(campaign, key).team != team}
    if not moves:
        return
    if turn := latest_turn(campaign):
        if bound := sorted(moves.keys() - movable(campaign)):
            message = _("%(player)s has already played a part for their team, and must stay in it.")
            raise Refused(message % {"player": seat_at(campaign, bound[0]).name})
        before = _in_play(campaign)
    for key, team in moves.items():
        _move(campaign, seat_at(campaign, key), team)
    if turn:
        if _in_play(campaign) != before:
            raise Refused(_("Now that it has started, no team can be emptied or brought in."))
        case = OwnCase("teams", {"teams": moves}, {"moves": moves}, [*moves, *moves.values()])
        require_consent(campaign, by, case)
        call_worker(turn)  # they may now have someone to play
    log(campaign, "teams_assigned", by=by, moves=moves)


def movable(campaign: Campaign) -> set[str]:
    """A game, an order or a home counts for the team that its player is in, for good."""
    keys = {player.key for player in campaign.players.seated() if not player.has_left}
    if campaign.status == Campaign.Status.MUSTERING:
        return keys
    book = book_of(campaign)
    keys -= {side for game in book.games.values() for side in game.sides} | book.realm.homes.keys()
    keys -= {key for made in book.challenges.values() for key in (made.challenger, made.target)}
    for table in (Order, PurchaseList):
        rows = table.objects.filter(turn__campaign=campaign, turn__is_live=True)
        keys -= set(rows.values_list("player__key", flat=True))
    return keys


def require_opposition(campaign: Campaign) -> None:
    if campaign.system.teams and len(_in_play(campaign)) < 2:
        raise Refused(_("Everyone is in one team. Put at least one player in another."))


def fit_to_teams(campaign: Campaign, keys: Mapping[Holder, Holder] | None = None) -> None:
    """After the teams have changed. `keys` gives the new key of each team that is left."""
    keys = {team: team for team in team_names(campaign.system)} if keys is None else keys
    everyone = list(campaign.players.order_by("pk"))
    for player in everyone:
        player.team = keys.get(player.team, "")
    seated = [player for player in everyone if player.state in SEATED]
    for player in seated:
        player.team = player.team or smallest_team(campaign.system, (p.team for p in seated))
    Player.objects.bulk_update(everyone, ["team"])
    recolour(campaign, seated, {})


def _move(campaign: Campaign, player: Player, team: Holder) -> None:
    require_team(campaign, team)
    player.team = team
    player.save(update_fields=["team"])
    recolour(campaign, list(campaign.players.seated().order_by("pk")), {})


def _in_play(campaign: Campaign) -> set[Holder]:
    return {player.team for player in campaign.players.seated() if not player.has_left}
