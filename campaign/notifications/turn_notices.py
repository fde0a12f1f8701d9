"""What the campaign tells people. Each letter has a key, so a repeated run posts it once."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import partial

from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from battles.core.cast import name_of
from battles.models import Battle
from campaign.models import Campaign, Contest, Player, Turn
from campaign.models.seat_states import IN_PLAY
from campaign.notifications import date_reminders, turn_letters
from campaign.notifications.chat.outbox import post_ending, post_report
from campaign.reports.wording import order_words
from campaign.state.position import Position
from campaign.state.progress import Progress
from campaign.state.waiting import to_order_now
from campaign.visibility.access import ANYONE
from campaign.visibility.awaiting import Duty, duties_of
from campaign.visibility.events import events_seen_by
from rulesets.island.event_battles import EventCall
from rulesets.island.orders import Order
from rulesets.island.state import Island
from supplyline.accounts.models import User
from supplyline.mail.joining import joined
from supplyline.mail.messages import Kind, Link, Message
from supplyline.mail.outbox import Draft, mark_read, post, withdraw
from supplyline.phrases import moment


def turn_open(position: Position, turn: Turn, keys: Collection[str]) -> None:
    post(_openings(position, turn, keys))


def landed(position: Position, island: Island, turn: Turn, keys: Collection[str]) -> None:
    compose = partial(turn_letters.landed, position, island, turn)
    players = [position.players[key] for key in sorted(keys)]
    post(for_players(f"landed:{position.campaign.pk}", Kind.NOTICE, players, compose))


def retreat_due(position: Position, island: Island, turn: Turn, players: Sequence[Player]) -> None:
    compose = partial(turn_letters.retreat_due, position, island, turn)
    post(for_players(f"retreat:{turn.pk}", Kind.RETREAT, players, compose))


def turn_report(
    position: Position, turn: Turn, contests: Sequence[Contest], next_turn: Turn | None = None
) -> None:
    """One letter each, with what comes next: the call for orders, or the campaign's end."""
    if turn.phase == Turn.Phase.DONE and not contests:  # they opened in an earlier run
        contests = list(turn.contests.select_related("battle").order_by("pk"))
    seen = events_seen_by(position.campaign, ANYONE).filter(turn=turn)
    events = list(seen.select_related("actor"))
    compose = turn_letters.TurnReports(position, turn, events, contests, next_turn).to
    reports = for_members(f"report:{turn.pk}:{turn.phase}", Kind.TURN_REPORT, position, compose)
    island, is_over = position.island(turn.number), position.campaign.status == Campaign.Status.OVER
    sequels: list[Draft] = []
    if next_turn:
        sequels = _openings(position, next_turn, first_asked(position, next_turn))
    elif is_over:
        sequels = _endings(position, island, turn)
    post(joined(reports, sequels))
    post_report(position.campaign, turn, compose)
    if is_over:
        post_ending(position, island, turn)


def first_asked(position: Position, turn: Turn) -> list[str]:
    """Who is written to as a turn opens."""
    if turn.open_orders:
        return list(to_order_now(position.island(turn.number), turn, ()))
    return [key for key in turn.initiative if turn.number not in position.players[key].away_rounds]


def event_called(position: Position, turn: Turn, called: EventCall, battle: Battle | None) -> None:
    drafts = for_players(
        f"event:{turn.pk}:{position.campaign.version}",
        Kind.NOTICE,
        [position.players[key] for key in called.sides],
        partial(turn_letters.event_called, position, turn, called, battle),
        topic=_event(turn, called),
    )
    post(drafts)


def event_called_off(position: Position, turn: Turn, called: EventCall) -> None:
    withdraw(_event(turn, called))
    drafts = for_players(
        f"event-off:{turn.pk}:{position.campaign.version}",
        Kind.NOTICE,
        [position.players[key] for key in called.sides],
        lambda _key: turn_letters.event_called_off(position, called),
    )
    post(drafts)


def remind(position: Position, turn: Turn, *, occasion: str, but: User | None = None) -> list[str]:
    """Writes to whomever the turn waits for, and gives their names."""
    progress = Progress(position, turn)
    awaited = {user: duties for user, duties in _awaited(progress).items() if user != but}
    post(
        Draft(
            f"reminder:{turn.pk}:{turn.phase}:{occasion}:{user.pk}",
            Kind.REMINDER,
            partial(turn_letters.reminder, progress, duties),
            user,
            topic=_reminders(position.campaign),
        )
        for user, duties in awaited.items()
    )
    return [name_of(user, position.players.values()) for user in awaited]


def acted_on(turn: Turn, user: User) -> None:
    """An order or a retreat answers the letters that led up to it, the battles' included."""
    fought = Contest.objects.filter(
        turn__campaign=turn.campaign_id, turn__number__gte=turn.number - 1
    ).values_list("battle", flat=True)
    battles = [reverse("battle", args=[pk]) for pk in fought]
    mark_read(user, reverse("campaign", args=[turn.campaign_id]), *battles)


def withdraw_reminders(campaign: Campaign) -> None:
    withdraw(_reminders(campaign))
    date_reminders.withdraw(campaign)


def ordered_for(position: Position, turn: Turn, orders: Mapping[str, Order], by: User) -> None:
    campaign = position.campaign

    def compose(key: str) -> Message:
        arbiter = name_of(by, position.players.values())
        facts = {"arbiter": arbiter, "order": order_words(orders[key], position.atlas.names)}
        return Message(
            _("%(campaign)s: an order was entered for you") % {"campaign": campaign.name},
            [_("%(arbiter)s entered this order for you: %(order)s.") % facts],
            link=turn_letters.map_link(campaign),
        )

    post(
        Draft(
            f"proxy:{turn.pk}:{key}:{timezone.now().isoformat()}:{order.verb}:{order.zone}",
            Kind.NOTICE,
            partial(compose, key),
            user,
        )
        for key, order in orders.items()
        if (user := position.players[key].user)
    )


def clock_changed(campaign: Campaign, turn: Turn, why: str) -> None:
    def compose() -> Message:
        subject, reason = {
            "moved": (_("%(campaign)s: a new deadline"), _("The arbiter has moved the deadline.")),
            "paused": (
                _("%(campaign)s is paused"),
                _("You can still order and report, but nothing resolves until it is resumed."),
            ),
            "resumed": (_("%(campaign)s has resumed"), _("The clock is running again.")),
            "outage": (
                _("%(campaign)s: time given back"),
                _("The server was down for a while, so you have that time back."),
            ),
        }[why]
        if why == "paused" and not campaign.system.orders:
            reason = _("You can still play and report, but no round closes until it is resumed.")
        paragraphs = [reason]
        if turn.deadline and not campaign.paused_at:
            paragraphs.append(_("The deadline is %(when)s.") % {"when": moment(turn.deadline)})
        link = turn_letters.map_link(campaign)
        return Message(subject % {"campaign": campaign.name}, paragraphs, link=link)

    seats = campaign.players.filter(state__in=IN_PLAY)
    if campaign.system.orders:
        seats = seats.exclude(detachment__zone=None)
    users = User.objects.filter(seats__in=seats)
    _to_users(f"clock:{campaign.pk}:{campaign.version}", users, compose)


def battles_overdue(position: Position, turn: Turn) -> None:
    progress = Progress(position, turn)
    post(
        Draft(
            f"overdue:{turn.pk}:{position.campaign.version}:{user.pk}",
            Kind.NOTICE,
            partial(turn_letters.overdue, progress, duties),
            user,
        )
        for user, duties in _awaited(progress).items()
    )


def set_aside(campaign: Campaign) -> None:
    def compose() -> Message:
        subject = _("%(campaign)s: the turn failed to resolve")
        if not campaign.system.orders:
            subject = _("%(campaign)s: the round has stalled")
        return Message(
            subject % {"campaign": campaign.name},
            [
                _(
                    "Nothing is lost, and the campaign's clock is stopped. The cause "
                    "is in the server's log. An arbiter can try again from the dashboard."
                )
            ],
            link=_dashboard(campaign),
        )

    users = {*_arbiters(campaign), *User.objects.filter(is_superuser=True)}
    _to_users(f"aside:{campaign.pk}:{campaign.version}", users, compose)


def _awaited(progress: Progress) -> dict[User, list[Duty]]:
    """Each account that the turn waits for, with all that awaits it."""
    duties = duties_of(progress.position, progress)
    members = progress.position.campaign.members.select_related("user").order_by("pk")
    theirs = {m.user: [d for d in duties if d.awaits(m.user, m.is_arbiter)] for m in members}
    return {user: own for user, own in theirs.items() if any(duty.holds_up for duty in own)}


def _openings(position: Position, turn: Turn, keys: Collection[str]) -> list[Draft]:
    compose = partial(turn_letters.turn_open, position, position.island(turn.number), turn)
    players = [position.players[key] for key in keys]
    return for_players(f"open:{turn.pk}", Kind.TURN_OPEN, players, compose)


def _endings(position: Position, island: Island, turn: Turn) -> list[Draft]:
    compose = partial(turn_letters.campaign_over, position, island, turn)
    return for_members(f"over:{turn.pk}", Kind.CAMPAIGN_OVER, position, compose)


def for_players(
    key: str,
    kind: Kind,
    players: Iterable[Player],
    compose: Callable[[str], Message],
    topic: str = "",
) -> list[Draft]:
    return [
        Draft(f"{key}:{player.key}", kind, partial(compose, player.key), player.user, topic=topic)
        for player in players
        if player.user and not player.is_bot
    ]


def for_members(
    key: str, kind: Kind, position: Position, compose: Callable[[str | None], Message]
) -> list[Draft]:
    seats = {player.user_id: player.key for player in position.players.values()}
    return [
        Draft(f"{key}:{user.pk}", kind, partial(compose, seats.get(user.pk)), user)
        for user in User.objects.filter(memberships__campaign=position.campaign)
    ]


def _to_users(key: str, users: Iterable[User], compose: Callable[[], Message]) -> None:
    post(Draft(f"{key}:{user.pk}", Kind.NOTICE, compose, user) for user in users)


def _arbiters(campaign: Campaign) -> Iterable[User]:
    return User.objects.filter(memberships__campaign=campaign, memberships__is_arbiter=True)


def _dashboard(campaign: Campaign) -> Link:
    return Link(_("Open the dashboard"), reverse("dashboard", args=[campaign.pk]))


def _event(turn: Turn, called: EventCall) -> str:
    return f"event:{turn.pk}:{called.zone}"


def _reminders(campaign: Campaign) -> str:
    return f"reminders:{campaign.pk}"
