"""A request for consent, and who is asked. Once it is answered, only the log keeps it."""

from typing import ClassVar

from django.conf import settings
from django.db import models
from django.db.models import F, Q
from django.urls import reverse


class Requests(models.Manager["ConsentRequest"]):
    def open(self) -> models.QuerySet["ConsentRequest"]:
        """A request lapses when the campaign ends or goes back, or its arbiter steps down."""
        return self.filter(
            Q(turn=None) | Q(turn__phase=F("phase")),
            rewinds=F("campaign__rewinds"),
            status=F("campaign__status"),
            campaign__members__user=F("arbiter"),
            campaign__members__is_arbiter=True,
        )


class ConsentRequest(models.Model):
    campaign = models.ForeignKey("Campaign", models.CASCADE, related_name="+")
    arbiter = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    act = models.CharField(max_length=30)  # a key of acts.ACTS
    arguments = models.JSONField()  # for the write; they may hold secret orders
    facts = models.JSONField()  # as in the log
    needs_all = models.BooleanField(default=False)  # or else any one judge's word will do
    asked_at = models.DateTimeField()
    # How the campaign stood. The turn is set only for an act that belongs to one phase.
    status = models.CharField(max_length=10)
    rewinds = models.PositiveIntegerField()
    turn = models.ForeignKey("Turn", models.CASCADE, null=True, blank=True, related_name="+")
    phase = models.CharField(max_length=10, blank=True)
    # Set only inside the transaction that carries the act out.
    granted_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, blank=True, related_name="+"
    )

    objects: ClassVar[Requests] = Requests()

    def __str__(self) -> str:
        return f"{self.act}, {self.campaign}"

    def get_absolute_url(self) -> str:
        return reverse("consent", args=[self.campaign_id, self.pk])

    def yet_to_answer(self) -> models.QuerySet["Judge"]:
        """A judge who has left the campaign is not waited for."""
        judges = self.judges.filter(has_agreed=False, user__memberships__campaign=self.campaign_id)
        return judges.select_related("user").order_by("pk")


class Judges(models.Manager["Judge"]):
    def awaited(self) -> models.QuerySet["Judge"]:
        return self.filter(has_agreed=False, request__in=ConsentRequest.objects.open())


class Judge(models.Model):
    """They are named as the request is made, so that the arbiter cannot add one afterwards."""

    request = models.ForeignKey(ConsentRequest, models.CASCADE, related_name="judges")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    has_agreed = models.BooleanField(default=False)

    objects: ClassVar[Judges] = Judges()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["request", "user"], name="a_judge_once")]

    def __str__(self) -> str:
        return str(self.user)
