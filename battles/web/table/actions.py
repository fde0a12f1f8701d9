"""From a posted button or form to the write that it stands for."""

from typing import Any

from django import forms
from django.http import Http404, QueryDict
from django.utils.translation import gettext as _

from battles.core.table_seating import game_of
from battles.models import Table
from battles.urban_war import ending, moves
from battles.visibility.access import Visit
from battles.web.table.forms import CountForm, MusterForm, NamesForm
from supplyline.refusal import Refused


def typed_form(action: str, data: QueryDict, visit: Visit, table: Table) -> forms.Form | None:
    """The bound form, for an action that has one."""
    game = game_of(table, visit.sides)
    team = next((team for team in game.teams if team.key == data.get("side")), None)
    if action == "names":
        return NamesForm(table.marker_names, data)
    if team and action == "muster":
        return MusterForm(team, picks_half=game.is_sprawl, data=data)
    if team and action == "count":
        return CountForm(team, table.marker_names, data)
    return None


def perform(action: str, data: QueryDict, form: forms.Form | None, visit: Visit) -> None:
    anyone: dict[str, Any] = {"battle_id": visit.battle.pk, "by": visit.actor}
    side = {**anyone, "side_key": data.get("side", "")}
    if form is None:
        _press(action, data, anyone, side)
    elif not form.is_valid():
        field = next(field for field in form if field.errors)
        words = {"field": field.label, "error": field.errors[0]}
        raise Refused(_("%(field)s: %(error)s") % words)
    elif isinstance(form, MusterForm):
        moves.muster(answers=form.answers(), starters=data.getlist("starters"), **side)
    elif isinstance(form, CountForm):
        ending.count(counts=form.counts(), **side)
    elif isinstance(form, NamesForm):
        moves.name_markers(names=form.names(), **anyone)


def _press(action: str, data: QueryDict, anyone: dict[str, Any], side: dict[str, Any]) -> None:
    match action:
        case "wound":
            was = _number(data["was"]) if "was" in data else None
            harm = _number(data.get("harm"))
            moves.wound(model=data.get("model", ""), harm=harm, was=was, **side)
        case "withdrawal" if "stays" in data:
            moves.enter_test(turn=_number(data.get("turn")), stays=data["stays"] == "yes", **side)
        case "withdrawal" | "reserve":
            die = _number(data["die"]) if "die" in data else None
            kind: Any = action
            moves.roll(kind=kind, turn=_number(data.get("turn")), die=die, **side)
        case "enter-area":
            moves.choose_entry(entry="area", **side)
        case "enter-edge":
            moves.choose_entry(entry="edge", **side)
        case "leave" | "return":
            moves.leave(has_left=action == "leave", **side)
        case "absent" | "present":
            moves.set_absent(is_absent=action == "absent", **side)
        case "next":
            moves.end_turn(turn=_number(data.get("turn")), **anyone)
        case "back":
            moves.go_back(turn=_number(data.get("turn")), **anyone)
        case "score":
            ending.score_now(**anyone)
        case "resume":
            ending.resume(**anyone)
        case "reveal":
            ending.reveal(**anyone)
        case "winner" if "winner" in data:
            ending.name_winner(winner=data.get("winner", ""), **anyone)
        case "tick":
            ticks = {
                key: [_number(n) for n in data.getlist(f"how-{key}")]
                for key in data.getlist("model")
            }
            ending.tick(ticks=ticks, **side)
        case "send":
            ending.send_result(seen=data.get("seen", ""), **anyone)
        case _:
            raise Http404


def _number(text: object) -> int:
    try:
        return int(forms.IntegerField().clean(text))
    except forms.ValidationError as error:
        raise Refused(_("That needs a whole number, so nothing was changed.")) from error
