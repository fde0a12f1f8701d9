"""Hex games to measure: two at one screen, with their actions chosen beforehand."""

from collections.abc import Iterator
from itertools import chain, count, islice
from random import Random
from typing import NamedTuple

from battles.hexes.hosting import host_match
from battles.hexes.play import Play
from battles.models import Match
from battles.web.board.drawing.ground import draw_ground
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


class Move(NamedTuple):
    battle_id: int
    ground: str  # the digest of the terrain, which a browser already has
    number: int
    action: Action


def largest_scenarios() -> list[Scenario]:
    """Each game's, by its counters."""
    return [max(_scenarios(key)) for key in KEYS]


def script(scenario: Scenario, length: int) -> tuple[User, list[Move]]:
    """A player, and random legal actions for them, in as many games as it takes."""
    user = User.objects.create(email=f"host{User.objects.count()}@example.org", name="Host")
    games = chain.from_iterable(_game(user, scenario) for _ in count())
    return user, list(islice(games, length))


def _game(user: User, scenario: Scenario) -> Iterator[Move]:
    """No action is saved, and the dice will repeat."""
    pack = game_of(scenario.game).house_pack()
    match = host_match(
        by=user, game=scenario.game, pack=pack, scenario=scenario.key, side="a", opponent="here"
    )
    ground = draw_ground(match.rules.tiles(match.position)).digest
    play = Play(Match.objects.get(pk=match.pk))
    choose, rng, numbers = at_random(match.rules), Random(1), count(match.number)
    while play.match.deciding:
        action = choose(play.match.position, rng)
        yield Move(match.battle_id, ground, next(numbers), action)
        play.decide(action)


def _scenarios(key: str) -> list[Scenario]:
    game = game_of(key)
    pack, found = game.house_pack(), []
    for listing in game.scenarios(pack):
        state = game.setup(game.ground(pack, listing.key), SeededDice("benchmark")).state
        found.append(Scenario(len(game.view(state, None, Focus()).counters), key, listing.key))
    return found
