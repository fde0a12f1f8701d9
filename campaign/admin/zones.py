"""The map, which holds no secret."""

from django.contrib import admin

from battles.admin import RecordAdmin
from campaign.models import Border, Fortification, KeptMap, Zone


@admin.register(Zone)
class ZoneAdmin(RecordAdmin):
    list_display = ["name", "campaign", "kind", "owner", "is_centre", "is_start"]
    details = ("key", "rules", "value", "yields", "boon")
    list_filter = ["is_centre", "is_start", "campaign"]
    list_select_related = ["campaign", "owner"]
    search_fields = ["name", "key", "owner__name", "campaign__name"]
    ordering = ["-campaign", "name"]
    bulky = ("outline", "campaign__map_coast")


@admin.register(Border)
class BorderAdmin(RecordAdmin):
    list_display = ["id", "campaign", "one", "other", "is_sea_route"]
    list_filter = ["is_sea_route", "campaign"]
    list_select_related = ["campaign", "one", "other"]
    search_fields = ["one__name", "other__name", "campaign__name"]
    bulky = ("one__outline", "other__outline", "campaign__map_coast")


@admin.register(Fortification)
class FortificationAdmin(RecordAdmin):
    list_display = ["id", "zone", "zone__campaign", "zone__owner", "built_in"]
    list_filter = ["zone__campaign"]
    list_select_related = ["zone__campaign", "zone__owner"]
    search_fields = ["zone__name", "zone__campaign__name"]
    bulky = ("zone__outline", "zone__campaign__map_coast")


@admin.register(KeptMap)
class KeptMapAdmin(RecordAdmin):
    list_display = ["name", "owner", "version", "changed_at"]
    list_select_related = ["owner"]
    search_fields = ["name", "owner__name"]
    bulky = ("data", "undo_steps")
