"""What goes in one player's calendar. Nothing here reads an order or a retreat's zone."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta

from django.db.models import F, Q
from django.utils.translation import gettext as _

from battles.models import Battle, Meeting, Side
from campaign.games.absences import nights_by_round
from campaign.models import Campaign, Player, Turn
from campaign.models.seat_states import IN_PLAY
from campaign.reports.game_words import round_name
from campaign.state.locking import latest_turn
from campaign.turns.clock import turns_in_play
from supplyline.accounts.models import User
from supplyline.phrases import listed

GAME_LENGTH = timedelta(hours=3)


@dataclass(frozen=True)
class CalendarEntry:
    key: str  # the same for as long as it is the same occasion
    sequence: int  # rises when it moves
    at: datetime
    summary: str
    path: str
    night: date | None = None  # it is shown as that whole day
    length: timedelta | None = None
    venue: str = ""


def entries_of(user: User) -> list[CalendarEntry]:
    return sorted(
        [*_deadlines(user), *_club_nights(user), *_battles(user)],
        key=lambda entry: (entry.at, entry.key),
    )


def _seats(user: User) -> list[Player]:
    """Those still in a campaign that has not ended."""
    seats = user.seats.filter(state__in=IN_PLAY).exclude(campaign__status=Campaign.Status.OVER)
    return [
        seat
        for seat in seats.select_related("campaign", "detachment", "headquarters").order_by("pk")
        if seat.detachment.zone_id or not hasattr(seat, "headquarters")
    ]


def _deadlines(user: User) -> Iterator[CalendarEntry]:
    for seat in _seats(user):
        campaign = seat.campaign
        turn = turns_in_play().filter(campaign=campaign).first()
        if turn is None or turn.deadline is None or not _concerns(turn, seat):
            continue
        summary = {
            "orders": _("%(campaign)s: orders for turn %(turn)d are due"),
            "challenges": _("%(campaign)s: challenges for round %(turn)d close"),
            "battles": _("%(campaign)s: results for turn %(turn)d are due")
            if campaign.system.orders
            else _("%(campaign)s: results for round %(turn)d are due"),
            "retreats": _("%(campaign)s: your retreat in turn %(turn)d is due"),
        }[turn.phase]
        yield CalendarEntry(
            # By number, since an undo or a rollback puts a new row in the turn's place.
            key=f"campaign-{turn.campaign_id}-turn-{turn.number}-{turn.phase}",
            sequence=campaign.version,
            at=turn.deadline,
            summary=summary % {"campaign": campaign.name, "turn": turn.number},
            path=campaign.get_absolute_url(),
        )


def _club_nights(user: User) -> Iterator[CalendarEntry]:
    """Each round's that the player is not away for, with their opponents once those are known."""
    for seat in _seats(user):
        campaign = seat.campaign
        if campaign.pace != Campaign.Pace.CALENDAR:
            continue
        turn = latest_turn(campaign)
        now = (turn.number, turn.night) if turn else (None, None)
        for number, night in nights_by_round(campaign, *now).items():
            rivals = _rivals(seat, turn) if turn and number == turn.number else []
            if number in seat.away_rounds and not rivals:
                continue
            summary = (
                _("%(campaign)s: %(round)s, against %(sides)s")
                if rivals
                else _("%(campaign)s: %(round)s")
            )
            facts = {"campaign": campaign.name, "round": round_name(campaign.system, number)}
            yield CalendarEntry(
                key=f"campaign-{campaign.pk}-night-{number}",
                sequence=campaign.version,
                at=datetime.combine(night, time(), UTC),
                summary=summary % {**facts, "sides": listed(rivals)},
                path=campaign.get_absolute_url(),
                night=night,
            )


def _rivals(seat: Player, turn: Turn) -> list[str]:
    battles = Battle.objects.filter(contest__turn=turn, sides__key=seat.key)
    sides = Side.objects.filter(battle__in=battles.exclude(settled_by=Battle.SettledBy.VOID))
    return list({side.key: side.name for side in sides if side.party != seat.holder}.values())


def _concerns(turn: Turn, seat: Player) -> bool:
    user = seat.user_id
    if turn.phase == Turn.Phase.RETREATS:
        return turn.retreats.filter(player__user=user).exists()
    if turn.phase == Turn.Phase.BATTLES:
        mine = Side.objects.filter(battle__contest__turn=turn, user=user)
        return any(side.is_fighting for side in mine.exclude(battle__state=Battle.State.SETTLED))
    return turn.number not in seat.away_rounds


def _battles(user: User) -> Iterator[CalendarEntry]:
    """One that was fought stays. One that was settled ahead of its date goes."""
    unsettled = Q(battle__settled_at=None, battle__contest__turn__campaign__status="running")
    meetings = (
        Meeting.objects.filter(
            unsettled | Q(battle__settled_at__gte=F("at")),
            battle__sides__user=user,
            battle__contest__turn__is_live=True,
        )
        .annotate(campaign_name=F("battle__contest__turn__campaign__name"))
        .select_related("battle")
        .prefetch_related("battle__sides")
    )
    for meeting in meetings:
        battle = meeting.battle
        sides = [side for side in battle.sides.all() if side.is_fighting]
        own = {side.party for side in sides if side.user_id == user.pk}
        rivals = [side.name for side in sides if side.party not in own]
        if meeting.at is None or len(rivals) == len(sides) or not meeting.is_agreed(sides):
            continue
        facts = {"campaign": meeting.campaign_name, "place": battle.place, "sides": listed(rivals)}
        summary = _("%(campaign)s: battle for %(place)s against %(sides)s")
        if not battle.place:
            summary = _("%(campaign)s: game against %(sides)s")
        yield CalendarEntry(
            key=f"battle-{battle.pk}",
            sequence=meeting.proposal,
            at=meeting.at,
            summary=summary % facts,
            path=battle.get_absolute_url(),
            length=GAME_LENGTH,
            venue=meeting.venue,
        )
