"""The arbiter's changes to places: their names, kinds, values, yields and boons."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.db import transaction
from django.db.models import F
from django.utils.translation import gettext as _

from battles.models import Battle
from campaign.maps.chart import MAX_ZONES
from campaign.models import Campaign, Zone
from campaign.setup.places import made_cards
from campaign.state.land import add_cards
from campaign.state.locking import lock_as_arbiter, log, require_mustering
from campaign.state.map_rows import store_chart
from campaign.state.own_case import OwnCase, require_consent
from rulesets.dice import child_seed
from rulesets.lettering import bare
from rulesets.systems.system import KindRules, PlaceRules, folded
from supplyline.accounts.models import User
from supplyline.refusal import Refused

COLUMNS = ("name", "kind", "value", "yields", "boon")
Edit = Mapping[str, Any]  # a place's `key`, or none for a new card, and any of its `COLUMNS`


@transaction.atomic
def change_places(
    *, campaign_id: int, edits: Sequence[Edit], removed: Sequence[str] = (), by: User
) -> int:
    """`edits` are as `pasted_places.checked_cell` gives them. Says how many places changed."""
    campaign = lock_as_arbiter(campaign_id, by)
    rules = _editable(campaign)
    if removed:
        require_mustering(campaign)
    zones = {zone.key: zone for zone in campaign.zones.defer("outline") if zone.key not in removed}
    if any("key" in edit and edit["key"] not in zones for edit in edits):
        raise Refused(_("There is no such place in this campaign."))
    changed, new, told = list[Zone](), list[Zone](), []
    for edit in edits:
        zone = zones[edit["key"]] if "key" in edit else Zone()
        name = zone.name or edit["name"]
        if differences := _apply(rules, zone, edit):
            (changed if zone.pk else new).append(zone)
            told.append([name, differences])
    if not (told or removed):
        return 0
    if rules.layout == "map" and (new or removed):
        raise Refused(_("A map’s places are added and removed in the map editor."))
    _check([*zones.values(), *new])
    arguments = {"edits": list(edits)}
    require_consent(campaign, by, OwnCase("places_edited", arguments, {"edits": told}))
    campaign.zones.filter(key__in=removed).delete()
    Zone.objects.bulk_update(changed, [*COLUMNS, "is_start"], batch_size=100)
    add_cards(campaign, [{n: getattr(z, n) for n in (*COLUMNS, "is_start")} for z in new])
    if campaign.status == Campaign.Status.RUNNING:
        log(campaign, "places_edited", by=by, edits=told)
        unsettled = Battle.objects.exclude(state=Battle.State.SETTLED)
        unsettled.filter(contest__turn__campaign=campaign).update(version=F("version") + 1)
    return len(told) + len(removed)


@transaction.atomic
def make_cards(*, campaign_id: int, players: int, by: User) -> None:
    """Those that the start would make, so that they can be edited first."""
    campaign = lock_as_arbiter(campaign_id, by)
    require_mustering(campaign)
    if _editable(campaign).layout == "list" and not campaign.zones.exists():
        seed = child_seed(campaign.seed, "places")
        store_chart(campaign, made_cards(campaign.system, players, seed))


def kind_called(rules: PlaceRules, name: str) -> tuple[str, KindRules]:
    """One that the system lacks is a mere label."""
    known = (each for each in rules.kinds.items() if folded(each[0]) == folded(name))
    return next(known, (name, KindRules()))


def _editable(campaign: Campaign) -> PlaceRules:
    if campaign.system.places is None:
        raise Refused(_("There is no such place in this campaign."))
    if campaign.status == Campaign.Status.OVER:
        raise Refused(_("The campaign is over, so nothing was changed."))
    return campaign.system.places


def _apply(rules: PlaceRules, zone: Zone, edit: Edit) -> dict[str, Any]:
    """Gives what has changed. What only repeats the kind is left unsaid, and so follows it."""
    said = {name: edit[name] for name in COLUMNS if name in edit}
    said["kind"], kind = kind_called(rules, said.get("kind", zone.kind))
    for name, unsaid in (("value", None), ("yields", None), ("boon", "")):
        if name in said and said[name] == getattr(kind, name):
            said[name] = unsaid
    differences = {n: said[n] for n in COLUMNS if n in said and said[n] != getattr(zone, n)}
    for name, value in differences.items():
        setattr(zone, name, value)
    if rules.layout == "list" and "kind" in differences:
        zone.is_start = folded(zone.kind) == folded(rules.home_kind or "") != ""
    return differences


def _check(zones: Sequence[Zone]) -> None:
    if len(zones) > MAX_ZONES:
        raise Refused(_("A campaign has %(most)d places at most.") % {"most": MAX_ZONES})
    seen = set()
    for zone in zones:
        if bare(zone.name) in seen:
            raise Refused(_("Two places are called %(name)s.") % {"name": zone.name})
        seen.add(bare(zone.name))
