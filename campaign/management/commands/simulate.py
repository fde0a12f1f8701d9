import json
import tomllib
from argparse import ArgumentTypeError
from pathlib import Path
from random import Random
from time import perf_counter, process_time
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.utils.translation import gettext as _

from campaign.maps.chart import Chart
from campaign.maps.errors import MapError
from campaign.maps.generator import generate
from campaign.maps.pierria import pierria
from campaign.models.campaigns import MAX_PLAYERS
from campaign.state.system_files import fault_words, open_system
from rulesets.dice import child_seed
from rulesets.games import KEYS, game_of
from rulesets.hexes.actions import SIDES, Action, SideKey
from rulesets.hexes.playing import Strategy as HexStrategy
from rulesets.hexes.playing import at_random, play
from rulesets.island import simulation as island
from rulesets.island.bots import bot_order, random_order
from rulesets.systems.conflicts import BadSystem, checked
from rulesets.systems.files import PRESETS, preset
from rulesets.systems.simulation import Strategy, at_start, play_rounds
from rulesets.systems.system import System, with_changes
from rulesets.systems.teams import team_names
from rulesets.systems.transcript import transcript
from rulesets.systems.trial import TrialSums

STRATEGIES: dict[str, Strategy] = {"bot": bot_order, "random": random_order}
USUAL_PLAYERS, USUAL_ROUNDS = 8, 20


class Command(BaseCommand):
    help = "Plays whole campaigns or hex games between programs, and prints JSON."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add("game", metavar="SYSTEM", help=f"a system file, or one of: {', '.join(PRESETS + KEYS)}")
        add("--games", type=count, default=100, metavar="N", help="how many to play: 100")
        add("--seed", default="1", metavar="S", help="one seed gives one result")
        add = parser.add_argument_group("campaigns").add_argument
        add("--transcript", action="store_true", help="play one, and print its rounds")
        add("--players", type=count, metavar="N", help="8, or 7 on Pierria; a map is generated")
        add(
            "--teams", type=_sizes, default=(), metavar="N,N", help="their sizes; as even as can be"
        )
        add("--rounds", type=count, metavar="N", help="stop an open-ended one: 20")
        add("--set", action="append", type=_setting, default=[], metavar="KEY=VALUE")
        add("--random", action="store_true", help="random orders in place of the bots'")
        add("--seat", action="append", type=_seat, default=[], metavar="START=bot|random")
        add = parser.add_argument_group("hex games").add_argument
        add("--bots", choices=[*SIDES, "both"], help="the sides that bots play")
        add(
            "--against",
            choices=["random", "still", "advance"],
            default="random",
            help="how a side that no bot has plays: at random, standing and firing, or advancing",
        )
        add("--scenario", metavar="KEY", help="this scenario only")
        add("--timed", action="store_true", help="add each side's slowest answer, in seconds")

    def handle(self, *args: Any, **options: Any) -> None:
        run = _hex_game if options["game"] in KEYS else _campaigns
        try:
            figures = run(options["games"], options["seed"], options)
        except BadSystem as bad:
            raise CommandError("\n".join(fault_words(bad.faults))) from None
        except MapError as error:
            raise CommandError(str(error)) from None
        self.stdout.write(json.dumps(figures))


def count(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise ArgumentTypeError(_("Give a whole number of 1 or more."))
    return int(text)


def _sizes(text: str) -> tuple[int, ...]:
    return tuple(count(size.strip()) for size in text.split(","))


def _setting(text: str) -> tuple[tuple[str, ...], Any]:
    key, _equals, value = text.partition("=")
    path = tuple(key.strip().split("."))
    try:
        return path, tomllib.loads(f"value = {value}")["value"]
    except tomllib.TOMLDecodeError:
        return path, value  # the shell has taken a word's quotes away


def _seat(text: str) -> tuple[int, Strategy]:
    start, _equals, name = text.partition("=")
    if name not in STRATEGIES:
        raise ArgumentTypeError(_("Write a start's number, then =bot or =random."))
    return count(start), STRATEGIES[name]


def _system(options: dict[str, Any]) -> System:
    name = options["game"]
    try:
        system = preset(name) if name in PRESETS else _from_file(Path(name))
    except OSError:
        message = _("%(name)s is not a file that can be read, nor one of: %(keys)s.")
        raise CommandError(message % {"name": name, "keys": ", ".join(PRESETS + KEYS)}) from None
    return checked(with_changes(system.as_data(), dict(options["set"])))


def _from_file(path: Path) -> System:
    with path.open("rb") as file:
        return open_system(file)


def _campaigns(games: int, seed: str, options: dict[str, Any]) -> dict[str, Any]:
    system, teams = _system(options), options["teams"]
    players = sum(teams) or options["players"]
    if teams and len(teams) != len(team_names(system)):
        raise CommandError(_("Give one size for each of the system’s teams."))
    if not 2 <= (players or USUAL_PLAYERS) <= MAX_PLAYERS:
        raise CommandError(_("A campaign has 2 to %(most)d players.") % {"most": MAX_PLAYERS})
    chart, geography = None, None
    seats = dict.fromkeys(map(str, range(players or USUAL_PLAYERS)), STRATEGIES["bot"])
    if system.orders:
        number = int(seed) if seed.isdecimal() else int(child_seed(seed, "map")[:8], 16)
        chart = generate(players, number) if players else pierria()
        geography, seats = chart.geography(), _starts(chart, options)
        if options["game"] == "island" and not options["transcript"]:
            return _island(system, chart, seats, games, seed, options["rounds"])
    hqs = {f"p{n}": zone for n, zone in enumerate(seats, 1)}
    strategies = {key: seats[zone] for key, zone in hqs.items()}
    most = system.last_round or options["rounds"] or USUAL_ROUNDS
    if options["transcript"]:
        start = at_start(system, hqs, geography, teams=teams, seed=seed)
        rounds = play_rounds(system, start, strategies, seed, most)
        return transcript(system, start, rounds, chart.borders if chart else ())
    sums = TrialSums()
    for n in range(games):
        own = child_seed(seed, f"game {n}")
        start = at_start(system, hqs, geography, teams=teams, seed=own)
        rounds = play_rounds(system, start, strategies, own, most)
        sums.add(system, start, list(rounds))
    return sums.figures()


def _starts(chart: Chart, options: dict[str, Any]) -> dict[str, Strategy]:
    if any(number > len(chart.starts) for number, _strategy in options["seat"]):
        raise CommandError(_("This map has %(count)d starts.") % {"count": len(chart.starts)})
    chosen = {chart.starts[number - 1]: strategy for number, strategy in options["seat"]}
    return chosen or dict.fromkeys(chart.starts, random_order if options["random"] else bot_order)


def _island(
    system: System,
    chart: Chart,
    seats: dict[str, Strategy],
    games: int,
    seed: str,
    most: int | None,
) -> dict[str, Any]:
    start = at_start(system, {zone: zone for zone in seats}, chart.geography())
    wins = dict.fromkeys(sorted(seats), 0)
    finished = turns = 0
    began = perf_counter()
    for n in range(games):
        game = child_seed(seed, f"game {n}")
        *_earlier, last = play_rounds(system, start, seats, game, most or island.MAX_TURNS)
        finished += bool(last.winners)
        turns += last.round
        for zone in last.winners:
            wins[zone] += 1
    return {
        "games": games,
        "finished": finished,
        "turns": turns,
        "turns_per_second": round(turns / (perf_counter() - began), 1),
        "wins": wins,
    }


class Stopwatch:
    """The most processor time that each side took over decisions that it made in a row."""

    def __init__(self) -> None:
        self.slowest = dict.fromkeys(SIDES, 0.0)
        self.side, self.spent = "", 0.0

    def timed(self, side: SideKey, strategy: HexStrategy) -> HexStrategy:
        def choose(state: Any, rng: Random) -> Action:
            began = process_time()
            action = strategy(state, rng)
            self.spent = self.spent * (side == self.side) + process_time() - began
            self.side, self.slowest[side] = side, max(self.slowest[side], self.spent)
            return action

        return choose


def _hex_game(games: int, seed: str, options: dict[str, Any]) -> dict[str, Any]:
    game = game_of(options["game"])
    pack = game.house_pack()
    keys = [listing.key for listing in game.scenarios(pack)]
    if options["scenario"] not in (None, *keys):
        raise CommandError(
            _("Choose one of these scenarios: %(keys)s.") % {"keys": ", ".join(keys)}
        )
    grounds = [game.ground(pack, key) for key in keys if options["scenario"] in (None, key)]
    rivals = {"random": at_random(game), "still": game.still, "advance": game.advance}
    rival = rivals[options["against"]]
    watch = Stopwatch()
    players = {
        side: watch.timed(side, game.bot if options["bots"] in (side, "both") else rival)
        for side in SIDES
    }
    wins = dict.fromkeys([*SIDES, "draw"], 0)
    actions = 0
    began = perf_counter()
    for n in range(games):
        watch.side = ""
        played = play(game, grounds[n % len(grounds)], players, f"{seed}/{n}")
        actions += played.actions
        wins[played.winner or "draw"] += played.is_finished
    slowest = {side: round(seconds, 2) for side, seconds in watch.slowest.items()}
    return {
        "games": games,
        "finished": sum(wins.values()),
        "actions": actions,
        "actions_per_second": round(actions / (perf_counter() - began), 1),
        "wins": wins,
    } | ({"slowest_answer": slowest} if options["timed"] else {})
