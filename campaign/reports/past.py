"""How a campaign with no orders stood after each round, from one reading of its log."""

from collections import defaultdict
from collections.abc import Iterator

from campaign.reports.results import Results
from campaign.visibility.events import events_seen_by
from rulesets.facts import Fact, read_fact
from rulesets.systems.book import Book, booked_kinds
from rulesets.systems.counters import Enrolled
from rulesets.systems.dealing import Dealt
from rulesets.systems.state import Entrant, State


def states_by_round(results: Results) -> Iterator[State]:
    """The start, then the close of each round, and last the present."""
    if results.turn is None:
        return
    present = results.state
    events = events_seen_by(results.campaign, results.viewer).filter(
        turn__is_live=True, kind__in=[*booked_kinds(), "withdrawn"]
    )
    facts: dict[int, list[Fact]] = defaultdict(list)
    left_in: dict[str, int] = {}
    for number, kind, data in events.order_by("pk").values_list("turn__number", "kind", "data"):
        if kind == "withdrawn":
            left_in[data["player"]] = number
        else:
            facts[number].append(read_fact(kind, data))
    for opening in (Enrolled, Dealt):
        if facts[1] and isinstance(facts[1][0], opening):
            facts[0].append(facts[1].pop(0))
    book = Book()
    for number in range(present.round):
        book = book.after((max(1, number), fact) for fact in facts[number])
        seats = {
            key: Entrant(
                has_left=seat.has_left and left_in.get(key, present.round) <= number, team=seat.team
            )
            for key, seat in present.seats.items()
            if key in book.entrants or not book.entrants
        }
        yield present._replace(seats=seats, book=book, round=number, stage="done", winners=())
    yield present


def state_after(results: Results, number: int) -> State:
    """Round 0 is the start."""
    return next(state for state in states_by_round(results) if state.round >= number)
