"""What a rollback or an undone result would change.

It is made from layouts and from the log, which everyone may see, so it holds no list or order,
and does not tell whether a list was rewritten.
"""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from campaign.arbiter.game_rulings import OWN_LINES, adjustable
from campaign.arbiter.lists import ListHold, fielded_in, hold_on
from campaign.arbiter.place_preview import place_changes
from campaign.arbiter.undo import aftermath, turn_that_splits
from campaign.arbiter.unit_preview import unit_changes
from campaign.models import Campaign, Contest, Event, Turn
from campaign.reports.game_words import heading
from campaign.reports.history import lines_of
from campaign.reports.place_cards import cards_at
from campaign.reports.wording import ToldEvent
from campaign.state import snapshots
from campaign.state.book import book_of
from campaign.state.locking import latest_turn
from campaign.state.position import Position
from campaign.state.snapshots import Layout, Snapshot, Standing
from campaign.visibility.access import ANYONE
from campaign.visibility.events import events_seen_by
from rulesets.dice import SeededDice
from rulesets.island import score
from rulesets.island.state import Player
from rulesets.systems.book import Book
from rulesets.systems.corrections import uncount
from rulesets.systems.counters import enrol
from rulesets.systems.dealing import deal
from rulesets.systems.places import settle
from rulesets.systems.standings import measure, ranks
from rulesets.systems.state import with_earnings
from rulesets.systems.system import MOST_ROUNDS

_MODELS = ("casualties", "injury", "resupplied")
_RESULTS = ("counted", "challenge_forfeited", "spent")


class Difference(NamedTuple):
    subject: str
    now: str
    then: str


class ListAtStake(NamedTuple):
    player: str
    why: str


@dataclass(frozen=True)
class Preview:
    layout: Layout  # as it would be
    turns: list[int]  # those that are abandoned whole
    battles: int  # that are abandoned with them
    changes: list[tuple[str, list[Difference]]]  # under their titles
    lists: list[ListAtStake]
    models: list[ToldEvent]
    rulings: list[ToldEvent]
    results: list[ToldEvent]  # of games that no order made


def of_rollback(campaign: Campaign, turn: Turn) -> Preview:
    position = Position(campaign)
    state = position.state(turn)._replace(book=book_of(campaign, upto=turn.number - 1))
    for opening in (enrol, deal):
        state = state.after(opening(campaign.system, state, SeededDice(turn.seed)))
    return _preview(position, state.book, snapshots.read(campaign.pk, turn.opening), turn.number)


def of_undo(campaign: Campaign, contest: Contest) -> Preview:
    """It shows the island as the battles stood, before any of their results is taken again."""
    position = Position(campaign)
    turn = turn_that_splits(campaign, contest) if campaign.system.orders else None
    book = book_of(campaign, upto=turn.number) if turn else position.book
    book = book.after((contest.turn.number, fact) for fact in uncount(book, contest.game))
    if turn is None:
        state = position.state(latest_turn(campaign))._replace(book=book)
        # Not the round's dice, or the preview could show a roll that is yet to be made.
        book = state.after(settle(campaign.system, state, SeededDice("preview"))).book
        return _preview(position, book, None, MOST_ROUNDS + 1)
    kept = turn.before_results and snapshots.read(campaign.pk, turn.before_results)
    fielded = fielded_in(turn.contests.all())
    return _preview(position, book, kept, turn.number + 1, aftermath(turn), fielded)


def _preview(
    position: Position,
    book: Book,
    kept: Snapshot | None,
    first: int,
    also: QuerySet[Event] | None = None,
    fielded: Collection[str] = (),
) -> Preview:
    """`book` is as it would be, and `first` the first turn that is abandoned whole."""
    campaign = position.campaign
    now = position.layout(position.island())
    then = _without_leavers(kept.layout, now, position) if kept else now
    if campaign.system.orders and campaign.system.counters:
        then = _with_earnings(position, then, book)
    turns = campaign.turns.filter(is_live=True, number__gte=first).order_by("number")
    lost = Q(turn__in=turns) if also is None else Q(turn__in=turns) | Q(pk__in=also)
    events = events_seen_by(campaign, ANYONE).filter(lost)  # judges are shown it too
    lines = lines_of(campaign, events.select_related("actor"))
    results = {  # a game's last result alone counts
        line.data.get("game", n): line
        for n, line in enumerate(lines)
        if line.kind in _RESULTS and not line.data.get("zone")
    }
    is_checked = any(turn.phase != Turn.Phase.ORDERS for turn in turns)
    return Preview(
        layout=then,
        turns=[turn.number for turn in turns],
        battles=Contest.objects.filter(turn__in=turns).count(),
        changes=[
            *(_changes(position, now, then) if campaign.system.orders else ()),
            *_places(position, book),
            *_standings(position, book),
            *_units(position, book),
        ],
        lists=list(_lists(position, kept, now, fielded, is_checked=is_checked)) if kept else [],
        models=[line for line in lines if line.kind in _MODELS],
        rulings=[line for line in lines if line.kind.startswith(("ruled_", *OWN_LINES.values()))],
        results=list(results.values()),
    )


def _lists(
    position: Position, then: Snapshot, now: Layout, fielded: Collection[str], *, is_checked: bool
) -> Iterator[ListAtStake]:
    """Those that were frozen then, and that a supply check or a ruling may have opened since."""
    for key, standing in then.layout.players.items():
        player, was_supplied = position.players[key], then.layout.is_supplied(key)
        is_relieved = not was_supplied and key in now.players and now.is_supplied(key)
        hold = hold_on(then, key, fielded, garrison=False)
        if player.has_left or not standing.at or hold == ListHold.NOTHING:
            continue
        if not (is_checked or is_relieved):
            continue
        if not was_supplied:
            why = _("Had no supply then, so both lists go back.")
        elif hold == ListHold.EVERYTHING:
            why = _("The detachment goes back to the one that fought.")
        else:
            why = _("The detachment goes back if one of its hurt models has been dropped since.")
        yield ListAtStake(player.name, why)


def _without_leavers(then: Layout, now: Layout, position: Position) -> Layout:
    """Going back does not bring back a player who has left."""
    gone = {key for key in then.players if position.players[key].has_left}
    return Layout(
        owners={zone: owner for zone, owner in then.owners.items() if owner not in gone},
        fortified=then.fortified,
        players=then.players | {key: now.players[key] for key in gone},
    )


def _with_earnings(position: Position, layout: Layout, book: Book) -> Layout:
    """A snapshot's points hold what games had earned by then, the undone one included."""
    players = {k: Player(k, s.hq, s.at, {}, bonus=s.bonus) for k, s in layout.players.items()}
    island = position.island()._replace(players=players, owners=layout.owners)
    totals = score.points(with_earnings(island, book))
    scored = {k: s.model_copy(update={"points": totals[k]}) for k, s in layout.players.items()}
    return layout.model_copy(update={"players": scored})


def _places(position: Position, book: Book) -> Iterator[tuple[str, list[Difference]]]:
    state = position.state(None)
    now, then = cards_at(position, state), cards_at(position, state._replace(book=book))
    for title, rows in place_changes(now, then) if now and then else ():
        if rows:
            yield title, sorted(Difference(*row) for row in rows)


def _standings(position: Position, book: Book) -> Iterator[tuple[str, list[Difference]]]:
    """Each counter and, where no map decides it, each rank."""
    campaign, state = position.campaign, position.state(None)
    both = (state, state._replace(book=book))
    columns: dict[str, list[Mapping[str, int]]] = {
        heading(name): [measure(each, name) for each in both] for name in adjustable(campaign)
    }
    if not state.island:
        columns[_("Rank")] = [ranks(campaign.system, each) for each in both]
    for title, (now, then) in columns.items():
        changed = [key for key in state.still_in() if now[key] != then[key]]
        rows = [Difference(position.players[k].name, str(now[k]), str(then[k])) for k in changed]
        if rows:
            yield title, sorted(rows)


def _units(position: Position, book: Book) -> Iterator[tuple[str, list[Difference]]]:
    rules, names = position.campaign.system.units, {k: p.name for k, p in position.players.items()}
    if rules and (rows := sorted(unit_changes(rules, names, position.book, book))):
        yield _("Unit records"), [Difference(*row) for row in rows]


def _changes(position: Position, now: Layout, then: Layout) -> list[tuple[str, list[Difference]]]:
    zones = position.atlas.names
    names = {key: player.name for key, player in position.players.items()}

    def owner(layout: Layout, zone: str) -> str:
        return names[layout.owners[zone]] if zone in layout.owners else _("Nobody")

    def works(layout: Layout, zone: str) -> str:
        return _("Fortified") if zone in layout.fortified else _("No works")

    def place(standing: Standing | None) -> str:
        if standing is None:
            return _("Off the island, to land")
        return zones[standing.at] if standing.at else _("Out")

    def points(standing: Standing | None) -> str:
        return str(standing.points if standing else 0)

    standings = [(name, now.players.get(key), then.players.get(key)) for key, name in names.items()]
    moved = [z for z in zones if now.owners.get(z) != then.owners.get(z)]
    built = [z for z in zones if (z in now.fortified) != (z in then.fortified)]
    groups = {
        _("Zones"): [Difference(zones[z], owner(now, z), owner(then, z)) for z in moved],
        _("Works"): [Difference(zones[z], works(now, z), works(then, z)) for z in built],
        _("Detachments"): [
            Difference(n, place(a), place(b)) for n, a, b in standings if place(a) != place(b)
        ],
        _("Points"): [
            Difference(n, points(a), points(b)) for n, a, b in standings if points(a) != points(b)
        ],
    }
    return [(title, sorted(changes)) for title, changes in groups.items() if changes]
