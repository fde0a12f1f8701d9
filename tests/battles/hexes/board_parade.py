"""A game that only parades all that a view can hold, to show that the board needs no more."""

from rulesets.events import event
from rulesets.hexes.actions import Action
from rulesets.hexes.contract import Ending, Listing, StandingQuestion, Step
from rulesets.hexes.grid import Hex, neighbours, within
from rulesets.hexes.views import Counter, FactLine, Offer, Panel, Tile, Told, View
from rulesets.phrases import named, phrase

SPEAR = "M0-10l4 7H1.2V10h-2.4V-3H-4z"
START, FOE, STACK = Hex.named("0404"), Hex.named("0704"), Hex.named("0906")
MAP = (
    "ppffpphhpppp",
    "pfffphhhhprp",
    "ppfppphhpprr",
    "pppppppppppp",
    "prpppppppfpp",
    "rrppfpppppff",
)
LAND = {"p": "plain", "f": "forest", "h": "hill", "r": "rough"}
MISCHIEF = '<script>alert("%s")</script>'


class Parade:
    """The state is where the one unit stands, and whether it has struck."""

    key, name = "parade", named("Parade")
    terms = ()
    questions = (
        StandingQuestion("dodge", named("Dodge?"), {"ask": named("Ask"), "no": named("No")}, "ask"),
    )

    def scenarios(self, pack):
        sides = {"a": named("Red"), "b": named("Blue")}
        return [Listing("parade", self.name, self.name, sides, self.name)]

    def ground(self, pack, scenario):
        return {}

    def setup(self, ground, dice):
        return Step((START, False))

    def dump(self, state):
        return {"at": state[0].name, "struck": state[1]}

    def load(self, ground, dumped):
        return Hex.named(dumped["at"]), dumped["struck"]

    def to_act(self, state):
        return None if state[1] else "a"

    def movers(self, state):
        return [] if state[1] else ["hero"]

    def legal_actions(self, state, unit=""):
        if unit != "hero":
            return []
        steps = [Action("go", unit, to, way) for to in neighbours(state[0]) for way in range(6)]
        return [*steps, Action("strike", unit, FOE)]

    def apply(self, state, action, dice):
        if action.verb == "go":
            return Step((action.to, False), [event("went", way=[state[0].name, action.to.name])])
        struck = event("struck", way=[state[0].name, FOE.name], dice=[dice.roll(6, "strike")])
        return Step((state[0], True), [struck])

    def standing_answer(self, state, answers):
        return None

    def ending(self, state):
        return Ending("a", named("The foe fled.")) if state[1] else None

    def tiles(self, state):
        return {
            Hex.at(column, row): Tile(LAND[letter], 1 + (column == 7) if letter == "h" else 0)
            for row, letters in enumerate(MAP)
            for column, letter in enumerate(letters)
        }

    def lessons(self, state):
        return []

    def tell(self, state, event, names):
        way = [Hex.named(name) for name in event.data["way"]]
        words = phrase("%(side)s %(did)s.", side=names["a"], did=event.kind)
        return Told(words, "a", event.data.get("dice", ()), way)

    def view(self, state, viewer, focus, names=None):
        def counter(key, side, *hexes, **rest):
            return Counter(key, side, named(key), hexes, SPEAR, key[:2].upper(), "3·2·4", **rest)

        pike = Hex.named("0502"), Hex.named("0603")
        counters = [
            counter("hero", "a", state[0], angle=0),
            counter("king", "a", Hex.named("0203"), is_leader=True),
            counter("pikes", "a", *pike, angle=330, harm=(2, 7)),
            counter("foe", "b", FOE, angle=270, harm=(1, 3), marks=(named("Shaken"),)),
            counter("queen", "b", FOE, is_leader=True, look="active"),
            counter("x", "b", Hex.named("1104"))._replace(
                name=named(MISCHIEF), tag="<b>", ratings="&<"
            ),
            *(
                counter(look, "b", Hex.at(3 + place, 5), look=look, angle=180)
                for place, look in enumerate(("spent", "broken", "wreck"))
            ),
            *(counter(f"s{number}", "b", STACK, angle=240) for number in range(7)),
        ]
        offers = [self._offer(action) for action in self.legal_actions(state, focus.unit)]
        washes = {"reach": neighbours(state[0]), "target": [FOE], "zone": within(STACK, 0)}
        return View(
            turn=1,
            last_turn=3,
            track=[named("Orders"), named("Movement"), named("Shock")],
            now=1,
            prompt=named("Pick the hero."),
            counters=counters,
            washes=washes if focus.unit else {},
            offers=offers,
            panels=[Panel(named("Score"), [FactLine(named("The king"), "3", "good", "king")])],
            ray=(state[0], FOE) if focus.at == FOE else None,
        )

    def _offer(self, action):
        if action.verb == "go":
            words = named(f"Go, facing {action.facing}")
            return Offer(action, words, action.to, named("1 MP"), angle=60 * action.facing)
        facts = [FactLine(named("Flank"), "+2", "good"), FactLine(named("Uphill"), "-1", "bad")]
        return Offer(action, named("Strike"), FOE, named("58%"), facts, is_main=True)
