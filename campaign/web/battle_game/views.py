"""The arbiter's choice of a battle game, and the pack that the campaign keeps."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from campaign.armies import battle_game
from campaign.models import Campaign
from campaign.reports.option_words import game_words
from campaign.visibility.access import Viewer, for_arbiters, for_members
from campaign.web.battle_game.forms import BattleGameForm
from supplyline.refusal import RefusalShown


@require_http_methods(["GET", "HEAD", "POST"])
@for_arbiters
def choose_game(request: HttpRequest, campaign: Campaign, viewer: Viewer) -> HttpResponse:
    data, files = (request.POST, request.FILES) if request.method == "POST" else (None, None)
    form = BattleGameForm(data, files, game=campaign.game)
    if form.is_valid():
        choice = form.cleaned_data
        if choice["game"] == campaign.game and "house" not in request.POST:
            choice["pack"] = choice["pack"] or campaign.pack
        with RefusalShown(form):
            battle_game.choose(campaign_id=campaign.pk, by=viewer.account, **choice)
            messages.success(request, _("The options are saved."))
            return redirect("battle_game", campaign.pk)
    context = {
        "campaign": campaign,
        "viewer": viewer,
        "form": form,
        "game": game_words(campaign.game),
        "has_own_pack": campaign.game and campaign.pack != battle_game.checked_pack(campaign.game),
    }
    status = 422 if form.is_bound else 200
    return render(request, "campaign/battle_game/page.html", context, status=status)


@require_safe
@for_members
def pack_file(request: HttpRequest, campaign: Campaign, viewer: Viewer) -> HttpResponse:
    if not campaign.game:
        raise Http404
    return JsonResponse(
        campaign.pack,
        json_dumps_params={"indent": 1, "ensure_ascii": False},
        headers={"Content-Disposition": f'attachment; filename="{campaign.game}-pack.json"'},
    )


urlpatterns = [
    path("campaigns/<int:campaign_id>/game/", choose_game, name="battle_game"),
    path("campaigns/<int:campaign_id>/game/pack.json", pack_file, name="campaign_pack"),
]
