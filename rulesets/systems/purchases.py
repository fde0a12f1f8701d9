"""Secret lists of places and buildings to buy, resolved as the round closes."""

from collections import deque
from collections.abc import Collection, Mapping, Sequence
from typing import Literal, NamedTuple

from rulesets.dice import Dice, shuffled
from rulesets.facts import Fact
from rulesets.island.state import PlayerKey
from rulesets.systems.book import Book, Change, Entry, GameKey, Posting
from rulesets.systems.realm import Holder, PlaceKey, Sale, is_in_reach
from rulesets.systems.stakes import near
from rulesets.systems.standings import holder_ranks
from rulesets.systems.state import Purchase, Recorder, State
from rulesets.systems.system import System

MOST_LISTED = 20

Hindrance = Literal[
    "price", "reach", "taken", "unbeaten", "protected", "not_owned", "built", "gone"
]


class Bought(Entry, kind="bought"):
    player: PlayerKey
    sale: Sale
    counter: str
    price: int

    @property
    def lines(self) -> tuple[Change, ...]:
        return (Change(self.sale.holder, self.counter, -self.price),) if self.price else ()

    def enter(self, book: Book, number: int) -> None:
        cause = f"purchase {len(book.deeds)}"
        book.ledger[cause] = Posting(number, self, self.lines)
        book.record(cause, self.sale)
        if not self.sale.building:
            book.announced[self.sale.place] = (self.sale.holder, None)


class PurchaseSkipped(Fact, kind="purchase_skipped"):
    player: PlayerKey
    place: PlaceKey
    why: Hindrance
    building: str = ""


class Quote(NamedTuple):
    price: int
    why: Hindrance | None = None  # it would fail as things stand
    win: tuple[GameKey, PlayerKey] | None = None


def quote(system: System, state: State, player: PlayerKey, purchase: Purchase) -> Quote:
    """The page, the bots and the close all ask this."""
    found = terms_for(system, state, state.holder(player), purchase)
    if not found.why and found.price > funds(system, state, player):
        return found._replace(why="price")
    return found


def may_list(system: System, state: State, player: PlayerKey, purchase: Purchase) -> bool:
    """Much can change before the close, so only what can never work is refused."""
    found = terms_for(system, state, state.holder(player), purchase)
    return system.has_purchases and found.why not in ("gone", "protected", "built")


def funds(system: System, state: State, player: PlayerKey) -> int:
    counter = system.currency
    floor = system.counters[counter].min or 0
    return max(0, state.book.totals()[state.holder(player), counter] - floor)


def yet_to_list(system: System, state: State, ready: Collection[PlayerKey]) -> list[PlayerKey]:
    """Someone who can afford nothing is not waited for."""
    rules, book = system.in_round(state.round).places, state.book
    if not (rules and system.has_purchases) or state.round in {*book.realm.closes, *book.overtime}:
        return []
    prices = [building.price for building in system.buildings.values()]
    if rules.claim == "buy":
        prices += [price for price in (rules.prices.free, rules.prices.beaten) if price is not None]
    counter = system.counters[system.currency]

    def may_afford(key: PlayerKey) -> bool:
        is_owed = counter.gain("round") or (state.round, key) in state.book.byes
        return bool(is_owed) or funds(system, state, key) >= min(prices, default=0)

    people = (key for key in state.present() if not state.seats[key].is_automatic)
    return [key for key in people if key not in ready and may_afford(key)]


def buy(
    system: System, state: State, lists: Mapping[PlayerKey, Sequence[Purchase]], dice: Dice
) -> list[Fact]:
    """One each in turn, from last in the standings to first. One that fails takes no turn."""
    wanted = {key: deque(lists[key][:MOST_LISTED]) for key in state.still_in() if lists.get(key)}
    # A last round that is closed again, after a correction, has had its purchases.
    if not (wanted and system.has_purchases) or state.round in state.book.realm.closes:
        return []
    rolls, ranked = Recorder(dice), holder_ranks(system, state)
    buyers = shuffled(list(wanted), rolls, "purchases") if len(wanted) > 1 else list(wanted)
    queues: dict[Holder, deque[PlayerKey]] = {}
    for key in sorted(buyers, key=lambda key: -ranked[state.holder(key)]):
        queues.setdefault(state.holder(key), deque()).append(key)
    told = rolls.told("purchases")
    while any(queues.values()):
        for queue in queues.values():  # a team buys once in its turn, and its members take turns
            while queue:
                key = queue.popleft()
                facts = _next_purchase(system, state, key, wanted[key])
                state, told = state.after(facts), told + facts
                if wanted[key]:
                    queue.append(key)
                if isinstance(facts[-1], Bought):
                    break
    return told


def _next_purchase(
    system: System, state: State, player: PlayerKey, wanted: deque[Purchase]
) -> list[Fact]:
    facts: list[Fact] = []
    while wanted and not (facts and isinstance(facts[-1], Bought)):
        facts.append(attempt(system, state, player, wanted.popleft()))
    return facts


def attempt(system: System, state: State, player: PlayerKey, purchase: Purchase) -> Fact:
    place, building = purchase
    price, why, win = quote(system, state, player, purchase)
    if why:
        return PurchaseSkipped(player, place, why, building)
    former = "" if building else state.book.realm.owners.get(place, "")
    reach = near(system, state, place, state.round)
    sale = Sale(place, state.holder(player), former, building, win, reach)
    return Bought(player, sale, system.currency, price)


def terms_for(system: System, state: State, holder: Holder, purchase: Purchase) -> Quote:
    rules, realm, (place, building) = (
        system.in_round(state.round).places,
        state.book.realm,
        purchase,
    )
    if not (rules and state.land and place in state.land.places):
        return Quote(0, "gone")
    owner = realm.owners.get(place)
    if building:
        if building not in system.buildings:
            return Quote(0, "gone")
        price = system.buildings[building].price
        if place in realm.buildings:
            return Quote(price, "built")
        return Quote(price, None if owner == holder else "not_owned")
    asked = rules.prices.beaten if owner else rules.prices.free
    if rules.claim != "buy" or asked is None:
        return Quote(0, "gone")
    standing = system.buildings.get(realm.buildings.get(place, ""))
    price = asked + (standing.defence if standing else 0)
    if place in realm.protected:
        return Quote(price, "protected")
    if owner == holder or owner != realm.footing.get(place):
        return Quote(price, "taken")
    if not is_in_reach(realm.owners, holder, near(system, state, place, state.round)):
        return Quote(price, "reach")
    win = _win_over(state, holder, owner) if owner else None
    return Quote(price, "unbeaten" if owner and not win else None, win)


def _win_over(state: State, holder: Holder, rival: Holder) -> tuple[GameKey, PlayerKey] | None:
    book = state.book
    for game in (book.games[key] for key in sorted(book.realm.recent) if key in book.games):
        beaten = {state.holder(side) for side in game.sides if side not in game.victors}
        for side in game.victors:
            if game.counts_for(side) and state.holder(side) == holder and rival in beaten:
                return game.key, side
    return None
