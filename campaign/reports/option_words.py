"""What each option is called, and its value in words: for forms, the log and the rules page."""

from datetime import date
from typing import Any

from django.utils.dates import WEEKDAYS
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext

from battles.hexes.wording import word
from campaign.models import Campaign
from campaign.reports.system_words import STEP, rule_change_words
from rulesets.games import game_of
from rulesets.systems.system import System
from supplyline.phrases import listed

LABELS = {
    "name": gettext_lazy("Campaign name"),
    "description": gettext_lazy("Description"),
    "is_public": gettext_lazy("Who can watch"),
    "table_game": gettext_lazy("The game you play"),
    "round_count": gettext_lazy("Number of rounds"),
    "points_to_win": gettext_lazy("Points to win"),
    "centre_points": gettext_lazy("Points for the centre"),
    "hq_penalty": gettext_lazy("Penalty for a lost HQ"),
    "turn_limit": gettext_lazy("Turn limit"),
    "detachment_limit": gettext_lazy("Detachment points"),
    "garrison_limit": gettext_lazy("Garrison points"),
    "owner_defends": gettext_lazy("An enemy’s empty zone"),
    "open_orders": gettext_lazy("Orders"),
    "is_metropolis": gettext_lazy("Game played at the table"),
    "dead_up_to": gettext_lazy("Dead, up to"),
    "arm_up_to": gettext_lazy("Arm wound, up to"),
    "leg_up_to": gettext_lazy("Leg wound, up to"),
    "circumstances": gettext_lazy("Injury circumstances"),
    "pace": gettext_lazy("Deadlines"),
    "first_night": gettext_lazy("First night"),
    "every_days": gettext_lazy("Days between nights"),
    "skipped_nights": gettext_lazy("Skipped dates"),
    "draw_days": gettext_lazy("Orders and answers are due"),
    "order_hours": gettext_lazy("Hours to order"),
    "weekday": gettext_lazy("Day of the week"),
    "month_day": gettext_lazy("Day of the month"),
    "time_of_day": gettext_lazy("Time of day"),
    "time_zone": gettext_lazy("Time zone"),
    "battle_days": gettext_lazy("Days to fight a battle"),
    "retreat_hours": gettext_lazy("Hours to choose a retreat"),
    "cover_after": gettext_lazy("Missed turns before a bot covers"),
    "unplayed": gettext_lazy("A battle not played in time"),
}

UNPLAYED = {
    "dice": gettext_lazy("Auto-resolve it"),
    "draw": gettext_lazy("Call it a draw"),
    "wait": gettext_lazy("Wait for the arbiter"),
    "void": gettext_lazy("It is void"),
    "carry": gettext_lazy("It has one round more, and then is void"),
}

_OF_PACE: dict[str, tuple[str, ...]] = {
    Campaign.Pace.NONE: ("battle_days",),
    Campaign.Pace.WORD: (),
    Campaign.Pace.CALENDAR: (
        *("first_night", "every_days", "skipped_nights", "draw_days"),
        *("time_of_day", "time_zone"),
    ),
    Campaign.Pace.DURATION: ("order_hours", "battle_days"),
    Campaign.Pace.WEEKLY: ("weekday", "time_of_day", "time_zone", "battle_days"),
    Campaign.Pace.MONTHLY: ("month_day", "time_of_day", "time_zone", "battle_days"),
}
PACE_OPTIONS = tuple(name for name in LABELS if any(name in names for names in _OF_PACE.values()))

_CHOICES: dict[str, dict[Any, Any]] = {
    "is_public": {False: gettext_lazy("Members only"), True: gettext_lazy("Anyone")},
    "owner_defends": {
        False: gettext_lazy("Taken without a fight"),
        True: gettext_lazy("Defended by its owner"),
    },
    "open_orders": {False: gettext_lazy("Secret"), True: gettext_lazy("Open")},
    "is_metropolis": {False: "Urban War", True: "Metropolis"},
    "pace": dict(Campaign.Pace.choices),
    "weekday": dict(WEEKDAYS),
    "unplayed": UNPLAYED,
}


def pace_options(system: System, pace: str) -> tuple[str, ...]:
    """The options that a pace reads."""
    has_first_stage = system.orders or any(
        {"challenge", "draw"} <= set(rules.sources) for rules in system.in_every_phase
    )
    return tuple(name for name in _OF_PACE[pace] if name != "draw_days" or has_first_stage)


def change_words(field: str, old: Any, new: Any) -> str:
    if field.startswith(STEP):
        return rule_change_words(field, old, new)
    if field == "description":
        return _("A new description")
    if field == "pack":
        return _("A new pack of units")
    if field == "game":
        return _("Battle game: %(game)s") % {"game": game_words(new)}
    return _("%(option)s (%(old)s → %(new)s)") % {
        "option": LABELS.get(field, field),
        "old": value_words(field, old),
        "new": value_words(field, new),
    }


def game_words(key: str) -> str:
    if not key:
        return _("Miniatures, at a table")
    return _("%(game)s, on the hex board") % {"game": word(game_of(key).name)}


def value_words(field: str, value: Any) -> str:
    if field in _CHOICES:
        return str(_CHOICES[field].get(value, value))
    if field == "circumstances":
        named = [f"{entry['name']} {signed(entry['modifier'])}" for entry in value]
        return pgettext("between items of a list", ", ").join(named) or _("None")
    if field in ("first_night", "skipped_nights"):
        days = value if isinstance(value, list) else filter(None, [value])
        return listed(date_format(date.fromisoformat(str(day))) for day in days) or _("None")
    if field == "table_game":
        return value or _("None")
    if field == "time_of_day":
        return str(value)[:5]
    return _("No limit") if value is None else str(value)


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")
