"""The orders and retreats that a player is offered, each with what would follow."""

from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from campaign.reports.wording import order_words
from campaign.visibility.sight import CampaignSight, OrderChoice
from supplyline.phrases import listed


class Consequence(NamedTuple):
    text: str
    is_risk: bool = False


class OrderOffer(NamedTuple):
    verb: str
    zone: str | None
    words: str
    follows: tuple[Consequence, ...]
    is_chosen: bool

    @property
    def value(self) -> str:
        return f"{self.verb} {self.zone}" if self.zone else self.verb


def offers_of(sight: CampaignSight, points_to_win: int) -> list[OrderOffer]:
    orders = [
        OrderOffer(
            *choice.order,
            order_words(choice.order, sight.zone_names),
            _follows(sight, choice, points_to_win),
            choice.order == sight.my_order,
        )
        for choice in sight.choices
    ]
    retreats = [
        OrderOffer(
            "retreat",
            zone,
            _("Retreat to %(zone)s") % {"zone": sight.zone_names[zone]},
            (Consequence(_("You go here if you do not choose.")),)
            if zone == sight.my_default_retreat
            else (),
            zone == sight.my_retreat,
        )
        for zone in sight.my_retreats
    ]
    return sorted(orders + retreats, key=lambda offer: offer.words)


def _follows(
    sight: CampaignSight, choice: OrderChoice, points_to_win: int
) -> tuple[Consequence, ...]:
    order, forecast = choice.order, choice.forecast
    follows = []
    if forecast.opponents:
        players = listed(sight.seats[key].name for key in forecast.opponents)
        if forecast.garrison:
            battle = _("A battle against %(players)s, with a garrison defending.")
        else:
            battle = _("A battle against %(players)s, unless they move.")
        follows.append(Consequence(battle % {"players": players}, is_risk=True))
    if order.verb != "hold" and (
        mates := [sight.seats[k].name for k, theirs in sight.team_orders.items() if theirs == order]
    ):
        follows.append(Consequence(_("Also ordered by %(players)s.") % {"players": listed(mates)}))
    if forecast.cover:
        follows.append(Consequence(_("The defender has cover.")))
    if order.verb == "fortify":
        follows.append(Consequence(_("Whoever owns it gets cover in battles there.")))
    if order.verb == "scout":
        points = forecast.points
        if sight.me and sight.me.team:
            gain = ngettext(
                "With it, your team has %(count)d point.",
                "With it, your team has %(count)d points.",
                points,
            )
        elif forecast.opponents:
            gain = ngettext(
                "Win it, and you have %(count)d point.",
                "Win it, and you have %(count)d points.",
                points,
            )
        else:
            gain = ngettext(
                "Take it, and you have %(count)d point.",
                "Take it, and you have %(count)d points.",
                points,
            )
        follows.append(Consequence(gain % {"count": points}))
        if points >= points_to_win:
            follows.append(Consequence(_("That is enough to win.")))
    standing = sight.me.standing if sight.me else None
    if not forecast.supplied:
        follows.append(Consequence(_("This leaves you out of supply."), is_risk=True))
    elif standing and (standing.broken_at or not standing.is_supplied):
        follows.append(Consequence(_("This puts you back in supply.")))
    if forecast.rolls:
        rolls = ngettext(
            "%(count)d casualty rolls for injury.",
            "%(count)d casualties roll for injury.",
            forecast.rolls,
        )
        follows.append(Consequence(rolls % {"count": forecast.rolls}, is_risk=True))
    return tuple(follows)
