"""What the campaign tells people when a seat or a gavel changes hands."""

from collections.abc import Callable, Iterable
from functools import partial

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop, ngettext

from campaign.models import Campaign, Player, Turn
from campaign.notifications import seed_letters
from campaign.notifications.turn_letters import map_link
from supplyline.accounts.models import User
from supplyline.mail.messages import Kind, Link, Message, Section
from supplyline.mail.outbox import Draft, post

# Each is a subject and a paragraph.
_WORDS = {
    "removed": (
        gettext_noop("%(campaign)s: you no longer have a seat"),
        gettext_noop("The arbiter has taken you out of the seat of %(player)s."),
    ),
    "left": (
        gettext_noop("%(campaign)s: a player has left"),
        gettext_noop("%(player)s has left. The People page shows what has become of the seat."),
    ),
    "joined": (
        gettext_noop("%(campaign)s: a new player"),
        gettext_noop("%(player)s has joined the campaign."),
    ),
    "covered": (
        gettext_noop("%(campaign)s: a bot is covering for you"),
        gettext_noop(
            "A bot now gives your orders, and agrees to auto-resolve your battles. An order of "
            "your own overrides the bot's, and you can take the seat back at any time."
        ),
    ),
    "uncovered": (
        gettext_noop("%(campaign)s: the seat is yours to play again"),
        gettext_noop("A bot no longer gives your orders."),
    ),
    "promoted": (
        gettext_noop("%(campaign)s: you are now an arbiter"),
        gettext_noop("The campaign has a new tab for you, called Arbiter."),
    ),
    "demoted": (
        gettext_noop("%(campaign)s: you are no longer an arbiter"),
        gettext_noop("Another arbiter has taken over from you. The log says who."),
    ),
}
_WITHOUT_ORDERS = {
    "covered": gettext_noop(
        "A bot now answers your challenges, and agrees to let the dice decide your games. You can "
        "take the seat back at any time."
    ),
    "uncovered": gettext_noop("A bot no longer plays for you."),
}


def tell(campaign: Campaign, what: str, users: Iterable[User | None], player: str = "") -> None:
    def compose() -> Message:
        subject, paragraph = _WORDS[what]
        if not campaign.system.orders:
            paragraph = _WITHOUT_ORDERS.get(what, paragraph)
        names = {"campaign": campaign.name, "player": player}
        subject, paragraph = _(subject) % names, _(paragraph) % names
        link = _seat_link(campaign) if what == "covered" else map_link(campaign)
        return Message(subject, [paragraph], link=link)

    _post(campaign, what, users, compose)


def tell_arbiters(campaign: Campaign, what: str, player: Player, *, but: User | None) -> None:
    arbiters = User.objects.filter(memberships__campaign=campaign, memberships__is_arbiter=True)
    tell(campaign, what, [user for user in arbiters if user != but], player.name)


def landed(campaign: Campaign, player: Player, zone: str, turn: Turn | None) -> None:
    def compose() -> Message:
        return Message(
            _("%(campaign)s: you have landed") % {"campaign": campaign.name},
            [_("Your HQ and your detachment are in %(zone)s.") % {"zone": zone}],
            _hash_of(turn),
            link=map_link(campaign),
        )

    _post(campaign, "landed", [player.user], compose)


def claimed(campaign: Campaign, player: Player, turn: Turn) -> None:
    def compose() -> Message:
        facts = {"actor": player.user, "player": player.name}
        return Message(
            _("%(campaign)s: you have a seat") % {"campaign": campaign.name},
            [_("%(actor)s took the seat of %(player)s.") % facts],
            _hash_of(turn),
            link=map_link(campaign),
        )

    _post(campaign, "claimed", [player.user], compose)


def secrets_passed(campaign: Campaign, player: Player, user: User) -> None:
    """The arbiter hands out the link, and could open it with a second account. So all are told."""

    def compose() -> Message:
        facts = {"campaign": campaign.name, "actor": user.name, "player": player.name}
        return Message(
            _("%(campaign)s: a seat has changed hands") % facts,
            [_("%(actor)s took the seat of %(player)s.") % facts],
            link=map_link(campaign),
        )

    members = User.objects.filter(memberships__campaign=campaign).exclude(pk=user.pk)
    _post(campaign, "secrets_passed", members, compose)


def missed(campaign: Campaign, warned: Iterable[tuple[Player, int]]) -> None:
    """Each player comes with the number of turns that they may yet miss."""

    def compose(left: int) -> Message:
        warning = ngettext(
            "If you miss %(count)d more turn in a row, a bot will cover for you.",
            "If you miss %(count)d more turns in a row, a bot will cover for you.",
            left,
        )
        return Message(
            _("%(campaign)s: you missed a turn") % {"campaign": campaign.name},
            [warning % {"count": left}],
            link=_seat_link(campaign),
        )

    key = f"seat:missed:{campaign.pk}:{campaign.version}"
    post(Draft(f"{key}:{p.key}", Kind.NOTICE, partial(compose, n), p.user) for p, n in warned)


def _hash_of(turn: Turn | None) -> list[Section]:
    """Whoever comes into an open turn has missed the letter that gave its hash."""
    return [seed_letters.section(seed_letters.turn_line(turn, turn.campaign))] if turn else []


def _seat_link(campaign: Campaign) -> Link:
    return Link(_("Open your seat"), reverse("my_place", args=[campaign.pk]))


def _post(
    campaign: Campaign, what: str, users: Iterable[User | None], compose: Callable[[], Message]
) -> None:
    key = f"seat:{what}:{campaign.pk}:{campaign.version}"
    post(Draft(f"{key}:{user.pk}", Kind.NOTICE, compose, user) for user in users if user)
