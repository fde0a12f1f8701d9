"""My maps: the list, the ways to begin one, its file and its picture."""

from typing import cast

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import path, re_path
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from campaign.maps import edits
from campaign.maps.chart import MAX_ZONE_NAME, Chart
from campaign.maps.mapfile import write_map
from campaign.models import Campaign, KeptMap
from campaign.setup import kept_maps
from campaign.state import map_pictures
from campaign.state.map_rows import atlas_of
from campaign.visibility.access import Viewer, for_members
from campaign.web.campaign_map.forms import MapForm
from campaign.web.map_editor.forms import PictureForm
from campaign.web.map_editor.views import editor
from supplyline.accounts.models import User
from supplyline.pictures import CONTENT_TYPE
from supplyline.refusal import RefusalShown, Refused


@never_cache  # so that Back draws new forms, and a second Duplicate is no repeat
@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def my_maps(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    do = request.POST.get("do", "")
    sent = {do: (request.POST, request.FILES)}
    page: dict[str, MapForm | PictureForm] = {
        "map_form": MapForm(*sent.get("map_form", (None, None))),
        "picture_form": PictureForm(*sent.get("picture_form", (None, None))),
    }
    form = page.get(do)
    if form and form.is_valid():
        with RefusalShown(form):
            return redirect(_keep(form.take(), user))
    joined = Campaign.objects.filter(members__user=user).only("name", "map_name", "rules")
    context = {
        "maps": KeptMap.objects.filter(owner=user)
        .only("name", "owner", "changed_at")
        .order_by("-changed_at"),
        "campaigns": [each for each in joined if each.system.has_map],
        "limit": kept_maps.MAX_MAPS,
        **page,
    }
    return render(request, "campaign/kept_maps/page.html", context, status=422 if form else 200)


@require_POST
@login_required
def duplicate(request: HttpRequest, map_id: int) -> HttpResponse:
    kept = get_object_or_404(KeptMap, pk=map_id, owner=request.user)
    name = _("Copy of %(name)s") % {"name": kept.name}
    return _open_copy(request, edits.retitle(kept.chart, name[:MAX_ZONE_NAME]))


@require_POST
@for_members
def copy_from_campaign(request: HttpRequest, campaign: Campaign, viewer: Viewer) -> HttpResponse:
    if not campaign.system.has_map:
        raise Http404
    return _open_copy(request, atlas_of(campaign).chart, campaign)


def _open_copy(request: HttpRequest, chart: Chart, source: Campaign | None = None) -> HttpResponse:
    with RefusalShown(request):
        return redirect(
            kept_maps.keep(chart=chart, by=cast(User, request.user), copied_from=source)
        )
    return redirect("my_maps")


def _keep(chart: Chart, user: User) -> KeptMap:
    try:
        return kept_maps.keep(chart=chart, by=user)
    except Refused:
        map_pictures.release(chart.picture)
        raise


@require_safe
@login_required
def export(request: HttpRequest, map_id: int) -> HttpResponse:
    chart = get_object_or_404(KeptMap, pk=map_id, owner=request.user).chart
    file = write_map(chart, map_pictures.read(chart.picture) if chart.picture else b"")
    name = f"{slugify(chart.name, allow_unicode=True) or 'map'}.map.json"
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return HttpResponse(file, content_type="application/json", headers=headers)


@require_safe
@cache_control(private=True, max_age=3600)
def picture(request: HttpRequest, digest: str) -> HttpResponse:
    if not map_pictures.may_see(request.user, digest):
        raise Http404
    return HttpResponse(map_pictures.read(digest), content_type=CONTENT_TYPE)


urlpatterns = [
    path("maps/", my_maps, name="my_maps"),
    path("maps/<int:map_id>/", editor, name="map_editor"),
    path("maps/<int:map_id>/duplicate/", duplicate, name="map_duplicate"),
    path("maps/<int:map_id>/export/", export, name="map_export"),
    re_path(r"^maps/pictures/(?P<digest>[0-9a-f]{64})\.jpg$", picture, name="map_background"),
    path("campaigns/<int:campaign_id>/map/keep/", copy_from_campaign, name="keep_campaign_map"),
]
