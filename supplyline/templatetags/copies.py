from django import template

from supplyline import copies

register = template.Library()
register.simple_tag(copies.is_known_copy)
