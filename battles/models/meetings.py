from collections.abc import Iterable

from django.conf import settings
from django.db import models
from django.utils import timezone

from battles.models.battles import Side

MAX_VENUE = 200


class Meeting(models.Model):
    """The latest proposal of a time and a place. Only the sides and referees may know them."""

    battle = models.OneToOneField("battles.Battle", models.CASCADE, related_name="meeting")
    version = models.PositiveIntegerField(default=0)  # not the battle's, which anyone may poll
    proposal = models.PositiveIntegerField(default=0)  # its number, which an acceptance names
    at = models.DateTimeField(null=True, blank=True)
    venue = models.CharField(max_length=MAX_VENUE, blank=True)
    # User ids, so that whoever takes a seat over is not held to a date that they never saw.
    accepted_by = models.JSONField(default=list, blank=True)
    checked_for = models.DateTimeField(null=True, blank=True)  # the deadline of the last chase

    def __str__(self) -> str:
        return f"#{self.pk}"

    def awaited(self, sides: Iterable["Side"]) -> list["Side"]:
        return [s for s in sides if s.must_confirm and s.user_id not in self.accepted_by]

    def to_accept(self, sides: Iterable["Side"]) -> list["Side"]:
        """A proposal whose time has passed can no longer be accepted."""
        return self.awaited(sides) if self.at and self.at > timezone.now() else []

    def is_agreed(self, sides: Iterable["Side"]) -> bool:
        return self.at is not None and not self.awaited(sides)


class Remark(models.Model):
    """A message on a battle's page, for its sides and referees."""

    battle = models.ForeignKey("battles.Battle", models.CASCADE, related_name="remarks")
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    text = models.TextField()
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"#{self.pk}"
