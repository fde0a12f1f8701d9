"""Changing a campaign's options and its zones' special rules."""

from collections.abc import Mapping
from datetime import date, datetime, time
from typing import Any

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from battles.models import Battle
from campaign.models import Campaign, Turn
from campaign.notifications import turn_notices
from campaign.reports.option_words import LABELS
from campaign.state.locking import latest_turn, lock_as_arbiter, log, touch
from campaign.state.map_rows import restamp
from campaign.state.own_case import OwnCase, require_consent
from campaign.state.rule_options import option_of, set_options
from campaign.state.schedule import deadline_for, nights_to_come
from campaign.turns import deadlines
from supplyline.accounts.models import User
from supplyline.refusal import Refused

# The rest would rewrite the final standings.
OPEN_AFTER_THE_END = ("name", "description", "is_public")
_OF_A_BATTLE = ("circumstances", "is_metropolis")
_OF_THE_CALENDAR = {"pace", "first_night", "every_days", "skipped_nights"}


@transaction.atomic
def change(*, campaign_id: int, values: Mapping[str, Any], by: User) -> list[str]:
    """`values` are options whose ranges a form has checked. Gives those that changed."""
    campaign = lock_as_arbiter(campaign_id, by)
    if unknown := values.keys() - LABELS.keys():
        raise ValueError(f"These are not options: {sorted(unknown)}.")
    old = {field: option_of(campaign, field) for field in LABELS}
    changed = [field for field in LABELS if field in values and values[field] != old[field]]
    if not changed:
        return []
    turn = latest_turn(campaign)
    # A stopped clock is set as at the moment it stopped; resuming gives back the rest.
    now = deadlines.stopped_at(campaign) or timezone.now()
    clock = turn and _clock_setting(campaign, turn, now)
    _check(campaign, turn, {**old, **values}, changed)
    columns = set_options(campaign, {field: values[field] for field in changed})
    changes = [[field, _plain(old[field]), _plain(values[field])] for field in changed]
    # The log never shows a description, and an old one may name someone who has since left.
    changes = [[c[0], "", ""] if c[0] == "description" else c for c in changes]
    if not set(changed) <= set(OPEN_AFTER_THE_END):
        arguments = {"values": {field: _plain(values[field]) for field in changed}}
        require_consent(campaign, by, OwnCase("options", arguments, {"changes": changes}))
    touch(campaign, *columns)
    log(campaign, "options_changed", by=by, changes=changes)

    if turn and (terms := {field: values[field] for field in _OF_A_BATTLE if field in changed}):
        # A report ticks circumstances by their place in the list, so its list must stay.
        _battles(turn).filter(state=Battle.State.OPEN).update(**terms, version=F("version") + 1)
    if turn and _OF_THE_CALENDAR & set(changed):
        _move_night(campaign, turn)
    if turn and _clock_setting(campaign, turn, now) != clock:
        deadlines.start_clock(campaign, turn, now)
        deadlines.save_clock(turn)
        turn_notices.clock_changed(campaign, turn, "moved")
    return changed


@transaction.atomic
def set_zone_rules(*, campaign_id: int, zone_key: str, rules: str, by: User) -> None:
    campaign = lock_as_arbiter(campaign_id, by)
    zone = campaign.zones.filter(key=zone_key).first()
    if zone is None:
        raise Refused(_("There is no such zone on this map."))
    if zone.rules == rules:
        return
    arguments, facts = {"zone_key": zone_key, "rules": rules}, {"zone": zone_key, "rules": rules}
    require_consent(campaign, by, OwnCase("zone_rules", arguments, facts))
    zone.rules = rules
    zone.save(update_fields=["rules"])
    restamp(campaign)
    if turn := latest_turn(campaign):
        _battles(turn, zone=zone).exclude(state=Battle.State.SETTLED).update(
            zone_rules=rules, version=F("version") + 1
        )
    log(campaign, "zone_rules", by=by, zone=zone.key)


def _check(
    campaign: Campaign, turn: Turn | None, new: Mapping[str, Any], changed: list[str]
) -> None:
    if campaign.status == Campaign.Status.OVER and not set(changed) <= set(OPEN_AFTER_THE_END):
        raise Refused(_("The campaign is over, so its rules can no longer change."))
    if campaign.system.orders and not new["dead_up_to"] < new["arm_up_to"] < new["leg_up_to"]:
        raise Refused(
            _("The injury table's numbers must rise: dead, then arm wound, then leg wound.")
        )
    if turn and new["turn_limit"] and new["turn_limit"] < turn.number:
        raise Refused(
            _("The campaign is already in turn %(turn)d, so the turn limit cannot be lower.")
            % {"turn": turn.number}
        )
    if turn and new["round_count"] and new["round_count"] < turn.number:
        raise Refused(
            _("The campaign is already in round %(number)d, so it cannot have fewer.")
            % {"number": turn.number}
        )


def _move_night(campaign: Campaign, turn: Turn) -> None:
    number, nights = nights_to_come(campaign, turn, timezone.now())
    if campaign.pace != Campaign.Pace.CALENDAR:
        turn.night = None
    elif number == turn.number:
        turn.night = next(nights)
    turn.save(update_fields=["night"])


def _clock_setting(campaign: Campaign, turn: Turn, now: datetime) -> tuple[Any, ...]:
    """An extended deadline stays, unless the options would now give another."""
    return turn.night, deadline_for(campaign, turn, now)


def _battles(turn: Turn, **contest: Any) -> QuerySet[Battle]:
    # With no join, PostgreSQL checks a battle's state again after waiting for its lock.
    return Battle.objects.filter(pk__in=turn.contests.filter(**contest).values("battle_id"))


def _plain(value: Any) -> Any:
    if isinstance(value, date):
        return value.isoformat()
    return value.isoformat("minutes") if isinstance(value, time) else value
