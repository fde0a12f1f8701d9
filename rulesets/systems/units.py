"""Units in games: who took the field, who fell, what each earned, and rulings on their records."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace

from rulesets.dice import Dice
from rulesets.facts import Fact
from rulesets.island.state import ModelKey, PlayerKey
from rulesets.phrases import phrase
from rulesets.results import Result
from rulesets.systems.amounts import MOST, roll_amount
from rulesets.systems.book import Book, Entry, Game, GameKey
from rulesets.systems.careers import Career, Happening, UnitChange, careers_of
from rulesets.systems.state import NotAllowed, Recorder, State
from rulesets.systems.system import System, UnitCounterRules, folded

MOST_MERIT = 1000  # of one counter, for one unit in one game
MOST_MISSES = 100
Gains = dict[ModelKey, dict[str, int]]

NO_SUCH_UNIT = phrase("There is no such unit.")


class AfterGame(Entry):
    """One player's part in what follows a game. A later one of its kind takes its place."""

    game: GameKey
    player: PlayerKey

    @classmethod
    def cause(cls, game: GameKey, player: PlayerKey) -> str:
        return f"{cls.kind} / {game} / {player}"

    def changes(self) -> Mapping[ModelKey, UnitChange]:
        return {}

    def enter(self, book: Book, number: int) -> None:
        cause = self.cause(self.game, self.player)
        number = book.happenings[cause].round if cause in book.happenings else number
        book.happenings[cause] = Happening(number, self, self.player, self.changes(), self.game)


class Outing(AfterGame, kind="outing"):
    units: dict[ModelKey, str]  # the name of each in the list, as it was then
    fell: dict[ModelKey, int]  # with the modifier to its rolls
    resting: tuple[ModelKey, ...] = ()  # each serves one of the games that it must miss
    benched: tuple[ModelKey, ...] = ()  # fit, and left out by its player
    came_with: Gains | None = None  # the counters in its list, before its first game
    gains: Gains | None = None
    added: tuple[ModelKey, ...] = ()  # those of the fallen whom the result did not name
    is_checked: bool = False  # its player has said who fell

    @property
    def fielded(self) -> list[ModelKey]:
        keys = [key for key in self.units if key not in (*self.resting, *self.benched)]
        return sorted(keys, key=lambda key: (len(key), key))  # a database may reorder keys

    def changes(self) -> Mapping[ModelKey, UnitChange]:
        starts, gains = self.came_with or {}, self.gains or {}
        return {
            key: UnitChange(
                name, starts.get(key, {}), gains.get(key, {}), misses=-(key in self.resting)
            )
            for key, name in self.units.items()
            if key not in self.benched
        }


class Merited(AfterGame, kind="merited"):
    """What a player adds for their units' deeds."""

    units: dict[ModelKey, str]
    gains: Gains

    def changes(self) -> Mapping[ModelKey, UnitChange]:
        return {key: UnitChange(self.units[key], gains=each) for key, each in self.gains.items()}


class Debriefed(AfterGame, kind="debriefed"):
    """The player has come to the end of their sequence, or it was ended for them."""


class UnitRuled(Entry, kind="unit_ruled"):
    player: PlayerKey
    unit: ModelKey
    name: str
    why: str
    is_dead: bool | None = None
    mark: str = ""
    cured: str = ""
    misses: int = 0
    gains: dict[str, int] | None = None

    def enter(self, book: Book, number: int) -> None:
        change = UnitChange(
            self.name, None, self.gains or {}, self.is_dead, self.mark, self.cured, self.misses
        )
        book.happenings[f"ruling {book.unit_rulings}"] = Happening(
            number, self, self.player, {self.unit: change}
        )
        book.unit_rulings += 1


def outing_of(book: Book, game: GameKey, player: PlayerKey) -> Outing | None:
    found = book.happenings.get(Outing.cause(game, player))
    return found.cause if found and isinstance(found.cause, Outing) else None


def has(book: Book, kind: type[AfterGame], outing: Outing) -> bool:
    return kind.cause(outing.game, outing.player) in book.happenings


def open_outings(book: Book) -> list[Outing]:
    """Those whose sequence is not over, the oldest first."""
    causes = (happening.cause for happening in book.happenings.values())
    return [each for each in causes if isinstance(each, Outing) and not has(book, Debriefed, each)]


def record_games(
    system: System, state: State, results: Mapping[GameKey, Result], dice: Dice
) -> list[Fact]:
    """A friendly leaves no trace on a record, and nor does a game that nobody played."""
    told: list[Fact] = []
    book = state.book
    for key, result in results.items():
        game = book.games.get(key)
        for player, listed in result.listed.items():
            if not (game and game.counts_for(player)) or outing_of(book, key, player):
                continue
            careers = careers_of(book.happenings, player)
            known = {unit: careers.get((player, unit)) or Career() for unit in listed}
            living = {unit: listed[unit] for unit in listed if not known[unit].is_dead}
            fell = result.casualties.get(player, {})
            starts = {u: known[u].starts or each.starts for u, each in living.items()}
            outing = Outing(
                game=key,
                player=player,
                units={unit: each.name for unit, each in living.items()},
                fell={unit: modifier for unit, modifier in fell.items() if unit in living},
                resting=tuple(unit for unit, each in living.items() if each.is_resting),
                came_with={unit: dict(each) for unit, each in starts.items() if each} or None,
            )
            told += _with_gains(system, game, outing, dice)
    return told


def say_who_fell(
    system: System,
    state: State,
    game: GameKey,
    player: PlayerKey,
    fell: Collection[ModelKey],
    benched: Collection[ModelKey],
    dice: Dice,
) -> list[Fact]:
    """A player may add to the casualties that the sides agreed, and never take one away."""
    outing = require_open(state.book, game, player)
    if not {*fell, *benched} <= outing.units.keys() - set(outing.resting):
        raise NotAllowed(NO_SUCH_UNIT)
    fallen = {**dict.fromkeys(fell, 0), **outing.fell}
    left_out = tuple(key for key in outing.units if key in benched and key not in fallen)
    if outing.is_checked:
        if (fallen, set(left_out)) == (outing.fell, set(outing.benched)):
            return []
        raise NotAllowed(phrase("You have already said who fell, so nothing was changed."))
    added = tuple(key for key in fallen if key not in outing.fell)
    checked = replace(outing, fell=fallen, benched=left_out, added=added, is_checked=True)
    return _with_gains(system, state.book.games[game], checked, dice, outing)


def add_merits(
    system: System, state: State, game: GameKey, player: PlayerKey, gains: Gains
) -> list[Fact]:
    outing = require_open(state.book, game, player)
    gains = {unit: {c: n for c, n in each.items() if n} for unit, each in gains.items()}
    gains = {unit: each for unit, each in gains.items() if each}
    counters = system.units.counters if system.units else {}
    if not gains.keys() <= set(outing.fielded):
        raise NotAllowed(NO_SUCH_UNIT)
    for counter, amount in (line for each in gains.values() for line in each.items()):
        if counter not in counters:
            raise NotAllowed(phrase("This campaign has no such counter."))
        if not 0 < amount <= MOST_MERIT:
            raise NotAllowed(phrase("Add from 0 to %(most)s.", most=MOST_MERIT))
    merited = Merited(game, player, {unit: outing.units[unit] for unit in gains}, gains)
    if earlier := state.book.happenings.get(Merited.cause(game, player)):
        if earlier.cause == merited:
            return []
        raise NotAllowed(phrase("You have already entered this step, so nothing was changed."))
    if not outing.is_checked:
        raise NotAllowed(phrase("Say who fell first."))
    return [merited]


def require_open(book: Book, game: GameKey, player: PlayerKey) -> Outing:
    outing = outing_of(book, game, player)
    if outing is None:
        raise NotAllowed(phrase("That game has no result that counts for you."))
    if has(book, Debriefed, outing):
        raise NotAllowed(phrase("You have finished with that game, so nothing was changed."))
    return outing


def rule_on_unit(system: System, state: State, ruling: UnitRuled) -> list[Fact]:
    """The caller has checked that the unit exists."""
    unit = ruling.player, ruling.unit
    career = careers_of(state.book.happenings, ruling.player).get(unit) or Career()
    gains = ruling.gains or {}
    if system.units is None or not gains.keys() <= system.units.counters.keys():
        raise NotAllowed(phrase("This campaign has no such counter."))
    if ruling.cured and ruling.cured not in career.marks:
        raise NotAllowed(phrase("The unit has no such mark."))
    is_in_bounds = 0 <= career.misses + ruling.misses <= MOST_MISSES and all(
        0 < abs(amount) <= MOST for amount in gains.values()
    )
    changes_life = ruling.is_dead not in (None, career.is_dead)
    if not (
        is_in_bounds and (changes_life or ruling.mark or ruling.cured or ruling.misses or gains)
    ):
        raise NotAllowed(phrase("That would change nothing, or take it past its bounds."))
    return [ruling if changes_life else replace(ruling, is_dead=None)]


def _with_gains(
    system: System, game: Game, outing: Outing, dice: Dice, before: Outing | None = None
) -> list[Fact]:
    """A unit that has fared as it had `before` keeps what it was given, and is not rolled for."""
    assert system.units is not None
    rolls, gains = Recorder(dice), {}
    for unit in outing.fielded:
        if before and (unit in before.fell) == (unit in outing.fell):
            earned = (before.gains or {}).get(unit, {})
        else:
            earned = {}
            for name, counter in system.units.counters.items():
                label = f"{game.key} / {outing.player} / {unit} / {name}"
                amounts = _amounts(counter, game, outing.player, has_fallen=unit in outing.fell)
                earned[name] = sum(roll_amount(n, rolls, f"{label} / {why}") for why, n in amounts)
        if earned := {name: amount for name, amount in earned.items() if amount}:
            gains[unit] = earned
    return [*rolls.told("gains"), replace(outing, gains=gains or None)]


def _amounts(
    counter: UnitCounterRules, game: Game, player: PlayerKey, *, has_fallen: bool
) -> Iterator[tuple[str, int | str]]:
    gains, verdict = {folded(cause): n for cause, n in counter.gains.items()}, game.verdict
    result = "loss" if verdict.winners else "draw"
    if player in verdict.winners:
        result = folded(verdict.margin) if folded(verdict.margin) in gains else "win"
    for cause in ("played", "casualty" if has_fallen else "survived", result):
        yield cause, gains.get(cause, 0)
