import json
from argparse import ArgumentParser, ArgumentTypeError
from time import perf_counter
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.utils.translation import gettext as _

from campaign.maps.pierria import pierria
from rulesets.games import KEYS, game_of
from rulesets.hexes.actions import SIDES
from rulesets.hexes.playing import at_random, play
from rulesets.island.bots import bot_order, random_order
from rulesets.island.simulation import simulate
from rulesets.island.state import Options


class Command(BaseCommand):
    help = "Plays whole games between programs, and prints the figures as JSON."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        games = parser.add_subparsers(title="games", dest="game", required=True)
        island = games.add_parser("island", help="campaigns for seven on Pierria")
        island.set_defaults(play=_island)
        _add_common_arguments(island)
        island.add_argument("--random", action="store_true", help="random players in place of bots")
        for key in KEYS:
            battles = games.add_parser(key, help="random legal games across its scenarios")
            battles.set_defaults(play=_hex_game)
            _add_common_arguments(battles)
            battles.add_argument(
                "--bots", choices=[*SIDES, "both"], help="the sides that bots play"
            )
            battles.add_argument("--scenario", metavar="KEY", help="this scenario only")

    def handle(self, *args: Any, **options: Any) -> None:
        figures = options["play"](options["games"], options["seed"], options)
        self.stdout.write(json.dumps(figures))


def _add_common_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--games", type=count, default=100, metavar="N", help="100 unless given")
    parser.add_argument("--seed", default="1", metavar="S", help="one seed gives one result")


def count(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise ArgumentTypeError(_("Give a whole number of 1 or more."))
    return int(text)


def _island(games: int, seed: str, options: dict[str, Any]) -> dict[str, Any]:
    chart = pierria()
    geography = chart.geography()
    strategy = random_order if options["random"] else bot_order
    wins = dict.fromkeys(sorted(chart.starts), 0)
    finished = turns = 0
    began = perf_counter()
    for outcome in simulate(geography, Options(), chart.starts, seed, range(games), strategy):
        finished += bool(outcome.winners)
        turns += outcome.turns
        for start in outcome.winners:
            wins[start] += 1
    return {
        "games": games,
        "finished": finished,
        "turns": turns,
        "turns_per_second": round(turns / (perf_counter() - began), 1),
        "wins": wins,
    }


def _hex_game(games: int, seed: str, options: dict[str, Any]) -> dict[str, Any]:
    game = game_of(options["game"])
    pack = game.house_pack()
    keys = [listing.key for listing in game.scenarios(pack)]
    if options["scenario"] not in (None, *keys):
        raise CommandError(
            _("Choose one of these scenarios: %(keys)s.") % {"keys": ", ".join(keys)}
        )
    grounds = [game.ground(pack, key) for key in keys if options["scenario"] in (None, key)]
    players = {
        side: game.bot if options["bots"] in (side, "both") else at_random(game) for side in SIDES
    }
    wins = dict.fromkeys([*SIDES, "draw"], 0)
    actions = 0
    began = perf_counter()
    for n in range(games):
        played = play(game, grounds[n % len(grounds)], players, f"{seed}/{n}")
        actions += played.actions
        wins[played.winner or "draw"] += played.is_finished
    return {
        "games": games,
        "finished": sum(wins.values()),
        "actions": actions,
        "actions_per_second": round(actions / (perf_counter() - began), 1),
        "wins": wins,
    }
