"""A seat in a campaign, with its HQ, its detachment and the line that joins them."""

from typing import ClassVar

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from battles.forces import MAX_NAME, Fielded
from campaign.models.seat_states import SEATED, InSeatState, SeatState
from supplyline.names import NameField


class Players(models.Manager["Player"]):
    def seated(self) -> models.QuerySet["Player"]:
        return self.filter(state__in=SEATED)


class Player(InSeatState, models.Model):
    """Its user may be empty: a bot, or someone whom the arbiter enters orders for."""

    campaign = models.ForeignKey("Campaign", models.CASCADE, related_name="players")
    key = models.SlugField(max_length=20, db_index=False)
    name = NameField(max_length=60)
    faction = models.CharField(max_length=40, blank=True)
    colour = models.PositiveSmallIntegerField()
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="seats"
    )
    state = models.CharField(max_length=12, choices=SeatState, default=SeatState.PLAYED)
    team = models.CharField(max_length=10, blank=True, default="")  # a key of `team_names`
    # A latecomer's, or the start that the arbiter has assigned.
    landing_zone = models.SlugField(max_length=40, blank=True, db_index=False)
    former_holders = models.ManyToManyField(
        settings.AUTH_USER_MODEL, blank=True, related_name="former_seats"
    )
    away_rounds = models.JSONField(default=list, blank=True)
    list_url = models.URLField(max_length=500, blank=True)  # a list that is kept elsewhere
    has_won = models.BooleanField(default=False)
    bonus = models.SmallIntegerField(default=0)  # points given, or taken away, by rulings

    objects: ClassVar[Players] = Players()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["campaign", "key"], name="one_player_a_key"),
            models.UniqueConstraint(fields=["campaign", "user"], name="one_seat_a_user"),
        ]

    def __str__(self) -> str:
        return str(self.name)

    @property
    def holder(self) -> str:
        """The key of their team, or else their own."""
        return self.team or self.key

    @property
    def is_kept_by_arbiter(self) -> bool:
        """Emptying a seat never makes it so, or an arbiter could read a rival's lists that way."""
        return self.user_id is None and self.state in (SeatState.PLAYED, SeatState.COVERED)


class Headquarters(models.Model):
    """It stays where it was founded. Whether its founder holds it is the zone's owner to say."""

    player = models.OneToOneField(Player, models.CASCADE, related_name="headquarters")
    zone = models.OneToOneField("Zone", models.RESTRICT, related_name="headquarters")

    class Meta:
        verbose_name_plural = "headquarters"

    def __str__(self) -> str:
        return f"{self.player}, {self.zone}"


class Detachment(models.Model):
    player = models.OneToOneField(Player, models.CASCADE, related_name="detachment")
    zone = models.ForeignKey("Zone", models.RESTRICT, null=True, blank=True, related_name="+")
    has_fought = models.BooleanField(default=False)  # since the last supply check
    extras = models.JSONField(default=list, blank=True)
    garrison_extras = models.JSONField(default=list, blank=True)

    def __str__(self) -> str:
        return str(self.player)


class SupplyLine(models.Model):
    """The route follows the detachment at each step; `is_supplied` waits for the next check."""

    player = models.OneToOneField(Player, models.CASCADE, related_name="supply_line")
    is_supplied = models.BooleanField(default=True)
    route = models.JSONField(default=list, blank=True)  # zone keys, from the detachment to the HQ
    broken_at = models.SlugField(max_length=40, blank=True, db_index=False)

    def __str__(self) -> str:
        return str(self.player)


class Fighter(models.Model):
    class State(models.TextChoices):
        FIT = "fit", _("Fit")
        CASUALTY = "casualty", _("Casualty")
        DEAD = "dead", _("Dead")

    player = models.ForeignKey(Player, models.CASCADE, related_name="fighters")
    number = models.PositiveIntegerField()  # its key in dice labels and events
    # Enlisted in an abandoned turn. The next recruit takes its number, and so its injury dice.
    is_abandoned = models.BooleanField(default=False)
    position = models.PositiveSmallIntegerField(default=0)
    in_garrison = models.BooleanField(default=False)
    is_retired = models.BooleanField(default=False)
    name = models.CharField(max_length=MAX_NAME)
    type = models.CharField(max_length=MAX_NAME, blank=True)
    points = models.DecimalField(max_digits=9, decimal_places=2)
    calibre = models.PositiveSmallIntegerField(null=True, blank=True)
    profile = models.JSONField(default=dict, blank=True)
    rules = models.JSONField(default=list, blank=True)
    commander = models.BooleanField(default=False)
    columns = models.JSONField(default=list, blank=True)
    state = models.CharField(max_length=10, choices=State, default=State.FIT)
    marks = models.JSONField(default=list, blank=True)  # the island's; any others are in the book
    modifier = models.SmallIntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "number"], name="one_fighter_a_number"),
            models.CheckConstraint(
                condition=Q(in_garrison=False) | Q(state="fit", marks=[]),
                name="a_garrison_is_at_full_strength",
            ),
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def key(self) -> str:
        return str(self.number)

    def fielded(self) -> Fielded:
        return Fielded.model_validate(self, from_attributes=True)


class Injury(models.Model):
    """One roll on the injury table."""

    class Fate(models.TextChoices):
        DEAD = "dead", _("Dead")
        ARM = "arm", _("Arm wound")
        LEG = "leg", _("Leg wound")
        UNHARMED = "unharmed", _("Unharmed")

    fighter = models.ForeignKey(Fighter, models.CASCADE, related_name="injuries")
    turn = models.ForeignKey("Turn", models.CASCADE, related_name="injuries")
    name = models.CharField(max_length=MAX_NAME)  # the model's, when it rolled
    die = models.PositiveSmallIntegerField()
    modifier = models.SmallIntegerField()
    fate = models.CharField(max_length=10, choices=Fate)

    class Meta:
        verbose_name_plural = "injuries"
        constraints = [models.UniqueConstraint(fields=["fighter", "turn"], name="one_roll_a_turn")]

    def __str__(self) -> str:
        return f"{self.name}: {self.get_fate_display()}"
