"""The one contract between a hex game and everything that runs it."""

from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from rulesets.dice import Dice
from rulesets.events import Event
from rulesets.hexes.actions import Action, SideKey
from rulesets.hexes.grid import Hex
from rulesets.hexes.views import Focus, Lesson, Panel, Term, Tile, Told, View
from rulesets.phrases import Phrase, phrase

Json = dict[str, Any]
State = TypeVar("State")

ASK = {"ask": phrase("Ask me each time")}


class ContentError(ValueError):
    """A data file that cannot be used. Its message names the place and the cause."""

    def __init__(self, *faults: tuple[str, Phrase]) -> None:
        self.faults = faults

    def worded(self, translate: Callable[[str], str] = str) -> str:
        return "; ".join(f"{place}: {cause.worded(translate)}" for place, cause in self.faults)

    def __str__(self) -> str:
        return self.worded()


class Step(NamedTuple, Generic[State]):
    state: State
    events: Sequence[Event] = ()


class Ending(NamedTuple):
    winner: SideKey | None  # None is a draw
    why: Phrase


class Listing(NamedTuple):
    """A scenario, as it is offered."""

    key: str
    name: Phrase
    story: Phrase
    sides: Mapping[SideKey, Phrase]
    goal: Phrase


class StandingQuestion(NamedTuple):
    """Something that a side may answer once for the whole game, and not be asked each time."""

    key: str
    words: Phrase
    answers: Mapping[str, Phrase]  # `ASK` is always among them
    default: str


class UnitType(NamedTuple):
    """What a campaign's detachment is built from."""

    key: str
    name: str
    points: int
    card: Panel
    is_basic: bool = False  # fit for a garrison
    is_leader: bool = False


class Recruit(NamedTuple):
    key: str  # becomes the unit's key
    type: str
    name: str
    arm: int = 0
    leg: int = 0


class BattleSetting(NamedTuple):
    """A campaign's battle, from which a game draws a scenario."""

    place: str  # the same place gives the same ground
    sides: Mapping[SideKey, Sequence[Recruit]]
    cover: Mapping[SideKey, int]  # pieces that the side places before the first turn


class HexGame(Protocol[State]):
    """A pack is a game's units, tables and scenarios as JSON. A state is frozen.

    A battle keeps its *ground*: the pack, cut down to the one scenario that it began with.
    """

    key: str
    name: Phrase
    questions: Sequence[StandingQuestion]
    terms: Sequence[Term]

    def house_pack(self) -> Json: ...

    def check_pack(self, pack: object) -> Json:
        """Returns it as it is to be stored, or raises ContentError."""

    def scenarios(self, pack: Json) -> Sequence[Listing]: ...

    def ground(self, pack: Json, scenario: str) -> Json: ...

    def setup(self, ground: Json, dice: Dice) -> Step[State]: ...

    def dump(self, state: State) -> Json:
        """Only what changes in play, with its format's version; it does not grow with the game."""

    def load(self, ground: Json, dumped: Json) -> State: ...

    def load_beside(self, state: State, dumped: Json) -> State:
        """As `load`, but quicker, since it shares that state's ground."""

    def to_act(self, state: State) -> SideKey | None:
        """None once the game is over. Phases with nothing to decide have passed by themselves."""

    def movers(self, state: State) -> Sequence[str]:
        """The units that have at least one legal action now."""

    def legal_actions(self, state: State, unit: str = "") -> Sequence[Action]:
        """That unit's actions or, with no unit, the actions that need none."""

    def apply(self, state: State, action: Action, dice: Dice) -> Step[State]:
        """For a legal action. Each label is new in the game: a state counts its own rolls."""

    def standing_answer(self, state: State, answers: Mapping[str, str]) -> Action | None:
        """What the side to act has said that it always does here, if anything."""

    def ending(self, state: State) -> Ending | None: ...

    def tiles(self, state: State) -> Mapping[Hex, Tile]: ...

    def view(
        self,
        state: State,
        viewer: SideKey | None,
        focus: Focus,
        names: Mapping[SideKey, str] | None = None,
    ) -> View:
        """With no `names`, the sides go by the scenario's."""

    def lessons(self, state: State) -> Sequence[Lesson]:
        """In a scenario that teaches: the hints that fit this decision, most pressing first."""

    def tell(self, state: State, event: Event, names: Mapping[SideKey, str]) -> Told:
        """Words a stored event from its own data; `state` is any of that game's, for names."""

    def bot(self, state: State, rng: Random) -> Action: ...

    def still(self, state: State, rng: Random) -> Action:
        """Stands and fires. The bot is measured against this, and against `advance`."""

    def advance(self, state: State, rng: Random) -> Action:
        """Makes straight for the enemy, or for the exit."""

    def faults(self, state: State) -> Sequence[str]:
        """The invariants that this state breaks: none."""

    def unit_types(self, pack: Json) -> Sequence[UnitType]: ...

    def campaign_ground(self, pack: Json, engagement: BattleSetting) -> Json:
        """For 1 to 40 recruits a side."""

    def losses(self, state: State) -> Mapping[SideKey, Sequence[str]]:
        """The keys of the units that a campaign counts as casualties."""
