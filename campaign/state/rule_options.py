"""The options that are kept in a campaign's system, by the names that forms and the log use."""

from collections.abc import Mapping
from itertools import accumulate, pairwise
from typing import Any

from django.utils.translation import gettext as _

from campaign.models import Campaign
from campaign.state.list_limits import limit_in
from campaign.state.locking import latest_turn
from campaign.state.system_files import fault_words
from rulesets.systems.conflicts import BadSystem, calendar_conflicts, checked, typed
from rulesets.systems.system import System, with_changes
from supplyline.refusal import Refused

PATHS: dict[str, tuple[str, ...]] = {
    **{
        name: ("orders", name)
        for name in (
            *("points_to_win", "centre_points", "hq_penalty"),
            *("owner_defends", "turn_limit", "open_orders"),
        )
    },
    "detachment_limit": ("orders", "detachment"),
    "garrison_limit": ("orders", "garrison"),
    **{f"{fate}_up_to": ("orders", "injury_table", fate) for fate in ("dead", "arm", "leg")},
    "round_count": ("rounds", "count"),
    "unplayed": ("rounds", "unplayed"),
}


def option_of(campaign: Campaign, name: str) -> Any:
    if name not in PATHS:
        return getattr(campaign, name)
    value: Any = campaign.system
    for key in PATHS[name]:
        value = getattr(value, key, None)
    return value


def length_option(system: System) -> str:
    return "turn_limit" if system.orders and not system.rounds.count else "round_count"


def set_options(campaign: Campaign, values: Mapping[str, Any]) -> list[str]:
    """In memory. Gives the columns to save."""
    columns = [name for name in values if name not in PATHS]
    for name in columns:
        setattr(campaign, name, values[name])
    ruled = {name: value for name, value in values.items() if name in PATHS}
    try:
        campaign.rules = _playable(campaign, _with_options(campaign, campaign.system, ruled))
        # Or else rules that were written earlier would take the change back.
        if campaign.next_rules:
            waiting = _with_options(campaign, typed(campaign.next_rules), ruled)
            campaign.next_rules = _playable(campaign, waiting)
        if campaign.draft_rules:
            campaign.draft_rules = _with_options(campaign, typed(campaign.draft_rules), ruled)
    except BadSystem as bad:
        raise Refused(" ".join(f"{words}." for words in fault_words(bad.faults))) from None
    return [*columns, "rules", "next_rules", "draft_rules"]


def _with_options(campaign: Campaign, system: System, values: Mapping[str, Any]) -> dict[str, Any]:
    data = system.as_data()
    changes = {PATHS[name]: value for name, value in values.items() if PATHS[name][0] in data}
    if values.get("round_count") and system.phases:
        changes["phases",] = _phases_over(campaign, data["phases"], values["round_count"])
    return with_changes(data, changes)


def _playable(campaign: Campaign, data: Mapping[str, Any]) -> dict[str, Any]:
    system = checked(data)
    if campaign.pace == Campaign.Pace.CALENDAR and (faults := calendar_conflicts(system)):
        raise BadSystem(faults)
    return system.as_data()


def list_limit(campaign: Campaign, *, garrison: bool) -> int:
    """The points that a list may have now. Where the system sets no limit, it is 0."""
    system = campaign.system
    if garrison:
        return system.orders.garrison if system.orders else 0
    turn = latest_turn(campaign) if system.force.step or system.phases else None
    return limit_in(campaign, turn.number if turn else 1)


def _phases_over(
    campaign: Campaign, phases: list[dict[str, Any]], count: int
) -> list[dict[str, Any]]:
    """Phases keep their shares of the rounds. Once play has begun, only the last one changes."""
    ends = list(accumulate(phase["rounds"] for phase in phases))
    if campaign.status == Campaign.Status.MUSTERING:
        scaled = [round(count * end / ends[-1]) for end in ends]
        last = len(ends) - 1
        # Each keeps at least one round.
        ends = list(accumulate(scaled, lambda before, end: max(before + 1, end), initial=0))[1:]
        ends = [min(end, count - last + n) for n, end in enumerate(ends)]
        least = len(phases)
    else:
        ends[-1], least = count, [0, *ends][-2] + 1
    if count < least:
        raise Refused(_("Its phases need at least %(count)d rounds.") % {"count": least})
    spans = pairwise([0, *ends])
    return [{**p, "rounds": end - start} for p, (start, end) in zip(phases, spans, strict=True)]
