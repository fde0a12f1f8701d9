"""The Team tab: my teammates, their orders, our purse and our notes."""

from typing import Any

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST
from django_htmx.middleware import HtmxDetails

from battles.results.locking import MAX_TEXT
from campaign.models import Campaign
from campaign.people import team_notes, teams
from campaign.visibility.access import Viewer, for_players
from campaign.visibility.sight import see
from campaign.visibility.team_notes import notes_seen_by
from campaign.web.rounds.sections import purses_of
from campaign.web.teams.rosters import team_sections
from supplyline.refusal import RefusalShown

NOTES_A_PAGE = 30


class TeamNoteForm(forms.Form):
    text = forms.CharField(
        label=gettext_lazy("A note to your team"),
        help_text=gettext_lazy("Only your team can read it, now or later."),
        # The write checks the length: a browser counts a line break as one, and sends two.
        widget=forms.Textarea({"rows": 3, "maxlength": MAX_TEXT}),
    )


class RemovalForm(forms.Form):
    note = forms.UUIDField()


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
@for_players
def my_team(request: HttpRequest, campaign: Campaign, viewer: Viewer) -> HttpResponse:
    if not campaign.system.teams:
        return redirect(campaign)
    by: dict[str, Any] = {"campaign_id": campaign.pk, "by": viewer.account}
    if (removal := RemovalForm(request.POST)).is_valid():
        team_notes.remove(note_id=removal.cleaned_data["note"], **by)
        return redirect("my_team", campaign.pk)
    form = TeamNoteForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        with RefusalShown(form):
            team_notes.write(text=form.cleaned_data["text"], **by)
            return redirect("my_team", campaign.pk)
    sight = see(campaign, viewer)
    notes = Paginator(notes_seen_by(campaign, viewer), NOTES_A_PAGE)
    seen = f"{campaign.version}-{sight.stamp}-{notes.count}"
    if HtmxDetails(request) and request.GET.get("seen") == seen:
        return HttpResponse(status=204)
    is_running = campaign.status == Campaign.Status.RUNNING
    assert sight.me is not None
    context = {
        "campaign": campaign,
        "viewer": viewer,
        "sight": sight,
        "form": form,
        "seen": seen,
        "notes": notes.get_page(request.GET.get("page")),
        "purses": purses_of(campaign, sight, sight.me.team) if is_running else [],
        **team_sections(campaign, sight),
    }
    return render(request, "campaign/teams/page.html", context, status=422 if form.errors else 200)


@require_POST
@for_players
def choose_team(request: HttpRequest, campaign: Campaign, viewer: Viewer) -> HttpResponse:
    with RefusalShown(request):
        teams.choose(campaign_id=campaign.pk, team=request.POST.get("team", ""), by=viewer.account)
        messages.success(request, _("You have changed teams."))
    return redirect("my_team", campaign.pk)


urlpatterns = [
    path("campaigns/<int:campaign_id>/team/", my_team, name="my_team"),
    path("campaigns/<int:campaign_id>/team/choose/", choose_team, name="choose_team"),
]
