"""The places that players start with."""

from collections.abc import Mapping, Sequence

from rulesets.dice import Dice, shuffled
from rulesets.facts import Fact
from rulesets.island.state import PlayerKey
from rulesets.systems.book import Book, Entry
from rulesets.systems.land import Land
from rulesets.systems.realm import Deal, Holder, PlaceKey
from rulesets.systems.stakes import at_stake
from rulesets.systems.state import Recorder, State
from rulesets.systems.system import System

Shares = dict[Holder, list[PlaceKey]]
MOST_FRONTS = 12


class Dealt(Entry, kind="places_dealt"):
    players: tuple[PlayerKey, ...]
    places: dict[PlaceKey, Holder]
    homes: dict[PlayerKey, PlaceKey]
    is_protected: bool = False

    def enter(self, book: Book, number: int) -> None:
        book.dealt |= set(self.players)
        book.record(f"deal {len(book.dealt)}", Deal(self.places, self.homes, self.is_protected))
        book.announced |= {place: (holder, None) for place, holder in self.places.items()}


def deal(system: System, state: State, dice: Dice) -> list[Fact]:
    """To newcomers, from the free places. One who joins a team that has land gets no more."""
    rules, land, book = system.places, state.land, state.book
    if not (rules and land):
        return []
    players = [key for key in state.still_in() if key not in book.dealt]
    if not players:
        return []
    settled = {state.holder(key) for key in book.dealt if key in state.seats}
    members: dict[Holder, list[PlayerKey]] = {}
    for key in players:
        if state.holder(key) not in settled:
            members.setdefault(state.holder(key), []).append(key)
    taken = book.realm.owners.keys() | at_stake(system, state)
    free = [place for place in land.places if place not in taken]
    rolls = Recorder(dice)
    shares: Shares = {}
    if members and rules.start:
        wanted = _numbers(members, rules.start, len(free))
        shares = _chosen(state, members, free)
        order = _lots(land, free, rolls, f"places / {len(book.dealt)}")
        if rules.layout == "list":
            _deal_cards(shares, wanted, order)
        elif system.teams:
            shares = _levelled(land, shares, wanted, order, set(book.realm.owners))
        else:
            _seed(land, shares, order, set(book.realm.owners), is_front=False)
            _grow(land, shares, wanted, order)
    homes = _homes(state, members, shares)
    places = {place: holder for holder, share in shares.items() for place in share}
    return [*rolls.told("places"), Dealt(tuple(players), places, homes, rules.home == "protected")]


def _numbers(members: Mapping[Holder, list[PlayerKey]], each: int, free: int) -> dict[Holder, int]:
    """Uneven teams start level, unless that would leave a player with no home."""
    level = min(each * sum(map(len, members.values())), free) // len(members)
    return {holder: max(level, len(keys)) for holder, keys in members.items()}


def _chosen(state: State, members: Mapping[Holder, list[PlayerKey]], free: list[str]) -> Shares:
    """The starts that the arbiter has assigned."""
    shares: Shares = {holder: [] for holder in members}
    left = set(free)
    for holder, keys in members.items():
        for start in (state.seats[key].start for key in keys):
            if start in left:
                left.remove(start)
                shares[holder].append(start)
    return shares


def _lots(land: Land, free: Sequence[PlaceKey], dice: Dice, label: str) -> list[PlaceKey]:
    """Marked starts first. A large map is cut like a pack of cards, to keep the rolls few."""
    starts = [place for place in free if place in land.starts]
    rest = [place for place in free if place not in land.starts]
    if len(rest) > 200:
        cut = dice.roll(len(rest), f"{label} / cut")
        return [*shuffled(starts, dice, f"{label} / starts"), *rest[cut:], *rest[:cut]]
    return [*shuffled(starts, dice, f"{label} / starts"), *shuffled(rest, dice, label)]


def _deal_cards(shares: Shares, wanted: Mapping[Holder, int], order: Sequence[PlaceKey]) -> None:
    given = {place for share in shares.values() for place in share}
    for place in order:
        short = [holder for holder in shares if len(shares[holder]) < wanted[holder]]
        if short and place not in given:
            shares[min(short, key=lambda holder: len(shares[holder]))].append(place)


def _levelled(
    land: Land,
    chosen: Shares,
    wanted: Mapping[Holder, int],
    order: Sequence[PlaceKey],
    held: set[PlaceKey],
) -> Shares:
    """Of several ways to draw the front, the one that leaves the teams nearest in worth."""
    tried = []
    for cut in range(min(MOST_FRONTS, len(order))):
        shares = {holder: list(share) for holder, share in chosen.items()}
        lots = [*order[cut:], *order[:cut]]
        _seed(land, shares, lots, held, is_front=True)
        _grow(land, shares, wanted, lots)
        worth = [sum(map(land.worth, share)) for share in shares.values()]
        tried.append((max(worth) - min(worth), shares))
        # On a large map, chance evens out by itself.
        if tried[-1][0] <= 1 or len(order) > 300:
            break
    return min(tried, key=lambda each: each[0], default=(0, chosen))[1]


def _seed(
    land: Land, shares: Shares, order: Sequence[PlaceKey], held: set[PlaceKey], *, is_front: bool
) -> None:
    """A first place for each: a marked start, or else as far from the others as can be."""
    held = held | {place for share in shares.values() for place in share}
    far = len(land.places)
    gaps = dict.fromkeys(order, far)

    def keep_away_from(place: PlaceKey) -> None:
        crossed = land.geography.distances(place)
        for each in gaps:
            gaps[each] = min(gaps[each], crossed.get(each, far))

    for place in held:
        keep_away_from(place)
    for share in shares.values():
        left = [place for place in order if place not in held]
        if share or not left:
            continue
        if is_front and not held:  # an edge of the map, so that the front runs across it
            crossed = land.geography.distances(left[0])
            share.append(max(left, key=lambda place: crossed.get(place, 0)))
        else:
            share.append(max(left, key=lambda p: (not is_front and p in land.starts, gaps[p])))
        held.add(share[0])
        keep_away_from(share[0])


def _grow(
    land: Land, shares: Shares, wanted: Mapping[Holder, int], order: Sequence[PlaceKey]
) -> None:
    """In turn, each adds the bordering place that is most its own. Each stays in one piece."""
    far, lot = len(land.places), {place: n for n, place in enumerate(order)}
    free = set(order).difference(*shares.values())
    growing = [holder for holder, share in shares.items() if 0 < len(share) < wanted[holder]]
    if not growing:
        return
    crossed = {h: land.geography.distances(share[0]) for h, share in shares.items() if share}

    def claim(holder: Holder, place: PlaceKey) -> tuple[int, int, int]:
        own = crossed[holder].get(place, far)
        others = (each.get(place, far) for h, each in crossed.items() if h != holder)
        return own - min(others, default=0), own, lot[place]

    while growing:
        holder = min(growing, key=lambda holder: len(shares[holder]))
        near = {n for own in shares[holder] for n in land.geography.neighbours[own]} & free
        if near:
            shares[holder].append(min(near, key=lambda place: claim(holder, place)))
            free.remove(shares[holder][-1])
        if not near or len(shares[holder]) == wanted[holder]:
            growing.remove(holder)


def _homes(
    state: State, members: Mapping[Holder, list[PlayerKey]], shares: Shares
) -> dict[PlayerKey, PlaceKey]:
    homes: dict[PlayerKey, PlaceKey] = {}
    for holder, share in shares.items():
        left = dict.fromkeys(share)
        for key in sorted(members[holder], key=lambda key: state.seats[key].start not in left):
            start = state.seats[key].start
            if home := start if start in left else next(iter(left), ""):
                homes[key] = home
                del left[home]
    return homes
