from typing import Any, Self, TypeVar

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from supplyline.json_fields import PackedJSON, TerseEncoder
from supplyline.mail.mentions import Body, plain
from supplyline.mail.messages import Kind, Link, Message, Picture, Question, Section


class DeliveryState(models.TextChoices):
    WAITING = "waiting", _("Waiting")
    SENDING = "sending", _("Being sent")
    SENT = "sent", _("Sent")
    PRINTED = "printed", _("Printed")
    INBOX_ONLY = "inbox_only", _("Not emailed")
    REFUSED = "refused", _("Refused")
    WITHDRAWN = "withdrawn", _("Withdrawn")


UNSENT = Q(state__in=[DeliveryState.WAITING.value, DeliveryState.SENDING.value])
_Row = TypeVar("_Row", bound="Outgoing")


class OutgoingQuerySet(models.QuerySet[_Row]):
    def due(self) -> Self:
        """Those whose time has come, and those whose sender died holding the lease."""
        return self.filter(UNSENT, due_at__lte=timezone.now())


class Outgoing(models.Model):
    """A letter or a chat post on its way out. `leases` shares them among the senders."""

    key = models.TextField(unique=True)
    subject = models.TextField()
    body = models.JSONField(default=dict, encoder=TerseEncoder)
    state = models.CharField(
        _("state"), max_length=12, choices=DeliveryState, default=DeliveryState.WAITING.value
    )
    attempts = models.PositiveIntegerField(_("attempts"), default=0)
    # While it is being sent, this is when the sender's lease ends.
    due_at = models.DateTimeField(_("next attempt"), default=timezone.now)
    created_at = models.DateTimeField(_("written"), default=timezone.now)

    class Meta:
        abstract = True

    @property
    def whole_body(self) -> Body:
        return dict(self.body)

    @property
    def message(self) -> Message:
        body = self.whole_body
        link, picture, question = body.get("link"), body.get("picture"), body.get("question")
        return Message(
            self.subject,
            plain(body.get("paragraphs", [])),
            [Section(**section) for section in plain(body.get("sections", []))],
            Link(**plain(link)) if link else None,
            Picture(**picture) if picture else None,
            Question(**plain(question)) if question else None,
            body.get("in_reply_to", ""),
        )


class Enclosure(models.Model):
    """What several letters have in common. `enclosures` fills it."""

    language = models.CharField(max_length=10)
    body = models.JSONField(default=dict, encoder=TerseEncoder)
    picture = PackedJSON(null=True, blank=True)  # its subject

    def __str__(self) -> str:
        return f"#{self.pk}"

    def lines(self, parts: list[Any]) -> list[str]:
        ours = self.body["lines"]
        return [
            n for part in parts for n in ([part] if isinstance(part, str) else ours[slice(*part)])
        ]


class LetterQuerySet(OutgoingQuerySet["Letter"]):
    def inbox(self, user: Any) -> "LetterQuerySet":
        return (
            self.filter(user=user)
            .exclude(kind=Kind.ACCOUNT)
            .exclude(state=DeliveryState.WITHDRAWN, read_at=None)
        )

    def unread(self) -> "LetterQuerySet":
        return self.filter(read_at=None)


class Letter(Outgoing):
    """One message to one person: an entry in both the outbox and their inbox."""

    kind = models.CharField(_("kind"), max_length=20, choices=Kind)
    topic = models.TextField(blank=True)
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.CASCADE,
        null=True,
        blank=True,
        related_name="letters",
        verbose_name=_("user"),
    )
    address = models.EmailField(_("address"))
    enclosure = models.ForeignKey(
        Enclosure, models.PROTECT, null=True, blank=True, related_name="letters"
    )
    message_id = models.TextField()
    error = models.TextField(_("last error"), blank=True)
    sent_at = models.DateTimeField(_("sent"), null=True, blank=True)
    read_at = models.DateTimeField(null=True, blank=True)

    objects = LetterQuerySet.as_manager()

    class Meta:
        verbose_name = _("letter")
        verbose_name_plural = _("letters")
        indexes = [
            models.Index(fields=["state", "due_at"], name="letters_due"),
            models.Index(fields=["user", "read_at"], name="letters_unread"),
            models.Index(fields=["address"], condition=Q(user=None), name="letters_unclaimed"),
        ]

    def __str__(self) -> str:
        # The admin panel shows this, so it holds nothing from inside the envelope.
        return f"{self.get_kind_display()} → {self.address}"

    @property
    def whole_body(self) -> Body:
        body = dict(self.body)
        if enclosure := self.enclosure:
            sections = body.get("sections", [])
            body["sections"] = [{**s, "lines": enclosure.lines(s["lines"])} for s in sections]
            if picture := body.get("picture"):
                body["picture"] = {**picture, "subject": enclosure.picture}
        return body

    @property
    def language(self) -> str:
        return str(self.body.get("language", settings.LANGUAGE_CODE))


class Reply(models.Model):
    """That a mail answered a letter, and when. Nothing of its text is kept."""

    digest = models.CharField(max_length=64, unique=True)  # so that it acts once
    letter = models.ForeignKey(Letter, models.CASCADE, related_name="replies")
    written_at = models.DateTimeField(_("written"))
    received_at = models.DateTimeField(_("received"), default=timezone.now)
    # The time on the order, retreat or report that it gave. Empty if it changed nothing.
    stored_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        verbose_name = _("reply")
        verbose_name_plural = _("replies")

    def __str__(self) -> str:
        return str(self.letter)


class OptOut(models.Model):
    """A kind of letter that a user, or an address with no account, does not want by email."""

    user = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.CASCADE,
        null=True,
        blank=True,
        related_name="+",
        verbose_name=_("user"),
    )
    address = models.EmailField(_("address"), blank=True)
    kind = models.CharField(_("kind"), max_length=20, choices=Kind)

    class Meta:
        verbose_name = _("opt-out")
        verbose_name_plural = _("opt-outs")
        constraints = [
            models.UniqueConstraint(fields=["user", "kind"], name="one_opt_out_a_user"),
            models.UniqueConstraint(
                fields=["address", "kind"], condition=Q(user=None), name="one_opt_out_an_address"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.user or self.address}: {self.get_kind_display()}"


class Mailing(models.Model):
    """That someone had letters sent to strangers. It counts for a day, and names no address."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    sender = models.CharField(max_length=64)  # a keyed hash of their address
    letters = models.PositiveIntegerField()
    at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"#{self.pk}"
