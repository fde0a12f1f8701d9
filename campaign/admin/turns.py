"""Turns and what happened in them. A choice that is still secret is not in the list at all."""

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from battles.admin import SECRET, RecordAdmin
from campaign.models import Contest, Event, Order, PurchaseList, Retreat, Turn
from campaign.reports.history import lines_of
from campaign.visibility.sight import turn_seen
from supplyline.phrases import listed


@admin.register(Turn)
class TurnAdmin(RecordAdmin):
    list_display = ["number", "campaign", "phase", "is_live", "opened_at", "deadline", "closed_at"]
    details = (
        *("open_orders", "initiative", "ordered", "remind_at", "is_called"),
        *("seed_hash", "revealed_seed"),
    )
    list_filter = ["phase", "is_live", "campaign"]
    list_select_related = ["campaign"]
    search_fields = ["campaign__name"]
    bulky = ("campaign__map_coast",)

    @admin.display(description=_("Ordered"))
    def ordered(self, turn: Turn) -> str:
        given = turn.orders.filter(is_missed=False).order_by("player")
        return listed(given.values_list("player__name", flat=True)) or "–"

    @admin.display(description=_("Seed’s hash"))
    def seed_hash(self, turn: Turn) -> str:
        return turn_seen(turn).seed_hash

    @admin.display(description=_("Seed"))
    def revealed_seed(self, turn: Turn) -> str:
        return turn_seen(turn).seed or str(SECRET)


class OfATurnAdmin(RecordAdmin):
    list_filter = ["turn__campaign"]
    list_select_related = ["turn__campaign", "player"]
    search_fields = ["player__name", "zone", "turn__campaign__name"]
    bulky = ("turn__opening", "turn__closing", "turn__campaign__map_coast")


@admin.register(Order)
class OrderAdmin(OfATurnAdmin):
    list_display = ["given_at", "turn", "player", "verb", "zone", "is_missed"]
    list_filter = ["verb", "is_missed", "turn__campaign"]
    caveat = _("A secret order is listed once it has resolved. A turn’s page says who has ordered.")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Order]:
        known = Q(turn__open_orders=True) | ~Q(turn__phase=Turn.Phase.ORDERS)
        return super().get_queryset(request).filter(known)


@admin.register(Retreat)
class RetreatAdmin(OfATurnAdmin):
    list_display = ["id", "turn", "player", "zone"]
    caveat = _("A retreat is listed once its turn has finished.")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Retreat]:
        return super().get_queryset(request).filter(turn__phase=Turn.Phase.DONE)


@admin.register(PurchaseList)
class PurchaseListAdmin(OfATurnAdmin):
    list_display = ["given_at", "turn", "player", "wanted"]
    search_fields = ["player__name", "turn__campaign__name"]
    caveat = _("A list of purchases is shown once its round has closed.")

    def get_queryset(self, request: HttpRequest) -> QuerySet[PurchaseList]:
        # An abandoned round is played again, and its lists may be given again.
        return super().get_queryset(request).filter(turn__phase=Turn.Phase.DONE, turn__is_live=True)


@admin.register(Contest)
class ContestAdmin(OfATurnAdmin):
    list_display = ["id", "turn", "game", "zone", "battle", "battle__state", "is_event"]
    details = ("terms", "scenario")
    list_filter = ["battle__state", "turn__campaign"]
    list_select_related = ["turn__campaign", "zone", "battle"]
    search_fields = ["zone__name", "turn__campaign__name"]


@admin.register(Event)
class EventAdmin(RecordAdmin):
    list_display = ["at", "campaign", "turn__number", "kind", "actor"]
    details = ("turn", "sentence", "data")
    list_filter = ["campaign", "kind"]
    list_select_related = ["campaign", "turn", "actor"]
    search_fields = ["kind", "campaign__name", "actor__name"]
    ordering = ["-id"]
    bulky = ("turn__opening", "turn__closing", "campaign__map_coast")

    @admin.display(description=_("In words"))
    def sentence(self, event: Event) -> str:
        return next((line.text for line in lines_of(event.campaign, [event])), "–")
