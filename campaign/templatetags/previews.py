"""What a chat or a social site says of a link to a campaign."""

from django import template
from django.urls import reverse
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from campaign.models import Campaign
from supplyline.site import absolute

register = template.Library()


@register.simple_tag(takes_context=True)
def preview_of(context: template.Context, campaign: Campaign) -> dict[str, str]:
    about = campaign.description or _("Games, results and standings.")
    words = " · ".join(filter(None, (campaign.table_game, " ".join(about.split()))))
    return {
        "description": Truncator(words).chars(200),
        "url": absolute(context["request"].path),
        # Chats keep a picture for as long as its address stays the same.
        "picture": absolute(f"{reverse('preview', args=[campaign.pk])}?v={campaign.version}"),
        "alt": _("The standings of %(campaign)s") % {"campaign": campaign.name},
    }
