"""Hex games to measure: two at one screen, with their actions chosen beforehand."""

from random import Random
from typing import NamedTuple

from battles.online.hosting import host_match
from battles.online.models import Match
from battles.online.play import Play
from rulesets.dice import SeededDice
from rulesets.games import KEYS, game_of
from rulesets.hexes.actions import Action
from rulesets.hexes.playing import at_random
from rulesets.hexes.views import Focus
from supplyline.accounts.models import User


class Scenario(NamedTuple):
    counters: int
    game: str
    key: str


def largest_scenarios() -> list[Scenario]:
    """Each game's, by its counters."""
    return [max(_scenarios(key)) for key in KEYS]


def host(scenario: Scenario) -> tuple[User, Match]:
    user = User.objects.create(email=f"host{User.objects.count()}@example.org", name="Host")
    pack = game_of(scenario.game).house_pack()
    match = host_match(
        by=user, game=scenario.game, pack=pack, scenario=scenario.key, side="a", opponent="here"
    )
    return user, match


def script(match: Match, most: int) -> list[Action]:
    """Random legal actions from the present on. Nothing is saved, and the dice will repeat."""
    play = Play(Match.objects.get(pk=match.pk))
    choose, rng = at_random(match.rules), Random(1)
    actions: list[Action] = []
    while play.match.deciding and len(actions) < most:
        actions.append(choose(play.match.position, rng))
        play.decide(actions[-1])
    return actions


def _scenarios(key: str) -> list[Scenario]:
    game = game_of(key)
    pack, found = game.house_pack(), []
    for listing in game.scenarios(pack):
        state = game.setup(game.ground(pack, listing.key), SeededDice("benchmark")).state
        found.append(Scenario(len(game.view(state, None, Focus()).counters), key, listing.key))
    return found
