"""A duel on a hex board, each of its moves, and the packs that hosts upload."""

from functools import cached_property
from typing import Any, cast

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from battles.models.battles import Side
from battles.online.models import OrderedJSON
from rulesets.dice import child_seed
from rulesets.games import game_of
from rulesets.hexes.actions import SideKey
from rulesets.hexes.contract import HexGame


class Match(models.Model):
    """Three or more sides fight one battle as a series of these."""

    class EndedBy(models.TextChoices):
        RULES = "rules", _("Played to the end")
        RESIGNATION = "resignation", _("Resigned")
        TIME = "time", _("Out of time")

    battle = models.ForeignKey("battles.Battle", models.CASCADE, related_name="matches")
    round = models.PositiveSmallIntegerField(default=1)
    game = models.CharField(max_length=30)
    pack_name = models.CharField(max_length=60, blank=True)  # of a host's own pack
    ground: Any = OrderedJSON()
    side_a = models.ForeignKey("battles.Side", models.CASCADE, related_name="+")
    side_b = models.ForeignKey("battles.Side", models.CASCADE, related_name="+")
    invited = models.CharField(max_length=1, blank=True)  # the side that nobody has taken yet
    state: Any = OrderedJSON()
    moves = models.PositiveIntegerField(default=0)
    # What a form sends back. An undo raises it too, so it never names two positions.
    number = models.PositiveIntegerField(default=0)
    last_request = models.TextField(blank=True)  # so that a repeat is known for one
    recent: Any = OrderedJSON(default=list)  # the log's end: move, kind and data
    to_act = models.CharField(max_length=1, blank=True, db_index=True)  # empty once it is over
    last_side = models.CharField(max_length=1, blank=True)
    undoable = models.PositiveIntegerField(default=0)  # how many of that side's decisions
    answers = models.JSONField(default=dict, blank=True)  # by side; each is its side's secret
    taught = models.JSONField(default=dict, blank=True)  # by side: the hints that it has seen
    time_limit = models.DurationField(null=True, blank=True)  # for each decision
    due_at = models.DateTimeField(null=True, blank=True)
    clock_read_at = models.DateTimeField(default=timezone.now)
    remind_at = models.DateTimeField(null=True, blank=True)
    is_reminded = models.BooleanField(default=False)
    bot_free_at = models.DateTimeField(default=timezone.now)  # a worker's lease ends
    ended_by = models.CharField(max_length=12, choices=EndedBy, blank=True)
    ended_at = models.DateTimeField(null=True, blank=True)
    winner = models.CharField(max_length=1, blank=True)  # empty for a draw
    why: Any = OrderedJSON(default=dict, blank=True)  # the game's phrase for its ending

    class Meta:
        ordering = ["battle_id", "round"]
        verbose_name_plural = "matches"
        constraints = [
            models.UniqueConstraint(fields=["battle", "round"], name="one_match_a_round")
        ]

    def __str__(self) -> str:
        return f"{self.battle} ({self.round})"

    def get_absolute_url(self) -> str:
        return reverse("match", args=[self.battle_id])

    @property
    def rules(self) -> HexGame[Any]:
        return game_of(self.game)

    @cached_property
    def position(self) -> Any:
        """The game's own state."""
        return self.rules.load(self.ground, self.state)

    @property
    def seed(self) -> str:
        return child_seed(self.battle.seed, f"match {self.round}")

    @property
    def sides(self) -> "dict[SideKey, Side]":
        return {"a": self.side_a, "b": self.side_b}

    @property
    def is_over(self) -> bool:
        """A referee or a deadline may settle the battle before the match has an ending."""
        return bool(self.ended_by) or self.battle.is_settled

    @property
    def deciding(self) -> SideKey | None:
        return None if self.is_over or self.invited else cast(SideKey | None, self.to_act or None)

    @property
    def winning_side(self) -> "Side | None":
        return self.sides[cast(SideKey, self.winner)] if self.winner else None


class Move(models.Model):
    """It keeps the state after it, so an old game opens whatever the rules have become."""

    IMPORTED = "imported"  # the action of a move whose seed stayed on another server

    match = models.ForeignKey(Match, models.CASCADE, related_name="history")
    number = models.PositiveIntegerField()  # 0 is the setting up
    side = models.CharField(max_length=1, blank=True)
    action = models.TextField(blank=True)
    is_standing = models.BooleanField(default=False)  # given by a standing answer
    events: Any = OrderedJSON(default=list)  # kind and data
    state: Any = OrderedJSON()
    at = models.DateTimeField(default=timezone.now)
    due_at = models.DateTimeField(null=True, blank=True)  # the deadline that it was made under

    class Meta:
        ordering = ["match_id", "number"]
        constraints = [
            models.UniqueConstraint(fields=["match", "number"], name="one_move_a_number")
        ]

    def __str__(self) -> str:
        return f"#{self.number}"

    @property
    def lines(self) -> list[list[Any]]:
        """As `Match.recent` holds them."""
        return [[self.number, kind, data] for kind, data in self.events]


class Pack(models.Model):
    """A host's own units, tables and scenarios. A match takes a copy of what it needs."""

    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="packs")
    game = models.CharField(max_length=30)
    name = models.CharField(max_length=60)
    data: Any = OrderedJSON()
    uploaded_at = models.DateTimeField(auto_now=True)

    class Meta:
        ordering = ["name", "id"]
        constraints = [
            models.UniqueConstraint(fields=["owner", "game", "name"], name="one_pack_a_name")
        ]

    def __str__(self) -> str:
        return f"#{self.pk}"
