"""What each key of a system is called, for the editor, the log, the reference and the schema.

One with no line here goes by its own name. `*` stands for one entry of many.
"""

from collections.abc import Sequence
from typing import NamedTuple

from rulesets.phrases import Phrase, named, phrase


class KeyWords(NamedTuple):
    label: Phrase
    help: Phrase | None = None


_NAME, _WORTH, _YIELDS = phrase("Name"), phrase("Worth"), phrase("Pays each round")
_AMOUNT = phrase("A whole number, or dice such as 2d6*10.")
_EACH_LINE = phrase("One on each line.")
_NO_LIMIT = phrase("Empty for no limit.")
_NOT_FOR_SALE = phrase("Empty if it is not for sale.")
_IN_STANDINGS = phrase("In the standings.")

# fmt: off
WORDS: dict[str, tuple[Phrase] | tuple[Phrase, Phrase]] = {
    "name": (_NAME,),
    "about": (phrase("Description"), phrase("Players read it at the top of the rules.")),
    "rounds": (phrase("Rounds"),),
    "rounds.count": (phrase("Number of rounds"), _NO_LIMIT),
    "rounds.unplayed": (phrase("A game not played in time"),),
    "force": (phrase("Size of forces"),),
    "force.limit": (phrase("Points limit"), _NO_LIMIT),
    "force.step": (phrase("Points added each round"),),
    "games": (phrase("Getting a game"),),
    "games.from": (phrase("Games come from"),),
    "games.draw": (phrase("The draw pairs"),),
    "games.odd": (phrase("With an odd number of players"),),
    "games.scoring": (phrase("Games that count in a round"), phrase("Empty for all of them.")),
    "games.decline": (phrase("Declining a challenge"),),
    "games.within": (phrase("How many places up a challenge may go"), _NO_LIMIT),
    "games.scenarios": (phrase("Scenarios to deal"), _EACH_LINE),
    "results": (phrase("What is reported"),),
    "results.tallies": (phrase("Numbers that each side reports"), _EACH_LINE),
    "results.margins": (phrase("Margins of victory"), _EACH_LINE),
    "counters": (phrase("Counters"), phrase("Numbers that each player has: points, money, fame.")),
    "counters.*": (phrase("Counter"),),
    "counters.*.start": (phrase("To start with"), _AMOUNT),
    "counters.*.gains": (phrase("Gains"), _AMOUNT),
    "counters.*.min": (phrase("Never fewer than"), _NO_LIMIT),
    "counters.*.max": (phrase("Never more than"), _NO_LIMIT),
    "counters.*.spend": (phrase("Players may spend it"),),
    "standings": (phrase("Standings and awards"),),
    "standings.by": (phrase("Rank by"), phrase("Each after the first breaks ties.")),
    "standings.ladder": (phrase("Use a ladder instead"),),
    "standings.target": (phrase("Score that ends the campaign"), _NO_LIMIT),
    "standings.awards": (phrase("Awards"),),
    "standings.awards.*": (phrase("Award"),),
    "standings.awards.*.name": (_NAME,),
    "standings.awards.*.most": (phrase("For the most"),),
    "phases": (phrase("Phases"), phrase("Runs of rounds with rules of their own.")),
    "phases.*": (phrase("Phase"),),
    "phases.*.name": (_NAME,),
    "phases.*.rounds": (
        phrase("Number of rounds"), phrase("The campaign lasts as long as all its phases."),
    ),
    "phases.*.set": (phrase("What changes in this phase"),),
    "orders": (phrase("Orders on a map"), phrase("The island’s HQs, supply lines and retreats.")),
    "orders.points_to_win": (phrase("Points to win"),),
    "orders.centre_points": (phrase("Points for the centre"),),
    "orders.hq_penalty": (phrase("Penalty for a lost HQ"),),
    "orders.owner_defends": (phrase("An owner defends an empty zone"),),
    "orders.turn_limit": (phrase("Turn limit"), _NO_LIMIT),
    "orders.detachment": (phrase("Detachment points"),),
    "orders.garrison": (phrase("Garrison points"),),
    "orders.open_orders": (phrase("Orders are open, and given one after another"),),
    "orders.injury_table": (phrase("Injury table"),),
    "orders.injury_table.dead": (phrase("Dead, up to"),),
    "orders.injury_table.arm": (phrase("Arm wound, up to"),),
    "orders.injury_table.leg": (phrase("Leg wound, up to"),),
    "places": (phrase("Places"), phrase("Territory to fight for or to buy, as cards or a map.")),
    "places.layout": (phrase("Places are"),),
    "places.each": (phrase("Places made for each player"),),
    "places.start": (phrase("Of those, dealt at the start"),),
    "places.home": (phrase("A player’s first place"),),
    "places.home_kind": (phrase("The kind of that first place"),),
    "places.stake": (phrase("A game is fought for"),),
    "places.reach": (phrase("A player can take"),),
    "places.claim": (phrase("A place is taken by"),),
    "places.needs": (phrase("Wins that it takes"),),
    "places.currency": (phrase("Purchases are paid in"),),
    "places.prices": (phrase("Prices"),),
    "places.prices.free": (phrase("Price of a free place"), _NOT_FOR_SALE),
    "places.prices.beaten": (phrase("Price of a beaten rival’s place"), _NOT_FOR_SALE),
    "places.kinds": (phrase("Kinds of place"),),
    "places.kinds.*": (phrase("Kind of place"),),
    "places.kinds.*.value": (_WORTH, _IN_STANDINGS),
    "places.kinds.*.yields": (_YIELDS, _AMOUNT),
    "places.kinds.*.boon": (phrase("Advantage at the table"), phrase("The players apply it.")),
    "places.kinds.*.share": (
        phrase("How common it is"), phrase("A kind with 2 is made twice as often as one with 1."),
    ),
    "buildings": (phrase("Buildings"), phrase("Bought as a round closes. A place holds one.")),
    "buildings.*": (phrase("Building"),),
    "buildings.*.price": (phrase("Price"),),
    "buildings.*.value": (_WORTH, _IN_STANDINGS),
    "buildings.*.yields": (_YIELDS, _AMOUNT),
    "buildings.*.defence": (phrase("Defence"), phrase("A rival pays this much more for it.")),
    "teams": (phrase("Teams"), phrase("Sides that win or lose as one.")),
    "teams.names": (phrase("The teams’ names"), _EACH_LINE),
    "units": (phrase("Unit records"), phrase("Experience, ranks and injuries that last.")),
    "units.columns": (phrase("Columns in each list"), _EACH_LINE),
    "units.edit": (phrase("A list can be changed"),),
    "units.counters": (phrase("Units’ counters"), phrase("Such as experience.")),
    "units.counters.*": (phrase("Unit’s counter"),),
    "units.counters.*.gains": (phrase("Gains"), _AMOUNT),
    "units.counters.*.ranks": (phrase("Ranks"),),
    "units.counters.*.ranks.*": (phrase("Unit’s rank"),),
    "units.counters.*.ranks.*.at": (phrase("Reached at"),),
    "units.counters.*.ranks.*.name": (_NAME,),
    "tables": (phrase("Dice tables"), phrase("Injuries, advances, loot or anything else.")),
    "tables.*": (phrase("Dice table"),),
    "tables.*.dice": (phrase("Dice"), phrase("Such as d6, 2d6 or d66.")),
    "tables.*.when": (phrase("It is rolled"),),
    "tables.*.real_dice": (phrase("Players may roll real dice, and enter the result"),),
    "tables.*.rows": (phrase("Rows"), phrase("They cover each result of the dice exactly once.")),
    "tables.*.rows.*": (phrase("Row"),),
    "tables.*.rows.*.roll": (phrase("Roll of the dice"), phrase("Such as 7, 11-15, 6+ or 3-.")),
    "tables.*.rows.*.name": (_NAME,),
    "tables.*.rows.*.text": (phrase("Description"),),
    "tables.*.rows.*.dead": (phrase("The unit dies"),),
    "tables.*.rows.*.miss": (phrase("Games that the unit misses"),),
    "tables.*.rows.*.mark": (phrase("Lasting effect"), phrase("It stays on the unit’s record.")),
    "tables.*.rows.*.cure": (
        phrase("It ends the unit’s latest lasting effect"),
        phrase("One that came with a rank stays."),
    ),
    "tables.*.rows.*.gains": (phrase("Gains"), _AMOUNT),
}

# By the last part of a key, and then the choice or the cause of a gain.
CHOICES = {
    "unplayed.void": phrase("It is void"),
    "unplayed.draw": phrase("Call it a draw"),
    "unplayed.dice": phrase("Auto-resolve it"),
    "unplayed.carry": phrase("It has one round more, and then is void"),
    "unplayed.wait": phrase("Wait for the arbiter"),
    "from.orders": phrase("Orders on a map"),
    "from.challenge": phrase("Challenges"),
    "from.log": phrase("Players log the games that they have played"),
    "from.draw": phrase("A draw of all who have no game"),
    "draw.swiss": phrase("Those on a like score (Swiss)"),
    "draw.round_robin": phrase("Everyone with everyone, in turn"),
    "draw.random": phrase("At random"),
    "odd.bye": phrase("One has a bye"),
    "odd.three_way": phrase("Three share a game"),
    "decline.free": phrase("Costs nothing"),
    "decline.forfeit": phrase("Forfeits the game"),
    "layout.list": phrase("A list of cards"),
    "layout.map": phrase("On a map"),
    "home.protected": phrase("Can never be lost"),
    "home.open": phrase("Can be lost like any other"),
    "stake.free": phrase("A free place"),
    "stake.rival": phrase("A place of the opponent’s"),
    "stake.any": phrase("A free place, or the opponent’s"),
    "stake.none": phrase("No place"),
    "reach.any": phrase("Any place"),
    "reach.adjacent": phrase("Only a place that borders their own"),
    "claim.win": phrase("Winning there"),
    "claim.buy": phrase("Buying it"),
    "claim.influence": phrase("Winning there several times"),
    "edit.always": phrase("Between any two games"),
    "edit.in_supply": phrase("Only in supply"),
    "when.casualty": phrase("For each casualty, after a game"),
    "when.cut_off": phrase("For each casualty that is cut off"),
    "when.rank": phrase("When a unit reaches a rank"),
    "when.demand": phrase("Whenever someone asks"),
    "gains.win": phrase("A win"),
    "gains.draw": phrase("A drawn game"),
    "gains.loss": phrase("A loss"),
    "gains.bye": phrase("A bye"),
    "gains.round": phrase("Each round"),
    "gains.played": phrase("Taking part"),
    "gains.survived": phrase("Surviving the game"),
    "gains.casualty": phrase("Falling as a casualty"),
}
# fmt: on


def words_for(path: Sequence[str]) -> KeyWords:
    return KeyWords(*WORDS.get(".".join(path), (named(path[-1].replace("_", " ").capitalize()),)))
