"""The key to the board: what each number, ground and marking means."""

from collections.abc import Mapping

from rulesets.hexes.grid import Hex
from rulesets.hexes.views import Term, Terrain
from rulesets.phrases import phrase
from rulesets.walkers.state import WalkersState

GROUND: Mapping[Terrain, Term] = {
    "plain": Term(phrase("Open ground"), phrase("It costs 1 MP, and hides nothing."), "plain"),
    "snow": Term(
        phrase("Snow"), phrase("It is slow going, except on skis or for hovers and flyers."), "snow"
    ),
    "forest": Term(
        phrase("Forest"),
        phrase(
            "It costs 3 MP, blocks sight and is closed to landships. Nobody sees into or out of it "
            "at 5 hexes or more."
        ),
        "forest",
    ),
    "hill": Term(
        phrase("Hill"),
        phrase(
            "It costs a walker 3 MP, blocks sight and is closed to landships. A shot up at it "
            "counts 1 hex longer."
        ),
        "hill",
    ),
}
OBJECTIVE = Term(
    phrase("Marked hex"),
    phrase("Its points go to the side that alone has ground units there after the last turn."),
    "goal",
)
EXIT = Term(phrase("Exit"), phrase("A runner that ends its move here has got through."), "goal")
TERMS = (
    Term(
        phrase("Numbers on the counter"),
        phrase("Along its foot: firepower, armour and movement points. In its corner: its number."),
    ),
    Term(
        phrase("Firepower"), phrase("A hit does firepower less armour in damage, with a die each.")
    ),
    Term(phrase("Armour"), phrase("It is taken off the firepower of each shot that hits.")),
    Term(phrase("Durability"), phrase("The damage that it can still take. At 0 it is a wreck.")),
    Term(phrase("Movement points (MP)"), phrase("What it may spend on one move.")),
    Term(
        phrase("Short, medium and long range"),
        phrase("Where each band ends, in hexes. A nearer band is easier to hit in."),
    ),
    Term(phrase("Pilot’s hit value"), phrase("It is added to the roll needed, so minus helps.")),
    Term(phrase("Spent"), phrase("A grey counter can neither move nor attack until it recovers.")),
    *GROUND.values(),
    OBJECTIVE,
    EXIT,
    Term(phrase("In reach"), phrase("The picked unit can move here."), "reach"),
    Term(
        phrase("Target"),
        phrase("The picked unit can shoot here. Hexes that it cannot see are in shadow."),
        "target",
    ),
)


def terms_at(state: WalkersState, place: Hex) -> list[Term]:
    marks = ((OBJECTIVE, state.ground.objectives), (EXIT, state.ground.exits))
    return [GROUND[state.terrain[place]], *(term for term, hexes in marks if place in hexes)]
