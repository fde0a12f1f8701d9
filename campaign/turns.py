"""Decides whether a turn may go on. It is safe to call at any time, any number of times."""

from datetime import datetime

from django.db import transaction
from django.utils import timezone

from campaign import chasing, deadlines, notices
from campaign.contests import settle_overdue
from campaign.models import Campaign, Order, Turn
from campaign.orders import orders_of
from campaign.position import Position
from campaign.resolution import Resolution
from campaign.waiting import to_order_now, yet_to_order
from campaign.writing import call_worker, latest_turn, lock_campaign, log, touch

# With nobody left to wait for, turns follow each other at once. This stops a stalemate spinning.
UNATTENDED_TURNS = 200


@transaction.atomic
def advance(*, campaign_id: int) -> None:
    campaign = lock_campaign(campaign_id)
    turn = latest_turn(campaign)
    if turn is None or not campaign.is_ticking:
        return
    now = timezone.now()
    needed_worker, turn.needs_worker = turn.needs_worker, False
    time_is_up = turn.is_called or bool(turn.deadline and turn.deadline <= now)
    step = {"orders": _orders, "battles": _battles, "retreats": _retreats}[turn.phase]
    if resolution := step(campaign, turn, now, time_is_up):
        resolution.commit()
        return
    if needed_worker != turn.needs_worker:
        turn.save(update_fields=["needs_worker"])
    if turn.phase == Turn.Phase.BATTLES:
        chasing.chase(turn, now)
    if turn.remind_at and turn.remind_at <= now:
        turn.remind_at = None
        turn.save(update_fields=["remind_at"])
        notices.remind(Position(campaign), turn, occasion=str(turn.deadline))


def _orders(campaign: Campaign, turn: Turn, now: datetime, time_is_up: bool) -> Resolution | None:
    position = Position(campaign)
    resolution = Resolution(position, turn, now)
    stored = orders_of(position, turn)
    missing = yet_to_order(resolution.island, turn, stored)
    if any(position.players[k].bot_orders for k in to_order_now(resolution.island, turn, stored)):
        call_worker(turn)  # a bot never misses a turn: the next run gives its order
        return None
    if turn.open_orders and time_is_up and missing[1:]:
        _pass_the_go(position, turn, now, missing)
        return None
    unattended = all(order.is_missed or position.players[k].is_bot for k, order in stored.items())
    # With every player away, the bots would otherwise finish the campaign in a moment.
    only_bots = not missing and all(order.is_missed or order.by_bot for order in stored.values())
    all_away = only_bots and _anyone_is_away(position)
    if not time_is_up and (missing or all_away or (unattended and turn.number > UNATTENDED_TURNS)):
        return None
    resolution.move(turn, stored)
    return resolution


def _anyone_is_away(position: Position) -> bool:
    """Whether a bot plays for want of a person, and not because it beat them."""
    is_covering = any(player.is_covered for player in position.players.values())
    gone = position.campaign.events.filter(kind__in=("seat_to_bot", "withdrawn"))
    return is_covering or (len(position.island().still_in()) > 1 and gone.exists())


def _pass_the_go(position: Position, turn: Turn, now: datetime, missing: list[str]) -> None:
    """With open orders, one silent player must not cost those behind them their go."""
    campaign = position.campaign
    Order.objects.create(
        turn=turn, player=position.players[missing[0]], verb="hold", is_missed=True
    )
    deadlines.start_clock(campaign, turn, now)
    deadlines.save_clock(turn)
    touch(campaign)
    if not turn.is_called:
        notices.turn_open(position, turn, missing[1:2])
    call_worker(turn)


def _battles(campaign: Campaign, turn: Turn, now: datetime, time_is_up: bool) -> Resolution | None:
    settled_some = settle_overdue(campaign, turn, now, time_is_up=time_is_up)
    contests = list(turn.contests.select_related("battle").order_by("pk"))
    unsettled = [contest.battle for contest in contests if not contest.battle.is_settled]
    if not unsettled:
        resolution = Resolution(Position(campaign), turn, now)
        resolution.conclude_battles(turn, contests)
        return resolution
    if time_is_up:
        turn.is_called, turn.deadline, turn.remind_at = False, None, None
        deadlines.save_clock(turn)
        log(campaign, "battles_overdue", count=len(unsettled))
        notices.battles_overdue(Position(campaign), turn)
    elif settled_some:
        touch(campaign)
    return None


def _retreats(campaign: Campaign, turn: Turn, now: datetime, time_is_up: bool) -> Resolution | None:
    choices = dict(turn.retreats.values_list("player__key", "zone"))
    resolution = Resolution(Position(campaign), turn, now)
    if not (time_is_up or all(choices.values()) or resolution.is_won):
        return None
    resolution.close(turn, choices)
    return resolution
