"""Whether replies by mail are getting through."""

from django import template

from campaign.notifications import mailbox_outage

register = template.Library()
register.simple_tag(mailbox_outage.is_on, name="mailbox_is_down")
