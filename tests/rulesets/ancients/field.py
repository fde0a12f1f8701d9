"""A small battlefield, and dice that roll what a test asks for.

Places are (q, r) from the middle of the map. Side a faces north, so from (0, 0) its front hexes are
(0, -1) and (1, -1). Side b faces south, so from (0, -1) its front hexes are (0, 0) and (-1, 0).
"""

from rulesets.ancients.game import GAME
from rulesets.ancients.ground import AncientsGround, first_facing
from rulesets.ancients.state import AncientsState, AncientsUnit, Leader, Phase
from rulesets.hexes.actions import Action
from rulesets.hexes.grid import Hex

SPAN = 21
HORSE = ["HC", "RC", "LN", "LC"]
KINDS = ["PH", "HI", "LG", "MI", "LI", "SK", *HORSE, "EL"]
# Not the house pack's, so that it can be tuned.
TABLES = {
    "most_phases": 3, "leader_move": 6, "recovery": 2,
    "clear_cost": 1, "hard_cost": 2, "turn_cost": 1,
    "disordered": ["PH", "HI", *HORSE], "tireless": ["SK"],
    "to_hit": {"javelin": [5], "sling": [6, 7], "bow": [5, 7, 8]},
    "missile_hits": 1, "elephant_missile_hits": 2,
    "attacker_superior": {kind: ["SK"] for kind in KINDS}
    | {"PH": ["MI", "SK"], "LG": ["MI", "SK"], "EL": [*HORSE, "SK"]},
    "defender_superior": {"PH": ["MI", "EL"]},
    "most_for_size": 2, "phalanx_front": 2, "unsteady": ["MI", "RC"], "higher_ground": 1,
    "shock_from": [0, 3, 7, 10],
    "shock": [{"attacker": a, "defender": d} for a, d in ((4, 1), (3, 2), (2, 2), (2, 3), (1, 4))],
    "rampage_rolls": 3, "rampage_hexes": 3, "rampage_hits": 2, "break_percent": 35,
}  # fmt: skip


class Loaded:
    """Its faces are read 0–9."""

    def __init__(self, *faces):
        self.faces = list(faces)

    def roll(self, sides, label):
        assert sides == 10 and self.faces, label
        return self.faces.pop(0) + 1


def at(q, r):
    middle = Hex.at(SPAN // 2, SPAN // 2)
    return Hex(middle.q + q, middle.r + r)


def hexes(*places):
    return {at(*place) for place in places}


def unit(key, q, r, kind="HI", **details):
    """The key's first letter is its side. Details are those of its type, placement or state."""
    return {"key": key, "at": at(q, r), "kind": kind, "size": 4, "tq": 9, "move": 4, **details}


def routed(key, q, r, kind="HI", tq=9, **details):
    return unit(key, q, r, kind, tq=tq, hits=tq, status="routed", **details)


def leader(key, initiative=5, q=0, r=None, **details):
    r = (4 if key[0] == "a" else -8) if r is None else r
    ratings = {"range": 9, "initiative": initiative, "lines": 1, "charisma": 0, "strategy": 5}
    return {"key": key, "at": at(q, r), **ratings, **details}


def pack_of(pieces, land=None, turns=3, cover=0):
    """A side that is given no leader or no unit gets one, out of the way."""
    pieces = list(pieces)
    for side, r in (("a", 4), ("b", -4)):
        ours = [piece for piece in pieces if piece["key"][0] == side]
        if all("kind" in piece for piece in ours):
            pieces.append(leader(f"{side}-chief"))
        if not any("kind" in piece for piece in ours):
            pieces.append(unit(f"{side}-reserve", 6, r))
    pack = {"game": "ancients", "tables": TABLES, "units": [], "leaders": []}
    forces = {
        side: {"name": side, "edge": edge, "units": [], "leaders": []}
        for side, edge in (("a", "south"), ("b", "north"))
    }
    forces["a"]["cover"] = cover
    for piece in pieces:
        details = {k: v for k, v in piece.items() if k not in ("hits", "status", "moves")}
        key, part = piece["key"], "units" if "kind" in piece else "leaders"
        placed = {name: details.pop(name) for name in ("facing", "arm", "leg") if name in details}
        placed |= {"key": key, "type": key, "at": details.pop("at").name}
        forces[key[0]][part].append(placed)
        pack[part].append({"name": key, "points": 10, **details})
    signs = {at(*place): sign for place, sign in (land or {}).items()}
    rows = ["".join(signs.get(Hex.at(c, r), ".") for c in range(SPAN)) for r in range(SPAN)]
    texts = dict.fromkeys(("key", "name", "story", "goal"), "test")
    scenario = {**texts, "turns": turns, "map": rows, **forces}
    return GAME.check_pack({**pack, "scenarios": [scenario]})


def opening(*pieces, dice=(), **scenario):
    """The start of a battle."""
    return GAME.setup(pack_of(pieces, **scenario), Loaded(*dice)).state


def field(*pieces, **scenario):
    """In an orders phase of side a's last leader."""
    ground, given = AncientsGround(pack_of(pieces, **scenario)), {p["key"]: p for p in pieces}
    active, units, leaders = ground.scenario.a.leaders[-1].key, [], []
    for side in "ab":
        force = ground.scenario.force(side)
        for x in force.units:
            now = {k: v for k, v in given.get(x.key, {}).items() if k in AncientsUnit._fields[4:]}
            units.append(AncientsUnit(x.key, side, Hex.named(x.at), first_facing(force, x), **now))
        for x in force.leaders:
            status = "active" if x.key == active else "waiting"
            leaders.append(Leader(x.key, side, Hex.named(x.at), status))
    return AncientsState(ground, tuple(units), tuple(leaders), phase=Phase(active))


def act(state, verb, key="", *faces, **details):
    """Plays a legal action, which must use up exactly those dice."""
    action, dice = Action(verb, key, **details), Loaded(*faces)
    assert action in GAME.legal_actions(state, key)
    state = GAME.apply(state, action, dice).state
    assert not dice.faces
    assert not GAME.faults(state)
    return state


def move(state, key, q, r, *faces, facing=4):
    return act(state, "move", key, *faces, to=at(q, r), facing=facing)


def end(state, *faces):
    return act(state, "end", "", *faces)


def finish(state, *faces):
    """Ends the phase, and declines momentum."""
    return act(end(state), "decline", "", *faces)


def verbs(state, key=""):
    return {action.verb for action in GAME.legal_actions(state, key)}


def options(state, key, verb):
    return {x.target or x.to for x in GAME.legal_actions(state, key) if x.verb == verb}


def asked(state):
    return state.agenda[0].kind if state.agenda else None


def hits(state, *keys):
    return tuple(state.unit(key).hits for key in keys)
