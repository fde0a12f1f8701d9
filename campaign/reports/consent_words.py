"""What an arbiter asks for, and what became of it, as sentences for the narrator to fill in."""

from collections.abc import Callable, Mapping
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop, ngettext

Data = Mapping[str, Any]


def _by(fact: str, phrases: dict[Any, str]) -> Callable[[Data], str]:
    return lambda data: _(phrases[data[fact]])


def _zone(data: Data) -> str:
    return _("Give %(zone)s to %(player)s.") if data["player"] else _("Make %(zone)s nobody’s.")


def _place(data: Data) -> str:
    return _("Give %(place)s to %(holder)s.") if data["holder"] else _("Make %(place)s free.")


def _building(data: Data) -> str:
    return _("Put up %(purchase)s.") if data["building"] else _("Remove the building in %(place)s.")


def _points(data: Data) -> str:
    amount = data["amount"]
    if data["is_gain"]:
        return ngettext(
            "Give %(player)s %(amount)d point.", "Give %(player)s %(amount)d points.", amount
        )
    return ngettext(
        "Take %(amount)d point from %(player)s.", "Take %(amount)d points from %(player)s.", amount
    )


def _zone_rules(data: Data) -> str:
    if data["rules"]:
        return _("Change the special rules of %(zone)s to: %(rules)s")
    return _("Remove the special rules of %(zone)s.")


def _roll_back(data: Data) -> str:
    if data.get("is_round"):
        return _("Go back to the start of round %(number)d.")
    return _("Go back to the start of turn %(number)d.")


def _undo(data: Data) -> str:
    if data.get("zone"):
        return _("Undo the result in %(zone)s, from turn %(number)d.")
    return _("Undo the result between %(sides)s, from round %(number)d.")


def _add_seat(data: Data) -> str:
    joins = [_("Their team: %(team)s.")] if data.get("team") else []
    return " ".join([_seat(data), *joins])


def _seat(data: Data) -> str:
    if not data["zone"]:
        return {
            "bot": _("Add a bot, %(name)s."),
            "own": _("Join as %(name)s."),
            "kept": _("Add %(name)s, who has no account."),
        }[data["kind"]]
    return {
        "bot": _("Land a bot, %(name)s, in %(zone)s."),
        "own": _("Join as %(name)s, and land in %(zone)s."),
        "kept": _("Land %(name)s in %(zone)s. An arbiter will give their orders."),
    }[data["kind"]]


PHRASES: dict[str, str | Callable[[Data], str]] = {
    "ruled_zone": _zone,
    "ruled_move": gettext_noop("Move the detachment of %(player)s to %(zone)s."),
    "ruled_works": _by(
        "built",
        {
            True: gettext_noop("Add works to %(zone)s."),
            False: gettext_noop("Remove the works from %(zone)s."),
        },
    ),
    "ruled_model": _by(
        "treatment",
        {
            "heal": gettext_noop("Heal %(player)s’s %(names)s."),
            "arm": gettext_noop("Give %(player)s’s %(names)s an arm wound."),
            "leg": gettext_noop("Give %(player)s’s %(names)s a leg wound."),
            "kill": gettext_noop("Rule that %(player)s’s %(names)s is dead."),
            "revive": gettext_noop("Rule that %(player)s’s %(names)s is alive."),
        },
    ),
    "ruled_points": _points,
    "ruled_swap": gettext_noop("Swap %(player)s and %(target)s in the draw."),
    "ruled_void": gettext_noop("Make the game between %(sides)s void."),
    "ruled_game": gettext_noop("Add a game between %(sides)s."),
    "ruled_counter": gettext_noop("Give %(player)s %(amount)+d %(counter)s."),
    "ruled_end": _by(
        "at_once",
        {
            True: gettext_noop("End the campaign now."),
            False: gettext_noop("End the campaign when this round closes."),
        },
    ),
    "place_given": _place,
    "building_set": _building,
    "places_edited": gettext_noop("Change the places: %(edits)s."),
    "unit_ruled": gettext_noop("Rule on %(player)s’s %(unit)s: %(effects)s."),
    "roll_struck": gettext_noop("Take back %(player)s’s roll on %(table)s (%(row)s)."),
    "roll_back": _roll_back,
    "undo": _undo,
    "system": gettext_noop("Change the rules, from round %(number)d: %(changes)s."),
    "options": gettext_noop("Change the options: %(changes)s."),
    "zone_rules": _zone_rules,
    "call_event": gettext_noop("Call %(sides)s to an event battle, with %(zone)s as the prize."),
    "call_off": gettext_noop("Call off the event battle for %(zone)s."),
    "deadline": gettext_noop("Bring the deadline forward to %(deadline)s."),
    "resolve_now": gettext_noop("Resolve now, without waiting for %(players)s."),
    "orders": gettext_noop("Enter the order for %(players)s."),
    "retreats": gettext_noop("Enter the retreat for %(players)s."),
    "add_seat": _add_seat,
    "teams": gettext_noop("Put %(moves)s."),
    "claim_seat": gettext_noop("Take the seat of %(player)s, and see its secrets."),
    "empty_seat": _by(
        "fate",
        {
            "kept": gettext_noop("Empty the seat of %(player)s, and keep it for a replacement."),
            "bot": gettext_noop("Give the seat of %(player)s to a bot."),
            "withdrawn": gettext_noop("Withdraw %(player)s from the campaign for good."),
        },
    ),
    "cover": _by(
        "is_covered",
        {
            True: gettext_noop("Have a bot cover for %(player)s."),
            False: gettext_noop("End the bot’s cover for %(player)s."),
        },
    ),
    "demote": gettext_noop("End the term of %(name)s as an arbiter."),
    "delete": gettext_noop("Delete the campaign, for everyone and for good."),
}


def _act(data: Data) -> str:
    phrase = PHRASES[data["act"]]
    return phrase(data) if callable(phrase) else _(phrase)


def _about_act(frame: str) -> Callable[[Data], str]:
    return lambda data: _(frame) % {"actor": "%(actor)s", "act": _act(data)}


def _asked(data: Data) -> str:
    asked = _about_act(gettext_noop("%(actor)s asks for consent: %(act)s"))(data)
    if "reason" not in data:
        return asked
    return _("%(ruling)s Reason: %(reason)s") % {"ruling": asked, "reason": "%(reason)s"}


CONSENT: dict[str, Callable[[Data], str]] = {
    "consent_asked": _asked,
    "consent_given": _about_act(gettext_noop("%(actor)s agreed to the request: %(act)s")),
    "consent_refused": _about_act(gettext_noop("%(actor)s refused the request: %(act)s")),
    "consent_withdrawn": _about_act(gettext_noop("%(actor)s took back the request: %(act)s")),
}
