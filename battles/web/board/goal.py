"""A match's goal and score, as the board and the invitation show them."""

from typing import NamedTuple

from django.urls import reverse

from battles.hexes.wording import word
from battles.models import Match
from rulesets.hexes.actions import SideKey
from rulesets.hexes.views import View


class SideShown(NamedTuple):
    key: SideKey
    name: str
    colour: int
    score: str
    force: str  # what the scenario calls it, if that is not its name


class Goal(NamedTuple):
    aim: str
    words: str
    sides: list[SideShown]
    game: str
    pack: str
    rules_url: str


def goal_of(match: Match, view: View) -> Goal:
    sides = []
    for key, side in match.sides.items():
        score, force = (word(each.get(key, "")) for each in (view.score, view.forces))
        sides.append(SideShown(key, side.name, side.colour, score, force * (force != side.name)))
    rules = reverse("manual_page", args=[f"rules/{match.game}"])
    aim, words = word(view.aim or ""), word(view.goal or "")
    return Goal(aim, words, sides, word(match.rules.name), match.pack_name, rules)
