"""The parts of a system as the editor lists them, and the preview of its rules."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from django.urls import reverse
from django.utils.translation import gettext as _

from campaign.models import Campaign
from campaign.reports.game_words import heading
from campaign.reports.how_to_play.comparing import compared
from campaign.reports.how_to_play.contents import chapters
from campaign.reports.how_to_play.units import effects
from campaign.reports.system_words import help_of, label_of
from campaign.setup.system_changes import faults_in
from campaign.state.locking import latest_turn
from campaign.web.system_editor.relevance import applies
from rulesets.systems.conflicts import BadSystem, KeyFault, checked
from rulesets.systems.drafts import NEW, Data, Spot, spot_at
from rulesets.systems.system import RowRules, System

ABOUT = "about"  # the address of the keys that are in no section


class EditorLink(NamedTuple):
    label: str
    url: str
    note: str = ""


class ListedPart(NamedTuple):
    label: str
    help: str
    url: str  # to edit it, or to add it or one more of it; empty if there is no room
    is_there: bool
    entries: list[EditorLink] | None = None
    entry_label: str = ""


def url_of(campaign: Campaign, spot: Spot) -> str:
    return reverse("system_part", args=[campaign.pk, "/".join(spot.address) or ABOUT])


def owner_of(spot: Spot) -> Spot | None:
    """The group on whose page it is listed, unless that is the editor's first."""
    owner = spot.parent.parent if spot.is_entry and spot.parent else None
    return owner if owner and owner.steps else None


def has_page(spot: Spot) -> bool:
    return spot.key.shape == "group" and (spot.is_entry or len(spot.steps) < 2)


def title_of(spot: Spot) -> str:
    if not spot.steps:
        return _("Name and description")
    return heading(spot.own_name) if spot.is_entry and spot.own_name else label_of(spot.key)


def parts_of(campaign: Campaign, spot: Spot, system: System) -> Iterator[ListedPart]:
    for part in spot.children():
        key, words = part.key, (label_of(part.key), help_of(part.key))
        if not applies(key, system):
            continue
        if key.has_entries:
            entries = [_link(campaign, entry) for entry in part.children()]
            new = part.child(NEW) if len(entries) < (key.most or 0) else None
            url = url_of(campaign, new) if new else ""
            yield ListedPart(*words, url, bool(entries), entries, label_of(key.keys[0]))
        elif has_page(part) and (part.value is not None or campaign.status == "mustering"):
            yield ListedPart(*words, url_of(campaign, part), part.value is not None)


def _link(campaign: Campaign, entry: Spot) -> EditorLink:
    label, note, value = title_of(entry), "", entry.value
    if "roll" in value:
        label, note = f"{value['roll']} {label}", " · ".join(effects(RowRules(**value)))
    elif "at" in value:
        label = f"{value['at']} {label}"
    return EditorLink(label, url_of(campaign, entry), note)


def fault_links(campaign: Campaign, data: Data, faults: Iterable[KeyFault]) -> list[EditorLink]:
    """Each leads to the innermost page that its key is under."""
    root = spot_at(data, ())
    assert root is not None
    links = []
    for key, cause in faults:
        spot, page = root, None
        while inner := next((c for c in spot.children() if _is_under(key, c)), None):
            spot, page = inner, inner if has_page(inner) else page
        links.append(EditorLink(key, url_of(campaign, page) if page else "", cause.worded(_)))
    return links


def _is_under(key: str, spot: Spot) -> bool:
    return spot.value is not None and f"{key}.".startswith(f"{spot.dotted}.")


def preview(campaign: Campaign, draft: Data) -> dict[str, Any]:
    """The Rules tab as it would be, and how that differs from the rules in force."""
    found: dict[str, Any] = {"faults": fault_links(campaign, draft, faults_in(campaign, draft))}
    try:
        system = checked(draft)
    except BadSystem:
        return found
    turn = latest_turn(campaign)
    told = chapters(campaign, system, turn)
    comparison = compared(chapters(campaign, campaign.system, turn), told)
    return found | {"chapters": told, "comparison": comparison}
