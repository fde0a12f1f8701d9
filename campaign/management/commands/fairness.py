import json
from math import inf
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from campaign.fairness import chunks
from campaign.fairness.subject import starts_of
from campaign.fairness.tally import Tally
from campaign.management.commands.simulate import count
from campaign.maps.errors import MapError
from campaign.maps.generator import generate
from campaign.maps.pierria import pierria
from rulesets.island.state import Options


class Command(BaseCommand):
    help = "Tries our own maps as “Is this map fair?” does, and prints a line of JSON for each."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "players", nargs="*", type=count, help="of a generated island; with none, Pierria"
        )
        parser.add_argument("--games", type=count, default=chunks.GAMES, metavar="N")
        parser.add_argument("--seed", default=chunks.SEED, metavar="S", help="of the campaigns")
        parser.add_argument("--map-seed", type=int, default=1, metavar="N", help="of the islands")

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            charts = [generate(players, options["map_seed"]) for players in options["players"]]
        except MapError as error:
            raise CommandError(error) from None
        for chart in charts or [pierria()]:
            geography, starts = chart.geography(), starts_of(chart)
            games, seed = options["games"], options["seed"]
            tally = chunks.play(
                chunks.Chunk(geography, Options(), starts, Tally(), games, inf, seed)
            )
            shares = tally.shares(starts)
            gap = max((abs(share.share - 1 / len(starts)) for share in shares), default=0)
            figures = {
                "map": chart.name or "generated",
                "players": len(starts),
                "finished": tally.finished,
                "verdict": tally.verdict(starts),
                "widest_gap": round(100 * gap, 1),
                "error": round(100 * max((share.error for share in shares), default=0), 1),
                "turns": round(tally.length, 1),
                "battles_a_turn": round(tally.battles_a_turn, 1),
                "shares": {share.start: round(100 * share.share, 1) for share in shares},
            }
            self.stdout.write(json.dumps(figures))
            self.stdout.flush()
