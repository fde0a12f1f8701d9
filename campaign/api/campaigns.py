"""A campaign: the present, my orders, and its history."""

from typing import Any

from django.http import Http404, HttpRequest
from ninja import Router, Status

from campaign.api import schemas
from campaign.api.auth import caller
from campaign.api.errors import FAILURES, Forbidden
from campaign.models import Campaign
from campaign.reports import history as chronicle
from campaign.turns import orders, retreats
from campaign.visibility.access import OwnSeat, Viewer, admit
from campaign.visibility.sight import see, see_own_list
from rulesets.island.orders import Order

router = Router(tags=["campaigns"])
Json = dict[str, Any]


@router.get("", response={200: list[schemas.Campaign], **FAILURES})
def my_campaigns(request: HttpRequest) -> list[Json]:
    user = caller(request)
    seats = {seat.campaign_id: OwnSeat(seat.pk, seat.key) for seat in user.seats.all()}
    headings = []
    for member in user.memberships.select_related("campaign").order_by("campaign"):
        seat = seats.get(member.campaign_id)
        viewer = Viewer(user, is_member=True, is_arbiter=member.is_arbiter, player=seat)
        headings.append(_heading(member.campaign, viewer))
    return headings


@router.get("/{int:campaign_id}", response={200: schemas.CampaignView, **FAILURES})
def my_view(request: HttpRequest, campaign_id: int) -> Json:
    campaign, viewer = admitted(request, campaign_id)
    sight = see(campaign, viewer)
    return _heading(campaign, viewer) | {
        "turn": sight.turn,
        "players": list(sight.seats.values()),
        "zones": [
            {
                "key": key,
                "name": name,
                "rules": sight.zone_rules.get(key, ""),
                "owner": sight.layout.owners.get(key),
                "is_fortified": key in sight.layout.fortified,
                "is_centre": key == sight.chart.centre,
            }
            for key, name in sight.zone_names.items()
        ],
        "borders": [*sight.chart.borders, *sight.chart.sea_routes],
        "awaited": sight.awaited,
        "ordered": sorted(sight.ordered),
        "open_orders": sight.open_orders,
        "team_orders": sight.team_orders,
        "my_order": sight.my_order,
        "my_force": see_own_list(campaign, viewer),
        "battles": sight.battles,
    }


@router.get("/{int:campaign_id}/orders", response={200: schemas.Choices, **FAILURES})
def my_legal_orders(request: HttpRequest, campaign_id: int) -> Json:
    sight = see(*admitted(request, campaign_id))
    return {
        "turn": sight.turn,
        "orders": sight.choices,
        "my_order": sight.my_order,
        "retreats": sight.my_retreats,
        "default_retreat": sight.my_default_retreat,
        "my_retreat": sight.my_retreat,
    }


@router.post("/{int:campaign_id}/orders", response={204: None, **FAILURES})
def give_an_order(request: HttpRequest, campaign_id: int, body: schemas.OrderGiven) -> Status[None]:
    order = Order(body.verb, body.zone)
    orders.submit(turn_id=body.turn_id, order=order, **my_seat(request, campaign_id))
    return Status(204, None)


@router.post("/{int:campaign_id}/retreat", response={204: None, **FAILURES})
def choose_a_retreat(
    request: HttpRequest, campaign_id: int, body: schemas.RetreatChosen
) -> Status[None]:
    retreats.choose(turn_id=body.turn_id, zone=body.zone, **my_seat(request, campaign_id))
    return Status(204, None)


@router.get("/{int:campaign_id}/turns", response={200: list[schemas.Turn], **FAILURES})
def history(request: HttpRequest, campaign_id: int) -> object:
    campaign, _viewer = admitted(request, campaign_id)
    return chronicle.live_turns(campaign)


@router.get(
    "/{int:campaign_id}/turns/{int:turn_id}", response={200: schemas.TurnReport, **FAILURES}
)
def turn_report(request: HttpRequest, campaign_id: int, turn_id: int) -> Json:
    campaign, viewer = admitted(request, campaign_id)
    turn = campaign.turns.filter(pk=turn_id).first()
    if turn is None:
        raise Http404
    report = chronicle.turn_report(campaign, turn, viewer)
    return {
        "turn": report.turn,
        "is_live": turn.is_live,
        "players": list(report.seats.values()),
        "owners": report.layout.owners,
        "battles": report.battles,
        "events": [
            {
                "kind": line.kind,
                "step": line.step,
                "text": line.text,
                "dice": line.dice,
                "players": sorted(line.players),
                "zone": line.data.get("zone"),
                "origin": line.data.get("origin"),
                "at": line.at,
            }
            for line in report.lines
        ],
    }


def admitted(request: HttpRequest, campaign_id: int) -> tuple[Campaign, Viewer]:
    if found := admit(caller(request), campaign_id):
        return found
    raise Http404


def my_seat(request: HttpRequest, campaign_id: int) -> Json:
    _campaign, viewer = admitted(request, campaign_id)
    if viewer.player is None:
        raise Forbidden
    return {"campaign_id": campaign_id, "player_key": viewer.player.key, "by": viewer.account}


def _heading(campaign: Campaign, viewer: Viewer) -> Json:
    return {
        "id": campaign.pk,
        "name": campaign.name,
        "status": campaign.status,
        "is_arbiter": viewer.is_arbiter,
        "me": viewer.player.key if viewer.player else None,
    }
