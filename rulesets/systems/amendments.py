"""New rules for a campaign that is under way, and what they would leave with no meaning."""

from collections.abc import Collection, Iterable, Iterator

from rulesets.phrases import phrase
from rulesets.systems.book import Book, Entry
from rulesets.systems.conflicts import KeyFault
from rulesets.systems.state import State
from rulesets.systems.system import System, folded
from rulesets.systems.tables import rolls_asked, rolls_due

_FIXED = phrase("it cannot be added or removed once the campaign has started")
_SET = phrase("it cannot change once the campaign has started")


class Amended(Entry, kind="rules_amended"):
    """At the close of the last round under the old rules."""

    scoring: tuple[int, ...]  # the games that counted in each round so far; 0 for all
    excused: tuple[str, ...] = ()  # rolls that the new rules would ask of earlier games

    def enter(self, book: Book, number: int) -> None:
        book.scoring = dict(enumerate(self.scoring, 1)) | book.scoring
        book.excused |= set(self.excused)


def amended(old: System, new: System, state: State) -> Amended:
    scoring = tuple(old.in_round(n).games.scoring or 0 for n in range(1, state.round + 1))
    owed = {call.cause for call in rolls_due(old, state.book)}
    excused = (call.cause for call in rolls_due(new, state.book) if call.cause not in owed)
    return Amended(scoring, tuple(excused))


def stranded(old: System, new: System, state: State, kinds: Collection[str]) -> Iterator[KeyFault]:
    """Why `new` cannot apply from the next round. `kinds` are those that places have."""
    for section in ("orders", "places", "teams", "units"):
        if (getattr(old, section) is None) != (getattr(new, section) is None):
            yield section, _FIXED
    if old.standings.ladder != new.standings.ladder:
        yield "standings.ladder", _SET
    if old.teams and new.teams and len(old.teams.names) != len(new.teams.names):
        yield "teams.names", phrase("a team cannot be added or removed once it has players")
    if new.last_round and new.last_round <= state.round:
        least = state.round + 1
        yield "rounds.count", phrase("it must be at least %(least)s", least=least)
    yield from _counters(old, new, state.book)
    yield from _results(new, state.book)
    yield from _places(old, new, state.book, kinds)
    yield from _units(old, new, state.book)


def _counters(old: System, new: System, book: Book) -> Iterator[KeyFault]:
    in_ledger = {line.counter for posting in book.ledger.values() for line in posting.lines}
    for name in sorted(in_ledger - new.counters.keys()):
        yield f"counters.{name}", phrase("it is in players’ ledgers, so must stay, by that name")
    for name, counter in new.counters.items():
        if name not in old.counters and counter.start and book.entrants:
            late = phrase("those who have joined would not get it. Leave it at 0, and adjust it")
            yield f"counters.{name}.start", late


def _results(new: System, book: Book) -> Iterator[KeyFault]:
    verdicts = [game.verdict for game in book.games.values()]
    tallies = (name for each in verdicts for side in each.tallies.values() for name in side)
    for key, used, kept in (
        ("results.tallies", tallies, new.results.tallies),
        ("results.margins", (each.margin for each in verdicts), new.results.margins),
    ):
        for name in _lost(used, kept):
            yield key, phrase("results have been reported with %(name)s", name=name)
    if not new.has_free_games and any(not game.zone for game in book.open_games()):
        yield "games.from", phrase("games that no order made are still to be played")


def _places(old: System, new: System, book: Book, kinds: Collection[str]) -> Iterator[KeyFault]:
    if not (old.places and new.places):
        return
    if old.places.layout != new.places.layout:
        yield "places.layout", _SET
    if old.places.claim != new.places.claim and book.realm.tracks:
        yield "places.claim", phrase("some places are partly won")
    known = set(map(folded, old.places.kinds))
    for name in _lost((kind for kind in kinds if folded(kind) in known), new.places.kinds):
        yield f"places.kinds.{name}", phrase("some places are of this kind, so it must stay")
    for name in sorted({*book.realm.buildings.values()} - new.buildings.keys()):
        yield f"buildings.{name}", phrase("one has been built, so it must stay, by that name")


def _units(old: System, new: System, book: Book) -> Iterator[KeyFault]:
    owed = {call.table for call in (*rolls_due(old, book), *rolls_asked(book)) if call.table}
    for name in sorted(owed - new.all_tables.keys()):
        yield f"tables.{name}", phrase("a roll on it is still to be made")
    if not any(game.status == "played" for game in book.games.values()):
        return
    if old.units and new.units:
        for name in sorted(old.units.counters.keys() - new.units.counters.keys()):
            yield f"units.counters.{name}", phrase("units’ records use it, so it must stay")


def _lost(used: Iterable[str], kept: Iterable[str]) -> list[str]:
    names = set(map(folded, kept))
    return sorted({name for name in used if name and folded(name) not in names})
