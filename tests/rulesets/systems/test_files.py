import json
from io import BytesIO, StringIO

import pytest
from django.core.management import CommandError, call_command

from campaign.state.system_files import open_system
from rulesets.island.state import Options
from rulesets.systems.conflicts import BadSystem, calendar_conflicts
from rulesets.systems.files import PRESETS, preset, read_system, write_system

DRAW = '[games]\nfrom = ["draw"]\n'
PHASES = (
    '[rounds]\ncount = 4\n[[phases]]\nname = "A"\nrounds = 2\n[[phases]]\nname = "B"\nrounds = 2\n'
)


def simulate(*arguments):
    out = StringIO()
    call_command("simulate", *arguments, stdout=out)
    return json.loads(out.getvalue())


@pytest.mark.parametrize("key", PRESETS)
def test_a_preset_survives_its_file_and_the_database(key):
    system = preset(key)
    assert read_system(write_system(system)) == system == system.model_validate(system.as_data())


def test_a_system_may_come_from_a_chat_with_its_amounts_as_a_rulebook_prints_them():
    system = read_system(
        f'```toml\n{DRAW}[counters.gold]\ngains = {{win = "+D6", loss = "–２"}}\n```'
    )
    assert system.counters["gold"].gains == {"win": "d6", "loss": -2}


def test_the_island_preset_is_the_usual_options():
    assert preset("island").options(1) == Options()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (DRAW + "drwa = 1", "games.drwa: there is no such field"),
        (DRAW + 'draw = "knockout"', "games.draw: it must be one of"),
        ("name = 'x'", "games.from: it must name a way"),
        ('[games]\nfrom = ["orders"]', r"games.from: orders need the section \[orders\]"),
        ("[orders]\nspeed = 2", "orders.speed: there is no such field"),
        (DRAW + "[force]\nstep = 5", "force.step: it needs force.limit"),
        (DRAW + "[counters.gold]\nstart = 'lots'", "counters.gold.start: it must be a whole"),
        (DRAW + "[counters.gold]\ngains = {won = 1}", "counters.gold.gains.won: it must be one"),
        (DRAW + "[counters.gold]\nmin = 5\nmax = 1", "counters.gold.min: it must be at most 1"),
        (DRAW + "[counters.wins]", "counters.wins: the name wins is already in use"),
        (DRAW + "[standings]\nby = ['glory']", "standings.by: glory is not one of: wins"),
        (DRAW + "[standings]\nladder = true\ntarget = 3", "standings.ladder: it cannot be used"),
        (DRAW + PHASES.replace("4", "5"), "phases: their rounds add up to 4"),
        (DRAW + PHASES + "set = {rounds.count = 9}", "phases.2.set.rounds.count: a phase cannot"),
        (DRAW + PHASES + "set = {games.odd = 3}", "phases.2.set.games.odd: it must be one of"),
        (
            f"{DRAW}[force]\nlimit = 9\nstep = 1\n{PHASES}set = {{force.limit = -1}}",
            "phases.2.set.force.limit: it must be at least 1",
        ),
        (DRAW + "a" + '."b".c' * 25 + " = 1", "TOML: line 3 cannot be read"),
        ("format = 2", "format: it must be one of: 1"),
        ("[games", r"TOML: line 1 cannot be read.*\[games"),
    ],
)
def test_a_fault_names_its_key_and_its_cause(text, message):
    with pytest.raises(BadSystem, match=message):
        read_system(text)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_reads_the_same_as_it_is_really_typed_and_saved(encoding):
    clean = "name = 'Ligue d’été à Orléans'\n[games]\nfrom = ['draw']\ndraw = 'round_robin'\n"
    typed = "Name = 'Ligue d’été à Orléans'\r\n\r\n[Games]\r\nFrom = 'Draw'\r\ndraw = 'Round robin'"
    assert open_system(BytesIO(typed.encode(encoding))) == read_system(clean)


def test_a_file_past_the_limit_is_refused():
    with pytest.raises(BadSystem, match="at most 200 KB"):
        open_system(BytesIO(b"#" * 200_001))


def test_limits_grow_and_a_phase_can_set_or_speed_them():
    force = DRAW + "[force]\nlimit = 500\nstep = 100\n" + PHASES
    for change, limits in [
        ("", [500, 600, 700, 800]),
        ("set = {force.limit = 2000}", [500, 600, 2000, 2100]),
        ('set = {"force.step" = 0}', [500, 600, 600, 600]),
    ]:
        assert [read_system(force + change).limit(n) for n in range(1, 5)] == limits


def test_a_calendar_cannot_wait():
    system = read_system(DRAW + PHASES + "set = {rounds.unplayed = 'wait'}")
    assert [key for key, _ in calendar_conflicts(system)] == ["phases.2.set.rounds.unplayed"]


def test_a_leagues_transcript_adds_up():
    told = simulate("league", "--players", "9", "--seed", "4", "--transcript")
    points = dict.fromkeys(told["teams"], 0)
    for each in told["rounds"]:
        for game in each["games"]:
            for side in game["sides"]:
                points[side] += 3 * (side in game["winners"]) + (not game["winners"])
        points[each["byes"][0]] += 3
    assert [each["limit"] for each in told["rounds"]] == [500, 750, 1000, 1250, 1500, 1750]
    assert told["counters"] == {key: {"points": total} for key, total in points.items()}


def test_on_the_weekly_island_everyone_has_a_game_or_the_lone_bye():
    told = simulate("island-weekly", "--players", "5", "--transcript")
    assert told["owners"] == {zone: key for key, zone in told["homes"].items()}
    for each in told["rounds"]:
        busy = {side for game in each["games"] for side in game["sides"]}
        assert sorted([*busy, *each["byes"], *each["out"]]) == sorted(told["teams"])
    assert told["winners"]


def test_an_open_ended_file_stops_where_it_is_told(tmp_path):
    (path := tmp_path / "ladder.toml").write_text(write_system(preset("ladder")))
    assert len(simulate(str(path), "--rounds", "3", "--transcript")["rounds"]) == 3
    with pytest.raises(CommandError, match=r"games.within: it must be at least 1"):
        simulate(str(path), "--set", "games.within=0")


def test_seats_pit_a_bot_against_a_random_player():
    told = simulate("island", "--games", "10", "--seat", "1=bot", "--seat", "4=random")
    assert sorted(told["wins"].values()) == [0, 10]
