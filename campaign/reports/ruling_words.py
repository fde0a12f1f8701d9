"""The sentences of rulings: for the log, and for a ruling that cannot be made."""

from collections.abc import Callable, Mapping
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from rulesets.island.rulings import MOST_POINTS, Bar

Data = Mapping[str, Any]


def _zone(data: Data) -> str:
    if not data["player"]:
        return _("%(actor)s took %(zone)s from %(loser)s, and made it nobody's.")
    if data["loser"]:
        return _("%(actor)s took %(zone)s from %(loser)s, and gave it to %(player)s.")
    return _("%(actor)s gave %(zone)s to %(player)s.")


def _works(data: Data) -> str:
    if data["built"]:
        return _("%(actor)s added works to %(zone)s.")
    return _("%(actor)s removed the works from %(zone)s.")


def _model(data: Data) -> str:
    return {
        "heal": _("%(actor)s healed %(player)s's %(names)s."),
        "arm": _("%(actor)s gave %(player)s's %(names)s an arm wound."),
        "leg": _("%(actor)s gave %(player)s's %(names)s a leg wound."),
        "kill": _("%(actor)s ruled that %(player)s's %(names)s is dead."),
        "revive": _("%(actor)s ruled that %(player)s's %(names)s is alive."),
    }[data["treatment"]]


def _points(data: Data) -> str:
    if data["is_gain"]:
        return ngettext(
            "%(actor)s gave %(player)s %(amount)d point.",
            "%(actor)s gave %(player)s %(amount)d points.",
            data["amount"],
        )
    return ngettext(
        "%(actor)s took %(amount)d point from %(player)s.",
        "%(actor)s took %(amount)d points from %(player)s.",
        data["amount"],
    )


def _end(data: Data) -> str:
    if data["at_once"]:
        return _("%(actor)s ended the campaign.")
    return _("%(actor)s ruled that the campaign ends with this round.")


def _with_reason(act: Callable[[Data], str]) -> Callable[[Data], str]:
    # The narrator fills in the reason, along with the act's own placeholders.
    return lambda data: (
        _("%(ruling)s Reason: %(reason)s") % {"ruling": act(data), "reason": "%(reason)s"}
    )


RULINGS: dict[str, Callable[[Data], str]] = {
    "ruled_zone": _with_reason(_zone),
    "ruled_move": _with_reason(
        lambda data: _("%(actor)s moved %(player)s's detachment from %(origin)s to %(zone)s.")
    ),
    "ruled_works": _with_reason(_works),
    "ruled_model": _with_reason(_model),
    "ruled_points": _with_reason(_points),
    "ruled_swap": _with_reason(
        lambda data: _("%(actor)s swapped %(player)s and %(target)s in the draw.")
    ),
    "ruled_void": _with_reason(lambda data: _("%(actor)s made the game between %(sides)s void.")),
    "ruled_game": _with_reason(lambda data: _("%(actor)s added a game between %(sides)s.")),
    "ruled_end": _with_reason(_end),
    "ruled_undo": _with_reason(
        lambda data: _("%(actor)s undid the result between %(sides)s, from round %(number)d.")
    ),
    "curtailed": lambda data: _("This round is the last."),
    "revived": lambda data: _("The round is open again, until the undone game has its result."),
    "orders_seen": _with_reason(lambda data: _("%(actor)s looked at the secret orders.")),
    "displaced": lambda data: _("%(player)s's detachment had to leave %(origin)s for %(zone)s."),
    "ruled_out": lambda data: _("%(player)s has no zone left, and is out."),
    "back_in": lambda data: _("%(player)s is back in the campaign, in %(zone)s."),
}


def rolled_back(data: Data) -> str:
    if data.get("is_round"):
        return _("%(actor)s went back to the start of round %(number)d. The reason: %(why)s")
    return _("%(actor)s went back to the start of turn %(number)d. The reason: %(why)s")


def replayed(data: Data) -> str:
    if data.get("is_round"):
        return _("Round %(number)d is played again with the same seed, so its rolls are known.")
    return _("Turn %(number)d is played again with the same seed, so its rolls are known.")


def withdrawn(data: Data) -> str:
    if data.get("is_landless"):
        return _("%(player)s is withdrawn from the campaign.")
    if data.get("had_team"):
        return _("%(player)s is withdrawn. Their zones go to a teammate, if one is left.")
    return _("%(player)s is withdrawn, and their zones are nobody's.")


def bar_words(bar: Bar) -> str:
    return {
        "no_such_zone": _("There is no such zone on this map."),
        "no_such_player": _("There is no such player in this campaign."),
        "no_such_treatment": _("Choose what happens to the model."),
        "no_change": _("That is how things stand already, so there is nothing to rule."),
        "too_many_points": _("A player’s adjustments may come to %(most)d points at most.")
        % {"most": MOST_POINTS},
        "zone_in_battle": _(
            "A battle is deciding that zone. Rule on the battle, or wait until the turn’s "
            "battles are over."
        ),
        "zone_in_retreat": _("A detachment has yet to retreat from that zone. Wait until it has."),
        "player_in_battle": _(
            "That player’s detachment is in a battle. Wait until the turn’s battles are over."
        ),
        "player_in_retreat": _("That detachment has yet to retreat. Wait until it has."),
        "player_out": _("That player is out. Give them a zone to bring them back."),
        "not_their_zone": _("A detachment must stand in its player’s own zone. Give it first."),
        "nowhere_to_go": _(
            "The detachment there would have nowhere to go but into a battle. Give its player "
            "another zone first, or wait until the turn’s battles are over."
        ),
        "nobody_left": _("That is the last zone that anyone owns, so nobody would be left in."),
    }[bar]
