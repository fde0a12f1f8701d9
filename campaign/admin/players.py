"""Seats and what they field. A list shows to its own player, and to all once the game is over."""

import re
from typing import Any

from django.contrib import admin
from django.contrib.admin.views.main import ChangeList
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from battles.admin import SECRET, RecordAdmin, shown_if
from campaign.models import (
    Campaign,
    Detachment,
    Fighter,
    Headquarters,
    Injury,
    Player,
    SupplyLine,
    TeamNote,
)


def _list_is_open(request: HttpRequest) -> Q:
    return Q(player__user=request.user) | Q(player__campaign__status=Campaign.Status.OVER)


@admin.register(Player)
class PlayerAdmin(RecordAdmin):
    list_display = ["name", "campaign", "team", "faction", "user", "state", "has_won"]
    details = ("key", "colour")
    list_filter = ["state", "has_won", "faction", "campaign"]
    list_select_related = ["campaign", "user"]
    search_fields = ["name", "faction", "user__name", "user__email", "campaign__name"]
    bulky = ("campaign__map_coast",)


class OfAPlayerAdmin(RecordAdmin):
    list_filter = ["player__campaign"]
    list_select_related = ["player__campaign"]
    search_fields = ["player__name", "player__campaign__name"]
    bulky = ("player__campaign__map_coast",)


@admin.register(TeamNote)
class TeamNoteAdmin(OfAPlayerAdmin):
    list_display = ["at", "player", "player__campaign", "team", "text"]
    ordering = ["-at"]
    caveat = _("Your own notes. The rest are for their teams alone.")

    def get_queryset(self, request: HttpRequest) -> QuerySet[TeamNote]:
        return super().get_queryset(request).filter(author=request.user)


@admin.register(Headquarters)
class HeadquartersAdmin(OfAPlayerAdmin):
    list_display = ["id", "player", "player__campaign", "zone", "zone__owner"]
    list_select_related = ["player__campaign", "zone__owner"]


@admin.register(Detachment)
class DetachmentAdmin(OfAPlayerAdmin):
    list_display = ["id", "player", "player__campaign", "zone", "has_fought"]
    details = ("shown_extras", "shown_garrison_extras")
    list_filter = ["has_fought", "player__campaign"]
    list_select_related = ["player__campaign", "zone"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Detachment]:
        return shown_if(_list_is_open(request), super().get_queryset(request))

    @admin.display(description=_("Extras"))
    def shown_extras(self, detachment: Any) -> str:
        return _extras(detachment.extras) if detachment.is_shown else str(SECRET)

    @admin.display(description=_("Garrison’s extras"))
    def shown_garrison_extras(self, detachment: Any) -> str:
        return _extras(detachment.garrison_extras) if detachment.is_shown else str(SECRET)


def _extras(extras: list[dict[str, Any]]) -> str:
    return "\n".join(f"{extra['name']} ({extra['points']})" for extra in extras) or "–"


@admin.register(SupplyLine)
class SupplyLineAdmin(OfAPlayerAdmin):
    list_display = ["id", "player", "player__campaign", "is_supplied", "route", "broken_at"]
    list_filter = ["is_supplied", "player__campaign"]


def _by_address(fighter: Any) -> Fighter:
    """Gaps between row ids would count a rival's models, so these pages use seat and number."""
    fighter.pk = f"{fighter.player_id}-{fighter.number}"
    return fighter  # type: ignore[no-any-return]


class FighterList(ChangeList):
    def get_results(self, request: HttpRequest) -> None:
        super().get_results(request)
        self.result_list = [_by_address(fighter) for fighter in self.result_list]


@admin.register(Fighter)
class FighterAdmin(OfAPlayerAdmin):
    list_display = ["name", "player", "player__campaign", "type", "points", "in_garrison", "state"]
    details = (
        "marks",
        "columns",
        "modifier",
        "calibre",
        "commander",
        "profile",
        "rules",
        "is_retired",
    )
    list_filter = ["state", "in_garrison", "is_retired", "player__campaign"]
    search_fields = ["name", "type", "player__name", "player__campaign__name"]
    ordering = ["-player", "in_garrison", "position", "number"]
    caveat = _("Your own models, and those of campaigns that are over. The rest are secret.")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Fighter]:
        return super().get_queryset(request).filter(_list_is_open(request))

    def get_changelist(self, request: HttpRequest, **kwargs: Any) -> type[ChangeList]:
        return FighterList

    def get_object(self, request: HttpRequest, object_id: str, from_field: Any = None) -> Any:
        address = re.fullmatch(r"([0-9]{1,9})-([0-9]{1,9})", object_id)
        if address is None:
            return None
        seat, number = map(int, address.groups())
        fighter = self.get_queryset(request).filter(player=seat, number=number).first()
        return fighter and _by_address(fighter)


@admin.register(Injury)
class InjuryAdmin(RecordAdmin):
    """The turn's report gives all of this, but not the model's row."""

    list_display = ["name", "fighter__player", "turn", "die", "modifier", "fate"]
    list_filter = ["fate", "turn__campaign"]
    list_select_related = ["fighter__player", "turn__campaign"]
    search_fields = ["name", "fighter__player__name", "turn__campaign__name"]
    bulky = ("turn__opening", "turn__closing", "turn__campaign__map_coast")
