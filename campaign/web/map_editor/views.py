"""The editor's page. The address says which tool and zones are chosen; each POST is one edit."""

from typing import Any, cast
from urllib.parse import urlencode

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from battles.core.model_words import own_words
from campaign.drawing.island import draw
from campaign.drawing.legend import realm_legend
from campaign.drawing.scene import MapScene
from campaign.maps import edits
from campaign.maps.chart import Chart, ChartZone
from campaign.models import Campaign, KeptMap
from campaign.setup import kept_maps
from campaign.setup.map_problems import complaints
from campaign.setup.places import any_land
from campaign.web.campaign_map import near_misses
from campaign.web.map_editor.forms import EDITS, LINKS, EditForm
from rulesets.systems.system import System, folded
from supplyline.accounts.models import User
from supplyline.refusal import RefusalShown, Refused


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def editor(request: HttpRequest, map_id: int) -> HttpResponse:
    user = cast(User, request.user)
    kept = get_object_or_404(KeptMap, pk=map_id, owner=user)
    do = request.POST.get("do", "")
    sent = EDITS[do](kept.chart, request.POST, auto_id=f"{do}-%s") if do in EDITS else None
    refusal = ""
    if request.method == "POST" and (sent is None or sent.is_valid()):
        with RefusalShown() as shown:
            return redirect(_act(request, user, kept, sent))
        refusal = shown.text
        kept = get_object_or_404(KeptMap, pk=map_id, owner=user)
    elif sent:
        refusal = str(next(iter(sent.errors.values()))[0])
    context = _page(request, user, kept) | ({do: sent} if sent else {})
    context |= {"refusal": refusal, "sent": do}
    return render(request, "campaign/map_editor/page.html", context, status=422 if refusal else 200)


def _act(request: HttpRequest, user: User, kept: KeptMap, form: EditForm | None) -> str:
    """Does what was asked, and says where to go next."""
    guard: dict[str, Any] = {"map_id": kept.pk, "version": _number(request, "version"), "by": user}
    do = request.POST.get("do")
    if form:
        kept_maps.edit(change=form.change, **guard)
    elif do == "undo":
        kept_maps.undo(**guard)
    elif do == "delete":
        kept_maps.discard(**guard)
        messages.success(request, _("%(name)s is deleted.") % {"name": kept.name})
        return "my_maps"
    elif do == "apply":
        campaign = _mustering(user).filter(pk=_number(request, "campaign")).first()
        if campaign is None or not campaign.system.has_map:
            raise Refused(_("That campaign has started, or you are not its arbiter."))
        kept_maps.apply(campaign_id=campaign.pk, **guard)
        messages.success(request, _("The campaign now has a copy of this map."))
        return reverse("campaign_map", args=[campaign.pk])
    else:
        raise Refused(_("Nothing was changed."))
    if do == "link" and request.GET.get("tool") == "borders":
        return f"{request.path}?tool=borders"  # ready for the next pair
    return request.get_full_path()


def _number(request: HttpRequest, name: str) -> int:
    try:
        return int(request.POST.get(name, "")[:9])
    except ValueError:
        return -1


def _mustering(user: User) -> QuerySet[Campaign]:
    return Campaign.objects.filter(
        members__user=user, members__is_arbiter=True, status=Campaign.Status.MUSTERING
    ).only("name", "rules")


def _page(request: HttpRequest, user: User, kept: KeptMap) -> dict[str, Any]:
    chart = kept.chart
    zones = {zone.key: zone for zone in chart.zones}
    tools = {"zones": _("Zones"), "borders": _("Borders")}
    if chart.picture:
        tools = {"place": _("Add"), **tools, "move": _("Move")}
    tool = request.GET.get("tool", "")
    if tool not in tools:
        tool = "place" if chart.picture and not (chart.centre or chart.starts) else "zones"
    zone = zones.get(request.GET.get("zone", "")) if tool != "place" else None
    other = zones.get(request.GET.get("other", "")) if zone and tool == "borders" else None
    if other is zone:
        other = None
    choosing_second = zone and not other and tool == "borders"
    link = f"?tool={tool}&zone={{key}}"
    if zone and choosing_second:
        link = f"?tool=borders&zone={zone.key}&other={{key}}"
    chosen = {"tool": tool} | {n: z.key for n, z in (("zone", zone), ("other", other)) if z}

    campaigns = [each for each in _mustering(user).order_by("-pk") if each.system.has_map]
    source = next((c for c in campaigns if c.pk == kept.copied_from_id), None)
    players = source.players.seated().count() if source else 2
    system = source.system if source else None
    kinds = _kinds(chart, system)
    misses = near_misses.listed(chart)
    marks = MapScene(
        starts=chart.starts,
        selected=chosen.get("zone"),
        ordered=other.key if other else None,
        near_misses=misses["pairs"],
    )
    initial = {"title": chart.name, "count": max(players, len(chart.starts), 2), **chosen}
    if zone:
        initial |= {"name": zone.name, "rules": zone.rules}
        initial["across"] = round(100 * zone.x / chart.width, 2)
        initial["down"] = round(100 * zone.y / chart.height, 2)
    tapping = tool == "place" or (tool == "move" and zone)
    has_kinds = any(each.kind for each in chart.zones)
    initial["no_centre"] = not system.orders if system else has_kinds
    # A line for every border would hide the kinds' signs.
    is_lined = tool != "zones" or not has_kinds
    shown = chart.model_copy(update={"bridges": chart.borders}) if is_lined else chart
    return {
        "kept": kept,
        "chart": chart,
        "svg": draw(shown, marks, link=None if tapping else f"{link}#tool"),
        "here": f"{request.path}?{urlencode(chosen)}",
        "misses": misses,
        "tools": tools,
        "tool": tool,
        "zone": zone,
        "other": other,
        "joined": edits.link_between(chart, zone.key, other.key) if zone and other else "",
        "links": LINKS,
        "neighbours": _neighbours(chart, zone) if zone else [],
        "listed": [
            (
                each,
                link.replace("{key}", each.key)
                if tool != "place"
                else f"?zone={each.key}&tool=zones",
            )
            for each in sorted(chart.zones, key=lambda each: each.name.casefold())
        ],
        "complaints": complaints(chart, players, system),
        "kinds": {} if system and system.orders else kinds,
        "legend": realm_legend(chart, marks) if has_kinds else [],
        "campaigns": campaigns,
        "source": source,
        **{do: form(chart, initial=initial, auto_id=f"{do}-%s") for do, form in EDITS.items()},
    }


def _kinds(chart: Chart, system: System | None) -> dict[str, str]:
    """Those to choose among, each in the reader's language."""
    known = (system.places if system else None) or any_land()
    kinds = {folded(kind): kind for kind in (*known.kinds, *(z.kind for z in chart.zones)) if kind}
    return {kind: own_words(kind) for kind in kinds.values()}


def _neighbours(chart: Chart, zone: ChartZone) -> list[tuple[ChartZone, bool]]:
    """Each with whether it is reached by sea."""
    keys = chart.geography().neighbours[zone.key]
    return [
        (other, edits.link_between(chart, zone.key, other.key) == "sea")
        for other in chart.zones
        if other.key in keys
    ]
