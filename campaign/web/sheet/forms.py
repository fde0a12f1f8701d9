"""Forms for everyone's orders, results or retreats. None shows a stored secret."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from battles.core.wording import verdict
from battles.models import Battle
from battles.outcome import Outcome
from battles.web.battle.forms import OutcomeForm
from campaign.reports.wording import order_words
from campaign.visibility.sight import CampaignSight, SeenSeat
from rulesets.island.orders import Order

# In the order of a drop-down list, where the rare and long group of fall-backs comes last.
VERBS = ("hold", "scout", "fortify", "fall_back")


@dataclass(frozen=True)
class SheetRow:
    seat: SeenSeat
    note: str
    field: forms.BoundField | None


class SeatsForm(forms.Form):
    """A drop-down list for each seat. A blank leaves that seat's choice alone."""

    def __init__(self, data: Any, sight: CampaignSight) -> None:
        super().__init__(data)
        self.sight = sight
        self.lines: list[SheetRow] = []

    def offer(self, seat: SeenSeat, blank: str, choices: list[tuple[str, str]]) -> forms.BoundField:
        self.fields[seat.key] = forms.ChoiceField(
            label=seat.name,
            choices=[("", blank), *choices],
            required=False,
            # Or a browser would bring back, on a reload, what was entered before.
            widget=forms.Select({"autocomplete": "off"}),
        )
        return self[seat.key]

    def chosen(self) -> dict[str, str]:
        return {key: value for key, value in self.cleaned_data.items() if value}


class OrdersForm(SeatsForm):
    def __init__(self, data: Any, sight: CampaignSight, legal: Mapping[str, list[Order]]) -> None:
        super().__init__(data, sight)
        assert sight.turn is not None
        self.is_open = sight.turn.open_orders
        seats = [sight.seats[key] for key in sight.turn.initiative if not sight.seats[key].is_out]
        if not self.is_open:
            seats.sort(key=lambda seat: (seat.is_bot, seat.name.casefold()))
        final = self._final(seats)
        bot_to_go = None
        for seat in seats:
            has_ordered = seat.key in sight.ordered
            note = self._note(seat)
            field = None
            if not seat.is_bot:
                blank = _("Leave as it is") if has_ordered else _("No order yet")
                field = self.offer(seat, blank, self._choices(legal[seat.key]))
                if bot_to_go:
                    note = _("Orders after %(bot)s") % {"bot": bot_to_go.name}
                if (bot_to_go or seat.key in final) and not field.value():
                    field = None
            elif self.is_open and not has_ordered and seat.key not in final:
                bot_to_go = bot_to_go or seat
            self.lines.append(SheetRow(seat, note, field))

    def orders(self) -> dict[str, Order]:
        """An open order that is sent again, as by a double click, is no change."""
        given = {key: Order(*words.split()) for key, words in self.chosen().items()}  # type: ignore[arg-type]
        return {key: o for key, o in given.items() if o != self.sight.open_orders.get(key)}

    def _final(self, seats: list[SeenSeat]) -> set[str]:
        """With open orders, those whom a later player has followed."""
        if not self.is_open:
            return set()
        keys = [seat.key for seat in seats]
        last = max((n for n, key in enumerate(keys) if key in self.sight.ordered), default=0)
        return set(keys[:last])

    def _note(self, seat: SeenSeat) -> str:
        if seat.key in self.sight.open_orders:
            return order_words(self.sight.open_orders[seat.key], self.sight.zone_names)
        if seat.key in self.sight.ordered:
            return _("Has ordered")
        return _("A bot, which orders for itself") if seat.is_bot else ""

    def _choices(self, orders: list[Order]) -> list[tuple[str, str]]:
        words = {order: order_words(order, self.sight.zone_names) for order in orders}
        ranked = sorted(orders, key=lambda order: (VERBS.index(order.verb), words[order]))
        return [(" ".join(filter(None, order)), words[order]) for order in ranked]


class RetreatsForm(SeatsForm):
    def __init__(
        self,
        data: Any,
        sight: CampaignSight,
        places: Mapping[str, list[str]],
        choosers: Iterable[str],
    ) -> None:
        super().__init__(data, sight)
        for seat in sorted((sight.seats[key] for key in choosers), key=lambda seat: seat.name):
            has_chosen = seat.key not in sight.awaited
            blank = _("Leave as it is") if has_chosen else _("No choice yet")
            zones = sorted(places[seat.key], key=sight.zone_names.__getitem__)
            field = self.offer(seat, blank, [(key, sight.zone_names[key]) for key in zones])
            self.lines.append(SheetRow(seat, _("Has chosen") if has_chosen else "", field))


class ResultEntry:
    """One battle on the sheet. The battle comes with its sides and its reports."""

    def __init__(self, data: Any, battle: Battle, mine: str | None) -> None:
        """`mine` is the key of the arbiter's seat or, if it has one, of their team."""
        self.battle = battle
        self.sides = list(battle.sides.all())
        self.is_mine = any(side.party == mine for side in self.sides)
        self.reports = str(len(battle.reports.all()))
        outcome = battle.outcome if battle.state == Battle.State.REPORTED else None
        self.reported = outcome and verdict(outcome.winner, outcome.allies, self.sides)
        self.prefix = f"b{battle.pk}"
        form = OutcomeForm(battle, self.sides, data, self.prefix)
        # A radio button cannot be cleared, so a slip of the thumb is undone by "skip".
        is_filled = bool(data) and form.is_filled and self.prefix not in data.getlist("skip")
        self.form = form if is_filled else OutcomeForm(battle, self.sides, None, self.prefix)
        if is_filled and form.is_valid():
            self._check_for_news(data.get(f"{self.prefix}-reports"))

    def _check_for_news(self, reports_seen: str | None) -> None:
        """An entry must not overrule what the arbiter has not had the chance to read."""
        if self.form.outcome() == self.battle.outcome:
            return
        if self.battle.is_settled:
            news = _("This battle was settled otherwise meanwhile. Save again to go on without it.")
            self.form.add_error(None, news)
        elif reports_seen != self.reports:
            news = _("A side has reported this battle meanwhile. Read that, then save again.")
            self.form.add_error(None, news)


class ResultsForm:
    """A battle that is left blank is left alone."""

    def __init__(self, data: Any, battles: Iterable[Battle], mine: str | None) -> None:
        self.is_bound = data is not None
        self.entries = [ResultEntry(data, battle, mine) for battle in battles]
        self.entries.sort(key=lambda entry: entry.battle.is_settled)

    @property
    def still_secret(self) -> list[ResultEntry]:
        return [entry for entry in self.entries if entry.form.awaits_lists]

    def is_valid(self) -> bool:
        return self.is_bound and not any(entry.form.errors for entry in self.entries)

    def chosen(self) -> dict[Battle, Outcome]:
        return {e.battle: e.form.outcome() for e in self.entries if e.form.is_bound}
