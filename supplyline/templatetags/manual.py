from django import template
from django.urls import reverse

from supplyline.manual.screens import EXPLAINED_IN, OTHER_GAMES, WITHOUT_ORDERS

register = template.Library()


@register.simple_tag(takes_context=True)
def help_url(context: template.Context) -> str:
    """The part of the manual that explains the page being drawn, if any does."""
    match = getattr(context.get("request"), "resolver_match", None)
    route = match.view_name if match else ""
    system = getattr(context.get("campaign"), "system", None)
    place = EXPLAINED_IN.get(route)
    if system and not system.orders:
        place = WITHOUT_ORDERS.get(route, place)
    if not getattr(context.get("sight"), "is_urban_war", True):
        place = OTHER_GAMES.get(route, place)
    if place is None:
        return ""
    name, mark, anchor = place.partition("#")
    return reverse("manual_page", args=[name]) + mark + anchor
