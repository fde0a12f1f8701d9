"""Requests for consent. Their arguments are left out, since they may hold secret orders."""

from django.contrib import admin

from battles.admin import RecordAdmin
from campaign.models import ConsentRequest, Judge


@admin.register(ConsentRequest)
class ConsentRequestAdmin(RecordAdmin):
    list_display = ["asked_at", "campaign", "arbiter", "act", "needs_all"]
    list_select_related = ["campaign", "arbiter"]
    search_fields = ["campaign__name", "arbiter__name"]
    bulky = ("arguments", "campaign__map_coast")


@admin.register(Judge)
class JudgeAdmin(RecordAdmin):
    list_display = ["id", "request", "user", "has_agreed"]
    list_select_related = ["request__campaign", "user"]
    search_fields = ["request__campaign__name", "user__name"]
    bulky = ("request__arguments", "request__campaign__map_coast")
