"""What has happened in a campaign, ready to read."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from battles.core.wording import line_of
from battles.models import LogEntry
from campaign.models import Campaign, Event, Turn
from campaign.models.seat_states import SEATED
from campaign.reports.scenes import layout_of
from campaign.reports.wording import Narrator, ToldEvent
from campaign.state.map_rows import atlas_of
from campaign.state.progress import BattleSeen, battles_of
from campaign.state.snapshots import Layout
from campaign.visibility.access import ANYONE, Viewer
from campaign.visibility.events import events_seen_by
from campaign.visibility.sight import CampaignSight, SeenSeat, TurnSeen, seats_on, turn_seen
from supplyline.phrases import listed

_NEWS = (
    *("victory", "out", "hq_fell", "hq_retaken", "battle_won", "battle_drawn", "contested"),
    *("taken", "cut_off", "fortify", "fall_back", "hold", "missed", "scout"),
)


@dataclass(frozen=True)
class TurnHistory:
    turn: TurnSeen
    layout: Layout  # as the turn closed or, for the turn in play, as things stand
    seats: dict[str, SeenSeat]
    lines: list[ToldEvent]
    battles: list[BattleSeen]


def turn_report(campaign: Campaign, turn: Turn, viewer: Viewer = ANYONE) -> TurnHistory:
    layout = layout_of(campaign, turn)
    seated = campaign.players.seated().order_by("pk")
    players = [p for p in seated if p.key in layout.players or not campaign.system.orders]
    events = events_seen_by(campaign, viewer).filter(turn=turn)
    lines = _auto_resolved(turn) + lines_of(campaign, events.select_related("actor"))
    return TurnHistory(turn_seen(turn), layout, seats_on(layout, players), lines, battles_of(turn))


def live_turns(campaign: Campaign) -> list[TurnSeen]:
    turns = campaign.turns.filter(is_live=True)
    return [turn_seen(turn) for turn in turns.order_by("number")]


def latest_news(
    campaign: Campaign, sight: CampaignSight, viewer: Viewer = ANYONE
) -> list[ToldEvent]:
    """In one query: the turn in play once its orders have resolved, and else the one before."""
    if sight.turn is None:
        return []
    number = sight.turn.number - (sight.turn.phase == Turn.Phase.ORDERS)
    events = events_seen_by(campaign, viewer).filter(turn__is_live=True, turn__number=number)
    seats = list(sight.seats.values())
    names = {seat.key: seat.name for seat in seats}
    narrator = Narrator(campaign.system, names, sight.zone_names, seats)
    return narrator.tell(events.select_related("actor"))


def headlines(events: Iterable[Event]) -> list[Event]:
    """The three weightiest things that happened."""
    news = [event for event in events if event.kind in _NEWS]
    fought = {e.data["zone"] for e in news if e.kind in ("battle_won", "battle_drawn")}
    news = [e for e in news if not (e.kind == "contested" and e.data["zone"] in fought)]
    return sorted(news, key=lambda e: (_NEWS.index(e.kind), not e.data.get("loser")))[:3]


def full_log(campaign: Campaign, viewer: Viewer = ANYONE) -> QuerySet[Event]:
    """Newest first; page it, then pass a page to `lines_of`."""
    return events_seen_by(campaign, viewer).select_related("actor").order_by("-pk")


def lines_of(campaign: Campaign, events: Iterable[Event]) -> list[ToldEvent]:
    players = list(campaign.players.all())
    seated = [player for player in players if player.state in SEATED]
    names = {player.key: player.name for player in players}
    return Narrator(campaign.system, names, atlas_of(campaign).names, seated).tell(events)


def _auto_resolved(turn: Turn) -> list[ToldEvent]:
    """The dice of the battles that nobody played, so that a report shows every die."""
    rolls = LogEntry.objects.filter(battle__contest__turn=turn, kind__startswith="auto_")
    lines = []
    for entry in rolls.select_related("battle__contest").prefetch_related("battle__sides"):
        sides = list(entry.battle.sides.all())
        told = line_of(entry, sides)
        is_event = entry.battle.contest.is_event
        text = _("%(zone)s, event: %(sentence)s") if is_event else _("%(zone)s: %(sentence)s")
        text %= {"zone": entry.battle.place or listed(s.name for s in sides), "sentence": told.text}
        dice = tuple(die.face for die in told.dice)
        lines.append(
            ToldEvent(entry.kind, "battles", text, dice, frozenset(), {}, entry.at, turn.pk)
        )
    return lines
