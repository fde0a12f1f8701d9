"""Bots try the system that the editor shows."""

from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_http_methods

from campaign.fairness.system_subject import SystemSubject
from campaign.models import Campaign, Trial
from campaign.models.campaigns import MAX_PLAYERS
from campaign.visibility.access import Viewer, for_arbiters
from campaign.web.fairness.views import act_on_trial, progress
from rulesets.systems.trial import MOST_ROUNDS_TRIED, TrialSums


class PlayersForm(forms.Form):
    players = forms.IntegerField(label=_("Number of players"), min_value=2, max_value=MAX_PLAYERS)


@require_http_methods(["GET", "HEAD", "POST"])
@for_arbiters
def system_trial(request: HttpRequest, campaign: Campaign, viewer: Viewer) -> HttpResponse:
    if request.method != "POST" and "progress" in request.GET:
        return progress(request, campaign, is_of_system=True)
    subject = SystemSubject.of(campaign)
    is_begun = request.method == "POST" and "cancel" not in request.POST
    form = PlayersForm(request.POST if is_begun else None, initial={"players": subject.players})
    if form.is_valid():
        subject = subject._replace(players=form.cleaned_data["players"])
    if request.method == "POST" and not form.errors:
        act_on_trial(request, subject, viewer.account)
        return redirect(f"{request.path}?players={subject.players}")
    asked = PlayersForm(request.GET)
    if asked.is_valid():
        subject = subject._replace(**asked.cleaned_data)
        form.initial = asked.cleaned_data
    trial = subject.trial_to_show()
    context: dict[str, Any] = {"campaign": campaign, "viewer": viewer, "form": form, "trial": trial}
    if trial and trial.state in (Trial.State.DONE, Trial.State.CUT_SHORT):
        sums = TrialSums(**trial.tally)
        figures = sums.figures()
        context |= {
            "sums": sums,
            "figures": figures,
            "idle": round(100 * figures["idle_rounds"]),
            "leader": round(100 * figures["half_way_leader_wins"]),
            "is_stale": trial.options["system"] != subject.text,
            "most_rounds": MOST_ROUNDS_TRIED,
        }
    status = 422 if form.errors else 200
    return render(request, "campaign/system_editor/trial.html", context, status=status)
