"""Where a campaign posts, and the posts on their way there."""

from typing import Self

from django.db import models
from django.db.models import Exists, OuterRef
from django.utils.translation import gettext_lazy as _

from supplyline.mail.models import UNSENT, DeliveryState, Outgoing, OutgoingQuerySet


class Failure(models.TextChoices):
    GONE = "gone", _("The webhook has been deleted, or its channel is closed.")
    UNLISTED = "unlisted", _("This site no longer allows the webhook’s host.")
    REFUSED = "refused", _("The service refused a post, which was dropped.")
    BUSY = "busy", _("The service asked us to slow down, so the post had to wait.")
    DOWN = "down", _("The service could not be reached, so the post had to wait.")


class Webhook(models.Model):
    campaign = models.OneToOneField("campaign.Campaign", models.CASCADE, related_name="webhook")
    url = models.TextField()  # never shown: whoever has it can post to the channel
    host = models.CharField(max_length=255)
    # Nothing that the service says is kept, since it may quote the URL.
    failure = models.CharField(max_length=10, choices=Failure, blank=True)
    status = models.PositiveSmallIntegerField(null=True, blank=True)
    failed_at = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return self.host


class ChatPostQuerySet(OutgoingQuerySet["ChatPost"]):
    def due(self) -> Self:
        """Each campaign's oldest unsent post, if its time has come or its lease has run out."""
        earlier = ChatPost.objects.filter(
            UNSENT, campaign=OuterRef("campaign"), pk__lt=OuterRef("pk")
        )
        return super().due().filter(~Exists(earlier))

    def withdraw(self) -> None:
        self.filter(UNSENT).update(state=DeliveryState.WITHDRAWN)


class ChatPost(Outgoing):
    campaign = models.ForeignKey("campaign.Campaign", models.CASCADE, related_name="chat_posts")
    language = models.CharField(max_length=10)

    objects = ChatPostQuerySet.as_manager()

    class Meta:
        indexes = [models.Index(fields=["state", "due_at"], name="chat_posts_due")]

    def __str__(self) -> str:
        return self.key
