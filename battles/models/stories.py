from functools import partial
from typing import Any

from django.conf import settings
from django.core.files.storage import default_storage
from django.db import models, transaction
from django.db.models.signals import post_delete
from django.dispatch import receiver
from django.urls import reverse
from django.utils import timezone

from supplyline.names import NameField


class Story(models.Model):
    """One person's telling of a battle. It outlives their account, and then has no name."""

    battle = models.ForeignKey("battles.Battle", models.CASCADE, related_name="stories")
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    author_name = NameField(max_length=150, blank=True)  # only in an imported campaign
    text = models.TextField(blank=True)
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["id"]
        verbose_name_plural = "stories"
        constraints = [models.UniqueConstraint(fields=["battle", "author"], name="one_story_each")]

    def __str__(self) -> str:
        return f"#{self.pk}"


class Photo(models.Model):
    story = models.ForeignKey(Story, models.CASCADE, related_name="photos")
    file = models.FileField(editable=False)
    digest = models.CharField(max_length=64, editable=False)  # so a form sent twice adds it once

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"#{self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("battle_photo", args=[self.story.battle_id, self.pk])


@receiver(post_delete, sender=Photo)
def _discard_file(instance: Photo, **signal: Any) -> None:
    """After the commit, since a deletion that is rolled back still needs its file."""
    transaction.on_commit(partial(default_storage.delete, instance.file.name), robust=True)
