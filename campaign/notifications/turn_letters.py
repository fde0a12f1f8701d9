"""The words of a turn's letters. Each is composed in its reader's language and time zone."""

from collections.abc import Sequence

from django.utils.translation import get_language, ngettext
from django.utils.translation import gettext as _

from battles.models import Battle
from campaign.models import Campaign, Contest, Event, Player, Turn
from campaign.notifications import seed_letters
from campaign.reports.duty_words import DutyNames, todos_for
from campaign.reports.pictures import for_a_letter
from campaign.reports.place_words import holder_names
from campaign.reports.round_words import night_words
from campaign.reports.scenes import scene_from
from campaign.reports.teams import rivals_named
from campaign.reports.victory import team_verdict
from campaign.reports.wording import Narrator, ToldEvent, order_words
from campaign.state.position import Position
from campaign.state.progress import Progress
from campaign.visibility.awaiting import Duty
from rulesets.island.event_battles import EventCall
from rulesets.island.orders import legal_orders
from rulesets.island.retreats import default_retreat
from rulesets.island.score import party_points, points
from rulesets.island.state import Island
from supplyline.mail.messages import Link, Message, Question, Section
from supplyline.phrases import listed, moment

_GAINS = ("taken", "conquered")


def map_link(campaign: Campaign) -> Link:
    label = _("Open the map") if campaign.system.orders else _("Open the campaign")
    return Link(label, campaign.get_absolute_url())


def choices(position: Position, island: Island, turn: Turn, key: str) -> tuple[Section, Question]:
    """A player's legal orders or, once those are carried out, their places of retreat."""
    names, about = position.atlas.names, {"seat": position.players[key].pk, "turn": turn.pk}
    if turn.phase == Turn.Phase.ORDERS:
        legal = legal_orders(island, key)
        lines = [order_words(order, names) for order in legal]
        answers = [" ".join(filter(None, order)) for order in legal]
        how = _(
            "Reply to this letter with one order on the first line and no other order or zone "
            "after it, or tap one below."
        )
        return Section(_("Your possible orders"), lines, answers), Question("order", about, how)
    zones = island.land_of(key)
    lines, answers = [names[zone] for zone in zones], [f"retreat {zone}" for zone in zones]
    how = _(
        "Reply to this letter with one zone on the first line and no other after it, "
        "or tap one below."
    )
    return Section(_("It may go to"), lines, answers), Question("retreat", about, how)


def challenge_choices(
    seat: Player, challenger: Player, turn: Turn, stake: str
) -> tuple[Section, Question]:
    about = {"seat": seat.pk, "challenger": challenger.pk, "turn": turn.pk, "stake": stake}
    how = _("Reply to this letter with “accept” or “decline”, or tap one below.")
    lines = [_("Accept the challenge"), _("Decline the challenge")]
    return Section(_("Your answer"), lines, ["accept", "decline"]), Question(
        "challenge", about, how
    )


def cost_of_the_fall(position: Position, key: str) -> str:
    hq = position.atlas.names[position.island().players[key].hq]
    penalty = position.campaign.options.hq_penalty
    return ngettext(
        "Your HQ in %(zone)s has fallen. Until you retake it, you lose %(count)d point, your "
        "garrison and your supply: your lists are frozen, and casualties roll for injury.",
        "Your HQ in %(zone)s has fallen. Until you retake it, you lose %(count)d points, your "
        "garrison and your supply: your lists are frozen, and casualties roll for injury.",
        penalty,
    ) % {"zone": hq, "count": penalty}


def turn_open(position: Position, island: Island, turn: Turn, key: str) -> Message:
    campaign, names = position.campaign, position.atlas.names
    facts = {"campaign": campaign.name, "turn": turn.number}
    subject = _("%(campaign)s: turn %(turn)d is open")
    if turn.open_orders:
        subject = _("%(campaign)s: it is your go in turn %(turn)d")
    where = {"zone": names[island.players[key].at or ""], "points": points(island)[key]}
    paragraphs = [_("Your detachment is in %(zone)s. Your points: %(points)d.") % where]
    if island.teams:
        total = party_points(island, points(island))[island.party(key)]
        paragraphs.append(_("Your team’s points: %(points)d.") % {"points": total})
    if position.players[key].is_covered:
        paragraphs.append(_("A bot is covering for you. An order of your own overrides its order."))
    elif turn.deadline:
        paragraphs.append(
            _("Order by %(when)s, or your detachment holds.") % {"when": moment(turn.deadline)}
        )
    paragraphs.append(_("To scout a zone is to attack or claim it."))
    orders, question = choices(position, island, turn, key)
    return Message(
        subject % facts,
        paragraphs,
        [orders, seed_letters.for_opening(campaign, turn)],
        Link(_("Give your order"), campaign.get_absolute_url()),
        question=question,
    )


def landed(position: Position, island: Island, turn: Turn, key: str) -> Message:
    campaign, zone = position.campaign, position.atlas.names[island.players[key].hq]
    return Message(
        _("%(campaign)s has started") % {"campaign": campaign.name},
        [_("Your HQ is in %(zone)s. We will write when it is your go.") % {"zone": zone}],
        [seed_letters.for_opening(campaign, turn)],
        link=map_link(campaign),
    )


def reminder(progress: Progress, duties: Sequence[Duty]) -> Message:
    position, turn, first = progress.position, progress.turn, duties[0]
    campaign = position.campaign
    subject = _("%(campaign)s is waiting for you") % {"campaign": campaign.name}
    asked = {
        "order": _("Turn %(turn)d is waiting for your order."),
        "retreat": _("Turn %(turn)d is waiting for you to choose your retreat."),
    }
    own = next((d for d in duties if d.kind in asked and not d.is_for_arbiters), None)
    what = asked[own.kind] if own else _("Turn %(turn)d is waiting for you.")
    if not campaign.system.orders:
        what = _("Round %(turn)d is waiting for you.")
    paragraphs = [what % {"turn": turn.number}]
    if first.due and campaign.is_ticking:
        due = min(duty.due for duty in duties if duty.due)
        paragraphs.append(_("The deadline is %(when)s.") % {"when": moment(due)})
    sections, link = _duties(progress, [duty for duty in duties if duty is not own])
    unanswered = [duty for duty in duties if duty.challenger and not duty.is_for_arbiters]
    if own is None and len(unanswered) == 1:  # with two, "accept" would not say which
        seats = (
            position.players[unanswered[0].seat or ""],
            position.players[unanswered[0].challenger],
        )
        offered, question = challenge_choices(*seats, turn, unanswered[0].zone or "")
        return Message(subject, paragraphs, [*sections, offered], link, question=question)
    if own is None or own.seat is None:
        return Message(subject, paragraphs, sections, link)
    offered, question = choices(position, progress.island, turn, own.seat)
    return Message(subject, paragraphs, [offered, *sections], map_link(campaign), question=question)


def overdue(progress: Progress, duties: Sequence[Duty]) -> Message:
    places = listed(str(battle) for battle, _seen in progress.battles if not battle.is_settled)
    sentence = _("The deadline has passed, and turn %(turn)d is waiting for: %(places)s.")
    if not progress.position.campaign.system.orders:
        sentence = _("The deadline has passed, and round %(turn)d is waiting for: %(places)s.")
    return Message(
        _("%(campaign)s: battles need a ruling") % {"campaign": progress.position.campaign.name},
        [sentence % {"turn": progress.turn.number, "places": places}],
        *_duties(progress, duties),
    )


def _duties(progress: Progress, duties: Sequence[Duty]) -> tuple[list[Section], Link]:
    """A section for each, and a link to where they are done."""
    position = progress.position
    seats = {key: player.name for key, player in position.players.items()}
    turn, zones = progress.turn, position.atlas.names
    names = DutyNames(position.campaign, seats, zones, number=turn.number, night=turn.night)
    todos = todos_for(duties, names)
    sections = [Section(t.headline, [t.detail, *([t.date.label] if t.date else [])]) for t in todos]
    urgent = [todo for todo in todos if todo.is_urgent]
    if len(urgent) == 1 and urgent[0].buttons:
        return sections, Link(urgent[0].buttons[0].label, urgent[0].buttons[0].path)
    return sections, map_link(position.campaign)


def retreat_due(position: Position, island: Island, turn: Turn, key: str) -> Message:
    campaign, names, player = position.campaign, position.atlas.names, island.players[key]
    paragraphs = [_("Your detachment must leave %(zone)s.") % {"zone": names[player.at or ""]}]
    if player.at == player.hq:
        paragraphs.append(cost_of_the_fall(position, key))
    if turn.deadline:
        default = names[default_retreat(island, player) or ""]
        paragraphs.append(
            _("Choose by %(when)s, or it goes to %(zone)s.")
            % {"when": moment(turn.deadline), "zone": default}
        )
    places, question = choices(position, island, turn, key)
    return Message(
        _("%(campaign)s: choose your retreat") % {"campaign": campaign.name},
        paragraphs,
        [places],
        Link(_("Choose your retreat"), campaign.get_absolute_url()),
        question=question,
    )


def event_called(
    position: Position, turn: Turn, called: EventCall, battle: Battle | None, key: str
) -> Message:
    campaign = position.campaign
    facts = {
        "campaign": campaign.name,
        "zone": position.atlas.names[called.zone],
        "turn": turn.number,
    }
    paragraphs = [
        _("The arbiter has called you to an event battle in turn %(turn)d, for %(zone)s.") % facts,
        _("Your detachment fights without moving. The winner takes the zone, and casualties last."),
    ]
    if battle is None:
        paragraphs.append(_("It opens once the orders are carried out. Give yours as usual."))
    elif turn.deadline and not battle.is_settled:
        paragraphs.append(_("Fight by %(when)s.") % {"when": moment(turn.deadline)})
    return Message(
        _("%(campaign)s: an event battle for %(zone)s") % facts,
        paragraphs,
        [
            Section(_("Scenario"), [str(Contest.Scenario(called.scenario).label)]),
            Section(_("Against"), rivals_named(position.players, key, called.sides)),
            *([seed_letters.for_event(battle)] if battle else []),
        ],
        Link(_("Open the battle"), battle.get_absolute_url()) if battle else map_link(campaign),
    )


def event_called_off(position: Position, called: EventCall) -> Message:
    facts = {"campaign": position.campaign.name, "zone": position.atlas.names[called.zone]}
    return Message(
        _("%(campaign)s: the event battle for %(zone)s is off") % facts,
        [_("The arbiter has called it off. It changes nothing on the map or in your list.")],
        link=map_link(position.campaign),
    )


def campaign_over(position: Position, island: Island, turn: Turn, key: str | None) -> Message:
    campaign = position.campaign
    winners = [player for player in position.players.values() if player.has_won]
    verdict = ngettext(
        "%(winners)s has won, in turn %(turn)d.",
        "%(winners)s share the victory, in turn %(turn)d.",
        len(winners),
    )
    paragraphs = [verdict % {"winners": listed(p.name for p in winners), "turn": turn.number}]
    if winners and island.teams:
        paragraphs = [team_verdict(campaign.system, winners)]
    if any(player.key == key for player in winners):
        paragraphs.append(_("The island is yours. Congratulations!"))
    ranked = sorted(party_points(island, points(island)).items(), key=lambda entry: -entry[1])
    names = holder_names(campaign.system, {k: seat.name for k, seat in position.players.items()})
    return Message(
        _("%(campaign)s is over") % {"campaign": campaign.name},
        paragraphs,
        [Section(_("Final points"), [f"{names[k]}: {n}" for k, n in ranked])],
        map_link(campaign),
    )


class TurnReports:
    """One turn's report, for each reader. Its sentences are worded once a language."""

    def __init__(
        self,
        position: Position,
        turn: Turn,
        events: Sequence[Event],
        contests: Sequence[Contest],
        next_turn: Turn | None = None,
    ) -> None:
        self.next_turn = next_turn
        self.position, self.turn, self.events, self.contests = position, turn, events, contests
        names = {key: player.name for key, player in position.players.items()}
        self.narrator = Narrator(
            position.campaign.system, names, position.atlas.names, list(position.players.values())
        )
        self.worded: dict[str | None, list[ToldEvent]] = {}
        island = position.island(turn.number)
        self.scene = scene_from(turn, position.layout(island), events)
        self.unlisted = position.unlisted()
        self.byes = {event.data["player"] for event in events if event.kind == "bye"}
        fell = (island.players[e.data["player"]] for e in events if e.kind == "hq_fell")
        is_over = position.campaign.status == Campaign.Status.OVER
        self.fallen = {player.key for player in fell if player.is_in and not is_over}

    def to(self, key: str | None) -> Message:
        campaign, turn = self.position.campaign, self.turn
        lines = self._lines()
        battles = self._battles_to_fight(key)
        gains = [line for line in lines if line.kind in _GAINS and key]
        supply = [line.text for line in lines if line.step == "supply" and key in line.players]
        sections = [
            Section(_("Battles to fight"), battles),
            Section(_("Zones won"), self._zones(gains, "player", key)),
            Section(_("Zones lost"), self._zones(gains, "loser", key)),
            Section(_("Your supply and injuries"), supply),
            Section(_("Across the island"), [n.text for n in lines if n.text not in supply]),
            seed_letters.for_report(self.position, turn, self.next_turn, self.contests, key),
        ]
        facts = {"campaign": campaign.name, "turn": turn.number}
        if turn.phase == Turn.Phase.DONE:
            subject = _("%(campaign)s: turn %(turn)d report")
            paragraphs = [_("Turn %(turn)d is over.") % facts]
        else:
            subject = _("%(campaign)s: the orders of turn %(turn)d are carried out")
            paragraphs = [_("Turn %(turn)d goes on when its battles are settled.") % facts]
        if battles:
            subject = _("%(campaign)s: you have a battle to fight in turn %(turn)d")
            if turn.night:
                paragraphs.append(_("Club night: %(night)s.") % {"night": night_words(turn.night)})
            if turn.deadline:
                paragraphs.append(_("Fight by %(when)s.") % {"when": moment(turn.deadline)})
            if key in self.unlisted:
                paragraphs.append(_("You have no list yet. Enter one before you fight."))
        if key in self.byes and turn.phase != Turn.Phase.DONE:
            paragraphs.append(_("You have the bye."))
        if key and key in self.fallen:
            paragraphs.append(cost_of_the_fall(self.position, key))
        link = Link(_("Read the report"), turn.get_absolute_url())
        shown = [section for section in sections if section.lines]
        link = map_link(campaign) if battles else link
        return Message(subject % facts, paragraphs, shown, link, for_a_letter(self.scene))

    def _lines(self) -> list[ToldEvent]:
        language = get_language()
        if language not in self.worded:
            lines = self.narrator.tell(self.events)
            self.worded[language] = [n for n in lines if n.step not in ("initiative", "log")]
        return self.worded[language]

    def _zones(self, gains: list[ToldEvent], role: str, key: str | None) -> list[str]:
        names = self.position.atlas.names
        return [names[line.data["zone"]] for line in gains if line.data[role] == key]

    def _battles_to_fight(self, key: str | None) -> list[str]:
        return [
            (
                _("The event battle for %(zone)s, against %(rivals)s")
                if contest.is_event
                else _("%(zone)s, against %(rivals)s")
                if contest.zone_id
                else _("A skirmish against %(rivals)s")
            )
            % {
                "zone": contest.battle.place,
                "rivals": listed(rivals_named(self.position.players, key, contest.value.fighting)),
            }
            for contest in self.contests
            if key in contest.value.fighting and not contest.battle.is_settled
        ]
