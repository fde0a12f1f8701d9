"""A campaign, its options, and who belongs to it."""

import secrets
import uuid
from datetime import time
from typing import Any

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.dates import WEEKDAYS
from django.utils.translation import gettext_lazy as _

from battles.models import new_seed
from battles.online.models import OrderedJSON
from rulesets.island.state import Options
from rulesets.systems.files import preset
from rulesets.systems.system import System, folded

MAX_PLAYERS = 64
URBAN_WAR = "Urban War"


def island_rules() -> dict[str, Any]:
    return preset("island").as_data()


class Campaign(models.Model):
    class Status(models.TextChoices):
        MUSTERING = "mustering", _("Not started")
        RUNNING = "running", _("Running")
        OVER = "over", _("Over")

    class Pace(models.TextChoices):
        NONE = "none", _("No deadline")
        DURATION = "duration", _("A set time after each turn opens")
        WEEKLY = "weekly", _("Weekly")
        MONTHLY = "monthly", _("Monthly")
        CALENDAR = "calendar", _("On club nights")
        WORD = "word", _("When the arbiter says")

    name = models.CharField(max_length=80)
    description = models.TextField(blank=True)
    is_public = models.BooleanField(default=False)
    status = models.CharField(max_length=10, choices=Status, default=Status.MUSTERING)
    created_at = models.DateTimeField(default=timezone.now)
    paused_at = models.DateTimeField(null=True, blank=True)
    set_aside_at = models.DateTimeField(null=True, blank=True)  # it failed to resolve
    importing_since = models.DateTimeField(null=True, blank=True, editable=False)
    # Rises with each change that all may see, and with no secret one. Pages poll it.
    version = models.PositiveIntegerField(default=0)
    seed = models.CharField(max_length=64, default=new_seed)  # never shown: all others derive
    rewinds = models.PositiveIntegerField(default=0)  # rollbacks and undone results, so far
    # Empty unless a webhook is working, so that a turn needs no query to find out.
    chat_language = models.CharField(max_length=10, blank=True)

    rules: Any = OrderedJSON(default=island_rules)  # read it as `system`
    next_rules: Any = OrderedJSON(null=True, blank=True, default=None)  # from the next round
    draft_rules: Any = OrderedJSON(null=True, blank=True, default=None)  # it may have conflicts
    table_game = models.CharField(max_length=60, blank=True, default=URBAN_WAR)
    players_choose_teams = models.BooleanField(default=True)  # or else only an arbiter does
    team_colours = models.JSONField(default=list, blank=True)  # in the order of the system's teams
    is_metropolis = models.BooleanField(default=False)
    game = models.CharField(max_length=20, blank=True)  # of rulesets.games; empty for miniatures
    pack: Any = OrderedJSON(null=True, blank=True, default=None)  # its units and tables
    circumstances = models.JSONField(default=list, blank=True)  # battles.outcome.Circumstance

    pace = models.CharField(max_length=10, choices=Pace, default=Pace.NONE)
    order_hours = models.PositiveSmallIntegerField(default=72)
    weekday = models.PositiveSmallIntegerField(choices=WEEKDAYS, default=6)
    month_day = models.PositiveSmallIntegerField(default=1)  # a short month uses its last
    time_of_day = models.TimeField(default=time(20))
    time_zone = models.CharField(max_length=64, default="UTC")
    battle_days = models.PositiveSmallIntegerField(null=True, blank=True, default=14)
    retreat_hours = models.PositiveSmallIntegerField(null=True, blank=True, default=48)
    first_night = models.DateField(null=True, blank=True)  # these four are for club nights
    every_days = models.PositiveSmallIntegerField(default=7)
    skipped_nights = models.JSONField(default=list, blank=True)  # ISO dates
    draw_days = models.PositiveSmallIntegerField(default=2)  # orders and answers are due before
    cover_after = models.PositiveSmallIntegerField(null=True, blank=True)  # missed turns in a row

    map_name = models.CharField(max_length=80, blank=True)
    map_width = models.FloatField(default=1000)
    map_height = models.FloatField(default=1000)
    map_coast = models.TextField(blank=True)
    map_warnings = models.JSONField(default=list, blank=True)
    map_bridges = models.JSONField(default=list, blank=True)  # these three are as in a Chart
    map_cuts = models.JSONField(default=list, blank=True)
    map_picture = models.CharField(max_length=64, blank=True, db_index=True)
    map_is_land = models.BooleanField(default=False)  # it has no sea round it
    map_stamp = models.UUIDField(default=uuid.uuid4)  # new whenever zones or borders are redrawn

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("campaign", args=[self.pk])

    @property
    def is_ticking(self) -> bool:
        """Whether deadlines fall and turns resolve."""
        return self.status == self.Status.RUNNING and not (self.paused_at or self.set_aside_at)

    @property
    def system(self) -> System:
        """Parsed once for each value of `rules`, which is replaced and never changed in place."""
        if vars(self).get("_parsed", (None,))[0] is not self.rules:
            self._parsed = self.rules, System.model_validate(self.rules)
        return self._parsed[1]

    @property
    def options(self) -> Options:
        """The island's, as in its first turn."""
        return self.system.options(1) if self.system.orders else Options()

    @property
    def is_urban_war(self) -> bool:
        return folded(self.table_game) == folded(URBAN_WAR)


class Member(models.Model):
    """Someone who may see a campaign. With no seat and no gavel, they are a spectator."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="members")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="memberships")
    is_arbiter = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "user"], name="a_member_once")]

    def __str__(self) -> str:
        return f"{self.user}, {self.campaign}"


def new_token() -> str:
    return secrets.token_urlsafe(24)


class Invitation(models.Model):
    """Whoever holds the token may join. An address only says where it was sent."""

    class Role(models.TextChoices):
        PLAYER = "player", _("Player")
        SPECTATOR = "spectator", _("Spectator")
        ARBITER = "arbiter", _("Arbiter")

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="invitations")
    token = models.CharField(max_length=64, unique=True, default=new_token)
    role = models.CharField(max_length=10, choices=Role, default=Role.PLAYER)
    address = models.EmailField(blank=True)
    seat = models.ForeignKey("Player", models.CASCADE, null=True, blank=True, related_name="+")
    is_reusable = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)
    expires_at = models.DateTimeField()
    spent_at = models.DateTimeField(null=True, blank=True)  # accepted, or withdrawn

    def __str__(self) -> str:
        return f"{self.get_role_display()}, {self.campaign}"
