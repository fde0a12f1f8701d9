"""What a letter asked for: an order, a retreat, or a word on a result or a challenge."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from battles.core import letters as battle_letters
from battles.core.organisers import setting_of
from battles.core.reports import latest_reports, outcome_of, still_stands
from battles.models import Battle, Report, Side
from battles.results import reporting
from campaign.games import challenging
from campaign.mail_parsing.understanding import Expecting, Understood
from campaign.models import Campaign, Contest, Event, Order, Player, Retreat, Turn
from campaign.notifications import turn_letters
from campaign.reports.offers import Consequence, offers_of
from campaign.reports.place_words import place_name
from campaign.reports.round_words import cost_of_silence
from campaign.reports.wording import order_words
from campaign.state.book import book_of
from campaign.state.locking import latest_turn, lock_campaign, turn_in_phase
from campaign.state.map_rows import atlas_of
from campaign.state.position import Position
from campaign.state.progress import orders_of
from campaign.state.waiting import may_order
from campaign.turns import orders, retreats
from campaign.visibility.access import OwnSeat, Viewer
from campaign.visibility.sight import CampaignSight, see
from rulesets.island import orders as rules
from supplyline.accounts.models import User
from supplyline.mail.messages import Link, Question, Section
from supplyline.mail.models import Letter
from supplyline.mail.tokens import without_tokens
from supplyline.refusal import Refused


class Asking(NamedTuple):
    """What a receipt goes on to ask."""

    paragraphs: tuple[str, ...] = ()
    sections: tuple[Section, ...] = ()
    question: Question | None = None


class Matter(ABC):
    user: User
    expecting: Expecting
    title: str
    link: Link
    zones: Mapping[str, str]

    @abstractmethod
    def require_open(self) -> None:
        """Refuses if the time for this question has passed."""

    @abstractmethod
    def answered_at(self) -> datetime | None:
        """When the answer that now stands was stored, however it came."""

    @abstractmethod
    def standing(self) -> str:
        """The answer that now stands, in a sentence. Empty if there is none."""

    @abstractmethod
    def words(self, answer: Understood) -> str: ...

    @abstractmethod
    def follows(self, answer: Understood) -> list[Consequence]:
        """Refuses an answer that is no longer on offer."""

    @abstractmethod
    def give(self, answer: Understood) -> str:
        """Writes the answer, and says so in a sentence."""

    @abstractmethod
    def asking(self) -> Asking: ...


@dataclass
class MoveMatter(Matter):
    """An order or a retreat."""

    user: User
    expecting: Expecting
    campaign: Campaign
    player: Player
    turn_id: int

    def __post_init__(self) -> None:
        self.title, self.link = self.campaign.name, turn_letters.map_link(self.campaign)
        self.zones = atlas_of(self.campaign).names

    def require_open(self) -> None:
        phase = Turn.Phase.ORDERS if self.expecting == "order" else Turn.Phase.RETREATS
        turn_in_phase(self.campaign, self.turn_id, phase)

    def answered_at(self) -> datetime | None:
        mine = {"turn": self.turn_id, "player": self.player}
        if self.expecting == "retreat":
            return Retreat.objects.filter(**mine).values_list("chosen_at", flat=True).first()
        given = Order.objects.filter(**mine, by_bot=False)
        return given.values_list("given_at", flat=True).first()

    def standing(self) -> str:
        sight = self._sight()
        if sight.my_order:
            order = order_words(sight.my_order, self.zones)
            return _("The order that stands now: %(order)s.") % {"order": order}
        if sight.my_retreat:
            zone = self.zones[sight.my_retreat]
            return _("The retreat that stands now: %(zone)s.") % {"zone": zone}
        return ""

    def words(self, answer: Understood) -> str:
        if self.expecting == "retreat":
            return _("Retreat to %(zone)s") % {"zone": self.zones.get(answer.zone or "")}
        return order_words(_order(answer), self.zones)

    def follows(self, answer: Understood) -> list[Consequence]:
        for offer in offers_of(self._sight(), self.campaign.options.points_to_win):
            if (offer.verb, offer.zone) == (answer.verb, answer.zone):
                return list(offer.follows)
        raise Refused(_("That choice is no longer open to you."))

    def give(self, answer: Understood) -> str:
        seat: dict[str, Any] = {
            "campaign_id": self.campaign.pk,
            "player_key": self.player.key,
            "turn_id": self.turn_id,
            "by": self.user,
        }
        if self.expecting == "retreat":
            retreats.choose(zone=answer.zone or "", **seat)
            return _("Your retreat is chosen.")
        orders.submit(order=_order(answer), **seat)
        return _("Your order is in.")

    def asking(self) -> Asking:
        """About the turn in play, so that someone who answered an old letter can try again."""
        turn = latest_turn(self.campaign)
        if turn is None:
            return Asking()
        position, key = Position(self.campaign), self.player.key
        island = position.island(turn.number)
        if turn.phase == Turn.Phase.ORDERS:
            ordered = orders_of(position, turn)
            is_asked = may_order(island, turn, ordered, key)
        else:
            is_retreating = turn.phase == Turn.Phase.RETREATS
            is_asked = is_retreating and turn.retreats.filter(player=self.player).exists()
        if not is_asked:
            return Asking()
        choices, question = turn_letters.choices(position, island, turn, key)
        which = _("The choices below are for turn %(turn)d.") % {"turn": turn.number}
        return Asking((which,), (choices,), question)

    def _sight(self) -> CampaignSight:
        seat = OwnSeat(self.player.pk, self.player.key)
        return see(self.campaign, Viewer(self.user, is_member=True, player=seat))


@dataclass
class ResultMatter(Matter):
    """A side's word on another's report."""

    user: User
    side: Side
    report: Report

    def __post_init__(self) -> None:
        self.battle, self.expecting, self.zones = self.side.battle, "result", {}
        self.title = self.battle.name
        self.link = Link(_("Open the battle"), self.battle.get_absolute_url())

    def require_open(self) -> None:
        if self.battle.is_settled:
            raise Refused(_("This battle is already settled, so nothing was changed."))
        if setting_of(self.battle).is_closed:
            raise Refused(_("This battle is closed, so nothing was changed."))
        if not still_stands(self.report, latest_reports(self.battle)):
            raise Refused(_("That report has been changed since you read it. Look at it again."))

    def answered_at(self) -> datetime | None:
        return self.side.reports.values_list("at", flat=True).last()

    def standing(self) -> str:
        own = self.side.reports.last()
        if own is None:
            return ""
        if own.result == self.report.result:
            return _("You have confirmed the result.")
        return _("You have disputed the result.")

    def words(self, answer: Understood) -> str:
        return _("Confirm the result") if answer.verb == "confirm" else _("Dispute the result")

    def follows(self, answer: Understood) -> list[Consequence]:
        return [Consequence(line) for section in self._account() for line in section.lines]

    def give(self, answer: Understood) -> str:
        word: dict[str, Any] = {
            "battle_id": self.battle.pk,
            "side_key": self.side.key,
            "report_id": self.report.pk,
            "by": self.user,
        }
        if answer.verb == "confirm":
            reporting.confirm(**word)
            return _("You have confirmed the result.")
        reporting.dispute(note=without_tokens(answer.note), **word)
        return _("You have disputed the result.")

    def asking(self) -> Asking:
        self.battle.refresh_from_db()
        try:
            self.require_open()
        except Refused:
            return Asking()
        choices, question = battle_letters.choices(self.side, self.report)
        return Asking((), (*self._account(), choices), question)

    def _account(self) -> list[Section]:
        outcome = outcome_of(self.report)
        assert outcome is not None
        return battle_letters.account(outcome, self.battle, list(self.battle.sides.all()))


@dataclass
class ChallengeMatter(Matter):
    user: User
    player: Player
    challenger: Player
    turn: Turn
    stake: str  # as the letter gave it

    def __post_init__(self) -> None:
        self.campaign, self.expecting, self.zones = self.player.campaign, "challenge", {}
        self.title, self.link = self.campaign.name, turn_letters.map_link(self.campaign)

    def require_open(self) -> None:
        """One that is answered stays open to the same answer, which changes nothing."""
        if latest_turn(self.campaign) != self.turn or self._status() is None:
            raise Refused(_("That challenge is no longer open."))

    def answered_at(self) -> datetime | None:
        names = {"data__player": self.challenger.key, "data__target": self.player.key}
        answers = self.turn.events.filter(kind__in=("challenge_accepted", "challenge_declined"))
        return answers.filter(**names).values_list("at", flat=True).last()

    def standing(self) -> str:
        said = {
            "accepted": _("The challenge is accepted."),
            "declined": _("The challenge is declined."),
        }
        return said.get(self._status() or "", "")

    def words(self, answer: Understood) -> str:
        accept, decline = _("Accept %(player)s’s challenge"), _("Decline %(player)s’s challenge")
        if self.stake:
            accept = _("Accept %(player)s’s challenge for %(place)s")
            decline = _("Decline %(player)s’s challenge for %(place)s")
        place = place_name(atlas_of(self.campaign).names[self.stake]) if self.stake else ""
        names = {"player": self.challenger.name, "place": place}
        return (accept if answer.verb == "accept" else decline) % names

    def follows(self, answer: Understood) -> list[Consequence]:
        if self._status() != "open":
            raise Refused(_("That challenge is no longer open."))
        if answer.verb == "accept":
            return [Consequence(_("Accepting it declines any other challenge in this round."))]
        forfeits = self.campaign.system.in_round(self.turn.number).games.decline == "forfeit"
        return [Consequence(cost_of_silence(forfeits=forfeits), is_risk=forfeits)]

    def give(self, answer: Understood) -> str:
        (challenging.accept if answer.verb == "accept" else challenging.decline)(
            campaign_id=self.campaign.pk,
            turn_id=self.turn.pk,
            player_key=self.player.key,
            challenger=self.challenger.key,
            by=self.user,
        )
        return self.standing()

    def asking(self) -> Asking:
        if self._status() != "open" or latest_turn(self.campaign) != self.turn:
            return Asking()
        choices, question = turn_letters.challenge_choices(
            self.player, self.challenger, self.turn, self.stake
        )
        headline = _("%(player)s has challenged %(target)s")
        names = {"player": self.challenger.name, "target": self.player.name}
        return Asking((), (replace(choices, title=headline % names),), question)

    def _status(self) -> str | None:
        key = self.turn.number, self.challenger.key, self.player.key
        made = book_of(self.campaign).challenges.get(key)
        return made.status if made and made.stake == self.stake else None


def matter_of(letter: Letter, *, lock: bool = False) -> Matter | None:
    """None once the seat has changed hands, even if it has since come back."""
    question, user = letter.message.question, letter.user
    if question is None or user is None:
        return None
    about = question.about
    if question.expecting == "result":
        if lock:
            Battle.objects.select_for_update(no_key=True).filter(pk=about["battle"]).first()
        side = Side.objects.filter(pk=about["side"], user=user).first()
        report = Report.objects.filter(pk=about["report"]).first()
        if side is None or report is None:
            return None
        contests = Contest.objects.filter(battle=side.battle_id)
        campaign_id = contests.values_list("turn__campaign", flat=True).first()
        is_stale = campaign_id and _claimed_since(letter, campaign_id, side.key)
        return None if is_stale else ResultMatter(user, side, report)
    seats = Player.objects.filter(pk=about["seat"], user=user)
    if lock and (player := seats.first()):
        lock_campaign(player.campaign_id)
    player = seats.select_related("campaign").first()
    if player is None or _claimed_since(letter, player.campaign_id, player.key):
        return None
    if question.expecting == "challenge":
        challenger = Player.objects.get(pk=about["challenger"])
        turn = Turn.objects.get(pk=about["turn"])
        return ChallengeMatter(user, player, challenger, turn, about.get("stake", ""))
    expecting: Expecting = "order" if question.expecting == "order" else "retreat"
    return MoveMatter(user, expecting, player.campaign, player, about["turn"])


def _claimed_since(letter: Letter, campaign_id: int, key: str) -> bool:
    claims = Event.objects.filter(campaign=campaign_id, kind="seat_claimed", data__player=key)
    return claims.filter(at__gt=letter.created_at).exists()


def _order(answer: Understood) -> rules.Order:
    return rules.Order(answer.verb, answer.zone)  # type: ignore[arg-type]
