"""The "what if" page. Choices come by POST, so that nobody's real order ends up in an address."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from campaign.drawing.island import draw
from campaign.drawing.scene import MapScene, MapSide
from campaign.models import Campaign
from campaign.reports.map_view import position_of
from campaign.visibility.access import Viewer, for_members
from campaign.visibility.sight import CampaignSight, see
from campaign.web.rows import with_seats
from campaign.web.sandbox.forms import SandboxForm, choices_in
from campaign.web.sandbox.what_if import Imagined, imagine, known_choices
from rulesets.island.score import points
from rulesets.island.supply import supply_line


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
@for_members
def sandbox(request: HttpRequest, campaign: Campaign, viewer: Viewer) -> HttpResponse:
    sight = see(campaign, viewer)
    turn = sight.turn
    if turn is None or campaign.status != Campaign.Status.RUNNING:
        messages.error(request, _("The campaign is not running."))
        return redirect(campaign)
    is_current = (request.POST.get("turn"), request.POST.get("phase")) == (str(turn.id), turn.phase)
    choices = choices_in(request.POST) if is_current else known_choices(sight)
    imagined = imagine(campaign, sight, turn, choices)
    totals = points(imagined.island)
    scores = [
        {"seat": sight.seats[key], "points": totals[key], "wins": key in imagined.winners}
        for key in sorted(totals, key=lambda key: -totals[key])
    ]
    context = {
        "campaign": campaign,
        "viewer": viewer,
        "turn": turn,
        "has_moved_on": request.method == "POST" and not is_current,
        "form": SandboxForm(sight, imagined),
        "map": draw(sight.chart, _position(sight, imagined)),
        "rows": with_seats([n for n in imagined.lines if n.kind != "score"], sight.seats),
        "scores": scores,
        "injury_rolls": imagined.injury_rolls,
    }
    return render(request, "campaign/sandbox/page.html", context)


def _position(sight: CampaignSight, imagined: Imagined) -> MapScene:
    island, sides = imagined.island, {}
    for key, player in sorted(island.players.items()):
        seat, line = sight.seats[key], supply_line(island, player, frozenset())
        sides[key] = MapSide(seat.name, seat.colour, player.hq, player.at, *line)
    return position_of(sight.layout, sight.seats, [], imagined.lines)._replace(
        sides=sides,
        owners=island.owners,
        fortified=sorted(island.fortified),
        battles=[battle.zone for battle in imagined.battles if not battle.is_event],
        prizes=[battle.zone for battle in imagined.battles if battle.is_event],
    )


urlpatterns = [path("campaigns/<int:campaign_id>/what-if/", sandbox, name="sandbox")]
