"""What a game shows of itself, in terms that the board can draw with no knowledge of its rules."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from rulesets.hexes.actions import Action, SideKey
from rulesets.hexes.grid import Hex
from rulesets.phrases import Phrase, named, phrase

Terrain = Literal["plain", "snow", "forest", "hill", "rough"]
Measure = Literal["hits", "damage"]
Tone = Literal["plain", "good", "warning", "bad"]
Wash = Literal["reach", "sight", "range", "zone", "target", "block", "path", "goal"]


def numbered(name: str, number: int) -> Phrase:
    """Namesakes are told apart by the number on their counters."""
    return phrase("%(name)s no. %(number)s", name=named(name), number=number)


def percent(chance: float) -> Phrase:
    """Only what is certain is 0% or 100%."""
    exact = round(100 * min(1, chance), 6)
    shown = min(99, max(1, round(exact))) if 0 < exact < 100 else round(exact)
    return phrase("%(chance)s%%", chance=shown)


def signed(number: int) -> str:
    return f"{number:+d}".replace("-", "−")


class Tile(NamedTuple):
    terrain: Terrain
    height: int = 0


class Counter(NamedTuple):
    key: str
    side: SideKey
    name: Phrase
    hexes: tuple[Hex, ...]  # two, for a unit that fills two
    symbol: str  # SVG path data in a box from -10 to 10, filled by the even-odd rule
    tag: str  # a few letters that tell it from its like
    ratings: str  # along its foot: "3·2·4"
    angle: int | None = None  # its facing, in degrees clockwise from east
    harm: tuple[int, int] = (0, 0)  # so many hits, out of so many
    look: Literal["ready", "active", "spent", "broken", "wreck"] = "ready"
    is_leader: bool = False  # drawn as a small disc that shares a hex
    marks: tuple[Phrase, ...] = ()  # "Spent", "Arm wound"
    measure: Measure = "hits"  # of its harm


class FactLine(NamedTuple):
    """A line of a table: a rating, a modifier, a chance, a leader in the order of activation."""

    label: Phrase
    value: str | Phrase = ""
    tone: Tone = "plain"
    unit: str = ""  # makes the line a way to pick that unit


class Term(NamedTuple):
    """An entry of the key. A fact whose label is its name can be tapped for its meaning."""

    name: Phrase
    meaning: Phrase
    sample: Terrain | Wash | None = None  # how the map shows it


class Lesson(NamedTuple):
    """A hint, shown until its side has made a decision with it in view."""

    key: str
    words: Phrase


class Panel(NamedTuple):
    title: Phrase
    facts: Sequence[FactLine]


class Offer(NamedTuple):
    action: Action
    words: Phrase  # on its button: "Fire at Gallop 2"
    at: Hex | None = None  # tapping this hex brings it up
    note: Phrase | None = None  # beside it: "58% to hit", "3 MP"
    facts: Sequence[FactLine] = ()  # shown before committing: each modifier, the spread of losses
    angle: int | None = None  # the facing that it leaves the unit with
    is_main: bool = False  # the likeliest thing to do next
    # While the player has chosen taps of this name, a tap on its hex does it at once…
    tap: Phrase | None = None
    is_weighty: bool = False  # …unless it is this, when the tap shows it first
    warning: Phrase | None = None  # to be read and confirmed first


class Focus(NamedTuple):
    """What the viewer has tapped: any unit, theirs or not, and then perhaps a hex."""

    unit: str = ""
    at: Hex | None = None


class View(NamedTuple):
    turn: int
    last_turn: int
    track: Sequence[Phrase]  # the phases of a turn
    now: int  # which of them it is
    prompt: Phrase  # what the side to act must decide, for someone who has never played
    counters: Sequence[Counter]
    washes: Mapping[Wash, Sequence[Hex]] = {}
    # Only for the side to act: the focused unit's actions, and those that need no unit.
    # With a hex in focus, those `at` it carry their facts.
    offers: Sequence[Offer] = ()
    panels: Sequence[Panel] = ()  # the focused unit, why a shot is blocked
    ray: tuple[Hex, Hex] | None = None  # a line of sight to draw
    aim: Phrase | None = None  # what the viewer must do to win, in a line
    goal: Phrase | None = None  # the scenario's own words for it
    score: Mapping[SideKey, Phrase] = {}
    forces: Mapping[SideKey, Phrase] = {}  # what the scenario calls each side
    here: Sequence[Term] = ()  # the ground of the hex in focus, and what reaches it


class Blow(NamedTuple):
    """Harm that an event did to a unit."""

    unit: str
    name: Phrase
    side: SideKey
    hits: int = 0
    fate: Phrase | None = None  # one word: "Wrecked"
    measure: Measure = "hits"


class Told(NamedTuple):
    """An event, as a line of the log."""

    words: Phrase
    side: SideKey | None = None
    dice: Sequence[int] = ()
    hexes: Sequence[Hex] = ()  # a move's way, or a shot's two ends, to draw as the last thing done
    faces: int = 6  # of each of its dice
    blows: Sequence[Blow] = ()
    is_major: bool = False  # a hit, a rout or a wreck, which is told first
