"""One page, for the arbiter of a campaign and for the owner of a kept map."""

from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import path, reverse
from django.views.decorators.http import require_http_methods
from django_htmx.http import HttpResponseClientRefresh

from campaign.drawing.island import draw_chart
from campaign.fairness import chunks, trials
from campaign.fairness.findings import findings
from campaign.fairness.subject import Subject, starts_of
from campaign.fairness.system_subject import SystemSubject
from campaign.maps.chart import Chart
from campaign.models import Campaign, KeptMap, Trial
from campaign.visibility.access import Viewer, for_arbiters
from supplyline.accounts.models import User
from supplyline.refusal import RefusalShown


@require_http_methods(["GET", "HEAD", "POST"])
@for_arbiters
def campaign_fairness(request: HttpRequest, campaign: Campaign, viewer: Viewer) -> HttpResponse:
    context = {"campaign": campaign, "viewer": viewer, "base": "campaign/base.html"}
    return _page(request, campaign, viewer.account, context)


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def map_fairness(request: HttpRequest, map_id: int) -> HttpResponse:
    assert isinstance(request.user, User)
    kept = get_object_or_404(KeptMap, pk=map_id, owner=request.user)
    return _page(request, kept, request.user, {"base": "base.html"})


def _page(
    request: HttpRequest, home: Campaign | KeptMap, user: User, context: dict[str, Any]
) -> HttpResponse:
    if request.method != "POST" and "progress" in request.GET:
        return progress(request, home)
    subject = Subject.of(home)
    if request.method == "POST":
        act_on_trial(request, subject, user)
        return redirect(request.path)
    trial = subject.trial_to_show()
    is_stale = trial is not None and trial.fingerprint != subject.fingerprint
    if trial and trial.state in (Trial.State.DONE, Trial.State.CUT_SHORT):
        context |= findings(trial, Chart.model_validate(trial.chart) if is_stale else subject.chart)
    else:
        context["svg"] = draw_chart(subject.chart)
    starts = len(starts_of(subject.chart))
    if isinstance(home, Campaign):
        players = home.players.seated().count()
        context["has_empty_starts"] = 2 <= players < starts
    context |= {
        "chart": subject.chart,
        "starts": starts,
        "games": chunks.GAMES,
        "trial": trial,
        "is_stale": is_stale,
        "obstacle": subject.obstacle,
        "elsewhere": None if trial and trial.is_running else _running_elsewhere(user),
    }
    return render(request, "campaign/fairness/page.html", context)


def progress(
    request: HttpRequest, home: Campaign | KeptMap, *, is_of_system: bool = False
) -> HttpResponse:
    running = home.trials.filter(state=Trial.State.RUNNING, is_of_system=is_of_system)
    trial = running.defer("chart").first()
    if trial is None:
        return HttpResponseClientRefresh()
    return render(request, "campaign/fairness/progress.html", {"trial": trial})


def act_on_trial(request: HttpRequest, subject: Subject | SystemSubject, user: User) -> None:
    with RefusalShown(request):
        if "cancel" not in request.POST:
            trials.begin(subject=subject, by=user)
        elif (number := request.POST["cancel"]).isdecimal() and len(number) < 19:
            trials.cancel(subject=subject, trial_id=int(number), by=user)


def _running_elsewhere(user: User) -> str | None:
    trial = Trial.objects.defer("chart").filter(asked_by=user, state=Trial.State.RUNNING).first()
    if trial is None:
        return None
    if trial.campaign_id:
        return reverse(
            "system_trial" if trial.is_of_system else "campaign_fairness", args=[trial.campaign_id]
        )
    return reverse("map_fairness", args=[trial.kept_map_id])


urlpatterns = [
    path("campaigns/<int:campaign_id>/fairness/", campaign_fairness, name="campaign_fairness"),
    path("maps/<int:map_id>/fairness/", map_fairness, name="map_fairness"),
]
