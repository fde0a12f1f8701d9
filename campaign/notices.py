"""What the campaign tells people. Each letter has a key, so a repeated run posts it once."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import partial

from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from battles.models import Battle, Side
from battles.online.series_sight import side_to_move
from campaign import chasing, letters
from campaign.chat.outbox import post_ending, post_report
from campaign.models import Campaign, Contest, Player, Turn
from campaign.models.turns import EventCall
from campaign.position import Position
from campaign.waiting import holds_up, to_order_now
from campaign.wording import order_words
from rulesets.island.orders import Order
from rulesets.island.state import Island
from supplyline.accounts.models import User
from supplyline.mail.messages import Kind, Link, Message
from supplyline.mail.outbox import Draft, post, withdraw
from supplyline.phrases import listed, moment


def turn_open(position: Position, turn: Turn, keys: Collection[str]) -> None:
    island = position.island(turn.number)
    compose = partial(letters.turn_open, position, island, turn)
    _to_players(f"open:{turn.pk}", Kind.TURN_OPEN, [position.players[k] for k in keys], compose)


def landed(position: Position, island: Island, turn: Turn, keys: Collection[str]) -> None:
    compose = partial(letters.landed, position, island, turn)
    players = [position.players[key] for key in sorted(keys)]
    _to_players(f"landed:{position.campaign.pk}", Kind.NOTICE, players, compose)


def retreat_due(position: Position, island: Island, turn: Turn, players: Sequence[Player]) -> None:
    compose = partial(letters.retreat_due, position, island, turn)
    _to_players(f"retreat:{turn.pk}", Kind.RETREAT, players, compose)


def turn_report(
    position: Position, turn: Turn, contests: Sequence[Contest], next_turn: Turn | None = None
) -> None:
    if turn.phase == Turn.Phase.DONE and not contests:  # they opened in an earlier run
        contests = list(turn.contests.select_related("battle").order_by("pk"))
    events = list(turn.events.select_related("actor"))
    compose = letters.TurnReports(position, turn, events, contests, next_turn).to
    _to_members(f"report:{turn.pk}:{turn.phase}", Kind.TURN_REPORT, position, compose)
    post_report(position.campaign, turn, compose)


def campaign_over(position: Position, island: Island, turn: Turn) -> None:
    compose = partial(letters.campaign_over, position, island, turn)
    _to_members(f"over:{turn.pk}", Kind.CAMPAIGN_OVER, position, compose)
    post_ending(position, island, turn)


def event_called(position: Position, turn: Turn, called: EventCall, battle: Battle | None) -> None:
    _to_players(
        f"event:{turn.pk}:{position.campaign.version}",
        Kind.NOTICE,
        [position.players[key] for key in called.sides],
        partial(letters.event_called, position, turn, called, battle),
        topic=_event(turn, called),
    )


def event_called_off(position: Position, turn: Turn, called: EventCall) -> None:
    withdraw(_event(turn, called))
    _to_players(
        f"event-off:{turn.pk}:{position.campaign.version}",
        Kind.NOTICE,
        [position.players[key] for key in called.sides],
        lambda _key: letters.event_called_off(position, called),
    )


def remind(position: Position, turn: Turn, *, occasion: str) -> list[str]:
    players = [position.players[key] for key in _awaited(position, turn)]
    _to_players(
        f"reminder:{turn.pk}:{turn.phase}:{occasion}",
        Kind.REMINDER,
        players,
        partial(letters.reminder, position, position.island(turn.number), turn),
        topic=_reminders(position.campaign),
    )
    return [player.name for player in players if player.user_id and not player.is_bot]


def withdraw_reminders(campaign: Campaign) -> None:
    withdraw(_reminders(campaign))
    chasing.withdraw(campaign)


def ordered_for(position: Position, turn: Turn, orders: Mapping[str, Order], by: User) -> None:
    campaign = position.campaign

    def compose(key: str) -> Message:
        facts = {"arbiter": by.name, "order": order_words(orders[key], position.atlas.names)}
        return Message(
            _("%(campaign)s: an order was entered for you") % {"campaign": campaign.name},
            [_("%(arbiter)s entered this order for you: %(order)s.") % facts],
            link=letters.map_link(campaign),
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
        paragraphs = [reason]
        if turn.deadline and not campaign.paused_at:
            paragraphs.append(_("The deadline is %(when)s.") % {"when": moment(turn.deadline)})
        link = letters.map_link(campaign)
        return Message(subject % {"campaign": campaign.name}, paragraphs, link=link)

    users = User.objects.filter(seats__campaign=campaign, seats__detachment__zone__isnull=False)
    _to_users(f"clock:{campaign.pk}:{campaign.version}", users, compose)


def battles_overdue(campaign: Campaign, turn: Turn, battles: Sequence[Battle]) -> None:
    def compose() -> Message:
        return Message(
            _("%(campaign)s: battles need a ruling") % {"campaign": campaign.name},
            [
                _("The deadline has passed, and turn %(turn)d is waiting for: %(places)s.")
                % {"turn": turn.number, "places": listed(battle.place for battle in battles)}
            ],
            link=_dashboard(campaign),
        )

    _to_users(f"overdue:{turn.pk}:{campaign.version}", _arbiters(campaign), compose)


def set_aside(campaign: Campaign) -> None:
    def compose() -> Message:
        return Message(
            _("%(campaign)s: the turn failed to resolve") % {"campaign": campaign.name},
            [
                _(
                    "No order or result is lost, and the campaign's clock is stopped. The cause "
                    "is in the server's log. An arbiter can try again from the dashboard."
                )
            ],
            link=_dashboard(campaign),
        )

    users = {*_arbiters(campaign), *User.objects.filter(is_superuser=True)}
    _to_users(f"aside:{campaign.pk}:{campaign.version}", users, compose)


def _awaited(position: Position, turn: Turn) -> list[str]:
    if turn.phase == Turn.Phase.ORDERS:
        ordered = set(turn.orders.values_list("player__key", flat=True))
        return to_order_now(position.island(turn.number), turn, ordered)
    if turn.phase == Turn.Phase.RETREATS:
        return list(turn.retreats.filter(zone="").values_list("player__key", flat=True))
    sides = Side.objects.filter(battle__contest__turn=turn).select_related("battle")
    moving = sides.annotate(to_move=side_to_move())
    return sorted({side.key for side in moving if holds_up(side.battle, side, side.to_move)})


def _to_players(
    key: str,
    kind: Kind,
    players: Iterable[Player],
    compose: Callable[[str], Message],
    topic: str = "",
) -> None:
    post(
        Draft(f"{key}:{player.key}", kind, partial(compose, player.key), player.user, topic=topic)
        for player in players
        if player.user and not player.is_bot
    )


def _to_members(
    key: str, kind: Kind, position: Position, compose: Callable[[str | None], Message]
) -> None:
    seats = {player.user_id: player.key for player in position.players.values()}
    post(
        Draft(f"{key}:{user.pk}", kind, partial(compose, seats.get(user.pk)), user)
        for user in User.objects.filter(memberships__campaign=position.campaign)
    )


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
