"""Giving and changing orders."""

from collections.abc import Mapping

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from campaign import models
from campaign.models import Player, Turn
from campaign.notifications import turn_notices
from campaign.state.locking import (
    call_worker,
    lock_campaign,
    log,
    require_arbiter,
    touch,
    turn_in_phase,
)
from campaign.state.own_case import OwnCase, require_consent
from campaign.state.position import Position
from campaign.state.progress import orders_of
from campaign.state.waiting import may_order, to_order_now
from campaign.turns import deadlines
from rulesets.island.orders import Order, legal_orders
from rulesets.island.state import Island
from supplyline.accounts.models import User
from supplyline.refusal import Refused


def submit(*, campaign_id: int, player_key: str, turn_id: int, order: Order, by: User) -> None:
    submit_all(campaign_id=campaign_id, turn_id=turn_id, orders={player_key: order}, by=by)


@transaction.atomic
def submit_all(
    *, campaign_id: int, turn_id: int, orders: Mapping[str, Order], by: User | None
) -> None:
    """All are taken, or none. `by` is the player, an arbiter, or None for the bots."""
    campaign = lock_campaign(campaign_id)
    turn = turn_in_phase(campaign, turn_id, Turn.Phase.ORDERS)
    position = Position(campaign)
    island = position.island(turn.number)
    proxied = seats_of_others(position, list(orders), by)
    stored = orders_of(position, turn)
    ordered = set(stored)
    went_next = to_order_now(island, turn, ordered)
    if by is None and orders.keys() & ordered:
        raise Refused(_("A bot never replaces an order."))
    if orders.keys() - set(turn.initiative):
        raise Refused(_("A player who is out gives no orders."))
    for key in turn.initiative:
        if key in orders:
            _check(island, turn, ordered, position.players[key], orders[key])
            ordered.add(key)

    if by is not None and (rivals := [seat.key for seat in proxied if seat.user_id]):
        arguments = {"turn_id": turn_id, "orders": {key: [*order] for key, order in orders.items()}}
        require_consent(
            campaign, by, OwnCase("orders", arguments, {"players": rivals}, rivals, turn)
        )
    # Whether a proxy's order matched the player's own is a secret, so it is logged either way.
    if proxied:
        log(campaign, "orders_entered", by=by, players=[seat.key for seat in proxied])
    models.Order.objects.bulk_create(
        [
            models.Order(
                turn=turn, player=position.players[key], verb=verb, zone=zone or "", by_bot=not by
            )
            for key, (verb, zone) in orders.items()
        ],
        update_conflicts=True,
        unique_fields=["turn", "player"],
        update_fields=["verb", "zone", "is_missed", "by_bot", "given_at"],
    )
    if turn.open_orders or ordered != stored.keys():
        touch(campaign)
    goes_next = to_order_now(island, turn, ordered)
    if turn.open_orders and goes_next and goes_next != went_next:
        deadlines.start_clock(campaign, turn, timezone.now())
        deadlines.save_clock(turn)
        turn_notices.turn_open(position, turn, goes_next)
    if by is not None:
        turn_notices.acted_on(turn, by)
        before = {key: order.value for key, order in stored.items() if not order.is_missed}
        news = {p.key: orders[p.key] for p in proxied if orders[p.key] != before.get(p.key)}
        turn_notices.ordered_for(position, turn, news, by)
    if not goes_next or any(position.players[key].bot_orders for key in goes_next):
        call_worker(turn)


def seats_of_others(position: Position, keys: list[str], by: User | None) -> list[Player]:
    """Checks that `by` may act for each of these seats, and gives those that are not their own."""
    if any(key not in position.players for key in keys):
        raise Refused(_("There is no such player in this campaign."))
    seats = [position.players[key] for key in keys]
    if by is None:
        if not all(seat.bot_orders for seat in seats):
            raise Refused(_("That seat is not played by a bot."))
        return []
    others = [seat for seat in seats if seat.user_id != by.pk]
    if others:
        require_arbiter(position.campaign, by)
    return others


def _check(island: Island, turn: Turn, ordered: set[str], player: Player, order: Order) -> None:
    names = {"player": player.name}
    if not may_order(island, turn, ordered, player.key):
        if player.key in ordered:
            message = _("%(player)s's order is final, since a later player has ordered.")
        else:
            message = _("Orders are open, and it is not %(player)s's go.")
        raise Refused(message % names)
    if order not in legal_orders(island, player.key):
        raise Refused(_("%(player)s cannot give that order on the map as it stands.") % names)
