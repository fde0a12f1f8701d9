"""A turn, what the players chose in it, and what came of that."""

from typing import Any, ClassVar

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from rulesets.island import contests, orders
from rulesets.island.event_battles import EventCall
from supplyline.json_fields import PackedJSON


class TurnManager(models.Manager["Turn"]):
    def get_queryset(self) -> models.QuerySet["Turn"]:
        # The snapshots are large, and are wanted only by history.
        return super().get_queryset().defer("opening", "before_results", "closing")


class Turn(models.Model):
    class Phase(models.TextChoices):
        ORDERS = "orders", _("Orders")
        CHALLENGES = "challenges", _("Challenges")
        BATTLES = "battles", _("Battles")
        RETREATS = "retreats", _("Retreats")
        DONE = "done", _("Finished")

    campaign = models.ForeignKey("Campaign", models.CASCADE, related_name="turns")
    number = models.PositiveSmallIntegerField()
    is_live = models.BooleanField(default=True)  # false once abandoned
    phase = models.CharField(max_length=10, choices=Phase, default=Phase.ORDERS)
    seed = models.CharField(max_length=64)  # secret until the turn is done
    open_orders = models.BooleanField()  # fixed as it opens: no option may lay a secret bare
    initiative = models.JSONField(default=list)
    opened_at = models.DateTimeField(default=timezone.now)
    night = models.DateField(null=True, blank=True)  # its club night, on a calendar
    closed_at = models.DateTimeField(null=True, blank=True)
    deadline = models.DateTimeField(null=True, blank=True)  # of the present phase
    remind_at = models.DateTimeField(null=True, blank=True)
    is_called = models.BooleanField(default=False)  # the arbiter has said "resolve now"
    needs_worker = models.BooleanField(default=False)  # so the sweep finds what a nudge missed
    announced = models.JSONField(default=list, blank=True)  # EventCalls that have yet to open
    # Snapshots, as `campaign.state.snapshots.keep` gives them.
    opening = PackedJSON()
    before_results = PackedJSON(null=True, blank=True)  # so that a result can be undone
    closing = PackedJSON(null=True, blank=True)  # or as it stood when it was abandoned

    objects: ClassVar[TurnManager] = TurnManager()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["campaign", "number"], condition=Q(is_live=True), name="one_live_turn"
            ),
            models.UniqueConstraint(
                fields=["campaign"],
                condition=Q(is_live=True) & ~Q(phase="done"),
                name="one_turn_in_play",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.campaign}, {self.number}"

    def get_absolute_url(self) -> str:
        return reverse("turn_report", args=[self.campaign_id, self.pk])

    @property
    def event_calls(self) -> list[EventCall]:
        return [EventCall(**called) for called in self.announced]


class SnapshotPart(models.Model):
    """A list, or the rules. It is stored once, however many snapshots hold it, and is secret."""

    campaign = models.ForeignKey(
        "Campaign", models.CASCADE, related_name="snapshot_parts", db_index=False
    )
    digest = models.CharField(max_length=16)
    value = PackedJSON()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["campaign", "digest"], name="one_part_a_digest")
        ]

    def __str__(self) -> str:
        return f"#{self.pk}"


class Order(models.Model):
    class Verb(models.TextChoices):
        SCOUT = "scout", _("Scout")
        FORTIFY = "fortify", _("Fortify")
        FALL_BACK = "fall_back", _("Fall back")
        HOLD = "hold", _("Hold")

    turn = models.ForeignKey(Turn, models.CASCADE, related_name="orders")
    player = models.ForeignKey("Player", models.CASCADE, related_name="orders")
    verb = models.CharField(max_length=10, choices=Verb)
    zone = models.SlugField(max_length=40, blank=True, db_index=False)
    is_missed = models.BooleanField(default=False)  # a hold that nobody ordered
    by_bot = models.BooleanField(default=False)
    given_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["turn", "player"], name="one_order_a_turn")]

    def __str__(self) -> str:
        return f"{self.player}, {self.turn}"

    @property
    def value(self) -> orders.Order:
        return orders.Order(self.verb, self.zone or None)  # type: ignore[arg-type]


class Retreat(models.Model):
    """A choice that the turn waits for. It is secret until everyone has made theirs."""

    turn = models.ForeignKey(Turn, models.CASCADE, related_name="retreats")
    player = models.ForeignKey("Player", models.CASCADE, related_name="retreats")
    zone = models.SlugField(max_length=40, blank=True, db_index=False)
    chosen_at = models.DateTimeField(null=True, blank=True)  # so that older mail cannot replace it

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["turn", "player"], name="one_retreat_a_turn")
        ]

    def __str__(self) -> str:
        return f"{self.player}, {self.turn}"


class Contest(models.Model):
    """Ties a battle to its game in the book, and to the turn that looks after it.

    A carried game's row moves on to the next turn. Of several rows for one game, the last counts.
    """

    class Scenario(models.TextChoices):
        SPRAWL = "sprawl", _("Sprawl Splash")
        OPEN = "open", _("An ordinary battle")

    turn = models.ForeignKey(Turn, models.CASCADE, related_name="contests")
    game = models.CharField(max_length=60)
    zone = models.ForeignKey(
        "Zone", models.RESTRICT, null=True, blank=True, related_name="contests"
    )
    battle = models.OneToOneField("battles.Battle", models.RESTRICT, related_name="contest")
    terms = models.JSONField()  # as the rules found them, whatever options change later
    is_event = models.BooleanField(default=False)  # the arbiter called it: the zone is a prize
    scenario = models.CharField(max_length=10, choices=Scenario, blank=True)  # an event's
    is_taken = models.BooleanField(default=False)  # the turn has seen its result

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["turn", "zone", "is_event"], name="one_battle_a_zone")
        ]

    def __str__(self) -> str:
        return f"{self.zone or self.game}, {self.turn}"

    @property
    def is_replaced(self) -> bool:
        """Its result was undone, and a later row has the game. A rollback may bring it back."""
        later = Contest.objects.filter(game=self.game, pk__gt=self.pk, turn__is_live=True)
        return not self.zone_id and later.filter(turn__campaign=self.turn.campaign_id).exists()

    @property
    def value(self) -> contests.ContestedZone:
        # JSON gives lists, and the rules' values hold tuples.
        terms: dict[str, Any] = {
            key: tuple(term) if isinstance(term, list) else term for key, term in self.terms.items()
        }
        return contests.ContestedZone(**terms)


class Event(models.Model):
    """A line of the log that everyone in the campaign reads. It never holds a secret."""

    campaign = models.ForeignKey("Campaign", models.CASCADE, related_name="events")
    turn = models.ForeignKey(Turn, models.CASCADE, null=True, blank=True, related_name="events")
    kind = models.CharField(max_length=30)
    data = models.JSONField(default=dict, blank=True)
    actor = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.kind


class Heartbeat(models.Model):
    """One row: when a worker last looked at the clock, and at the mailbox of replies."""

    at = models.DateTimeField()
    mailbox_read_at = models.DateTimeField(null=True, blank=True, editable=False)
    mailbox_is_down = models.BooleanField(default=False, editable=False)
    mailbox_error = models.TextField(blank=True, editable=False)

    def __str__(self) -> str:
        return self.at.isoformat()
