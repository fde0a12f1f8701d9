"""Names from a campaign's system, in a template."""

from django import template

from battles.core.model_words import own_words

register = template.Library()
register.filter(own_words)
