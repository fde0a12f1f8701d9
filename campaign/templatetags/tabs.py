"""Which of a campaign's tabs a page belongs under."""

from functools import lru_cache

from django import template
from django.http import HttpRequest
from django.urls import resolve

register = template.Library()
_resolved = lru_cache(maxsize=1024)(resolve)

# By route name: the tab of the second row that leads to a page with no tab of its own.
REACHED_FROM = {
    "call_event": "dashboard",
    "confirm_resolve": "dashboard",
    "extend": "dashboard",
    "consent": "dashboard",
    "roll_back": "going_back",
    "undo": "going_back",
    "seat": "people",
    "campaign_fairness": "zone_rules",
    **dict.fromkeys(("system_part", "system_upload", "system_trial"), "system_editor"),
    "battle_game": "campaign_options",
    "chat": "campaign_options",
    "turn_report": "history",
    "turn_dice": "history",
    "landing_dice": "history",
    "service_records": "records",
    "unit_ruling": "records",
    "strike_roll": "rolls",
    "ledger": "standings",
    "team_ledger": "standings",
    "announce": "feed",
    "remove_announcement": "feed",
}
# The tabs of the first row, each with what lies under it.
SECTIONS = {
    "campaign": {"give_order", "sandbox", "act_for", "log_game", "after_game"},
    "detachment": {"rebuild", "list_to_library"},
    "standings": {"all_games", "feed"},
    "history": {"replay", "records", "memorial", "rolls"},
    "dashboard": {
        "sheet",
        "rulings",
        "going_back",
        "people",
        "line_up",
        "campaign_options",
        "system_editor",
        "zone_rules",
        "place_table",
        "campaign_map",
        "export_campaign",
    },
}


@register.simple_tag
def aria_current(request: HttpRequest, url: str, is_section: object = False) -> str:
    """Gives "page" for a link to this page, "true" for one that it lies under, or else ""."""
    if url == request.path:
        return "page"
    tab, here = _resolved(url), request.resolver_match
    if here is None or not tab.kwargs.items() <= here.kwargs.items():
        return ""  # such as another player's lists
    route = REACHED_FROM.get(here.view_name, here.view_name)
    is_under = route == tab.view_name or (is_section and route in SECTIONS.get(tab.view_name, ()))
    return "true" if is_under else ""
