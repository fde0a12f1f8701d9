"""A player leaves or is removed, and their seat goes to a bot, a replacement or nobody."""

from django.db import models, transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaign.armies.detachments import fill_empty_lists
from campaign.models import Campaign, Player, SeatState, Turn
from campaign.models.seat_states import IN_PLAY
from campaign.notifications import seat_notices
from campaign.people import cover, invitations, seat_battles, seats
from campaign.state.locking import (
    call_worker,
    latest_turn,
    lock_as_arbiter,
    lock_campaign,
    log,
    require_arbiter,
)
from campaign.state.own_case import OwnCase, require_consent, seats_away
from campaign.state.position import Position
from rulesets.island.comings import withdraw
from supplyline.accounts.models import User
from supplyline.refusal import Refused


class Fate(models.TextChoices):
    KEPT = "kept", gettext_lazy("Keep it for a replacement: the arbiter gets a link to pass on.")
    BOT = "bot", gettext_lazy("Give it to a bot, which plays on with the same zones and lists.")
    WITHDRAWN = (
        "withdrawn",
        gettext_lazy(
            "Withdraw it for good: its zones become nobody’s, and its battles are conceded."
        ),
    )


_STATES = {
    Fate.KEPT: SeatState.VACANT,
    Fate.BOT: SeatState.BOT,
    Fate.WITHDRAWN: SeatState.WITHDRAWN,
}


@transaction.atomic
def leave(*, campaign_id: int, fate: str, keep_order: bool = True, by: User) -> None:
    campaign = lock_campaign(campaign_id)
    player = campaign.players.filter(user=by).first()
    if player is None:
        raise Refused(_("You have no seat in this campaign."))
    if campaign.status == Campaign.Status.MUSTERING:
        seats.retire(campaign, player)
        log(campaign, "left", by=by, player=player.key)
        seat_notices.tell_arbiters(campaign, "left", player, but=by)
        return
    seats.require_unfinished(campaign)
    if fate == Fate.WITHDRAWN and campaign.system.orders:  # it moves the map for everyone
        require_arbiter(campaign, by)
    vacate(campaign, player, Fate(fate), keep_order=keep_order, why="left", by=by)


@transaction.atomic
def remove(*, campaign_id: int, player_key: str, fate: str, keep_order: bool, by: User) -> None:
    """It also changes the fate of a seat that is already empty, or a bot's."""
    campaign = lock_as_arbiter(campaign_id, by)
    player = seats.seat_at(campaign, player_key)
    if campaign.status != Campaign.Status.RUNNING:
        raise Refused(_("A seat can change hands only while the campaign is running."))
    if player.state == _STATES[Fate(fate)]:
        raise Refused(_("That has already been done to this seat."))
    holder = player.user
    stands_in = holder and fate != Fate.WITHDRAWN and player_key in seats_away(campaign)
    if holder != by and not stands_in:
        arguments = {"player_key": player_key, "fate": str(fate), "keep_order": keep_order}
        facts = {"player": player_key, "fate": str(fate)}
        require_consent(campaign, by, OwnCase("empty_seat", arguments, facts, [player_key]))
    vacate(campaign, player, Fate(fate), keep_order=keep_order, why="removed", by=by)
    if holder != by:
        seat_notices.tell(campaign, "removed", [holder], player.name)


def vacate(
    campaign: Campaign, player: Player, fate: Fate, *, keep_order: bool, why: str, by: User | None
) -> None:
    """For a caller that holds the lock of a running campaign."""
    turn = latest_turn(campaign)
    assert turn is not None
    log(campaign, why, by=by, player=player.key)
    if player.user:
        player.former_holders.add(player.user)
    player.user, player.state = None, _STATES[fate]
    player.save(update_fields=["user", "state"])
    # An old link would otherwise work again, now that the seat is free.
    campaign.invitations.filter(seat=player, spent_at=None).update(spent_at=timezone.now())
    kinds = {Fate.BOT: "seat_to_bot", Fate.KEPT: "seat_kept", Fate.WITHDRAWN: "withdrawn"}
    is_landless = fate == Fate.WITHDRAWN and not campaign.system.orders
    wording = {"is_landless": True} if is_landless else {}
    if fate == Fate.WITHDRAWN and player.team:
        wording["had_team"] = True
    log(campaign, kinds[fate], by=None, player=player.key, **wording)
    _settle_order(campaign, turn, player, keep=keep_order and not player.has_left)
    if fate == Fate.WITHDRAWN:
        if campaign.system.orders:
            _take_off_island(campaign, turn, player)
        elif not campaign.players.filter(state__in=IN_PLAY).exists():
            raise Refused(_("This is the last player, who wins when the round closes."))
    elif fate == Fate.KEPT:
        invitations.claim_link(campaign, player)
    else:
        fill_empty_lists(campaign, player)
        cover.retreat_by_default(campaign, turn, player)
    seat_battles.follow(player)
    if why == "left":
        seat_notices.tell_arbiters(campaign, "left", player, but=by)
    call_worker(turn)


def has_saved_order(turn: Turn | None, player: Player) -> bool:
    if turn is None or turn.phase != Turn.Phase.ORDERS:
        return False
    return turn.orders.filter(player=player, is_missed=False).exists()


def _settle_order(campaign: Campaign, turn: Turn, player: Player, *, keep: bool) -> None:
    if not has_saved_order(turn, player):
        return
    if not keep and turn.open_orders and not player.has_left:
        later = turn.initiative[turn.initiative.index(player.key) + 1 :]
        if turn.orders.filter(player__key__in=later).exists():
            message = _("%(player)s's order is final, since a later player has ordered.")
            raise Refused(message % {"player": player.name})
    if not keep:
        turn.orders.filter(player=player).delete()
    log(campaign, "order_kept" if keep else "order_cleared", player=player.key)


def _take_off_island(campaign: Campaign, turn: Turn, player: Player) -> None:
    position = Position(campaign)
    island = withdraw(position.island(turn.number), [player.key])
    if not island.still_in():
        raise Refused(_("This is the last player on the island, who wins when the turn ends."))
    fought_over = turn.contests.filter(is_event=False, turn__phase=Turn.Phase.BATTLES)
    position.adopt(island, list(fought_over.values_list("zone__key", flat=True)))
    position.save()
    turn.retreats.filter(player=player).delete()
