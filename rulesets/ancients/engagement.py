"""A scenario for a campaign's battle."""

from collections.abc import Sequence

from rulesets.ancients.content import CAVALRY, AncientsPack, AncientsProfile
from rulesets.ancients.lines import CLASSES
from rulesets.hexes.actions import SIDES, SideKey
from rulesets.hexes.contract import BattleSetting, Json, Recruit
from rulesets.hexes.engagement import cover_of, heading, placement
from rulesets.hexes.grid import Hex
from rulesets.hexes.landscape import draw_rows
from rulesets.hexes.packs import require
from rulesets.phrases import phrase

COLUMNS, ROWS = 20, 18
FRONT_ROW = 12  # of the southern army, from 0
RANK = 16  # hexes, so that the largest army stands in six ranks
MOST_RECRUITS = 40
TURNS = 10

# Written as phrases so that they are translated when the scenario's text is read.
GOAL = phrase(
    "Break the enemy army. If neither army has broken after turn 10, the one that has lost the "
    "smaller share of its troop quality wins."
).text
FORCES = {"a": phrase("Southern army").text, "b": phrase("Northern army").text}


def scenario_for(pack: AncientsPack, engagement: BattleSetting) -> Json:
    rows = draw_rows(engagement.place, COLUMNS, ROWS, base=".", patches="HRHRH", margin=0)
    return {
        **heading(engagement),
        "goal": GOAL,
        "turns": TURNS,
        "map": rows,
        **{side: _force(pack, engagement, side) for side in SIDES},
    }


def _force(pack: AncientsPack, engagement: BattleSetting, side: SideKey) -> Json:
    recruits, here = engagement.sides[side], f"side {side}"
    profiles = {each.key: each for each in pack.units}
    ratings = {each.key: each for each in pack.leaders}
    require(
        1 <= len(recruits) <= MOST_RECRUITS,
        here,
        phrase("a side has 1 to %(most)s units", most=MOST_RECRUITS),
    )
    for kind in (recruit.type for recruit in recruits):
        require(
            kind in profiles or kind in ratings,
            here,
            phrase("there is no unit type “%(key)s”", key=kind),
        )
    # An army cannot fight without both a leader and a unit, so it is lent the plainest.
    guard = min(pack.units, key=lambda each: (not each.basic, each.points))
    captain = min(pack.leaders, key=lambda each: (not each.basic, each.points))
    units = [each for each in recruits if each.type in profiles]
    units = units or [Recruit(f"lent.{side}.unit", guard.key, guard.name)]
    chiefs = [each for each in recruits if each.type in ratings]
    chiefs = chiefs or [Recruit(f"lent.{side}.leader", captain.key, captain.name)]
    chiefs.sort(key=lambda each: (-ratings[each.type].strategy, -ratings[each.type].initiative))

    def placed(recruit: Recruit, column: int, row: int) -> Json:
        at = Hex.at(column, row) if side == "a" else Hex.at(COLUMNS - 1 - column, ROWS - 1 - row)
        return placement(recruit, at) | {"lent": recruit not in recruits}

    spots = _deploy([profiles[each.type] for each in units])
    posts = [COLUMNS // 2 + offset for offset in (0, -3, 3, -6, 6)]
    return {
        "name": FORCES[side],
        "edge": "south" if side == "a" else "north",
        "cover": cover_of(engagement, side),
        "leaders": [
            placed(each, posts[n % len(posts)], FRONT_ROW + 1 + n // len(posts) % 5)
            for n, each in enumerate(chiefs)
        ],
        "units": [placed(each, *spots[n]) for n, each in enumerate(units)],
    }


def _deploy(units: Sequence[AncientsProfile]) -> dict[int, tuple[int, int]]:
    """Each unit's column and row: centred ranks, with a class together and horse on the wings."""
    horse = [n for n, unit in enumerate(units) if unit.kind in CAVALRY]
    foot = sorted(set(range(len(units))) - set(horse), key=lambda n: (CLASSES[units[n].kind], n))
    ranks: list[dict[int, int]] = [{}]
    for n in (*horse[::2], *foot, *horse[1::2]):
        width = 2 if units[n].kind == "PH" else 1
        if sum(ranks[-1].values()) + width > RANK:
            ranks.append({})
        ranks[-1][n] = width
    spots = {}
    for depth, rank in enumerate(ranks):
        column = (COLUMNS - sum(rank.values())) // 2
        for n, width in rank.items():
            spots[n] = (column, FRONT_ROW + depth)
            column += width
    return spots
