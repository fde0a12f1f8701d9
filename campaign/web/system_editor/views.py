"""The system editor, a group of keys at a time, and a system as a file."""

import json
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import path, reverse
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_http_methods, require_safe

from campaign.models import Campaign
from campaign.setup import system_changes
from campaign.setup.system_changes import draft_of, version_of
from campaign.visibility.access import Viewer, for_arbiters, for_watchers
from campaign.web.fields import show_as_typed
from campaign.web.system_editor import sections
from campaign.web.system_editor.file_form import SystemFileForm
from campaign.web.system_editor.forms import GroupForm
from campaign.web.system_editor.table_form import form_for
from campaign.web.system_editor.trial_views import system_trial
from rulesets.systems.conflicts import typed
from rulesets.systems.drafts import NEW, Data, Spot, spot_at
from rulesets.systems.files import write_system
from rulesets.systems.outline import json_schema
from supplyline import site
from supplyline.refusal import RefusalShown


@require_http_methods(["GET", "HEAD", "POST"])
@for_arbiters
def system_editor(request: HttpRequest, campaign: Campaign, viewer: Viewer) -> HttpResponse:
    if request.method == "POST":
        with RefusalShown(request):
            _act(request, campaign, viewer)
        return redirect("system_editor", campaign.pk)
    draft = draft_of(campaign)
    root = _spot(draft, sections.ABOUT)
    about = sections.ListedPart(sections.title_of(root), "", sections.url_of(campaign, root), True)
    parts = [about, *sections.parts_of(campaign, root, typed(draft))]
    parts.sort(key=lambda part: (not part.is_there, part.entries is not None))
    context = {"parts": parts, **sections.preview(campaign, draft)}
    return _page(request, campaign, viewer, "page", context)


def _act(request: HttpRequest, campaign: Campaign, viewer: Viewer) -> None:
    guard = _guard(request, campaign, viewer)
    match request.POST.get("do"):
        case "adopt":
            system_changes.adopt_draft(**guard)
        case "discard":
            system_changes.discard(**guard)
        case "withdraw":
            present = json.dumps(campaign.system.as_data())
            system_changes.amend(campaign_id=campaign.pk, text=present, by=viewer.account)


@require_http_methods(["GET", "HEAD", "POST"])
@for_arbiters
def system_part(
    request: HttpRequest, campaign: Campaign, viewer: Viewer, address: str
) -> HttpResponse:
    draft, do = draft_of(campaign), request.POST.get("do")
    spot = _spot(draft, address)
    owner = sections.owner_of(spot)
    back = (
        sections.url_of(campaign, owner) if owner else reverse("system_editor", args=[campaign.pk])
    )
    may_remove = spot.value is not None and (spot.is_entry or spot.key.may_be_absent)
    if do == "remove" and may_remove:
        with RefusalShown(request):
            system_changes.remove(spot=spot, **_guard(request, campaign, viewer))
            return _saved(request, campaign, back)
        return redirect(request.path)
    form = form_for(draft, spot, request.POST if request.method == "POST" else None)
    if form.is_valid() and do != "preview":
        with RefusalShown(form):
            edit: dict[str, Any] = {"spot": spot, "values": form.values, "name": form.entry_name}
            system_changes.put(**edit, **_guard(request, campaign, viewer))
            if form.notice:
                messages.warning(request, form.notice)
                back = request.path
            return _saved(request, campaign, _next_page(campaign, spot, back))
    context = {
        "title": sections.title_of(spot),
        "back": back,
        "back_label": sections.title_of(owner) if owner else _("System"),
        "may_remove": may_remove,
        "parts": list(sections.parts_of(campaign, spot, form.system)) if spot.steps else [],
        **_previewed(campaign, form, draft),
        "form": _unmarked(form, request) if do == "preview" else form,
    }
    if "chapters" in context:  # a table or a phase has a chapter of its own, far down
        context["chapters"] = sorted(context["chapters"], key=lambda c: c.title != context["title"])
    return _page(request, campaign, viewer, "part", context)


def _spot(draft: Data, address: str) -> Spot:
    spot = spot_at(draft, () if address == sections.ABOUT else address.split("/"))
    if spot is None or not sections.has_page(spot):
        raise Http404
    return spot


def _next_page(campaign: Campaign, spot: Spot, back: str) -> str:
    """Something new that has parts of its own stays open, for those to be added."""
    if spot.value is not None or not any(key.has_entries for key in spot.key.keys):
        return back
    if spot.address[-1] == NEW and spot.parent:
        spot = spot._replace(address=(*spot.address[:-1], str(len(spot.parent.value) + 1)))
    return sections.url_of(campaign, spot)


def _previewed(campaign: Campaign, form: GroupForm, draft: Data) -> dict[str, Any]:
    if form.is_bound and form.draft is None:
        return {
            "unfinished": [
                (form[name].label if name in form.fields else "", errors[0])
                for name, errors in form.errors.items()
            ]
        }
    return sections.preview(campaign, form.draft or draft)


def _unmarked(form: GroupForm, request: HttpRequest) -> GroupForm:
    fresh = form_for(form.before, form.spot)
    fresh.system = form.system
    show_as_typed(request.POST, fresh)
    return fresh


@require_http_methods(["GET", "HEAD", "POST"])
@for_arbiters
def system_upload(request: HttpRequest, campaign: Campaign, viewer: Viewer) -> HttpResponse:
    sent = (request.POST, request.FILES) if request.method == "POST" else ()
    form = SystemFileForm(*sent, text=write_system(typed(draft_of(campaign))))
    if form.is_valid():
        with RefusalShown(form):
            system_changes.replace(system=form.system, **_guard(request, campaign, viewer))
            return _saved(request, campaign, reverse("system_editor", args=[campaign.pk]))
    return _page(request, campaign, viewer, "file", {"form": form})


@require_safe
@for_watchers
def system_download(request: HttpRequest, campaign: Campaign, viewer: Viewer) -> HttpResponse:
    system = campaign.system
    text = f"#:schema {site.absolute(reverse('system_schema'))}\n{write_system(system)}"
    name = f"{slugify(system.name or campaign.name, allow_unicode=True) or 'system'}.toml"
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return HttpResponse(text, content_type="application/toml; charset=utf-8", headers=headers)


@require_safe
@cache_control(public=True, max_age=3600)
def system_schema(request: HttpRequest) -> HttpResponse:
    return JsonResponse(json_schema(), headers={"Access-Control-Allow-Origin": "*"})


def _guard(request: HttpRequest, campaign: Campaign, viewer: Viewer) -> dict[str, Any]:
    version = request.POST.get("version", "")
    return {"campaign_id": campaign.pk, "version": version, "by": viewer.account}


def _saved(request: HttpRequest, campaign: Campaign, url: str) -> HttpResponse:
    campaign.refresh_from_db(fields=["draft_rules"])
    if campaign.draft_rules:
        messages.info(request, _("Saved in your draft, which is not in force yet."))
    else:
        messages.success(request, _("The rules are saved."))
    return redirect(url)


def _page(
    request: HttpRequest, campaign: Campaign, viewer: Viewer, name: str, context: dict[str, Any]
) -> HttpResponse:
    # A preview keeps the version that was first drawn, or it would hide another's change.
    is_preview = request.POST.get("do") == "preview"
    version = request.POST.get("version", "") if is_preview else version_of(campaign)
    context |= {"campaign": campaign, "viewer": viewer, "version": version}
    status = 422 if request.method == "POST" and not is_preview else 200
    return render(request, f"campaign/system_editor/{name}.html", context, status=status)


urlpatterns = [
    path("campaigns/<int:campaign_id>/system/", system_editor, name="system_editor"),
    path("campaigns/<int:campaign_id>/system/file/", system_upload, name="system_upload"),
    path("campaigns/<int:campaign_id>/system/trial/", system_trial, name="system_trial"),
    path(
        "campaigns/<int:campaign_id>/system/edit/<path:address>/", system_part, name="system_part"
    ),
    path("campaigns/<int:campaign_id>/system.toml", system_download, name="system_download"),
    path("schemas/system-1.json", system_schema, name="system_schema"),
]
