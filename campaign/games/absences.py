"""Saying that a player is away for a round, and taking it back."""

from datetime import date, timedelta
from itertools import chain

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from campaign.games.acting import seat_to_act_for
from campaign.models import Campaign, Turn
from campaign.notifications import turn_notices
from campaign.state.locking import call_worker, latest_turn, lock_campaign, log
from campaign.state.position import Position
from campaign.state.progress import orders_of
from campaign.state.schedule import night_after, nights
from campaign.state.waiting import to_order_now
from campaign.turns import deadlines
from supplyline.accounts.models import User
from supplyline.refusal import Refused

ROUNDS_AHEAD = 12


def rounds_to_come(campaign: Campaign, number: int | None) -> range:
    """Those that a player can be away for. `number` is the round in play, if there is one."""
    if campaign.status == Campaign.Status.OVER:
        return range(0)
    first = number or 1
    furthest = first + ROUNDS_AHEAD - 1
    return range(first, min(furthest, campaign.system.last_round or furthest) + 1)


def nights_by_round(campaign: Campaign, number: int | None, night: date | None) -> dict[int, date]:
    """Of the rounds to come, on a calendar. `night` is that of the round in play."""
    first = night_after(campaign, None, timezone.now()) if number is None else night
    if first is None or campaign.pace != Campaign.Pace.CALENDAR:
        return {}
    dates = chain([first], nights(campaign, first + timedelta(days=1)))
    return dict(zip(rounds_to_come(campaign, number), dates, strict=False))


@transaction.atomic
def set_away(*, campaign_id: int, player_key: str, number: int, is_away: bool, by: User) -> None:
    """It cancels no game or challenge that the player already has."""
    campaign = lock_campaign(campaign_id)
    seat, turn = seat_to_act_for(campaign, player_key, by), latest_turn(campaign)
    if number not in rounds_to_come(campaign, turn.number if turn else None):
        raise Refused(_("That is past or too far ahead, so nothing was changed."))
    if (number in seat.away_rounds) == is_away:
        return
    now_playing = turn if turn and turn.number == number else None
    went_next = _whose_go(campaign, now_playing)
    seat.away_rounds = sorted({*seat.away_rounds} ^ {number})
    seat.save(update_fields=["away_rounds"])
    log(campaign, "away" if is_away else "back", by=by, player=seat.key, number=number)
    if now_playing:
        if (goes_next := _whose_go(campaign, now_playing)) and goes_next != went_next:
            deadlines.start_clock(campaign, now_playing, timezone.now())
            deadlines.save_clock(now_playing)
            turn_notices.turn_open(Position(campaign), now_playing, goes_next)
        call_worker(now_playing)


def _whose_go(campaign: Campaign, turn: Turn | None) -> list[str]:
    if not (turn and turn.open_orders and turn.phase == Turn.Phase.ORDERS):
        return []
    position = Position(campaign)
    return to_order_now(position.island(turn.number), turn, orders_of(position, turn))
