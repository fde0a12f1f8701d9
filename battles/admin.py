"""Battles in the admin panel. Its user is often a player, so a secret stays one here too."""

from typing import Any, ClassVar

from django.contrib import admin
from django.db.models import ExpressionWrapper, Q, QuerySet
from django.db.models.fields import BooleanField
from django.http import HttpRequest, HttpResponse
from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from battles.core.engagement import lists_are_open
from battles.forces import Extra, Force, Model
from battles.models import (
    ArmyList,
    Battle,
    LogEntry,
    Match,
    Meeting,
    Move,
    Pack,
    Photo,
    Remark,
    Report,
    Side,
    Story,
    Table,
)
from supplyline.accounts.oversight import OversightAdmin

SECRET = _("Secret for now")


class RecordAdmin(OversightAdmin):
    """A game's rows. Only the listed columns show, so a new one is hidden until it is listed."""

    details: ClassVar[tuple[str, ...]] = ()  # on a row's page, after the list's columns
    bulky: ClassVar[tuple[str, ...]] = ()  # columns of joined tables that are not worth loading
    caveat: ClassVar[str | Promise | None] = None  # which rows the list leaves out

    def get_fields(self, request: HttpRequest, obj: Any = None) -> list[Any]:
        # A row's page cannot follow a path such as `turn__campaign`.
        return [name for name in (*self.list_display, *self.details) if "__" not in str(name)]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        return super().get_queryset(request).defer(*self.bulky)

    def get_search_fields(self, request: HttpRequest) -> Any:
        # No form here needs autocomplete, and it would give out row ids, whose gaps can be counted.
        asked = request.resolver_match
        return () if asked and asked.url_name == "autocomplete" else self.search_fields

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return super().changelist_view(request, {"subtitle": self.caveat, **(extra_context or {})})


def shown_if(condition: Q, rows: QuerySet[Any]) -> QuerySet[Any]:
    """Annotates each row with whether this admin may read its secrets."""
    marked: QuerySet[Any] = rows.annotate(is_shown=ExpressionWrapper(condition, BooleanField()))
    return marked


@admin.register(Battle)
class BattleAdmin(RecordAdmin):
    list_display = ["between", "place", "state", "settled_by", "opened_at", "deadline"]
    details = (
        *("organiser", "zone_rules", "victory_conditions", "circumstances", "cover_die"),
        *("stands_at", "result", "settled_at", "revealed_seed", "host", "is_metropolis"),
        *("margins", "tallies"),
    )
    list_filter = ["state", "settled_by"]
    search_fields = ["place", "sides__name"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Battle]:
        return super().get_queryset(request).prefetch_related("sides")

    @admin.display(description=_("Sides"))
    def between(self, battle: Battle) -> str:
        return " · ".join(side.name for side in battle.sides.all())

    @admin.display(description=_("Seed"))
    def revealed_seed(self, battle: Battle) -> str:
        return battle.seed if battle.is_settled else str(SECRET)


@admin.register(Side)
class SideAdmin(RecordAdmin):
    list_display = ["name", "battle", "user", "is_bot", "is_locked", "has_confirmed"]
    details = (
        *("key", "cover", "is_stand_in", "forfeits", "has_conceded"),
        *("detachment_list", "garrison_list"),
    )
    list_filter = ["battle__state", "is_bot", "is_locked"]
    list_select_related = ["battle", "user"]
    search_fields = ["name", "battle__place", "user__name"]
    ordering = ["-id"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Side]:
        return shown_if(Q(user=request.user), super().get_queryset(request))

    @admin.display(description=_("Detachment"))
    def detachment_list(self, side: Side) -> str:
        return _force_words(side, side.detachment_force)

    @admin.display(description=_("Garrison"))
    def garrison_list(self, side: Side) -> str:
        return _force_words(side, side.garrison_force)


def _force_words(side: Any, force: Force | None) -> str:
    if force is None:
        return "–"
    if not (side.is_shown or lists_are_open(side.battle.sides.all())):
        return str(SECRET)
    entries: tuple[Model | Extra, ...] = (*force.models, *force.extras)
    return "\n".join(f"{entry.name} ({entry.points.normalize():f})" for entry in entries) or "–"


@admin.register(Table)
class TableAdmin(RecordAdmin):
    list_display = ["battle", "scenario", "version"]
    details = ("marker_names", "layout", "state", "log")  # never the cards
    list_filter = ["scenario"]
    list_select_related = ["battle"]
    search_fields = ["battle__place"]
    ordering = ["-id"]


@admin.register(Match)
class MatchAdmin(RecordAdmin):
    list_display = ["battle", "round", "game", "moves", "to_act", "ended_by"]
    details = ("time_limit", "due_at", "winner", "ended_at")  # never the standing answers
    list_select_related = ["battle"]
    search_fields = ["battle__place"]
    ordering = ["-id"]
    view_on_site = False


@admin.register(Move)
class MoveAdmin(RecordAdmin):
    list_display = ["at", "match", "number", "side", "action"]
    list_select_related = ["match__battle"]
    bulky = ("state", "match__ground", "match__state", "match__recent")
    search_fields = ["match__battle__place"]
    ordering = ["-id"]


@admin.register(Pack)
class PackAdmin(RecordAdmin):
    list_display = ["id", "owner", "game", "uploaded_at"]
    list_select_related = ["owner"]
    bulky = ("data",)
    search_fields = ["owner__name"]
    ordering = ["-id"]


@admin.register(Report)
class ReportAdmin(RecordAdmin):
    list_display = ["at", "battle", "side", "note"]
    details = ("result",)
    list_filter = ["battle__state"]
    list_select_related = ["battle", "side"]
    search_fields = ["battle__place", "side__name", "note"]
    ordering = ["-id"]


@admin.register(LogEntry)
class LogEntryAdmin(RecordAdmin):
    list_display = ["at", "battle", "kind", "actor"]
    details = ("data",)
    list_filter = ["kind"]
    list_select_related = ["battle", "actor"]
    search_fields = ["battle__place", "kind", "actor__name"]
    ordering = ["-id"]


@admin.register(Story)
class StoryAdmin(RecordAdmin):
    """Who and when. The words and pictures are as private as their battle."""

    list_display = ["at", "battle", "author"]
    list_select_related = ["battle", "author"]
    search_fields = ["battle__place", "author__name"]
    ordering = ["-id"]


@admin.register(Meeting, Remark)
class MeetingAdmin(RecordAdmin):
    """The time, the place and the words are for the sides and referees."""

    list_display = ["id", "battle"]
    list_select_related = ["battle"]
    search_fields = ["battle__place"]
    ordering = ["-id"]


@admin.register(Photo)
class PhotoAdmin(RecordAdmin):
    list_display = ["id", "story", "story__battle"]
    list_select_related = ["story__battle"]
    search_fields = ["story__battle__place"]
    ordering = ["-id"]
    view_on_site = False


@admin.register(ArmyList)
class ArmyListAdmin(RecordAdmin):
    """Whose it is and when it changed. Even its name is its owner's secret."""

    list_display = ["id", "user", "changed_at"]
    list_select_related = ["user"]
    search_fields = ["user__name"]
    ordering = ["-id"]
    view_on_site = False
