"""What places are worth and what they yield, and keeping the ledger true to who holds them."""

from collections.abc import Iterator, Mapping

from rulesets.dice import Dice
from rulesets.facts import Fact
from rulesets.phrases import phrase
from rulesets.systems.amounts import roll_amount
from rulesets.systems.book import Book, Change, Entry, Posting
from rulesets.systems.counters import Payer
from rulesets.systems.purchases import Bought
from rulesets.systems.realm import Close, Departure, Gift, Holder, Holdings, PlaceKey, Track, Works
from rulesets.systems.state import NotAllowed, Recorder, State
from rulesets.systems.system import System

Crop = dict[str, int]  # by counter


class Yielded(Entry, kind="yielded"):
    """A later one for the same round corrects it, with the same rolls."""

    round: int
    owners: dict[PlaceKey, Holder]
    buildings: dict[PlaceKey, str]
    crops: dict[str, Crop]  # by `crop_key`, of all that has been rolled for this round
    lines: tuple[Change, ...] = ()
    is_correction: bool = False

    def enter(self, book: Book, number: int) -> None:
        book.ledger[yields_cause(self.round)] = Posting(self.round, self, self.lines)


class HoldingsNoted(Entry, kind="holdings_noted"):
    def enter(self, book: Book, number: int) -> None:
        cause = f"close {number}"
        if book.deeds.pop(cause, None):  # a last round that is closed again
            book.retell()
        book.record(cause, Close(number))


class ChangedHands(Entry, kind="changed_hands"):
    """It only tells of what a deed has done."""

    place: PlaceKey
    holder: Holder  # empty if it is free again
    former: Holder = ""

    def enter(self, book: Book, number: int) -> None:
        book.announced[self.place] = (self.holder, None)


class InfluenceMoved(Entry, kind="influence_moved"):
    """It only tells of what a deed has done."""

    place: PlaceKey
    track: Track | None = None

    def enter(self, book: Book, number: int) -> None:
        book.announced[self.place] = (book.announced.get(self.place, _FREE)[0], self.track)


class PurchaseLapsed(Entry, kind="purchase_lapsed"):
    """It rested on a result that has been undone. If that is put back, it stands again."""

    cause: str
    player: str
    place: PlaceKey
    building: str = ""
    stands: bool = False

    def enter(self, book: Book, number: int) -> None:
        posting = book.ledger[self.cause]
        assert isinstance(posting.cause, Bought)
        book.ledger[self.cause] = posting._replace(lines=posting.cause.lines if self.stands else ())


class PlacesLeft(Entry, kind="places_left"):
    holder: Holder

    def enter(self, book: Book, number: int) -> None:
        book.record(f"left {len(book.deeds)}", Departure(self.holder))


class PlaceGiven(Entry, kind="place_given"):
    place: PlaceKey
    holder: Holder  # empty to make it free
    note: str = ""

    def enter(self, book: Book, number: int) -> None:
        book.record(f"ruling {len(book.deeds)}", Gift(self.place, self.holder))
        book.announced[self.place] = (self.holder, None)


class BuildingSet(Entry, kind="building_set"):
    place: PlaceKey
    building: str  # empty to clear it
    note: str = ""

    def enter(self, book: Book, number: int) -> None:
        book.record(f"ruling {len(book.deeds)}", Works(self.place, self.building))


def close_books(system: System, state: State, dice: Dice) -> list[Fact]:
    noted = HoldingsNoted()
    return [noted, *settle(system, state.after([noted]), dice)]


def settle(system: System, state: State, dice: Dice) -> list[Fact]:
    """Tells of each place that has moved, and puts right any round's yields and purchases."""
    if not (system.places and state.land):
        return []
    realm, playing = state.book.realm, {state.holder(key) for key in state.still_in()}
    holding = {*realm.owners.values(), *(track.claimant for track in realm.tracks.values())}
    told: list[Fact] = [PlacesLeft(holder) for holder in sorted(holding - playing)]
    state = state.after(told)
    found = [*_moves(state.book), *_lapses(state.book)]
    state, told = state.after(found), told + found
    for number, holdings in state.book.realm.closes.items():
        if number and (found := _yields(system, state, number, holdings, dice)):
            state, told = state.after(found), told + found
    return told


def give_place(system: System, state: State, place: PlaceKey, holder: Holder, note: str) -> Fact:
    _require_place(state, place)
    if holder and holder not in {state.holder(key) for key in state.still_in()}:
        raise NotAllowed(phrase("There is no such player in this campaign."))
    if state.book.realm.owners.get(place, "") == holder and place not in state.book.realm.tracks:
        raise NotAllowed(phrase("That would change nothing."))
    return PlaceGiven(place, holder, note)


def set_building(system: System, state: State, place: PlaceKey, building: str, note: str) -> Fact:
    _require_place(state, place)
    if building and building not in system.buildings:
        raise NotAllowed(phrase("This campaign has no such building."))
    if state.book.realm.buildings.get(place, "") == building:
        raise NotAllowed(phrase("That would change nothing."))
    return BuildingSet(place, building, note)


def crop_key(place: PlaceKey, building: str = "") -> str:
    return f"{place} / {building}" if building else place


def _require_place(state: State, place: PlaceKey) -> None:
    if not (state.land and place in state.land.places):
        raise NotAllowed(phrase("There is no such place in this campaign."))


def _moves(book: Book) -> Iterator[Fact]:
    realm = book.realm
    for place in {**book.announced, **realm.owners, **realm.tracks}:
        former, was = book.announced.get(place, _FREE)
        owner, track = realm.owners.get(place, ""), realm.tracks.get(place)
        if owner != former:
            was = None
            yield ChangedHands(place, owner, former)
        if track != was:
            yield InfluenceMoved(place, track)


def _lapses(book: Book) -> Iterator[Fact]:
    for cause, (_number, bought, lines) in book.ledger.items():
        if isinstance(bought, Bought):
            stands = cause not in book.realm.lapsed
            if lines != (bought.lines if stands else ()):
                sale = bought.sale
                yield PurchaseLapsed(cause, bought.player, sale.place, sale.building, stands)


def _yields(system: System, state: State, number: int, held: Holdings, dice: Dice) -> list[Fact]:
    posting, land = state.book.ledger.get(yields_cause(number)), state.land
    assert land is not None
    paid = posting.cause if posting else None
    assert paid is None or isinstance(paid, Yielded)
    if paid and (paid.owners, paid.buildings) == (held.owners, held.buildings):
        return []
    rolls, crops = Recorder(dice), dict(paid.crops) if paid else {}
    sources = _sources(held.owners, held.buildings)
    earlier = _sources(paid.owners, paid.buildings) if paid else {}
    # The others' lines stay as they were, since a bound would now be judged on later totals.
    kept = {holder for holder in sources if sources[holder] == earlier.get(holder)}
    payer = Payer(system, state.book, yields_cause(number), rolls)
    for holder in (holder for holder in sources if holder not in kept):
        for place, building in sorted(sources[holder]):
            key = crop_key(place, building)
            if key not in crops and (promised := land.yields(place, building)):
                crops[key] = {
                    counter: roll_amount(
                        amount, rolls, f"{yields_cause(number)} / {key} / {counter}"
                    )
                    for counter, amount in promised.items()
                }
            for name, amount in crops.get(key, {}).items():
                if counter := system.counter_called(name):
                    payer.pay(holder, counter, amount, key)
    lines = [line for line in (paid.lines if paid else ()) if line.player in kept] + payer.lines
    owners, buildings = dict(held.owners), dict(held.buildings)
    fact = Yielded(number, owners, buildings, crops, tuple(lines), is_correction=bool(paid))
    return [*rolls.told("yields"), fact]


def _sources(
    owners: Mapping[PlaceKey, Holder], buildings: Mapping[PlaceKey, str]
) -> dict[Holder, set[tuple[PlaceKey, str]]]:
    found: dict[Holder, set[tuple[PlaceKey, str]]] = {}
    for place, holder in owners.items():
        found.setdefault(holder, set()).update({(place, ""), (place, buildings.get(place, ""))})
    return found


def yields_cause(number: int) -> str:
    return f"yields {number}"


_FREE = ("", None)
