"""A scenario for a campaign's battle."""

from rulesets.dice import SeededDice
from rulesets.hexes.actions import SIDES, SideKey
from rulesets.hexes.contract import BattleSetting, Json
from rulesets.hexes.engagement import cover_of, heading, placement
from rulesets.hexes.grid import Hex
from rulesets.hexes.landscape import draw_rows
from rulesets.hexes.packs import require
from rulesets.phrases import phrase

COLUMNS, ROWS, MARGIN = 18, 12, 4
TURNS = 8
OBJECTIVE_POINTS = 40

# Written as phrases so that they are translated when the scenario's text is read.
GOAL = phrase(
    "Wreck every enemy unit, or have more points after turn 8. A wrecked enemy is worth its "
    "points, and each marked hex that you alone hold is worth 40."
).text
FORCES = {"a": phrase("Western force").text, "b": phrase("Eastern force").text}


def scenario_for(engagement: BattleSetting) -> Json:
    is_snowy = SeededDice(engagement.place).roll(4, "snow") == 1
    patches = ("***" if is_snowy else "") + "FHFHF"
    rows = draw_rows(engagement.place, COLUMNS, ROWS, base=".", patches=patches, margin=MARGIN)
    # The middle rows stay open, so that landships can always reach the enemy and the objectives.
    for row in (ROWS // 2 - 1, ROWS // 2):
        rows[row] = rows[row].replace("F", ".").replace("H", ".")
    middle = (Hex.at(COLUMNS // 2 - 1, ROWS // 2 - 1), Hex.at(COLUMNS // 2, ROWS // 2))
    return {
        **heading(engagement),
        "goal": GOAL,
        "turns": TURNS,
        "first": "a",
        "map": rows,
        "objectives": [{"at": place.name, "points": OBJECTIVE_POINTS} for place in middle],
        **{side: _force(engagement, side) for side in SIDES},
    }


def _force(engagement: BattleSetting, side: SideKey) -> Json:
    recruits = engagement.sides[side]
    spots = [(column, row) for column in range(MARGIN) for row in range(ROWS)]
    spots.sort(key=lambda spot: abs(spot[1] - (ROWS - 1) / 2) + 3 * abs(spot[0] - 1.4))
    most = len(spots)
    require(
        1 <= len(recruits) <= most,
        f"side {side}",
        phrase("a side has 1 to %(most)s units", most=most),
    )
    if side == "b":
        spots = [(COLUMNS - 1 - column, ROWS - 1 - row) for column, row in spots]
    facing = 0 if side == "a" else 3
    return {
        "name": FORCES[side],
        "cover": cover_of(engagement, side),
        "units": [
            placement(recruit, Hex.at(*spot)) | {"facing": facing}
            for recruit, spot in zip(recruits, spots, strict=False)
        ],
    }
