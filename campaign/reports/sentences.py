"""The sentence for each kind of event, before its names are filled in."""

from collections.abc import Callable, Mapping
from typing import Any, Literal

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop, ngettext

from campaign.reports import ruling_words
from campaign.reports.consent_words import CONSENT
from campaign.reports.game_words import GAMES
from campaign.reports.ruling_words import RULINGS
from campaign.reports.team_words import TEAMS, team_victory

Data = Mapping[str, Any]
Step = Literal[
    "initiative", "orders", "zones", "supply", "games", "battles", "retreats", "score", "log"
]
Sentence = str | Callable[[Data], str]


def _by_loser(from_player: str, from_nobody: str) -> Sentence:
    return lambda data: _(from_player if data.get("loser") else from_nobody)


def _by_battle(in_zone: str, in_event: str) -> Sentence:
    return lambda data: _(in_event if data.get("is_event") else in_zone)


def _casualties(data: Data) -> str:
    if data.get("is_event"):
        return _("%(player)s's casualties in the event battle for %(zone)s: %(names)s.")
    if data.get("zone"):
        return _("%(player)s's casualties in %(zone)s: %(names)s.")
    return _("%(player)s's casualties in the skirmish: %(names)s.")


def _event_called(data: Data) -> str:
    if data["scenario"] == "sprawl":
        return _("%(actor)s called %(sides)s to a Sprawl Splash, with %(zone)s as the prize.")
    return _("%(actor)s called %(sides)s to an event battle, with %(zone)s as the prize.")


def _battle_won(data: Data) -> str:
    if data["allies"]:
        in_zone = gettext_noop("%(player)s, allied with %(allies)s, won the battle for %(zone)s.")
        in_event = gettext_noop(
            "%(player)s, allied with %(allies)s, won the event battle for %(zone)s."
        )
    elif data["beaten"] and data.get("how") not in ("conceded", "forfeit", "dice"):
        in_zone = gettext_noop("%(player)s beat %(beaten)s in the battle for %(zone)s.")
        in_event = gettext_noop("%(player)s beat %(beaten)s in the event battle for %(zone)s.")
    elif data["beaten"]:
        in_zone = gettext_noop("%(player)s won the battle for %(zone)s against %(beaten)s.")
        in_event = gettext_noop("%(player)s won the event battle for %(zone)s against %(beaten)s.")
    else:
        in_zone = gettext_noop("%(player)s won the battle for %(zone)s.")
        in_event = gettext_noop("%(player)s won the event battle for %(zone)s.")
    return _with_its_ending(data, _(in_event if data.get("is_event") else in_zone))


def _battle_drawn(data: Data) -> str:
    if not data["sides"]:
        return _with_its_ending(data, _("Nobody won the battle for %(zone)s."))
    if data.get("is_event"):
        return _with_its_ending(data, _("%(sides)s drew the event battle for %(zone)s."))
    return _with_its_ending(data, _("%(sides)s drew the battle for %(zone)s."))


def _with_its_ending(data: Data, result: str) -> str:
    sentences = [result]
    if conceded := data.get("conceded"):
        sentences.append(
            ngettext("%(conceded)s conceded.", "%(conceded)s conceded.", len(conceded))
        )
    if data.get("how") == "dice":
        sentences.append(_("It was auto-resolved."))
    elif data.get("how") == "unplayed":
        sentences.append(_("It was not played in time."))
    return " ".join(sentences)


def _cut_off(data: Data) -> str:
    if data["hq_lost"]:
        return _("%(player)s has no HQ, and so no supply.")
    return _("%(player)s is cut off from their HQ.")


def _injury(data: Data) -> str:
    return {
        "dead": _("%(player)s's %(names)s rolled %(roll)s for injury, and is dead."),
        "arm": _("%(player)s's %(names)s rolled %(roll)s for injury: an arm wound, −1 to hit."),
        "leg": _("%(player)s's %(names)s rolled %(roll)s for injury: a leg wound, −1 Move."),
        "unharmed": _("%(player)s's %(names)s rolled %(roll)s for injury, and is unharmed."),
    }[data["fate"]]


def _victory(data: Data) -> str:
    if data.get("teams"):
        return " ".join([team_victory(data), _("Points: %(points)s.")])
    if data["players"][1:]:
        return _("%(players)s share the victory. Points each: %(points)s.")
    return _("%(players)s has won the campaign. Points: %(points)s.")


def _seated(data: Data) -> str:
    if data["faction"]:
        return _("%(player)s joined, playing %(faction)s.")
    return _("%(player)s joined.")


def _called(data: Data) -> str:
    return {
        "orders": _("%(actor)s closed the orders early."),
        "challenges": _("%(actor)s closed the challenges early."),
        "battles": _("%(actor)s called time on the battles."),
        "retreats": _("%(actor)s closed the retreats early."),
    }[data["phase"]]


SENTENCES: dict[str, tuple[Step, Sentence]] = {
    "initiative": ("initiative", gettext_noop("%(player)s rolled %(dice)s for initiative.")),
    "scout": ("orders", gettext_noop("%(player)s scouted %(zone)s.")),
    "fall_back": ("orders", gettext_noop("%(player)s fell back to %(zone)s.")),
    "fortify": ("orders", gettext_noop("%(player)s fortified %(zone)s.")),
    "hold": ("orders", gettext_noop("%(player)s held in %(zone)s.")),
    "missed": ("orders", gettext_noop("%(player)s gave no order, and held in %(zone)s.")),
    "refused": (
        "orders",
        gettext_noop("%(player)s's order could not be carried out, so they held in %(zone)s."),
    ),
    "taken": (
        "zones",
        _by_loser(
            gettext_noop("%(player)s took %(zone)s from %(loser)s without a fight."),
            gettext_noop("%(player)s took %(zone)s unopposed."),
        ),
    ),
    "contested": ("zones", gettext_noop("%(sides)s meet in battle in %(zone)s.")),
    "cover": (
        "zones",
        lambda data: ngettext(
            "%(player)s rolled %(die)d for the works in %(zone)s: %(pieces)d piece of cover.",
            "%(player)s rolled %(die)d for the works in %(zone)s: %(pieces)d pieces of cover.",
            data["pieces"],
        ),
    ),
    "hq_retaken": ("zones", gettext_noop("%(player)s has retaken their HQ in %(zone)s.")),
    "cut_off": ("supply", _cut_off),
    "resupplied": (
        "supply",
        gettext_noop("%(player)s is in supply, and has replaced or healed: %(names)s."),
    ),
    "injury": ("supply", _injury),
    "forfeit": (
        "battles",
        _by_battle(
            gettext_noop("%(player)s had no living model in %(zone)s: a forfeit."),
            gettext_noop("%(player)s had no living model for the event battle for %(zone)s."),
        ),
    ),
    "battle_won": ("battles", _battle_won),
    "battle_drawn": ("battles", _battle_drawn),
    "conquered": (
        "battles",
        _by_loser(
            gettext_noop("%(player)s took %(zone)s from %(loser)s."),
            gettext_noop("%(player)s took %(zone)s."),
        ),
    ),
    "hq_fell": ("battles", gettext_noop("%(player)s's HQ in %(zone)s has fallen to %(taker)s.")),
    "casualties": ("battles", _casualties),
    "event_called": ("log", _event_called),
    "event_called_off": (
        "log",
        gettext_noop("%(actor)s called off the event battle for %(zone)s."),
    ),
    "event_opened": ("zones", gettext_noop("%(sides)s meet in the event battle for %(zone)s.")),
    "event_lapsed": (
        "zones",
        gettext_noop("The event battle for %(zone)s is off: its prize or its players have gone."),
    ),
    "prize_withheld": (
        "battles",
        gettext_noop("%(zone)s is %(player)s's HQ again, so the prize is not awarded."),
    ),
    "retreat": ("retreats", gettext_noop("%(player)s retreated from %(origin)s to %(zone)s.")),
    "out": ("retreats", gettext_noop("%(player)s has no zone left, and is out.")),
    "score": ("score", gettext_noop("Points: %(points)s.")),
    "victory": ("score", _victory),
    "seated": ("log", _seated),
    "announcement": ("log", gettext_noop("%(actor)s announced: %(text)s")),
    "unseated": ("log", gettext_noop("%(actor)s removed the seat of %(name)s.")),
    "renamed": (
        "log",
        gettext_noop("%(actor)s renamed a seat: %(was)s is now %(player)s."),
    ),
    "landed_late": ("log", gettext_noop("%(player)s landed in %(zone)s.")),
    "left": ("log", gettext_noop("%(player)s left the campaign.")),
    "removed": ("log", gettext_noop("%(actor)s emptied the seat of %(player)s.")),
    "seat_to_bot": ("log", gettext_noop("A bot took the seat of %(player)s.")),
    "seat_kept": ("log", gettext_noop("The seat of %(player)s is kept for a replacement.")),
    "withdrawn": ("log", ruling_words.withdrawn),
    "abandoned_zone": ("battles", gettext_noop("%(player)s has left, so %(zone)s is nobody's.")),
    "order_kept": ("log", gettext_noop("The order saved for %(player)s was kept, unseen.")),
    "order_cleared": ("log", gettext_noop("The order saved for %(player)s was cleared, unseen.")),
    "covered": ("log", gettext_noop("%(actor)s had a bot cover for %(player)s.")),
    "covered_missing": ("log", gettext_noop("%(player)s keeps missing turns, so a bot covers.")),
    "uncovered": ("log", gettext_noop("%(actor)s ended the bot's cover for %(player)s.")),
    "stepped_down": ("log", gettext_noop("%(actor)s stepped down as an arbiter.")),
    "demoted": ("log", gettext_noop("%(actor)s ended the term of %(name)s as an arbiter.")),
    "shown_out": ("log", gettext_noop("%(actor)s removed the spectator %(name)s.")),
    "seat_claimed": ("log", gettext_noop("%(actor)s took the seat of %(player)s.")),
    "arbiter_joined": ("log", gettext_noop("%(actor)s became an arbiter.")),
    "landed": ("log", gettext_noop("%(actor)s started the campaign. The landings: %(starts)s.")),
    "orders_entered": ("log", gettext_noop("%(actor)s entered the order for %(players)s.")),
    "retreat_entered": ("log", gettext_noop("%(actor)s entered the retreat for %(player)s.")),
    "options_changed": ("log", gettext_noop("%(actor)s changed the options: %(changes)s.")),
    "system_changed": (
        "log",
        gettext_noop("%(actor)s changed the rules, from round %(number)d: %(changes)s."),
    ),
    "rules_amended": ("log", gettext_noop("The new rules are in force from the next round.")),
    "rules_lapsed": (
        "log",
        gettext_noop(
            "The new rules no longer fit what has been played (%(keys)s), and do not apply."
        ),
    ),
    "zone_renamed": ("log", gettext_noop("%(actor)s renamed %(old)s to %(new)s.")),
    "zone_rules": ("log", gettext_noop("%(actor)s changed the special rules of %(zone)s.")),
    "deadline_moved": ("log", gettext_noop("%(actor)s moved the deadline to %(deadline)s.")),
    "rolled_back": ("log", ruling_words.rolled_back),
    "replayed": ("log", ruling_words.replayed),
    "undo_asked": (  # only in logs from before requests for consent
        "log",
        gettext_noop("%(actor)s asked a referee to undo the result in %(zone)s: %(why)s"),
    ),
    "undone": (
        "log",
        gettext_noop("%(actor)s undid the result in %(zone)s. The reason: %(why)s"),
    ),
    "rest_kept": (
        "log",
        gettext_noop("The result in %(zone)s was undone. Orders and other battles still count."),
    ),
    **{kind: ("log", sentence) for kind, sentence in (RULINGS | CONSENT | TEAMS).items()},
    **{kind: ("games", sentence) for kind, sentence in GAMES.items()},
    "started": ("log", gettext_noop("%(actor)s started the campaign.")),
    "imported": ("log", gettext_noop("%(actor)s imported the campaign from a file.")),
    "imported_lists": (
        "log",
        gettext_noop("The lists of %(players)s came as they were last shown in battle."),
    ),
    "imported_seed": (
        "log",
        gettext_noop(
            "The turn has a new dice seed, whose hash is %(hash)s. Its earlier rolls stand, but "
            "cannot be checked. Orders and retreats that had not resolved must be given again."
        ),
    ),
    "imported_round_seed": (
        "log",
        gettext_noop(
            "The round has a new dice seed, whose hash is %(hash)s. Its earlier rolls stand, but "
            "cannot be checked."
        ),
    ),
    "imported_purchases": (
        "log",
        gettext_noop("This round's secret purchase lists did not travel, and must be given again."),
    ),
    "paused": ("log", gettext_noop("%(actor)s paused the campaign.")),
    "resumed": ("log", gettext_noop("%(actor)s resumed the campaign.")),
    "called": ("log", _called),
    "battles_overdue": (
        "log",
        gettext_noop("The battles' deadline has passed, and the turn waits for a ruling."),
    ),
    "outage": (
        "log",
        gettext_noop("The server was down for %(minutes)d minutes; that time has been given back."),
    ),
    "set_aside": (
        "log",
        gettext_noop("The turn failed to resolve. Nothing is lost, and the arbiter has been told."),
    ),
}
