"""Gives the bots' orders. They think outside any transaction, and order as players do."""

from contextlib import suppress
from random import Random

from django.db.models import Exists, OuterRef

from campaign.models import Order, Player, Turn
from campaign.models.seat_states import BOT_ORDERS
from campaign.state.position import Position
from campaign.state.progress import orders_of
from campaign.state.waiting import to_order_now
from campaign.turns.orders import submit_all
from campaign.visibility.sight import island_seen_by
from rulesets.dice import child_seed
from rulesets.island.bots import bot_order
from supplyline.refusal import Refused


def give_orders(campaign_id: int) -> None:
    ordered = Order.objects.filter(turn=OuterRef(OuterRef("pk")), player=OuterRef("pk"))
    played = Player.objects.filter(campaign_id=campaign_id, state__in=BOT_ORDERS)
    idle = played.exclude(Exists(ordered))
    turns = Turn.objects.filter(campaign_id=campaign_id, is_live=True, phase=Turn.Phase.ORDERS)
    turn = turns.filter(Exists(idle.exclude(detachment__zone=None))).first()
    if turn is None:
        return
    position = Position(turn.campaign)
    island = position.island(turn.number)
    known = {key: order.value for key, order in orders_of(position, turn).items()}
    chosen = {}
    while bots := [k for k in to_order_now(island, turn, known) if position.players[k].bot_orders]:
        for key in bots:
            # From the campaign's seed, which is never shown, so nobody can foretell a bot.
            rng = Random(child_seed(turn.campaign.seed, f"bot / {turn.number} / {key}"))
            seen = {k: o for k, o in known.items() if turn.open_orders or k in island.allies(key)}
            chosen[key] = known[key] = bot_order(island_seen_by(island, key), key, rng, seen)
    if chosen:
        with suppress(Refused):  # another worker got there first
            submit_all(campaign_id=campaign_id, turn_id=turn.pk, orders=chosen, by=None)
