"""The table's log, sums and fouls in plain sentences, in the reader's language."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop, ngettext

from battles.core.cast import Seated, name_of
from battles.core.wording import BattleLine, Die
from rulesets.urban_war.game import Figure, Foul, Roll, TableGame, Team
from supplyline.accounts.models import User
from supplyline.names import worded
from supplyline.phrases import listed

FOULS = {
    "moved_on": gettext_noop("The game has moved on, so nothing was changed."),
    "no_such_team": gettext_noop("There is no such team at this table."),
    "no_such_model": gettext_noop("That team has no such model."),
    "no_count": gettext_noop("Say how many models the team has."),
    "no_commander": gettext_noop("Choose the commander."),
    "no_command": gettext_noop("The list has no Command for that model, so enter it."),
    "wrong_half": gettext_noop(
        "Models to start, with the commander: %(wanted)s. You have picked %(chosen)s."
    ),
    "commander_left_out": gettext_noop(
        "Models to start, with the commander: %(wanted)s. You have picked %(chosen)s, and the "
        "commander is not among them."
    ),
    "has_left": gettext_noop("%(team)s has left the game, and so cannot win it."),
    "awaited": gettext_noop("The table is still waiting for %(teams)s."),
    "rolled": gettext_noop("That would undo a roll that the app made, and those always stand."),
    "blooded": gettext_noop("Models have been wounded, so it is too late to set up again."),
    "bad_wounds": gettext_noop("That model's wounds must be from 0 to %(most)s."),
    "in_reserve": gettext_noop("That model is still in reserve."),
    "bad_die": gettext_noop("A D10 shows 1 to 10. Enter its 0 as 10."),
    "not_due": gettext_noop("That is not due now, so nothing was changed."),
    "never_mustered": gettext_noop("That team never set up, so it cannot join the game now."),
    "bad_counts": gettext_noop("Give a count of 0 or more for every marker."),
    "too_many": gettext_noop(
        "That counts more models than %(team)s has standing on the table, which is %(standing)s."
    ),
    "not_a_winner": gettext_noop("Only joint winners may name one of them, or call it a draw."),
}
SENTENCES = {
    "ready": gettext_noop("%(side)s is ready."),
    "counted": gettext_noop("%(side)s counted their models."),
    "named": gettext_noop("%(by)s named the markers."),
    "card_shown": gettext_noop("The card of %(side)s was shown on the phone of %(by)s."),
    "absent": gettext_noop("The host now runs the team of %(side)s."),
    "present": gettext_noop("%(side)s runs their own team again."),
    "left": gettext_noop("%(side)s left the game."),
    "returned": gettext_noop("%(side)s came back to the game."),
    "turn": gettext_noop("Turn %(turn)s began."),
    "back": gettext_noop("%(by)s took back the start of turn %(turn)s, with any dice typed in it."),
    "ended": gettext_noop("The game ended in turn %(turn)s."),
    "resumed": gettext_noop("%(by)s went back to turn %(turn)s."),
    "wounded": gettext_noop("%(side)s: %(model)s was wounded. Wounds left: %(left)s."),
    "fell": gettext_noop("%(side)s: %(model)s was taken out."),
    "mended": gettext_noop("%(side)s corrected %(model)s. Wounds left: %(left)s."),
    "unhurt": gettext_noop("%(side)s: %(model)s had not arrived after all, and so is unhurt."),
    "entered_area": gettext_noop(
        "The reserve of %(side)s enters in its deployment area, and takes orders in turn %(turn)s."
    ),
    "entered_edge": gettext_noop(
        "The reserve of %(side)s enters at a table edge, and takes orders from turn %(turn)s."
    ),
    "near": gettext_noop("Models of %(side)s at the markers: %(counts)s."),
    "recounted": gettext_noop(
        "With the cards shown, %(by)s changed the counts of %(side)s from %(before)s to %(counts)s."
    ),
    "revealed": gettext_noop("The cards were revealed, and the game scored."),
    "claimed": gettext_noop("%(by)s named %(winner)s as the winner."),
    "drawn": gettext_noop("%(by)s called the game a draw."),
    "ticked": gettext_noop("%(side)s noted how their casualties fell."),
}
VERDICTS = {
    ("withdrawal", True): gettext_noop("%(side)s stays in the fight in turn %(turn)s."),
    ("withdrawal", False): gettext_noop("%(side)s withdraws in turn %(turn)s."),
    ("reserve", True): gettext_noop("The reserve of %(side)s arrives in turn %(turn)s."),
    ("reserve", False): gettext_noop("The reserve of %(side)s stays out in turn %(turn)s."),
}


def foul_words(foul: Foul, names: Mapping[str, str]) -> str:
    teams = listed(names[key] for key in foul.data.get("teams", ()))
    team = names.get(foul.data.get("team", ""))
    return _(FOULS[foul.kind]) % {**foul.data, "teams": teams, "team": team}


def figure_name(team: Team, figure: Figure) -> str:
    if figure.name:
        return figure.name
    if figure.key == team.answers.commander:
        return _("Commander")
    return _("Model %(number)d") % {"number": team.figures.index(figure) + 1}


def marker_name(number: int, names: Sequence[str]) -> str:
    words = {"number": number, "name": names[number - 1]}
    return (_("Marker %(number)d: %(name)s") if words["name"] else _("Marker %(number)d")) % words


def roll_verdict(roll: Roll, side: str) -> str:
    return _(VERDICTS[roll.kind, roll.passed]) % {"side": side, "turn": roll.turn}


def roll_sum(roll: Roll) -> str:
    if roll.die is None:
        return _("The base game's test, taken at the table.")
    typed = gettext_noop(
        "Real die %(die)s + Command %(command)s + High Morale %(morale)s = %(total)s, "
        "needing %(target)s."
    )
    rolled = gettext_noop(
        "App's die %(die)s + Command %(command)s + High Morale %(morale)s = %(total)s, "
        "needing %(target)s."
    )
    return _(typed if roll.is_typed else rolled) % {**dict(roll), "total": roll.total}


def winners_words(names: Sequence[str]) -> str:
    if not names:
        return _("It was a draw.")
    words = ngettext("%(names)s wins.", "%(names)s share the win.", len(names))
    return words % {"names": listed(names)}


def writers(log: Sequence[Mapping[str, Any]], seats: Sequence[Seated]) -> list[str]:
    """Who made each entry: a side, an account with no side, or a name from an older log."""
    users = User.objects.in_bulk({entry["user"] for entry in log if "user" in entry})
    names = {seat.key: seat.name for seat in seats}
    return [
        names.get(entry["by_side"])
        or worded(entry.get("by", ""))
        or name_of(users.get(entry.get("user")), seats)
        for entry in log
    ]


def line_of(
    entry: Mapping[str, Any], by: str, game: TableGame, names: Mapping[str, str]
) -> BattleLine:
    key, at = entry.get("side", ""), datetime.fromisoformat(entry["at"])
    notes = [_("A correction.")] if entry.get("is_correction") else []
    entered_by = by if key and key != entry["by_side"] else ""
    if entry["kind"] == "roll":
        roll = Roll.model_validate(entry["roll"])
        dice = (Die(roll.die, is_bad=not roll.passed),) if roll.die else ()
        note = " ".join([*notes, roll_sum(roll)])
        return BattleLine(roll_verdict(roll, names[key]), at, note, dice, entered_by)
    words = {
        **entry,
        "by": by,
        "side": names.get(key),
        "winner": names.get(entry.get("winner", "")),
        **{part: " · ".join(map(str, entry.get(part) or "–")) for part in ("counts", "before")},
    }
    if "model" in entry:
        # A team that went back to the set-up may since have been counted smaller.
        team = game.team(key)
        found = (figure_name(team, each) for each in team.figures if each.key == entry["model"])
        words["model"] = next(found, "–")
    return BattleLine(_(SENTENCES[entry["kind"]]) % words, at, " ".join(notes), (), entered_by)
