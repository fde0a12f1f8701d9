"""A round's pairings, worked out again from its seed and set beside those that were made."""

from collections.abc import Iterator, Sequence
from itertools import takewhile, zip_longest

from django.utils.translation import gettext as _

from battles.core.audit import Audit
from battles.web.battle.rolls import RollNames
from campaign.models import Event, Turn
from campaign.state.book import book_of
from rulesets.dice import SeededDice
from rulesets.facts import read_fact
from rulesets.systems.book import Book, booked_kinds
from rulesets.systems.draws import DrawHeld, pairing
from supplyline.phrases import listed

_OF_A_DRAW = ("rolled", "paired", "staked", "bye")


def pairing_audits(turn: Turn, events: Sequence[Event], players: RollNames) -> Iterator[Audit]:
    """`events` are the turn's. An abandoned turn's book is gone, so only its lots are checked."""
    if not (turn.is_live and any(event.kind == DrawHeld.kind for event in events)):
        return
    book, booked = book_of(turn.campaign, upto=turn.number - 1), booked_kinds()
    for n, event in enumerate(events):
        if event.kind in booked:
            book = book.after([(turn.number, read_fact(event.kind, event.data))])
        elif event.kind == DrawHeld.kind:
            made = list(takewhile(lambda each: each.kind in _OF_A_DRAW, events[n + 1 :]))
            if not any(each.data.get("old_seed") for each in made):
                audit = Audit(_("The pairings"), turn.seed)
                with audit.reading():
                    _compare(audit, event, made, book, turn.number, players)
                yield audit


def _compare(
    audit: Audit, event: Event, made: Sequence[Event], book: Book, number: int, players: RollNames
) -> None:
    held = read_fact(event.kind, event.data)
    assert isinstance(held, DrawHeld)
    audit.note = _("They are worked out again from the lots, and the games and byes so far.")
    if scores := [f"{players[k]} {n}" for k, _rank, n in held.standings if k in held.players]:
        audit.note += " " + _("The scores then: %(scores)s.") % {"scores": ", ".join(scores)}
    groups, byes = pairing(held, book, number, SeededDice(audit.seed))
    games = [e.data["sides"] for e in made if e.kind == "paired" and e.data["source"] == "draw"]
    idle = [e.data["player"] for e in made if e.kind == "bye"]

    def names(keys: Sequence[str] | None) -> str:
        return listed(players[key] for key in keys or ()) or "–"

    for n, (group, sides) in enumerate(zip_longest(groups, games), 1):
        audit.compare(_("Game %(number)d") % {"number": n}, names(group), names(sides))
    if byes or idle:
        audit.compare(_("Bye"), names(byes), names(idle))
