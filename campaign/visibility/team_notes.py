"""A team's notes, for those who hold its seats. Being an arbiter counts for nothing."""

from django.db.models import QuerySet, Subquery

from campaign.models import Campaign, Player, TeamNote
from campaign.visibility.access import Viewer


def notes_seen_by(campaign: Campaign, viewer: Viewer) -> QuerySet[TeamNote]:
    """Newest first."""
    if viewer.player is None or not campaign.system.teams:
        return TeamNote.objects.none()
    mine = Subquery(Player.objects.filter(pk=viewer.player.id).values("team"))
    notes = TeamNote.objects.filter(player__campaign=campaign, team=mine)
    return notes.select_related("player").order_by("-at", "pk")
