"""The sandbox's form. Its fields follow from its answers: orders make battles, and so on."""

from collections.abc import Mapping

from django import forms
from django.utils.translation import gettext as _

from campaign.reports.wording import order_words
from campaign.visibility.sight import CampaignSight
from campaign.web.sandbox.what_if import BattleKey, Imagined, WhatIf
from rulesets.island.orders import Order


def choices_in(data: Mapping[str, object]) -> WhatIf:
    """The rules judge them, as they would real ones: an impossible order is told as one."""
    orders, winners, retreats = {}, {}, {}
    for name in data:
        kind, _dash, key = name.partition("-")
        value = str(data[name])
        if kind == "order":
            verb, _space, zone = value.partition(" ")
            orders[key] = Order(verb, zone or None)  # type: ignore[arg-type]
        elif kind in ("battle", "event"):
            winners[BattleKey(key, kind == "event")] = value
        elif kind == "retreat":
            retreats[key] = value
    return WhatIf(orders, winners, retreats)


class SandboxForm(forms.Form):
    """Only ever shown, with the choices that led to `imagined`."""

    def __init__(self, sight: CampaignSight, imagined: Imagined) -> None:
        super().__init__(use_required_attribute=False)
        self.steps: dict[str, list[forms.BoundField]] = {}
        zones, taken = sight.zone_names, imagined.taken
        names = {key: seat.name for key, seat in sight.seats.items()}
        for key, orders in imagined.orders.items():
            offered = {_value(o): order_words(o, zones) for o in (orders[-1], *orders[:-1])}
            self._ask(_("Orders"), f"order-{key}", names[key], offered, _value(taken.orders[key]))
        for battle, contest in imagined.battles.items():
            if not contest.fighting[1:]:
                continue
            wins = {k: _("%(player)s wins") % {"player": names[k]} for k in contest.fighting}
            label = _("Event battle for %(zone)s") if battle.is_event else _("Battle for %(zone)s")
            self._ask(
                _("Results"),
                f"{'event' if battle.is_event else 'battle'}-{battle.zone}",
                label % {"zone": zones[battle.zone]},
                {"": _("A draw"), **wins},
                taken.winners[battle],
            )
        for key, places in imagined.retreats.items():
            if places[1:]:
                offered = {zone: zones[zone] for zone in places}
                self._ask(_("Retreats"), f"retreat-{key}", names[key], offered, taken.retreats[key])

    def _ask(
        self, step: str, name: str, label: str, offered: dict[str, str], chosen: str | None
    ) -> None:
        self.fields[name] = forms.ChoiceField(label=label, choices=offered, initial=chosen)
        self.steps.setdefault(step, []).append(self[name])


def _value(order: Order) -> str:
    return " ".join(filter(None, order))
