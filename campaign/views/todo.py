"""What one viewer must do now, in a headline. The campaign page and the home page both say it."""

from datetime import datetime
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from campaign.models import Campaign
from campaign.sight import BattleSeen, Seat, Sight, TurnSeen
from campaign.wording import order_words
from supplyline.phrases import listed, moment

MOST_NAMES = 4


class Todo(NamedTuple):
    kind: str
    headline: str
    detail: str = ""
    due: datetime | None = None
    board: int | None = None  # the battle whose hex board it leads to

    @property
    def is_urgent(self) -> bool:
        return self.kind in ("order", "fight", "confirm", "dispute", "retreat", "rule")

    @property
    def due_words(self) -> str:
        return moment(self.due) if self.due else ""


def todo_of(campaign: Campaign, sight: Sight, *, is_arbiter: bool) -> Todo:
    turn = sight.turn
    if turn is None:
        return Todo("muster", _("The campaign has not started"), _muster(sight))
    if campaign.status == Campaign.Status.OVER:
        return _victory(sight, turn)
    if campaign.set_aside_at:
        detail = _("Nothing is lost, and the arbiter has been told.")
        return Todo("paused", _("This turn failed to resolve"), detail)
    if campaign.paused_at:
        detail = _("No deadline falls and no turn resolves until the arbiter resumes it.")
        if sight.my_order:
            words = {"order": order_words(sight.my_order, sight.zone_names)}
            detail += " " + _("Your order: %(order)s") % words
        return Todo("paused", _("The campaign is paused"), detail)
    if sight.me and sight.me.standing is None:
        return Todo("wait", _("You land when the next turn opens"), _waiting(sight, turn))
    if sight.me and (mine := _my_part(sight, sight.me, turn)):
        return mine
    if stuck := _stuck(sight, is_arbiter=is_arbiter):
        return stuck
    if sight.me and sight.me.is_out:
        return Todo("out", _("You are out"), _("You have no zone left, but you can still watch."))
    headline = {
        "orders": _("Orders are being given"),
        "battles": _("Battles are being fought"),
        "retreats": _("The beaten are retreating"),
    }[turn.phase]
    return Todo("wait", headline, _waiting(sight, turn), _due(turn, sight.battles))


def _stuck(sight: Sight, *, is_arbiter: bool) -> Todo | None:
    """A result that no side is being asked to confirm, and that this viewer can move on."""
    mine = sight.me.key if sight.me else None
    for battle in sight.battles:
        words = {"zone": sight.zone_names[battle.zone]}
        if battle.state == "disputed" and mine in battle.sides:
            detail = _("It ends when the sides agree on one account, or with a referee's ruling.")
            return Todo("dispute", _("The result in %(zone)s is disputed") % words, detail)
        if battle.awaits_ruling and is_arbiter and mine not in battle.sides:
            headline = _("Settle the result in %(zone)s") % words
            return Todo("rule", headline, _("The turn waits for your ruling."))
    return None


def _due(turn: TurnSeen, battles: list[BattleSeen]) -> datetime | None:
    """When the last of these battles ends by itself. A dispute never does."""
    unsettled = [battle for battle in battles if battle.state != "settled"]
    if any(battle.state == "disputed" for battle in unsettled):
        return None
    if not unsettled or not all(battle.stands_at for battle in unsettled):
        return turn.deadline
    stands = max(battle.stands_at for battle in unsettled if battle.stands_at)
    return min(stands, turn.deadline or stands)


def _my_part(sight: Sight, me: Seat, turn: TurnSeen) -> Todo | None:
    if sight.my_order:
        words = {"order": order_words(sight.my_order, sight.zone_names)}
        return Todo(
            "ordered", _("Your order: %(order)s") % words, _waiting(sight, turn), turn.deadline
        )
    if sight.choices:
        headline = _("It is your go") if turn.open_orders else _("Give your order")
        return Todo(
            "order", headline, _("Choose a zone on the map, or use the list."), turn.deadline
        )
    if sight.my_retreat:
        headline = _("You will retreat to %(zone)s") % {"zone": sight.zone_names[sight.my_retreat]}
        return Todo("retreating", headline, _waiting(sight, turn), turn.deadline)
    if sight.my_default_retreat:
        detail = _("If you do not choose, your detachment goes to %(zone)s.")
        zone = sight.zone_names[sight.my_default_retreat]
        return Todo("retreat", _("Choose your retreat"), detail % {"zone": zone}, turn.deadline)
    battle = next((battle for battle in sight.battles if me.key in battle.awaits), None)
    return _battle(sight, me, turn, battle) if battle else _duel_watched(sight, me, turn)


def _battle(sight: Sight, me: Seat, turn: TurnSeen, battle: BattleSeen) -> Todo:
    words = {
        "zone": sight.zone_names[battle.zone],
        "players": listed(sight.seats[key].name for key in battle.sides if key != me.key),
    }
    if battle.state == "reported":
        due = _due(turn, [battle])
        detail = _("If nobody disputes the report, it stands.")
        return Todo("confirm", _("Confirm the result in %(zone)s") % words, detail, due)
    if sight.is_on_the_board:
        return _on_the_board(sight, me, turn, battle)
    detail = _("Play your battle against %(players)s, then report the result.") % words
    headline = (
        _("Fight the event battle for %(zone)s") if battle.is_event else _("Fight for %(zone)s")
    )
    return Todo("fight", headline % words, detail, turn.deadline)


def _on_the_board(sight: Sight, me: Seat, turn: TurnSeen, battle: BattleSeen) -> Todo:
    words = {"zone": sight.zone_names[battle.zone]}
    if not battle.to_move:
        detail = _("The battle opens on the board once every side has locked its list.")
        return Todo("fight", _("Lock your list for %(zone)s") % words, detail, turn.deadline)
    headline = _("It is your move in %(zone)s") % words
    detail = _("The result comes back from the board by itself.")
    return Todo("fight", headline, detail, turn.deadline, battle.id)


def _duel_watched(sight: Sight, me: Seat, turn: TurnSeen) -> Todo | None:
    """A battle of mine on the board, which waits for someone else."""
    for battle in sight.battles:
        if me.key in battle.sides and battle.to_move:
            headline = _("The battle for %(zone)s") % {"zone": sight.zone_names[battle.zone]}
            detail = _("It is %(player)s’s move.") % {"player": sight.seats[battle.to_move].name}
            return Todo("wait", headline, detail, turn.deadline, battle.id)
    return None


def _waiting(sight: Sight, turn: TurnSeen) -> str:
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


def _muster(sight: Sight) -> str:
    return ngettext(
        "%(count)d player has joined. Start zones are drawn when the arbiter starts it.",
        "%(count)d players have joined. Start zones are drawn when the arbiter starts it.",
        len(sight.seats),
    ) % {"count": len(sight.seats)}


def _victory(sight: Sight, turn: TurnSeen) -> Todo:
    winners = [seat for seat in sight.seats.values() if seat.has_won]
    if not winners:
        headline = _("The campaign is over")
    elif winners == [sight.me]:
        headline = _("You have won the campaign")
    elif len(winners) == 1:
        headline = _("%(player)s has won the campaign") % {"player": winners[0].name}
    else:
        headline = _("%(players)s share the victory") % {"players": listed(w.name for w in winners)}
    return Todo("over", headline, _("It ended in turn %(turn)d.") % {"turn": turn.number})
