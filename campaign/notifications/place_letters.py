"""What a round's letters say of places. Without places, each part is empty."""

from django.utils.translation import gettext as _

from campaign.models import Event, Turn
from campaign.reports.place_cards import cards_at
from campaign.reports.place_words import incomes
from campaign.reports.unit_words import gains_words
from campaign.reports.wording import Narrator
from campaign.state.position import Position
from campaign.visibility.access import ANYONE
from campaign.visibility.events import events_seen_by
from rulesets.systems.places import yields_cause
from rulesets.systems.state import State
from supplyline.mail.messages import Section
from supplyline.phrases import listed


class PlaceLetters:
    def __init__(self, position: Position, state: State) -> None:
        self.position, self.state = position, state
        self.cards = cards_at(position, state)
        self._moves: list[Event] | None = None

    def about(self, place: str) -> list[Section]:
        if not (self.cards and place):
            return []
        title = _("At stake: %(place)s") % {"place": self.cards.name(place)}
        return [Section(title, self.cards.describe(place))]

    def news(self, last: Turn, key: str | None) -> Section:
        """What that reader won, lost, bought and was paid in the round that has closed."""
        if not (self.cards and key and key in self.state.seats):
            return Section("", [])
        holder = self.state.holder(key)
        names = {each: player.name for each, player in self.position.players.items()}
        narrator = Narrator(self.cards.system, names, self.cards.names)
        theirs = (event for event in self._moves_in(last) if {key, holder} & _parties(event))
        lines = [line.text for line in narrator.tell(theirs)]
        paid = self.state.book.ledger.get(yields_cause(last.number))
        if income := incomes(paid.lines if paid else ()).get(holder):
            words = {"income": listed(gains_words(income))}
            lines.append(_("Income from places: %(income)s.") % words)
        return Section(_("Your places"), lines)

    def _moves_in(self, last: Turn) -> list[Event]:
        if self._moves is None:
            kinds = ("changed_hands", "bought", "purchase_skipped")
            seen = events_seen_by(self.position.campaign, ANYONE).filter(turn=last, kind__in=kinds)
            self._moves = list(seen.select_related("actor"))
        return self._moves


def _parties(event: Event) -> set[str | None]:
    data = event.data
    return {data.get("player"), data.get("holder"), data.get("former"), *data.get("sale", ())[1:3]}
