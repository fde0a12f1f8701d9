"""How each act is carried out once it has consent: by the write that first asked for it."""

from collections.abc import Callable
from datetime import datetime
from functools import partial
from typing import Any

from django.utils.translation import gettext as _

from battles.outcome import Outcome
from campaign.arbiter import event_battles, game_rulings, rollback, rulings, undo, unit_rulings
from campaign.models import Campaign, ConsentRequest, Order, Retreat
from campaign.people import cover, invitations, leaving, members, seats, teams
from campaign.setup import deletion, options, place_table, system_changes
from campaign.turns import deadlines, orders, retreats
from rulesets.island import orders as order_rules
from rulesets.island import rulings as rules
from supplyline.refusal import Refused

Seen = dict[str, Any]  # the turn and phase on the judge's page
Act = Callable[[ConsentRequest, Seen], object]


def _write(request: ConsentRequest, write: Callable[..., object], **changed: Any) -> object:
    arguments = request.arguments | changed
    return write(campaign_id=request.campaign_id, by=request.arbiter, **arguments)


def _as_asked(write: Callable[..., object]) -> Act:
    return lambda request, seen: _write(request, write)


def _rule(kind: Callable[..., rules.Ruling], request: ConsentRequest, seen: Seen) -> object:
    ruling = kind(*request.arguments["ruling"])
    return _write(request, rulings.rule, ruling=ruling, **seen)


def _undo(request: ConsentRequest, seen: Seen) -> object:
    asked = request.arguments["outcome"]
    outcome = asked and Outcome.model_validate(asked)
    return _write(request, undo.undo_result, **{"outcome": outcome} | seen)


def _options(request: ConsentRequest, seen: Seen) -> object:
    fields: dict[str, Any] = {field.name: field for field in Campaign._meta.concrete_fields}
    asked = request.arguments["values"]
    values = {name: fields[name].to_python(v) if name in fields else v for name, v in asked.items()}
    return _write(request, options.change, values=values)


def _deadline(request: ConsentRequest, seen: Seen) -> object:
    until = datetime.fromisoformat(request.arguments["until"])
    return _write(request, deadlines.extend, until=until)


def _orders(request: ConsentRequest, seen: Seen) -> object:
    since = Order.objects.filter(turn=request.turn_id, given_at__gt=request.asked_at, by_bot=False)
    given = _without(request.arguments["orders"], since.filter(is_missed=False))
    chosen = {key: order_rules.Order(*order) for key, order in given.items()}
    return _write(request, orders.submit_all, orders=chosen)


def _retreats(request: ConsentRequest, seen: Seen) -> object:
    since = Retreat.objects.filter(turn=request.turn_id, chosen_at__gt=request.asked_at)
    return _write(request, retreats.choose_all, zones=_without(request.arguments["zones"], since))


def _without(choices: dict[str, Any], newer: Any) -> dict[str, Any]:
    """What a player has chosen since the request stands."""
    keys = set(newer.values_list("player__key", flat=True))
    return {key: choice for key, choice in choices.items() if key not in keys}


def _claim_seat(request: ConsentRequest, seen: Seen) -> None:
    links = invitations.still_open().filter(campaign=request.campaign_id)
    link = links.filter(pk=request.arguments["invitation_id"]).first()
    if link is None:
        raise Refused(_("This invitation has been used, has been withdrawn or has expired."))
    invitations.accept(token=link.token, by=request.arbiter)


ACTS: dict[str, Act] = {
    "ruled_zone": partial(_rule, rules.GiveZone),
    "ruled_move": partial(_rule, rules.MoveDetachment),
    "ruled_works": partial(_rule, rules.SetWorks),
    "ruled_model": partial(_rule, rules.TreatModel),
    "ruled_points": partial(_rule, rules.AdjustPoints),
    **dict.fromkeys(
        ("ruled_swap", "ruled_void", "ruled_game", "ruled_end", *game_rulings.OWN_LINES),
        _as_asked(game_rulings.rule_on_games),
    ),
    "unit_ruled": _as_asked(unit_rulings.rule_on_unit),
    "roll_struck": _as_asked(unit_rulings.strike_roll),
    "roll_back": lambda request, seen: _write(request, rollback.roll_back, **seen),
    "undo": _undo,
    "options": _options,
    "system": _as_asked(system_changes.amend),
    "zone_rules": _as_asked(options.set_zone_rules),
    "places_edited": _as_asked(place_table.change_places),
    "call_event": _as_asked(event_battles.call),
    "call_off": _as_asked(event_battles.call_off),
    "deadline": _deadline,
    "resolve_now": _as_asked(deadlines.resolve_now),
    "orders": _orders,
    "retreats": _retreats,
    "add_seat": _as_asked(seats.add_seat),
    "teams": _as_asked(teams.assign),
    "claim_seat": _claim_seat,
    "empty_seat": _as_asked(leaving.remove),
    "cover": _as_asked(cover.set_cover),
    "demote": _as_asked(members.demote),
    "delete": _as_asked(deletion.delete_campaign),
}
