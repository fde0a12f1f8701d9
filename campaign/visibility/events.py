"""The log as one viewer may read it. Whatever shows, mails or exports an event starts here."""

from django.db.models import QuerySet

from campaign.models import Campaign, Event
from campaign.visibility.access import Viewer


def events_seen_by(campaign: Campaign, viewer: Viewer) -> QuerySet[Event]:
    """Oldest first. No kind of event holds a secret, so all who may watch read the same log.

    An event for some eyes only would be filtered here, and nowhere else.
    """
    return campaign.events.all()
