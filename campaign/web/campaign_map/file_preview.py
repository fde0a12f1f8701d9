"""What a map file would give, shown in the form that it is chosen in. Nothing is stored."""

from base64 import b64encode
from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from campaign.drawing.island import draw
from campaign.drawing.scene import MapScene
from campaign.maps.borders import near_misses
from campaign.maps.features import MAX_BYTES
from campaign.maps.offer import offer_of
from campaign.web.campaign_map.forms import MapForm


@require_POST
@login_required
def file_preview(request: HttpRequest) -> HttpResponse:
    data = request.POST.copy()
    data["source"] = "file"
    data["players"] = data.get("players") or "2"
    form = MapForm(data, request.FILES)
    context: dict[str, Any] = {"map_form": form}
    if upload := request.FILES.get("file"):
        form.offer(offer_of(upload.read(MAX_BYTES + 1), request.POST.get("layer", "")))
        upload.seek(0)
        if form.is_valid():
            chart = form.reading.chart.model_copy(update={"picture": ""})
            misses = near_misses(form.reading.chart)
            svg = draw(chart, MapScene(starts=chart.starts, near_misses=misses))
            # As a picture, since its ids would clash with those of a map that is on the page.
            context |= {"chart": chart, "misses": misses, "svg": b64encode(svg.encode()).decode()}
        else:
            context["refusal"] = next(iter(form.errors.values()))[0]
    else:
        context["map_form"] = MapForm()
    return render(request, "campaign/campaign_map/file_preview.html", context)
