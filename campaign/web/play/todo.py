"""What one viewer must do now or, failing that, how things stand. For the panel and home."""

from dataclasses import replace
from datetime import datetime

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from campaign.models import Campaign
from campaign.reports.duty_words import DutyNames, Todo, to_the_board, todos_for
from campaign.reports.victory import verdict
from campaign.reports.wording import order_words
from campaign.state.progress import BattleSeen
from campaign.visibility.sight import CampaignSight, SeenSeat, TurnSeen
from campaign.web.play.round_todo import in_the_round
from supplyline.phrases import listed

MOST_NAMES = 4


def todos_of(campaign: Campaign, sight: CampaignSight) -> list[Todo]:
    """The first is the headline."""
    seats = {key: seat.name for key, seat in sight.seats.items()}
    names = DutyNames(campaign, seats, sight.zone_names)
    if turn := sight.turn:
        names = replace(names, open_orders=turn.open_orders, number=turn.number, night=turn.night)
    # With no orders to give, a game leads the page even before it holds anything up.
    leading = [
        d for d in sight.my_duties if d.holds_up or (d.battle and not campaign.system.orders)
    ]
    pressing = leading if campaign.is_ticking else []
    own = todos_for([duty for duty in pressing if not duty.is_for_arbiters], names)
    kept = todos_for([duty for duty in pressing if duty.is_for_arbiters], names)
    if not own and (sight.me or not kept):
        own = [_state(campaign, sight, names)]
    if campaign.paused_at and not campaign.system.orders:  # games and answers go on, with no clock
        kept = todos_for([duty._replace(due=None) for duty in leading], names)
    return [*own, *kept, *todos_for([d for d in sight.my_duties if d not in leading], names)]


def _state(campaign: Campaign, sight: CampaignSight, names: DutyNames) -> Todo:
    turn, has_orders = sight.turn, campaign.system.orders is not None
    if turn is None:
        return Todo("muster", _("The campaign has not started"), _muster(campaign, sight))
    if campaign.status == Campaign.Status.OVER:
        return _victory(campaign, sight, turn)
    if campaign.set_aside_at:
        detail = _("Nothing is lost, and the arbiter has been told.")
        headline = _("This turn failed to resolve") if has_orders else _("This round has stalled")
        return Todo("paused", headline, detail)
    if campaign.paused_at:
        detail = _("No deadline falls and no turn resolves until the arbiter resumes it.")
        if not has_orders:
            detail = _("You can still play and report, but no round closes until it is resumed.")
        if sight.my_order:
            words = {"order": order_words(sight.my_order, sight.zone_names)}
            detail += " " + _("Your order: %(order)s") % words
        return Todo("paused", _("The campaign is paused"), detail)
    if not has_orders:
        return in_the_round(campaign, sight, turn, names)
    if sight.me and sight.me.standing is None:
        return Todo("wait", _("You land when the next turn opens"), _waiting(sight, turn))
    if sight.me and (mine := _my_part(sight, sight.me, turn, names)):
        return mine
    if sight.me and sight.me.is_out:
        return Todo("out", _("You are out"), _("You have no zone left, but you can still watch."))
    headline = {
        "orders": _("Orders are being given"),
        "battles": _("Battles are being fought"),
        "retreats": _("The beaten are retreating"),
    }[turn.phase]
    return Todo("wait", headline, _waiting(sight, turn), _due(turn, sight.battles))


def _due(turn: TurnSeen, battles: list[BattleSeen]) -> datetime | None:
    """When the last of these battles ends by itself."""
    ends = [b.stands_at or turn.deadline for b in battles if b.state != "settled"]
    if not ends:
        return turn.deadline
    return max(filter(None, ends)) if all(ends) else None


def _my_part(sight: CampaignSight, me: SeenSeat, turn: TurnSeen, names: DutyNames) -> Todo | None:
    """What I have done in this phase, while it waits for others."""
    if sight.my_order:
        words = {"order": order_words(sight.my_order, sight.zone_names)}
        return Todo(
            "ordered", _("Your order: %(order)s") % words, _waiting(sight, turn), turn.deadline
        )
    if sight.my_retreat:
        headline = _("You will retreat to %(zone)s") % {"zone": sight.zone_names[sight.my_retreat]}
        return Todo("retreating", headline, _waiting(sight, turn), turn.deadline)
    if turn.number in me.away_rounds and turn.phase == "orders":
        return Todo("away", _("You are away, so your detachment holds"), _waiting(sight, turn))
    if sight.state and (turn.number, me.key) in sight.state.book.byes:
        return Todo("bye", _("You have the bye"), _waiting(sight, turn), turn.deadline)
    for battle in sight.battles:
        if me.key in battle.sides and battle.to_move:
            headline = _("Your skirmish")
            if battle.zone:
                headline = _("The battle for %(zone)s") % {"zone": sight.zone_names[battle.zone]}
            detail = _("It is %(player)s’s move.") % {"player": names.seats[battle.to_move]}
            return Todo("wait", headline, detail, turn.deadline, (to_the_board(battle),))
    return None


def _waiting(sight: CampaignSight, turn: TurnSeen) -> str:
    names = [sight.seats[key].name for key in sight.awaited]
    if not names:
        if any(battle.state != "settled" for battle in sight.battles):
            return _("Waiting for a result to be settled.")
        return _("The turn is about to move on.")
    if turn.phase == "orders" and turn.open_orders:
        return _("It is %(player)s's go.") % {"player": names[0]}
    if len(names) > MOST_NAMES:
        return ngettext(
            "Waiting for %(count)d player.", "Waiting for %(count)d players.", len(names)
        ) % {"count": len(names)}
    return _("Waiting for %(players)s.") % {"players": listed(names)}


def _muster(campaign: Campaign, sight: CampaignSight) -> str:
    if not campaign.system.orders:
        return ngettext(
            "%(count)d player has joined. The first round opens when the arbiter starts it.",
            "%(count)d players have joined. The first round opens when the arbiter starts it.",
            len(sight.seats),
        ) % {"count": len(sight.seats)}
    return ngettext(
        "%(count)d player has joined. Start zones are drawn when the arbiter starts it.",
        "%(count)d players have joined. Start zones are drawn when the arbiter starts it.",
        len(sight.seats),
    ) % {"count": len(sight.seats)}


def _victory(campaign: Campaign, sight: CampaignSight, turn: TurnSeen) -> Todo:
    winners = [seat for seat in sight.seats.values() if seat.has_won]
    headline = verdict(campaign.system, winners, is_mine=sight.me in winners)
    ended = (
        _("It ended in turn %(turn)d.")
        if campaign.system.orders
        else _("It ended in round %(turn)d.")
    )
    return Todo("over", headline, ended % {"turn": turn.number})
