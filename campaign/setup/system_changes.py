"""Changing a campaign's system: at once before the start, and afterwards from the next round.

Edits go to a draft, which may have conflicts, since one change often calls for another.
"""

import hashlib
import json
from collections.abc import Callable, Mapping
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from campaign.maps.edits import propose
from campaign.models import Campaign
from campaign.people.teams import fit_to_teams
from campaign.reports.system_words import logged_changes
from campaign.setup.places import first_map
from campaign.state.locking import latest_turn, lock_as_arbiter, log, touch
from campaign.state.map_rows import atlas_of, restamp, store_chart
from campaign.state.own_case import OwnCase, require_consent
from campaign.state.position import Position
from campaign.state.system_files import fault_words
from campaign.turns.next_rules import obstacles
from rulesets.dice import child_seed
from rulesets.systems import drafts
from rulesets.systems.conflicts import BadSystem, KeyFault, calendar_conflicts, checked, typed
from rulesets.systems.drafts import Data, Spot
from rulesets.systems.system import System, folded
from supplyline.accounts.models import User
from supplyline.refusal import Refused


def draft_of(campaign: Campaign) -> Data:
    return typed(campaign.draft_rules or campaign.next_rules or campaign.rules).as_data()


def version_of(campaign: Campaign) -> str:
    return hashlib.sha256(json.dumps(draft_of(campaign)).encode()).hexdigest()[:16]


def faults_in(campaign: Campaign, draft: Data) -> list[KeyFault]:
    """Why this campaign cannot take these rules."""
    try:
        system = checked(draft)
    except BadSystem as bad:
        return bad.faults
    turn = latest_turn(campaign)
    if turn is None:
        return calendar_conflicts(system) if campaign.pace == Campaign.Pace.CALENDAR else []
    if system == campaign.system:
        return []
    return obstacles(campaign, system, Position(campaign).state(turn, []))


@transaction.atomic
def put(
    *, campaign_id: int, version: str, spot: Spot, values: Mapping[str, Any], name: str, by: User
) -> None:
    campaign = _edit(campaign_id, version, by, lambda data: drafts.put(data, spot, values, name))
    if spot.is_named and spot.value is not None and campaign.status == Campaign.Status.MUSTERING:
        _follow_name(campaign, spot, name)


@transaction.atomic
def remove(*, campaign_id: int, version: str, spot: Spot, by: User) -> None:
    _edit(campaign_id, version, by, lambda data: drafts.without(data, spot))


@transaction.atomic
def replace(*, campaign_id: int, version: str, system: System, by: User) -> None:
    _edit(campaign_id, version, by, lambda _data: system.as_data())


@transaction.atomic
def discard(*, campaign_id: int, version: str, by: User) -> None:
    campaign = _lock(campaign_id, version, by)
    campaign.draft_rules = None
    campaign.save(update_fields=["draft_rules"])


@transaction.atomic
def adopt_draft(*, campaign_id: int, version: str, by: User) -> None:
    campaign = _lock(campaign_id, version, by)
    if campaign.status == Campaign.Status.MUSTERING:
        _store(campaign, draft_of(campaign))
    else:
        amend(campaign_id=campaign_id, text=json.dumps(draft_of(campaign)), by=by)


@transaction.atomic
def amend(*, campaign_id: int, text: str, by: User) -> None:
    """From the next round. The present rules withdraw a change that is waiting.

    They come as JSON text, since a request for consent would not keep the order of their keys.
    """
    campaign, rules = lock_as_arbiter(campaign_id, by), json.loads(text)
    turn = latest_turn(campaign)
    if turn is None or campaign.status != Campaign.Status.RUNNING:
        raise Refused(_("The campaign is not running."))
    if faults := faults_in(campaign, rules):
        raise Refused(" ".join(f"{words}." for words in fault_words(faults)))
    present = campaign.system.as_data()
    changes = logged_changes(campaign.next_rules or present, rules)
    if changes and turn.number == campaign.system.last_round:
        raise Refused(_("This is the last round, so there is none to change. Add rounds first."))
    if changes:
        facts: dict[str, Any] = {"number": turn.number + 1, "changes": changes}
        require_consent(campaign, by, OwnCase("system", {"text": text}, facts))
        log(campaign, "system_changed", by=by, **facts)
    campaign.next_rules = None if rules == present else rules
    if campaign.draft_rules == rules:
        campaign.draft_rules = None
    touch(campaign, "next_rules", "draft_rules")


def _lock(campaign_id: int, version: str, by: User) -> Campaign:
    campaign = lock_as_arbiter(campaign_id, by)
    if campaign.status == Campaign.Status.OVER:
        raise Refused(_("The campaign is over, so its rules can no longer change."))
    if version != version_of(campaign):
        raise Refused(
            _("The rules have changed since this page was opened. Check it, and send it again.")
        )
    return campaign


def _edit(campaign_id: int, version: str, by: User, change: Callable[[Data], Data]) -> Campaign:
    campaign = _lock(campaign_id, version, by)
    try:
        draft = typed(change(draft_of(campaign))).as_data()
    except BadSystem as bad:
        raise Refused(" ".join(f"{words}." for words in fault_words(bad.faults))) from None
    _store(campaign, draft)
    return campaign


def _store(campaign: Campaign, draft: Data) -> None:
    if campaign.status == Campaign.Status.MUSTERING and not faults_in(campaign, draft):
        campaign.rules, campaign.draft_rules = draft, None
        touch(campaign, "rules", "draft_rules")
        _fit_to_system(campaign)
    else:
        is_new = draft != (campaign.next_rules or campaign.system.as_data())
        campaign.draft_rules = draft if is_new else None
        campaign.save(update_fields=["draft_rules"])


def _fit_to_system(campaign: Campaign) -> None:
    """A map that is no longer needed stays, so that trying a change loses nothing."""
    system, chart = campaign.system, atlas_of(campaign).chart
    if system.has_map and not any(zone.outline for zone in chart.zones):
        store_chart(campaign, first_map(system, child_seed(campaign.seed, "places")))
    elif system.orders and not chart.centre:
        store_chart(campaign, propose(chart, max(2, len(chart.starts))))
    fit_to_teams(campaign)


def _follow_name(campaign: Campaign, spot: Spot, name: str) -> None:
    """Places that the arbiter has set out name their kinds, and the counters that they yield."""
    collection, old = spot.key.path[:-1], folded(spot.own_name)
    for zone in campaign.zones.only("campaign", "kind", "yields"):
        before = zone.kind, zone.yields
        if collection == ("places", "kinds") and folded(zone.kind) == old:
            zone.kind = name
        elif collection == ("counters",) and zone.yields:
            zone.yields = {name if folded(k) == old else k: v for k, v in zone.yields.items()}
        if (zone.kind, zone.yields) != before:
            zone.save(update_fields=["kind", "yields"])
    restamp(campaign)
