"""A player's counters, line by line, each with its cause."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from django.utils.translation import gettext as _

from campaign.models import Event
from campaign.reports.game_words import named, round_name
from campaign.reports.place_words import place_name, purchase_words
from campaign.reports.results import Results
from campaign.reports.wording import Narrator
from rulesets.systems.book import Posting
from rulesets.systems.closing import RoundClosed
from rulesets.systems.counters import Adjusted, Enrolled, Spent
from rulesets.systems.games import Counted
from rulesets.systems.places import Yielded, crop_key
from rulesets.systems.purchases import Bought
from supplyline.phrases import listed


class LedgerLine(NamedTuple):
    round: int
    round_name: str
    cause: str
    game: str | None
    counter: str
    label: str
    amount: int
    total: int  # of this counter, after this line


def ledger_of(results: Results, player: str) -> list[LedgerLine]:
    """Oldest first. A late game stands in its own round."""
    return list(_lines(results, player))


def _lines(results: Results, player: str) -> Iterator[LedgerLine]:
    totals: Counter[str] = Counter()
    for posting in sorted(results.state.book.ledger.values(), key=lambda each: each.round):
        amounts: Counter[str] = Counter()
        for change in posting.lines:
            if change.player == player:
                amounts[change.counter] += change.amount
        for counter, amount in amounts.items():
            totals[counter] += amount
            yield LedgerLine(
                round=posting.round,
                round_name=round_name(results.system, posting.round),
                cause=_cause(results, posting, player, counter),
                game=posting.cause.game if isinstance(posting.cause, Counted) else None,
                counter=counter,
                label=named(counter),
                amount=amount,
                total=totals[counter],
            )


def _cause(results: Results, posting: Posting, player: str, counter: str) -> str:
    match cause := posting.cause:
        case Enrolled():
            return _("To start with")
        case Counted():
            return _result(results, cause, player)
        case RoundClosed():
            rules = results.system.counters.get(counter)
            had_the_bye = (posting.round, player) in results.state.book.byes
            if not (had_the_bye and rules and rules.gain("bye")):
                return _("The close of the round")
            return _("The bye, and the close of the round") if rules.gain("round") else _("The bye")
        case Spent():
            return _("Spent: %(note)s") % {"note": cause.note} if cause.note else _("Spent")
        case Adjusted():
            return _("Adjusted by an arbiter: %(note)s") % {"note": cause.note}
        case Yielded():
            return _income(results, cause, player, counter)
        case Bought():
            place = place_name(results.zone_names.get(cause.sale.place, ""))
            return _("Bought: %(purchase)s") % {
                "purchase": purchase_words(place, cause.sale.building)
            }
    names = {key: seat.name for key, seat in results.seats.items()}
    narrator = Narrator(results.system, names, results.zone_names)
    told = narrator.tell([Event(kind=cause.kind, data=cause.data)])
    return told[0].text if told else _("The close of the round")


def _income(results: Results, paid: Yielded, holder: str, counter: str) -> str:
    sources = [
        f"{purchase_words(place_name(results.zone_names.get(place, place)), building)} {amount}"
        for place, owner in paid.owners.items()
        if owner == holder
        for building in dict.fromkeys(("", paid.buildings.get(place, "")))
        for name, amount in paid.crops.get(crop_key(place, building), {}).items()
        if results.system.counter_called(name) == counter
    ]
    return _("Income: %(places)s") % {"places": listed(sources)}


def _result(results: Results, game: Counted, player: str) -> str:
    state = results.state
    has_won = player in state.accounts(game.winners)
    if has_won:
        words = (
            _("Won against %(sides)s (%(margin)s)") if game.margin else _("Won against %(sides)s")
        )
        others = [key for key in game.sides if key not in game.winners]
    elif game.winners:
        words, others = _("Lost to %(sides)s"), list(game.winners)
    else:
        words, others = _("Drew with %(sides)s"), state.rivals(player, game.sides)
    return words % {
        "sides": listed(results.seats[k].name for k in others),
        "margin": named(game.margin),
    }
