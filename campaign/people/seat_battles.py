"""Keeps a seat's unsettled battles in step with whoever now plays it."""

from collections.abc import Iterator

from battles.core.engagement import Engagement
from battles.core.organisers import setting_of
from battles.core.roles import Guest, Role
from battles.core.teammates import parties
from battles.models import Battle, Side
from battles.results.locking import Sitting
from campaign.models import Player, Turn


def fights_as_bot(player: Player) -> bool:
    """A side that nobody may act for counts as a bot's, so that no arbiter becomes its proxy."""
    return player.user_id is None and not player.is_kept_by_arbiter


def follow(player: Player) -> None:
    for sitting, side in _unsettled(player):
        if player.user and hasattr(sitting.battle, "table"):  # its card goes with it
            sitting.engagement.log("seat_taken", seat=side.key)
        side.user = player.user
        side.is_bot = fights_as_bot(player)
        side.save(update_fields=["user", "is_bot"])
        side.is_locked |= side.is_bot
        if not sitting.setting.is_closed:
            if player.has_left:
                _concede(sitting, side)
            elif _is_unfought(sitting):
                sitting.engagement.settle_if_decided()
        sitting.save()


def offer_dice(player: Player) -> None:
    """A covered player agrees to auto-resolve, and takes that back with the seat."""
    for sitting, side in _unsettled(player):
        if _is_unfought(sitting) and side.is_fighting and side.wants_dice != player.is_covered:
            side.wants_dice = player.is_covered
            sitting.engagement.settle_if_decided()
            sitting.save()


def unsettled_games(turn: Turn) -> dict[str, bool]:
    """Each with whether it is still unplayed. It takes their locks, so no report slips in."""
    unsettled = Battle.objects.filter(contest__turn=turn).exclude(state=Battle.State.SETTLED)
    locked = unsettled.select_for_update(of=["self"]).order_by("pk")
    states = locked.values_list("contest__game", "state")
    return {game: state == Battle.State.OPEN for game, state in states}


def _is_unfought(sitting: Sitting) -> bool:
    battle = sitting.battle
    is_open = battle.state == Battle.State.OPEN and not sitting.setting.is_closed
    return is_open and not hasattr(battle, "table")


def _concede(sitting: Sitting, side: Side) -> None:
    """A report that all the others have made or confirmed stands, with its casualties."""
    if not side.is_fighting:
        return
    others = [other for other in sitting.engagement.fighting if other is not side]
    if sitting.battle.state == Battle.State.REPORTED and all(o.has_confirmed for o in others):
        sitting.engagement.let_report_stand()
        return
    are_opposed = len(parties(others)) > 1
    can_go_on = sitting.battle.state == Battle.State.OPEN and are_opposed
    if not (can_go_on or sitting.battle.contest.zone_id):
        return  # with no zone to hand over, it gets its true result, or the rules call it off
    side.has_conceded = True
    sitting.engagement.log("conceded", side=side.key, by_proxy=False)
    if not are_opposed or _is_unfought(sitting):
        sitting.engagement.settle_if_decided()


def _unsettled(player: Player) -> Iterator[tuple[Sitting, Side]]:
    live = Turn.objects.filter(campaign=player.campaign_id, is_live=True)
    sides = Side.objects.filter(key=player.key, battle__contest__turn__in=live)
    battles = Battle.objects.filter(pk__in=sides.values("battle_id"))
    for engagement in Engagement.lock_all(battles.exclude(state=Battle.State.SETTLED)):
        sitting = Sitting(engagement, setting_of(engagement.battle), Role(), Guest(""))
        yield sitting, next(side for side in engagement.sides if side.key == player.key)
