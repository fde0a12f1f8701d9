"""Gives a game that is open again a battle to be played in."""

from collections.abc import Sequence
from copy import copy

from django.utils import timezone

from battles.core.engagement import Engagement, save_settled
from battles.models import Battle, LogEntry, Side, new_token
from campaign.models import Campaign, Contest, SeatState, Turn
from campaign.people.seat_battles import fights_as_bot
from campaign.state.book import book_of
from campaign.state.schedule import games_due
from campaign.turns import deadlines
from campaign.turns.contests import battle_seed
from supplyline.accounts.models import User


def reopen(campaign: Campaign, turn: Turn, contest: Contest, by: User) -> Engagement:
    """The same forces, still locked since all have seen them, with new dice."""
    undone = contest.battle
    battle = copy(undone)
    battle.pk = battle.result = battle.settled_at = battle.stands_at = None
    battle.state, battle.settled_by, battle.version = Battle.State.OPEN, "", 0
    battle.opened_at, battle.deadline = timezone.now(), games_due(campaign, turn)
    battle.seed = battle_seed(campaign, turn, f"{contest.value.zone or contest.game} / undone")
    battle.watch_token, battle.join_token = new_token(), new_token()
    battle.save()
    players = {player.key: player for player in campaign.players.all()}
    sides = list(undone.sides.order_by("pk"))
    for side in sides:
        side.pk, side.battle = None, battle
        player = players[side.key]  # the seat may have changed hands since
        side.name, side.user_id = player.name, player.user_id
        side.is_bot = fights_as_bot(player)
        # Off the map, a leaver's game keeps its true result, or else is called off.
        side.has_conceded = player.has_left and contest.zone_id is not None
        side.wants_dice = player.is_covered
        side.has_confirmed = side.is_beaten = False
        side.lost = []
    Side.objects.bulk_create(sides)
    Contest.objects.create(
        turn=turn,
        game=contest.game,
        zone_id=contest.zone_id,
        battle=battle,
        terms=contest.terms,
        is_event=contest.is_event,
        scenario=contest.scenario,
    )
    LogEntry.objects.create(battle=battle, kind="reopened", actor=by)
    return Engagement(battle, sides)


def settle_for_bots(campaign: Campaign, engagement: Engagement) -> None:
    """They do not wait. The dice never play for someone who has left, though."""
    fighting = [side.key for side in engagement.fighting]
    if not campaign.players.filter(key__in=fighting, state=SeatState.WITHDRAWN).exists():
        engagement.settle_if_decided()
    if engagement.battle.is_settled:
        save_settled([engagement])


def bring_back_games(campaign: Campaign, turn: Turn, lost: Sequence[Turn], by: User) -> None:
    """For the games that were carried into turns that are now abandoned, and so are open again.

    One that has no result yet moves, with its date and its lists. Any other is played again.
    """
    rows = Contest.objects.filter(turn__in=lost, zone=None).select_related("battle")
    first = {contest.game: contest for contest in rows.order_by("-pk")}
    if not first:
        return
    own = dict(turn.contests.order_by("pk").values_list("game", "pk"))
    for game in book_of(campaign).open_games():
        # A round that is drawn again uses its games' keys again.
        if game.key not in first or own.get(game.key, 0) > first[game.key].pk:
            continue
        if first[game.key].battle.is_settled:
            settle_for_bots(campaign, reopen(campaign, turn, first[game.key], by))
        else:
            Contest.objects.filter(pk=first[game.key].pk).update(turn=turn)
    deadlines.date_battles(turn)
