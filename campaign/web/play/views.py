"""The campaign page: the map or the round's games, what I must do, and the forms to do it with."""

from hashlib import sha256
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.utils.functional import SimpleLazyObject
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django_htmx.middleware import HtmxDetails

from campaign.drawing.island import draw
from campaign.drawing.legend import legend
from campaign.drawing.scene import MapSide
from campaign.models import Campaign
from campaign.reports.feed import latest_items
from campaign.reports.history import latest_news
from campaign.reports.map_view import present_position
from campaign.reports.offers import OrderOffer, offers_of
from campaign.reports.wording import ToldEvent, order_words
from campaign.turns import orders, retreats
from campaign.visibility.access import Viewer, for_players, for_watchers
from campaign.visibility.sight import CampaignSight, see
from campaign.web.places.sections import offers_to, panel_of, place_sections
from campaign.web.play.todo import todos_of
from campaign.web.rounds.sections import acts_of, round_sections
from campaign.web.rows import battle_rows, event_rows, with_seats
from campaign.web.teams.rosters import team_sections
from rulesets.island.orders import Order
from supplyline.refusal import RefusalShown, Refused

BRIEF = (
    *("victory", "out", "hq_fell", "hq_retaken", "battle_won", "battle_drawn", "cut_off"),
    "prize_withheld",
    *("taken", "fortify", "retreat", "fall_back", "missed", "hold", "contested", "event_lapsed"),
)
BRIEF_LINES = 6


class OrderForm(forms.Form):
    turn = forms.IntegerField()
    order = forms.RegexField(r"^(hold|(scout|fortify|fall_back|retreat) [a-z0-9-]{1,40})$")


@never_cache
@require_safe
@for_watchers
def campaign_page(request: HttpRequest, campaign: Campaign, viewer: Viewer) -> HttpResponse:
    zone = request.GET.get("zone", "")
    if HtmxDetails(request).target == "zone-slot":
        sight = see(campaign, viewer)
        context: dict[str, Any] = {"campaign": campaign, "sight": sight}
        if not campaign.system.orders:
            context["place"] = panel_of(campaign, sight, offers_to(campaign, sight, sight.me), zone)
            return render(request, "campaign/places/panel.html", context)
        context["zone"] = _zone(sight, offers_of(sight, campaign.options.points_to_win), zone)
        return render(request, "campaign/play/zone.html", context)
    return render(request, "campaign/play/page.html", _table(campaign, viewer, zone))


@never_cache
@require_safe
@for_watchers
def poll(request: HttpRequest, campaign: Campaign, viewer: Viewer) -> HttpResponse:
    """The version rises only with what all may see. The stamp follows the reader's secrets too."""
    is_same = request.GET.get("version") == str(campaign.version)
    if is_same and request.GET.get("stamp") == see(campaign, viewer).stamp:
        return HttpResponse(status=204)
    context = _table(campaign, viewer, request.GET.get("zone", ""))
    return render(request, context["table"], context)


@never_cache
@require_safe
@for_watchers
def news_card(request: HttpRequest, campaign: Campaign, viewer: Viewer) -> HttpResponse:
    """Beside a map it comes after the page, so that the map does not wait for it."""
    context = {"campaign": campaign, "viewer": viewer, **_news(campaign, see(campaign, viewer))}
    return render(request, "campaign/feed/_latest.html", context)


@require_POST
@for_players
def give_order(request: HttpRequest, campaign: Campaign, viewer: Viewer) -> HttpResponse:
    """An order, or the choice of a retreat."""
    with RefusalShown() as shown:
        _submit(OrderForm(request.POST), campaign, viewer)
    refusal = shown.text
    if HtmxDetails(request):
        return redrawn(request, campaign, viewer, refusal)
    if refusal:
        messages.error(request, refusal)
    else:
        messages.success(request, _("Your order is in."))
    return redirect(campaign)


def redrawn(request: HttpRequest, campaign: Campaign, viewer: Viewer, refusal: str) -> HttpResponse:
    """For a form that is sent without leaving the page."""
    campaign.refresh_from_db()
    context = {**_table(campaign, viewer, ""), "refusal": refusal}
    return render(request, context["table"], context, status=422 if refusal else 200)


def _submit(form: OrderForm, campaign: Campaign, viewer: Viewer) -> None:
    if not form.is_valid() or viewer.player is None:
        raise Refused(_("Choose one of the orders first."))
    verb, _space, zone = form.cleaned_data["order"].partition(" ")
    seat: dict[str, Any] = {
        "campaign_id": campaign.pk,
        "player_key": viewer.player.key,
        "turn_id": form.cleaned_data["turn"],
        "by": viewer.account,
    }
    if verb == "retreat":
        retreats.choose(zone=zone, **seat)
    else:
        orders.submit(order=Order(verb, zone or None), **seat)


def _table(campaign: Campaign, viewer: Viewer, zone: str) -> dict[str, Any]:
    sight = see(campaign, viewer)
    todo, *also = todos_of(campaign, sight)
    kept = [s for s in sight.seats.values() if s.is_kept_by_arbiter and not s.is_out]
    is_over = campaign.status == Campaign.Status.OVER
    acts = acts_of(campaign, sight, sight.me)
    return {
        "table": "campaign/rounds/table.html",
        "campaign": campaign,
        "viewer": viewer,
        "sight": sight,
        "todo": todo,
        "also": also,
        "acts": acts,
        "kept_seats": kept if viewer.is_arbiter and not is_over else [],
        **round_sections(campaign, sight),
        **team_sections(campaign, sight),
        **place_sections(campaign, sight, acts.get("places"), zone),
        **(_island(campaign, sight, zone) if campaign.system.orders else _news(campaign, sight)),
    }


def _news(campaign: Campaign, sight: CampaignSight) -> dict[str, Any]:
    return {"feed": latest_items(campaign, sight.seats, sight.zone_names)}


def _island(campaign: Campaign, sight: CampaignSight, zone: str) -> dict[str, Any]:
    news = latest_news(campaign, sight)
    offers = offers_of(sight, campaign.options.points_to_win)
    position = present_position(sight, news)
    announced = sight.turn.announced if sight.turn else []
    link = campaign.get_absolute_url() + "?zone={key}#zone"
    return {
        "table": "campaign/play/table.html",
        "map": SimpleLazyObject(
            lambda: draw(sight.chart, position._replace(selected=zone), link=link)
        ),
        # A poll leaves an element alone, with all that was done to it, while its id is the same.
        "map_id": _id("map", campaign.map_stamp, position),
        "orders_id": _id("orders", sight.turn and sight.turn.id, offers),
        "legend": legend(MapSide(sight.me.name, sight.me.colour) if sight.me else MapSide("A", 0)),
        "offers": offers,
        "groups": _groups(offers),
        "zone": _zone(sight, offers, zone),
        "battles": battle_rows([b for b in sight.battles if b.zone], sight.seats, sight.zone_names),
        "announced": event_rows(announced, sight.seats, sight.zone_names),
        "goes": _goes(sight),
        "brief": with_seats(_brief(news, sight), sight.seats),
        "news_turn": news[0].turn_id if news else None,
    }


def _id(name: str, *content: object) -> str:
    return f"{name}-{sha256(repr(content).encode()).hexdigest()[:32]}"


def _groups(offers: list[OrderOffer]) -> list[dict[str, Any]]:
    titles = {
        "scout": _("Scout: attack or claim"),
        "retreat": _("Retreat"),
        "fortify": _("Fortify"),
        "fall_back": _("Fall back"),
        "hold": _("Hold"),
    }
    groups: list[dict[str, Any]] = []
    has_chosen = any(offer.is_chosen for offer in offers)
    for verb, title in titles.items():
        if group := [offer for offer in offers if offer.verb == verb]:
            is_open = any(offer.is_chosen for offer in group) if has_chosen else not groups
            groups.append({"verb": verb, "title": title, "offers": group, "is_open": is_open})
    return groups


def _zone(sight: CampaignSight, offers: list[OrderOffer], key: str) -> dict[str, Any] | None:
    if key not in sight.zone_names:
        return None
    chart = sight.chart
    landed = [(seat, seat.standing) for seat in sight.seats.values() if seat.standing]
    borders = [pair for pair in (*chart.borders, *chart.sea_routes) if key in pair]
    neighbours = {other for pair in borders for other in pair} - {key}
    return {
        "name": sight.zone_names[key],
        "owner": sight.seats.get(sight.layout.owners.get(key, "")),
        "is_centre": key == chart.centre,
        "is_fortified": key in sight.layout.fortified,
        "founder": next((seat for seat, standing in landed if standing.hq == key), None),
        "detachments": [seat for seat, standing in landed if standing.at == key],
        "battles": [battle for battle in sight.battles if battle.zone == key],
        "is_prize": sight.turn and any(called.zone == key for called in sight.turn.announced),
        "rules": sight.zone_rules.get(key, ""),
        "neighbours": sorted((sight.zone_names[other], other) for other in neighbours),
        "offers": [
            offer
            for offer in offers
            if offer.zone == key
            or (offer.verb == "hold" and any(s is sight.me and st.at == key for s, st in landed))
        ],
    }


def _goes(sight: CampaignSight) -> list[dict[str, Any]]:
    """With open orders: each player in order of initiative, and what they have ordered."""
    if not (sight.turn and sight.turn.open_orders and sight.turn.phase == "orders"):
        return []
    words = {key: order_words(order, sight.zone_names) for key, order in sight.open_orders.items()}
    return [{"seat": sight.seats[key], "order": words.get(key)} for key in sight.turn.initiative]


def _brief(news: list[ToldEvent], sight: CampaignSight) -> list[ToldEvent]:
    """The weightiest few lines, mine first."""
    mine = sight.me.key if sight.me else None
    lines = [line for line in news if line.kind in BRIEF]
    if sight.turn and sight.turn.phase != "battles":
        lines = [line for line in lines if line.kind != "contested"]  # its result says more
    lines.sort(key=lambda line: (mine not in line.players, BRIEF.index(line.kind)))
    return lines[:BRIEF_LINES]


urlpatterns = [
    path("campaigns/<int:campaign_id>/", campaign_page, name="campaign"),
    path("campaigns/<int:campaign_id>/poll/", poll, name="campaign_poll"),
    path("campaigns/<int:campaign_id>/poll/news/", news_card, name="news_card"),
    path("campaigns/<int:campaign_id>/order/", give_order, name="give_order"),
]
