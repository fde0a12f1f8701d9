"""Campaigns and who belongs to them. Nothing here lets the admin into one."""

from typing import Any, cast

from django.contrib import admin
from django.db import transaction
from django.db.models import Count, OuterRef, Q, QuerySet, Subquery
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from battles.admin import RecordAdmin
from campaign.models import Campaign, Heartbeat, Invitation, Member, Turn
from campaign.models.seat_states import SEATED
from campaign.setup.deletion import erase
from campaign.state.locking import lock_campaign, touch, wake_worker
from campaign.state.own_case import has_stake
from supplyline.accounts.models import User

EDITABLE = ("name", "description")
STATE = ("status", "is_public", "created_at", "paused_at", "set_aside_at", "map_name")
RULES = ("rules", "table_game", "game", "circumstances", "players_choose_teams")
CLOCK = (
    *("pace", "order_hours", "weekday", "month_day", "time_of_day", "time_zone"),
    *("first_night", "every_days", "skipped_nights", "draw_days"),
    *("battle_days", "retreat_hours", "cover_after"),
)


@admin.register(Campaign)
class CampaignAdmin(RecordAdmin):
    list_display = ["name", "status", "turn", "seats", "is_public", "paused_at", "set_aside_at"]
    list_filter = ["status", "is_public", "pace"]
    search_fields = ["name", "map_name", "players__name"]
    fieldsets = [
        (None, {"fields": (*EDITABLE, *STATE)}),
        (_("Rules"), {"fields": RULES}),
        (_("Deadlines"), {"fields": CLOCK}),
    ]
    readonly_fields = (*STATE, *RULES, *CLOCK)
    bulky = ("map_coast", "pack")
    actions = ["wake"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Campaign]:
        turns = Turn.objects.filter(campaign=OuterRef("pk"), is_live=True).order_by("-number")
        campaigns: QuerySet[Campaign] = super().get_queryset(request)
        return campaigns.annotate(
            turn_number=Subquery(turns.values("number")[:1]),
            seat_count=Count("players", filter=Q(players__state__in=SEATED), distinct=True),
        )

    @admin.display(description=_("Turn"), ordering="turn_number")
    def turn(self, campaign: Any) -> Any:
        return campaign.turn_number

    @admin.display(description=_("Players"), ordering="seat_count")
    def seats(self, campaign: Any) -> Any:
        return campaign.seat_count

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return admin.ModelAdmin.has_change_permission(self, request, obj)

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        """An admin who plays in a running campaign must ask its players, as its arbiter must."""
        is_running = obj is not None and obj.status == Campaign.Status.RUNNING
        if is_running and has_stake(obj, cast(User, request.user)):
            return False
        return admin.ModelAdmin.has_delete_permission(self, request, obj)

    @transaction.atomic
    def save_model(self, request: HttpRequest, obj: Campaign, form: Any, change: bool) -> None:
        # Saving the whole row would undo what a worker has written since it was read.
        campaign = lock_campaign(obj.pk)
        campaign.name, campaign.description = obj.name, obj.description
        touch(campaign, *EDITABLE)

    @admin.action(description=_("Wake the worker"), permissions=["change"])
    def wake(self, request: HttpRequest, campaigns: QuerySet[Campaign]) -> None:
        ticking = [campaign for campaign in campaigns if campaign.is_ticking]
        for campaign in ticking:
            wake_worker(campaign.pk)
        said = ngettext(
            "A worker will look at %(count)d running campaign.",
            "A worker will look at %(count)d running campaigns.",
            len(ticking),
        )
        self.message_user(request, said % {"count": len(ticking)})

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Django's own summary would name and count every model in every list."""
        words = _("%(campaign)s, with its map, players, lists, turns and battles")
        doomed = [words % {"campaign": campaign.name} for campaign in objs]
        barred = {each.name for each in objs if not self.has_delete_permission(request, each)}
        return doomed, {Campaign._meta.verbose_name_plural: len(doomed)}, barred, []

    def delete_model(self, request: HttpRequest, obj: Campaign) -> None:
        erase(campaign_id=obj.pk)

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Campaign]) -> None:
        for campaign in queryset:
            erase(campaign_id=campaign.pk)


@admin.register(Member)
class MemberAdmin(RecordAdmin):
    list_display = ["id", "user", "campaign", "is_arbiter"]
    list_filter = ["is_arbiter", "campaign"]
    list_select_related = ["user", "campaign"]
    search_fields = ["user__name", "user__email", "campaign__name"]
    bulky = ("campaign__map_coast",)


@admin.register(Invitation)
class InvitationAdmin(RecordAdmin):
    list_display = ["created_at", "campaign", "role", "address", "seat", "expires_at", "spent_at"]
    details = ("is_reusable",)
    list_filter = ["role", "is_reusable", "campaign"]
    list_select_related = ["campaign", "seat"]
    search_fields = ["address", "campaign__name"]
    bulky = ("campaign__map_coast",)


@admin.register(Heartbeat)
class HeartbeatAdmin(RecordAdmin):
    list_display = ["at"]
    caveat = _("When a worker last looked at the clock.")
