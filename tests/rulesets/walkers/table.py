"""A small table to set units on, and dice that roll what a test asks for."""

from dataclasses import replace

from rulesets.hexes.actions import Action
from rulesets.hexes.grid import Hex
from rulesets.walkers.game import GAME
from rulesets.walkers.ground import WalkersGround
from rulesets.walkers.state import WalkersState, WalkersUnit

TABLES = GAME.house_pack()["tables"]
PRE_EMPTIVE, MOVEMENT, MELEE, ADVANCING = 1, 2, 3, 5
ROW = 4


class Loaded:
    def __init__(self, *faces):
        self.faces, self.sides = list(faces), []

    def roll(self, sides, label):
        self.sides.append(sides)
        assert self.faces[0] <= sides
        return self.faces.pop(0)


def at(column, row=ROW):
    return Hex.at(column, row)


def unit(key, column, kind="walker", *, row=ROW, **details):
    """The key's first letter is its side. Details are those of its type, placement or state."""
    return {"key": key, "at": at(column, row), "kind": kind, **details}


def table(*units, road="", phase=ADVANCING, forms=(), first="a", **scenario):
    """`road` is the terrain of the middle row, from column 0."""
    ratings = {"firepower": 3, "armour": 1, "durability": 8, "mp": 4, "points": 10}
    types = [{"name": "Form", **ratings, **form} for form in forms]
    forces = {side: {"name": side, "units": []} for side in "ab"}
    pieces = []
    for details in map(dict, units):
        key, place = details["key"], details.pop("at")
        now = {name: details.pop(name) for name in WalkersUnit._fields[4:] if name in details}
        placed = {name: details.pop(name) for name in ("role", "arm", "leg") if name in details}
        types.append({"name": key, **ratings, **details})
        forces[key[0]]["units"].append(
            {"key": key, "type": key, "name": key, "at": place.name, **placed}
        )
        pieces.append(WalkersUnit(key, key[0], key, place, **now))
    rows = [road.ljust(20, ".") if row == ROW else "." * 20 for row in range(9)]
    texts = dict.fromkeys(("key", "name", "story", "goal"), "test")
    scenario = {**texts, "turns": 3, "first": "a", "map": rows, **forces, **scenario}
    pack = {"game": "walkers", "tables": TABLES, "units": types, "scenarios": [scenario]}
    pieces.sort(key=lambda piece: piece.side)
    return WalkersState(WalkersGround(GAME.check_pack(pack)), tuple(pieces), first, phase=phase)


def act(state, verb, key="", *faces, **details):
    """Plays a legal action, which must use up exactly those dice."""
    action, dice = Action(verb, key, **details), Loaded(*faces)
    assert action in GAME.legal_actions(state, key)
    state = GAME.apply(state, action, dice).state
    assert not dice.faces
    return state


def in_phase(state, phase):
    return replace(state, phase=phase)


def options(state, key, verb):
    actions = [action for action in GAME.legal_actions(state, key) if action.verb == verb]
    return {action.target or action.to for action in actions}


def wreck(key, column, kind="walker"):
    return unit(key, column, kind, status="wreck", damage=8)
