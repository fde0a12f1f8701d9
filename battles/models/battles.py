"""One battle: its sides, the forces that they fielded, what they reported and what stands."""

import secrets
from collections.abc import Iterable

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from battles.forces import Force, Roster
from battles.outcome import Circumstance, Outcome
from supplyline.json_fields import PackedJSON
from supplyline.names import NameField
from supplyline.phrases import against


def new_seed() -> str:
    return secrets.token_hex(32)


def new_token() -> str:
    return secrets.token_urlsafe(16)


class Battle(models.Model):
    ONLINE = "online"  # the planned scenario of a game on a hex board

    class State(models.TextChoices):
        OPEN = "open", _("To be fought")
        REPORTED = "reported", _("Result to confirm")
        DISPUTED = "disputed", _("Disputed")
        SETTLED = "settled", _("Settled")

    class SettledBy(models.TextChoices):
        CONFIRMED = "confirmed", _("Confirmed by the sides")
        ENTERED = "entered", _("Entered by the arbiter")
        UNDISPUTED = "undisputed", _("Nobody disputed the report")
        TABLE = "table", _("Scored at the table")
        BOARD = "board", _("Fought on the board")
        RULING = "ruling", _("Settled by a ruling")
        CONCEDED = "conceded", _("Conceded")
        FORFEIT = "forfeit", _("Forfeited")
        DICE = "dice", _("Auto-resolved")
        UNPLAYED = "unplayed", _("Not played in time, and drawn")
        VOID = "void", _("Void")
        LAPSED = "lapsed", _("Only what the accounts agree on stands")

    class Lists(models.TextChoices):
        SECRET = "secret", _("Secret until they are locked")
        OPEN = "open", _("Open to all")
        OPTIONAL = "optional", _("Optional")  # and no casualty lasts

    place = models.CharField(max_length=120, blank=True)
    round = models.PositiveSmallIntegerField(null=True, blank=True)  # of its campaign
    scenario = models.CharField(max_length=60, blank=True)  # as the campaign dealt it
    is_logged = models.BooleanField(default=False)  # only a side's word says that it was played
    lists = models.CharField(max_length=10, choices=Lists, default=Lists.SECRET)
    organiser = models.CharField(max_length=20, blank=True)  # a key of battles.organisers
    state = models.CharField(max_length=10, choices=State, default=State.OPEN)
    seed = models.CharField(max_length=64, default=new_seed)  # secret until settled
    version = models.PositiveIntegerField(default=0)  # rises with each change that all may see
    zone_rules = models.TextField(blank=True)
    victory_conditions = models.TextField(blank=True)
    circumstances = models.JSONField(default=list, blank=True)
    margins = models.JSONField(default=list, blank=True)  # the kinds of win that may be reported
    tallies = models.JSONField(default=list, blank=True)  # the numbers that each side reports
    cover_die = models.PositiveSmallIntegerField(null=True, blank=True)
    opened_at = models.DateTimeField(default=timezone.now)
    deadline = models.DateTimeField(null=True, blank=True)
    stands_at = models.DateTimeField(null=True, blank=True)  # see `wording.stands_when`
    result = models.JSONField(null=True, blank=True)  # as reported, until it is settled
    settled_by = models.CharField(max_length=10, choices=SettledBy, blank=True)
    settled_at = models.DateTimeField(null=True, blank=True)
    is_metropolis = models.BooleanField(default=False)
    game = models.CharField(max_length=20, blank=True)  # set if it is fought as duels on the board
    watch_token = models.CharField(max_length=32, default=new_token, editable=False)
    # The rest is for a game with no campaign.
    host = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="hosted"
    )
    is_gathering = models.BooleanField(default=False)  # still in its lobby
    planned_scenario = models.CharField(max_length=10, blank=True)
    points_limit = models.PositiveIntegerField(default=300)
    join_token = models.CharField(max_length=32, default=new_token, editable=False)

    class Meta:
        constraints = [
            models.CheckConstraint(
                name="a_settled_battle_has_a_result",
                condition=~Q(state="settled") | Q(result__isnull=False, settled_at__isnull=False),
            )
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("battle", args=[self.pk])

    @property
    def name(self) -> str:
        """With no place it goes by its sides, so prefetch those for a list of battles."""
        return self.name_with(self.sides.all() if self.pk else ())

    @property
    def title(self) -> str:
        return self.title_with(self.sides.all())

    def name_with(self, sides: Iterable["Side"]) -> str:
        if self.place:
            return self.place
        versus = against((side.party, side.name) for side in sides)
        if self.round is None:
            return versus
        words = {"sides": versus, "round": self.round}
        if self.lists == self.Lists.SECRET:  # the island, whose rules call a round a turn
            return gettext("%(sides)s, turn %(round)d") % words
        return gettext("%(sides)s, round %(round)d") % words

    def title_with(self, sides: Iterable["Side"]) -> str:
        if self.place:
            return gettext("The battle for %(place)s") % {"place": self.place}
        return self.name_with(sides)

    @property
    def is_settled(self) -> bool:
        return self.state == self.State.SETTLED

    @property
    def open_seed(self) -> str | None:
        return self.seed if self.is_settled else None

    @property
    def is_void(self) -> bool:
        return self.settled_by == self.SettledBy.VOID

    @property
    def is_online(self) -> bool:
        return self.planned_scenario == self.ONLINE

    @property
    def outcome(self) -> Outcome | None:
        return None if self.result is None else Outcome.model_validate(self.result)

    @property
    def named_circumstances(self) -> list[Circumstance]:
        return [Circumstance.model_validate(entry) for entry in self.circumstances]


class Side(models.Model):
    """A seat at a battle. Its forces are copies, so later edits to a list never reach it."""

    battle = models.ForeignKey(Battle, models.CASCADE, related_name="sides")
    key = models.SlugField(max_length=20, db_index=False)
    name = NameField(max_length=60)
    colour = models.PositiveSmallIntegerField(default=0)
    team = models.CharField(max_length=10, blank=True, default="")  # its organiser's key for it
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="sides"
    )
    is_bot = models.BooleanField(default=False)
    # Digests: of the secret in a guest's session, and of a link that gives the seat again.
    guest_digest = models.CharField(max_length=64, blank=True, editable=False)
    handover_digest = models.CharField(max_length=64, blank=True, editable=False)
    # Each is a Force, or null if it is not in this battle. A Force with no model is unlisted.
    detachment = PackedJSON(null=True, blank=True)
    garrison = PackedJSON(null=True, blank=True)
    detachment_limit = models.PositiveIntegerField(default=300)  # 0 for none
    garrison_limit = models.PositiveIntegerField(default=200)
    is_stand_in = models.BooleanField(default=False)  # the garrison is a copy, away from its HQ
    cover = models.PositiveSmallIntegerField(default=0)
    is_locked = models.BooleanField(default=False)
    forfeits = models.BooleanField(default=False)
    has_conceded = models.BooleanField(default=False)
    is_beaten = models.BooleanField(default=False)  # out, after a duel that it did not win
    lost = models.JSONField(default=list, blank=True)  # its models' keys, from the duels so far
    has_confirmed = models.BooleanField(default=False)
    agrees_to_terms = models.BooleanField(default=False)
    wants_dice = models.BooleanField(default=False)
    allies = models.JSONField(default=list, blank=True)  # offers; an alliance needs both

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["battle", "key"], name="one_side_a_key")]

    def __str__(self) -> str:
        return str(self.name)

    @property
    def is_fighting(self) -> bool:
        return not (self.forfeits or self.has_conceded or self.is_beaten)

    @property
    def is_guest(self) -> bool:
        return bool(self.guest_digest)

    @property
    def has_no_account(self) -> bool:
        """A person for whom an arbiter or a host acts. A guest acts for themselves."""
        return self.user_id is None and not (self.is_bot or self.is_guest)

    @property
    def party(self) -> str:
        """Its team, or else itself."""
        return self.team or self.key

    @property
    def must_confirm(self) -> bool:
        return self.is_fighting and self.user_id is not None and not self.is_bot

    @property
    def detachment_force(self) -> Force | None:
        return None if self.detachment is None else Force.model_validate(self.detachment)

    @property
    def garrison_force(self) -> Force | None:
        return None if self.garrison is None else Force.model_validate(self.garrison)


class Table(models.Model):
    """The game as it is played with miniatures. Outcomes are stored, and never replayed."""

    class Scenario(models.TextChoices):
        SPRAWL = "sprawl", _("Sprawl Splash")
        OPEN = "open", _("Open battle")

    battle = models.OneToOneField(Battle, models.CASCADE, related_name="table")
    scenario = models.CharField(max_length=10, choices=Scenario)
    version = models.PositiveIntegerField(default=0)
    state = models.JSONField()  # a rulesets.urban_war Game, which names its format
    layout = models.JSONField(null=True, blank=True)
    marker_names = models.JSONField(default=list, blank=True)
    cards = models.JSONField(default=dict, blank=True)  # each is secret until the game is scored
    log = models.JSONField(default=list, blank=True)

    def __str__(self) -> str:
        return str(self.battle)


class Report(models.Model):
    """One side's account of the result. None is ever overwritten."""

    battle = models.ForeignKey(Battle, models.CASCADE, related_name="reports")
    side = models.ForeignKey(Side, models.CASCADE, related_name="reports")
    result = models.JSONField(null=True, blank=True)  # null: a dispute with no rival account
    note = models.TextField(blank=True)
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"{self.side}, {self.battle}"


class LogEntry(models.Model):
    """An event of the battle, which everyone who may see the battle may read."""

    battle = models.ForeignKey(Battle, models.CASCADE, related_name="log")
    kind = models.CharField(max_length=30)
    data = models.JSONField(default=dict, blank=True)
    actor = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["id"]
        verbose_name_plural = "log entries"

    def __str__(self) -> str:
        return self.kind


class ArmyList(models.Model):
    """A list in a player's own library. It is a secret, and whatever uses it takes a copy."""

    FORMAT = 1  # raise it when the stored shape changes, and go on reading the older ones

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="army_lists")
    name = models.CharField(max_length=120)
    data = models.JSONField()
    changed_at = models.DateTimeField(auto_now=True)

    class Meta:
        ordering = ["name", "id"]

    def __str__(self) -> str:
        return f"#{self.pk}"  # the admin panel shows this, and a name can give a list away

    def get_absolute_url(self) -> str:
        return reverse("library_list", args=[self.pk])

    @property
    def roster(self) -> Roster:
        return Roster.model_validate({**self.data["roster"], "name": self.name})

    @roster.setter
    def roster(self, roster: Roster) -> None:
        # Dumped as a Roster, so a fielded model leaves its wounds behind.
        stored = roster.model_dump(mode="json", exclude={"name"})
        self.data = {"version": self.FORMAT, "roster": stored}
