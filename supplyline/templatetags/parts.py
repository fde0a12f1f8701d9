"""The parts that a page repeats by the dozen. An include for each would be most of its cost."""

from collections.abc import Hashable
from functools import cache, lru_cache

from django import template
from django.conf import settings
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import get_language

register = template.Library()


@register.simple_tag
def icon(name: str) -> SafeString:
    return _symbol("icon", "icons/icons.svg", name)


@register.simple_tag
def swatch(colour: int) -> SafeString:
    return _symbol("swatch", "icons/sides.svg", f"side-{colour}")


@register.simple_tag
def part(name: str, **values: Hashable) -> SafeString:
    """Like `include … only`, but rendered once for each language and set of values."""
    render = _render.__wrapped__ if settings.DEBUG else _render
    return render(name, get_language(), **values)


@register.filter
def is_kept(element_id: str | None, request: HttpRequest) -> bool:
    """Whether the page that is polling has this `hx-preserve` element, and needs only its id."""
    return element_id in request.headers.get("Kept", "").split()


@cache
def _symbol(kind: str, sprite: str, name: str) -> SafeString:
    drawing = ' <svg class="{}" aria-hidden="true"><use href="{}#{}"></use></svg> '
    return format_html(drawing, kind, static(sprite), name)


# Typed, or plain text could be mistaken for the same characters marked safe.
@lru_cache(maxsize=4096, typed=True)
def _render(name: str, _language: str, /, **values: Hashable) -> SafeString:
    return render_to_string(name, values)
