"""The key to the board: what each number, ground and marking means."""

from collections.abc import Mapping

from rulesets.ancients.counters import name_of
from rulesets.ancients.state import AncientsState
from rulesets.hexes.grid import Hex
from rulesets.hexes.views import Term, Terrain
from rulesets.phrases import phrase

GROUND: Mapping[Terrain, Term] = {
    "plain": Term(phrase("Open ground"), phrase("It slows nobody, and blocks no shot."), "plain"),
    "rough": Term(
        phrase("Rough ground"),
        phrase("It is slow, blocks missiles, and costs heavy troops and cavalry a hit to enter."),
        "rough",
    ),
    "hill": Term(
        phrase("Hill"),
        phrase(
            "Climbing is slow, and costs heavy troops and cavalry a hit. Height helps in shock."
        ),
        "hill",
    ),
}
ZONE = Term(
    phrase("Zone of control"),
    phrase(
        "The hexes in front of a unit. An enemy that enters one must stop, and can leave only if "
        "it is faster."
    ),
    "zone",
)
RANGE = Term(
    phrase("Command range"), phrase("A leader can order only the units this near to him."), "range"
)
TERMS = (
    Term(
        phrase("Numbers on the counter"),
        phrase(
            "Along its foot: size, troop quality and movement points. In its corner: its number."
        ),
    ),
    Term(phrase("Size"), phrase("A side with twice the enemy’s size has the better of a shock.")),
    Term(
        phrase("Troop quality (TQ)"),
        phrase("The hits that rout the unit, and what it counts for if it is lost."),
    ),
    Term(phrase("Movement points (MP)"), phrase("What it may spend on one move.")),
    Term(
        phrase("Cohesion hits (it routs at its TQ)"),
        phrase("Hits do not weaken it until it routs. Away from the enemy, an order sheds some."),
    ),
    Term(
        phrase("Routed"),
        phrase("It runs for home, and is lost if it is hit again or gets there. Rally it first."),
    ),
    Term(
        phrase("Shock"),
        phrase(
            "Hand-to-hand fighting, when a leader ends his orders. An attack on a flank or the "
            "rear does double."
        ),
    ),
    Term(
        phrase("Initiative"),
        phrase("A leader’s orders in a phase. Leaders take their turns from the lowest up."),
    ),
    Term(
        phrase("Line commands a turn"),
        phrase("One moves a whole row of like units, in place of all his single orders."),
    ),
    Term(phrase("Charisma"), phrase("It helps the unit in his hex in shock, and helps to rally.")),
    Term(
        phrase("Momentum"),
        phrase("After his orders a leader may roll his initiative or less, to give orders again."),
    ),
    Term(
        phrase("Trump"),
        phrase(
            "A leader who has not acted may roll to go in place of one with less initiative. If he "
            "fails, he loses his turn."
        ),
    ),
    *GROUND.values(),
    ZONE,
    RANGE,
    Term(phrase("In reach"), phrase("The picked unit can move here."), "reach"),
    Term(phrase("Target"), phrase("An enemy that can be shot at, or will be attacked."), "target"),
    Term(phrase("Line"), phrase("The units that a line command would move."), "goal"),
)


def terms_at(state: AncientsState, place: Hex) -> list[Term]:
    found = [GROUND[state.land.tiles[place].terrain]]
    units = [unit.key for unit in state.units if place in state.zoc(unit)]
    near = [x.key for x in state.leaders if x.at.distance(place) <= state.ratings(x).range]
    chiefs = [key for key in near if state.phase and key == state.phase.leader]
    for term, keys in ((ZONE, units), (RANGE, chiefs)):
        if keys:
            whose = [name_of(state, key) for key in keys]
            name = phrase("%(term)s (%(whose)s)", term=term.name, whose=whose)
            found.append(term._replace(name=name))
    return found
