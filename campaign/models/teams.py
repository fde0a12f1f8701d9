import uuid

from django.conf import settings
from django.db import models
from django.utils import timezone


class TeamNote(models.Model):
    """Only the team may read it, or know that it is there."""

    # Gaps between serial ids would count a rival team's notes.
    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    player = models.ForeignKey("Player", models.CASCADE, related_name="team_notes")
    team = models.CharField(max_length=10)
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    text = models.TextField()
    at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"{self.player}, {self.team}"
