"""Each side's service records, and the memorial."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import path
from django.views.decorators.http import require_safe

from campaign.models import Campaign
from campaign.reports import records
from campaign.reports.unit_histories import histories_of, the_fallen
from campaign.state.position import Position
from campaign.visibility.access import Viewer, for_watchers


@require_safe
@for_watchers
def service_records(
    request: HttpRequest, campaign: Campaign, viewer: Viewer, player_key: str | None = None
) -> HttpResponse:
    seats = campaign.players.seated().order_by("pk")
    key = player_key or (viewer.player.key if viewer.player else None)
    seat = get_object_or_404(seats, key=key) if key else seats.first()
    has_units = campaign.system.units is not None
    has_services = not campaign.system.has_open_lists
    context = {
        "campaign": campaign,
        "viewer": viewer,
        "seats": seats,
        "seat": seat,
        "records": records.records_of(campaign, seat.key, viewer) if seat and has_services else [],
        "units": histories_of(Position(campaign), seat.key) if seat and has_units else [],
    }
    return render(request, "campaign/records/page.html", context)


@require_safe
@for_watchers
def memorial(request: HttpRequest, campaign: Campaign, viewer: Viewer) -> HttpResponse:
    seats = {seat["key"]: seat for seat in campaign.players.values("key", "name", "colour")}
    dead = [(record, seats[record.player]) for record in records.the_dead(campaign, viewer)]
    units = the_fallen(Position(campaign)) if campaign.system.units else []
    fallen = [(unit, seats[unit.player]) for unit in units]
    context = {"campaign": campaign, "viewer": viewer, "dead": dead, "fallen": fallen}
    return render(request, "campaign/records/memorial.html", context)


urlpatterns = [
    path("campaigns/<int:campaign_id>/records/", service_records, name="records"),
    path(
        "campaigns/<int:campaign_id>/records/<slug:player_key>/",
        service_records,
        name="service_records",
    ),
    path("campaigns/<int:campaign_id>/memorial/", memorial, name="memorial"),
]
