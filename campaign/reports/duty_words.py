"""One person's duties in words, for the panel, the home page and reminders."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from typing import NamedTuple

from django.urls import reverse
from django.utils.translation import gettext as _

from campaign.models import Campaign
from campaign.reports.round_words import challenge_headline, cost_of_silence, game_terms
from campaign.state.progress import BattleSeen
from campaign.visibility.awaiting import Duty
from supplyline.phrases import listed, moment


class DutyButton(NamedTuple):
    id: str
    label: str
    path: str
    icon: str = ""


class Todo(NamedTuple):
    kind: str
    headline: str
    detail: str = ""
    due: datetime | None = None
    buttons: tuple[DutyButton, ...] = ()  # the first leads to where it is done
    date: DutyButton | None = None  # how a battle's date stands
    is_urgent: bool = False
    terms: tuple[tuple[str, str], ...] = ()  # of a game, each with its label
    challenger: str = ""  # the seat whose challenge it answers
    stake: str = ""  # and the place that it is for

    @property
    def due_words(self) -> str:
        return moment(self.due) if self.due else ""


@dataclass(frozen=True)
class DutyNames:
    campaign: Campaign
    seats: Mapping[str, str]
    zones: Mapping[str, str]
    open_orders: bool = False
    number: int = 1  # of the round in play
    night: date | None = None


def todos_for(duties: Sequence[Duty], names: DutyNames) -> list[Todo]:
    """The seats that an arbiter acts for share one entry, after the arbiter's own."""
    todos = [WORDS[duty.kind](duty, names) for duty in duties if not duty.is_for_arbiters]
    if kept := [duty for duty in duties if duty.is_for_arbiters]:
        todos.append(_for_others(kept, names))
    # A list can wait for the first battle, which is urgent by itself.
    return [todo._replace(is_urgent=todo.kind != "list") for todo in todos]


def to_the_board(battle: BattleSeen) -> DutyButton:
    path = reverse("match", args=[battle.id])
    return DutyButton(f"go-board-{battle.id}", _("Go to the board"), path, "play")


def to_the_battle(battle: BattleSeen, names: DutyNames, seat: str | None = None) -> DutyButton:
    path = reverse("battle", args=[battle.id])
    if not battle.zone:
        label = _("Open the game") if seat in battle.sides else _("Open the game of %(players)s")
        players = listed(names.seats[key] for key in battle.sides)
        return DutyButton(f"go-{battle.game}", label % {"players": players}, path, "swords")
    if battle.is_event:
        key, label = f"go-event-{battle.zone}", _("Go to the event battle for %(zone)s")
    else:
        key, label = f"go-{battle.zone}", _("Go to the battle for %(zone)s")
    return DutyButton(key, label % {"zone": names.zones[battle.zone]}, path, "swords")


def _order(duty: Duty, names: DutyNames) -> Todo:
    headline = _("It is your go") if names.open_orders else _("Give your order")
    return Todo("order", headline, _("Choose a zone on the map, or use the list."), duty.due)


def _retreat(duty: Duty, names: DutyNames) -> Todo:
    detail = _("If you do not choose, your detachment goes to %(zone)s.")
    zone = names.zones[duty.zone or ""]
    return Todo("retreat", _("Choose your retreat"), detail % {"zone": zone}, duty.due)


def _answer(duty: Duty, names: DutyNames) -> Todo:
    headline = challenge_headline(
        names.seats[duty.challenger], names.zones.get(duty.zone or "", "")
    )
    rules = names.campaign.system.in_round(names.number).games
    detail = cost_of_silence(forfeits=rules.decline == "forfeit")
    return Todo(
        "answer", headline, detail, duty.due, challenger=duty.challenger, stake=duty.zone or ""
    )


def _fight(duty: Duty, names: DutyNames) -> Todo:
    battle = _battle_of(duty)
    headline = (
        _("Fight the event battle for %(zone)s") if battle.is_event else _("Fight for %(zone)s")
    )
    detail = _("Play your battle against %(players)s, then report the result.")
    if not battle.zone:
        headline, detail = _("You play %(players)s"), _("Play the game, then report the result.")
    if battle.sharing(duty.seat) > 1:
        mates = set(battle.sides) - {duty.seat, *battle.rivals_of(duty.seat)}
        beside = listed(names.seats[key] for key in battle.sides if key in mates).replace("%", "%%")
        detail = _("You play beside %(players)s.") % {"players": beside} + " " + detail
    if battle.awaits == [duty.seat] and not battle.zone:
        detail = _("Report the result or, against a bot, let the dice decide.")
    if battle.is_scored:
        headline = _("Agree to the result in %(zone)s") if battle.zone else _("Agree to the result")
        detail = _("The game at the table is scored, and no side has agreed to it yet.")
    todo = _about_a_battle(duty, names, headline, detail)
    if battle.has_table:
        path = reverse("table", args=[battle.id])
        table = DutyButton(f"go-table-{battle.id}", _("Go to the table"), path, "play")
        return todo._replace(buttons=(table, *todo.buttons))
    if duty.game and names.night and duty.meets_at is None:
        return todo  # the club night is its date
    path = f"{todo.buttons[0].path}#meeting"
    return todo._replace(date=DutyButton(f"go-date-{battle.id}", _date(duty, names), path))


def _date(duty: Duty, names: DutyNames) -> str:
    if duty.meets_at is None:
        return _("No date is set yet.")
    to_accept = _battle_of(duty).to_accept
    if not to_accept:
        sentence = _("The date is agreed: %(when)s.")
    elif duty.seat in to_accept:
        sentence = _("A date is proposed: %(when)s. Accept it, or propose another.")
    else:
        sentence = _("A date is proposed: %(when)s. Yet to accept: %(players)s.")
    players = listed(names.seats[key] for key in to_accept)
    return sentence % {"when": moment(duty.meets_at), "players": players}


def _lock(duty: Duty, names: DutyNames) -> Todo:
    detail = _("The battle opens on the board once every side has locked its list.")
    headline = (
        _("Lock your list for %(zone)s") if duty.zone else _("Lock your list to play %(players)s")
    )
    return _about_a_battle(duty, names, headline, detail)


def _move(duty: Duty, names: DutyNames) -> Todo:
    detail = _("The result comes back from the board by itself.")
    headline = (
        _("It is your move in %(zone)s") if duty.zone else _("It is your move against %(players)s")
    )
    todo = _about_a_battle(duty, names, headline, detail)
    return todo._replace(buttons=(to_the_board(_battle_of(duty)), *todo.buttons))


def _confirm(duty: Duty, names: DutyNames) -> Todo:
    detail = _("If nobody disputes the report, it stands.")
    headline = (
        _("Confirm the result in %(zone)s")
        if duty.zone
        else _("Confirm your result against %(players)s")
    )
    return _about_a_battle(duty, names, headline, detail)


def _dispute(duty: Duty, names: DutyNames) -> Todo:
    detail = _("It ends when the sides agree on one account, or with a referee's ruling.")
    headline = (
        _("The result in %(zone)s is disputed")
        if duty.zone
        else _("Your result against %(players)s is disputed")
    )
    return _about_a_battle(duty, names, headline, detail)


def _rule(duty: Duty, names: DutyNames) -> Todo:
    if not duty.zone:
        headline = _("Settle the result between %(players)s")
        return _about_a_battle(duty, names, headline, _("It waits for your ruling."))
    detail = _("The turn waits for your ruling.")
    return _about_a_battle(duty, names, _("Settle the result in %(zone)s"), detail)


def _consent(duty: Duty, names: DutyNames) -> Todo:
    path = reverse("consent", args=[names.campaign.pk, duty.request_id])
    button = DutyButton("go-consent", _("Agree or refuse"), path, "scales")
    detail = _("They play too, so nothing changes without consent.")
    return Todo("consent", _("The arbiter asks for your consent"), detail, buttons=(button,))


def _buy(duty: Duty, names: DutyNames) -> Todo:
    path = f"{names.campaign.get_absolute_url()}#purchases"
    button = DutyButton("go-purchases", _("List your purchases"), path, "edit")
    detail = _("List them in secret, then say that you are ready. They are bought at the close.")
    return Todo("buy", _("Choose what to buy"), detail, duty.due, (button,))


def _debrief(duty: Duty, names: DutyNames) -> Todo:
    assert duty.game is not None
    rivals = listed(names.seats[key] for key in duty.rivals)
    return Todo(
        "debrief",
        _("Write up your game against %(players)s") % {"players": rivals},
        _("Who fell, what they rolled, and what you earned. Nobody waits for it."),
        buttons=(_after_the_game(duty, names, _("After the game")),),
    )


def _after_the_game(duty: Duty, names: DutyNames, label: str) -> DutyButton:
    assert duty.game is not None
    path = reverse("after_game", args=[names.campaign.pk, duty.seat, duty.game.key])
    return DutyButton(f"go-after-{duty.seat}", label, path, "next")


def _list(duty: Duty, names: DutyNames) -> Todo:
    path = reverse("detachment", args=[names.campaign.pk, duty.seat])
    label = (
        _("Enter your detachment's list") if names.campaign.system.orders else _("Enter your list")
    )
    button = DutyButton("go-detachment", label, path, "edit")
    detail = _("Enter it before your first battle, so that your casualties can be recorded.")
    return Todo("list", _("You have no list yet"), detail, buttons=(button,))


WORDS: dict[str, Callable[[Duty, DutyNames], Todo]] = {
    "order": _order,
    "retreat": _retreat,
    "answer": _answer,
    "fight": _fight,
    "lock": _lock,
    "move": _move,
    "confirm": _confirm,
    "dispute": _dispute,
    "rule": _rule,
    "consent": _consent,
    "list": _list,
    "buy": _buy,
    "debrief": _debrief,
}


def _for_others(duties: list[Duty], names: DutyNames) -> Todo:
    players = listed(dict.fromkeys(names.seats[duty.seat or ""] for duty in duties))
    battles = {duty.battle.id: duty.battle for duty in duties if duty.battle}
    sheet = DutyButton("go-sheet", _("Open the sheet"), reverse("sheet", args=[names.campaign.pk]))
    answers = {
        duty.seat: DutyButton(
            f"go-answer-{duty.seat}",
            (_("Answer for %(player)s") if duty.challenger else _("Buy for %(player)s"))
            % {"player": names.seats[duty.seat]},
            reverse("act_for", args=[names.campaign.pk, duty.seat]),
        )
        for duty in duties
        if duty.kind in ("answer", "buy") and duty.seat
    }
    buttons = (*answers.values(), *(to_the_battle(battle, names) for battle in battles.values()))
    after = _("After the game, for %(player)s")
    debriefs = (
        _after_the_game(duty, names, after % {"player": names.seats[duty.seat or ""]})
        for duty in duties
        if duty.kind == "debrief"
    )
    return Todo(
        "act_for",
        _("Act for players with no account"),
        _("Waiting for %(players)s.") % {"players": players},
        duties[0].due,
        (*(buttons or ((sheet,) if any(d.kind != "debrief" for d in duties) else ())), *debriefs),
    )


def _about_a_battle(duty: Duty, names: DutyNames, headline: str, detail: str) -> Todo:
    battle = _battle_of(duty)
    rivals = listed(names.seats[key] for key in battle.rivals_of(duty.seat))
    words = {"zone": names.zones.get(battle.zone), "players": rivals}
    buttons = (to_the_battle(battle, names, duty.seat),)
    is_to_play = battle.state == "open" and duty.seat in battle.sides
    game = duty.game if is_to_play else None
    sharing = battle.sharing(duty.seat)
    terms = game_terms(game, names.number, names.night, names.zones, sharing) if game else ()
    return Todo(duty.kind, headline % words, detail % words, duty.due, buttons, terms=terms)


def _battle_of(duty: Duty) -> BattleSeen:
    assert duty.battle is not None
    return duty.battle
