"""Gathers what a turn is waiting for, and has it resolved. It is safe to call at any time."""

from datetime import datetime
from random import Random

from django.db import transaction
from django.utils import timezone

from campaign.models import Order, Turn
from campaign.notifications import date_reminders, turn_notices
from campaign.state.locking import call_worker, latest_turn, lock_campaign, touch
from campaign.state.position import Position
from campaign.state.progress import orders_of
from campaign.state.waiting import to_order_now
from campaign.turns import deadlines
from campaign.turns.contests import settle_overdue
from campaign.turns.resolution import Resolution
from rulesets.dice import child_seed
from rulesets.island.orders import yet_to_order
from rulesets.systems.bots import bot_challenges
from rulesets.systems.challenges import challenges_now, legal_targets, takes_challenges

# With nobody left to wait for, turns follow each other at once. This stops a stalemate spinning.
UNATTENDED_TURNS = 200


@transaction.atomic
def advance(*, campaign_id: int) -> None:
    campaign = lock_campaign(campaign_id)
    turn = latest_turn(campaign)
    if turn is None or not campaign.is_ticking:
        return
    now, position = timezone.now(), Position(campaign)
    needed_worker, turn.needs_worker = turn.needs_worker, False
    time_is_up = turn.is_called or bool(turn.deadline and turn.deadline <= now)
    has_games = campaign.system.has_games_in(turn.phase)
    if has_games and settle_overdue(position, turn, now, time_is_up=time_is_up):
        touch(campaign)
    resolution = Resolution(position, turn, now)
    if turn.phase != Turn.Phase.ORDERS or _has_orders(resolution, turn, time_is_up):
        _let_bots_challenge(resolution, time_is_up)
        chosen = turn.retreats.exclude(zone="") if turn.phase == Turn.Phase.RETREATS else []
        resolution.run(
            time_is_up=time_is_up,
            may_hurry=_may_hurry(resolution, turn),
            retreats={position.keys[retreat.player_id]: retreat.zone for retreat in chosen},
        )
        resolution.commit()
    if resolution.has_moved_on:
        return
    if needed_worker != turn.needs_worker:
        turn.save(update_fields=["needs_worker"])
    if has_games:
        date_reminders.chase(turn, now)
    if turn.remind_at and turn.remind_at <= now:
        turn.remind_at = None
        turn.save(update_fields=["remind_at"])
        turn_notices.remind(Position(campaign), turn, occasion=str(turn.deadline))


def _has_orders(resolution: Resolution, turn: Turn, time_is_up: bool) -> bool:
    """False while a bot has yet to order, or open orders have a go left to pass on."""
    position, island = resolution.position, resolution.island
    resolution.orders = stored = orders_of(position, turn)
    if any(position.players[key].bot_orders for key in to_order_now(island, turn, stored)):
        call_worker(turn)  # a bot never misses a turn: the next run gives its order
        return False
    missing = yet_to_order(island, turn.initiative, stored)
    if turn.open_orders and time_is_up and missing[1:]:
        _pass_the_go(position, turn, resolution.now, missing)
        return False
    return True


def _let_bots_challenge(resolution: Resolution, time_is_up: bool) -> None:
    system, state, players = resolution.system, resolution.state, resolution.position.players
    bots = [key for key, row in players.items() if row.bot_orders]
    if not (bots and takes_challenges(system, state)):
        return
    if time_is_up:  # a new challenge would be forfeited before anyone could read it
        asked = {each.target for each in challenges_now(state) if each.status == "open"}
        bots = [key for key in bots if key in asked]
    label = f"bots / {state.round} / {state.book.serial}"
    rng = Random(child_seed(resolution.campaign.seed, label))
    people = {key for key, row in players.items() if not (row.bot_orders or row.is_vacant)}
    rng.shuffle(bots)
    bots.sort(key=lambda key: people.isdisjoint(legal_targets(system, state, key)))
    if facts := bot_challenges(system, state, bots, rng, resolution.dice, rather=people):
        resolution.take(facts, None)


def _may_hurry(resolution: Resolution, turn: Turn) -> bool:
    """With every person gone, the bots would otherwise finish the campaign in a moment."""
    players, orders = resolution.position.players, resolution.orders
    if turn.phase == Turn.Phase.ORDERS:
        only_bots = all(order.is_missed or order.by_bot for order in orders.values())
        unattended = all(order.is_missed or players[k].is_bot for k, order in orders.items())
        if only_bots and resolution.island.away:  # being away for a turn must take a turn's time
            return False
    elif resolution.state.island:
        return True
    else:
        playing = [players[key] for key in resolution.state.still_in()]
        only_bots = unattended = all(each.bot_orders or each.is_vacant for each in playing)
        if not (only_bots or _has_had_a_person(resolution)):
            return False
    if unattended and turn.number > UNATTENDED_TURNS:
        return False
    return not (only_bots and _bots_stand_in(resolution))


def _has_had_a_person(resolution: Resolution) -> bool:
    """Or bots that found games among themselves would run through the rounds while people slept."""
    state, players = resolution.state, resolution.position.players
    if "draw" in resolution.system.in_round(state.round).sources:
        return True
    sides = {side for game in state.book.games_in(state.round) for side in game.sides}
    return any(not players[key].bot_orders for key in sides)


def _bots_stand_in(resolution: Resolution) -> bool:
    """Whether a bot plays for want of a person, and not because it beat them."""
    players = resolution.position.players.values()
    if any(p.is_covered or (p.is_vacant and not resolution.state.island) for p in players):
        return True
    gone = resolution.campaign.events.filter(kind__in=("seat_to_bot", "withdrawn"))
    return len(resolution.state.still_in()) > 1 and gone.exists()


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
        turn_notices.turn_open(position, turn, missing[1:2])
    call_worker(turn)
