"""Bot campaigns played to see whether a map is fair, or what a system gives."""

from collections.abc import Iterable

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _


class Trial(models.Model):
    """It keeps its own copy of the map and options, which may change while it runs or after."""

    class State(models.TextChoices):
        RUNNING = "running", _("Running")
        DONE = "done", _("Done")
        CUT_SHORT = "cut_short", _("Cut short")
        FAILED = "failed", _("Failed")

    campaign = models.ForeignKey(
        "Campaign", models.CASCADE, null=True, blank=True, related_name="trials"
    )
    kept_map = models.ForeignKey(
        "KeptMap", models.CASCADE, null=True, blank=True, related_name="trials"
    )
    asked_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    is_of_system = models.BooleanField(default=False)  # or else of a map
    chart = models.JSONField()
    options = models.JSONField()
    fingerprint = models.CharField(max_length=64)  # of all that the bots' games depend on
    state = models.CharField(max_length=10, choices=State, default=State.RUNNING)
    games = models.PositiveIntegerField()
    played = models.PositiveIntegerField(default=0)
    tally = models.JSONField(default=dict)
    seconds = models.FloatField(default=0)  # of a processor
    failures = models.PositiveSmallIntegerField(default=0)  # in a row
    created_at = models.DateTimeField(default=timezone.now)
    nudged_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["asked_by"], condition=Q(state="running"), name="one_running_trial_a_user"
            ),
            models.CheckConstraint(
                condition=Q(campaign__isnull=True, kept_map__isnull=False)
                | Q(campaign__isnull=False, kept_map__isnull=True),
                name="a_trial_of_one_map",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.played} / {self.games}"

    @property
    def is_running(self) -> bool:
        return self.state == self.State.RUNNING

    @staticmethod
    def fittest(trials: Iterable["Trial"], fingerprint: str) -> "Trial | None":
        """The one that is running, else the last of this very subject, else the last of all."""
        return max(
            trials,
            key=lambda trial: (trial.is_running, trial.fingerprint == fingerprint, trial.pk),
            default=None,
        )
