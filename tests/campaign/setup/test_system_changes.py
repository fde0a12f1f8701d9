"""Changing a system during play."""

import pytest
from django.urls import reverse

from battles.outcome import Outcome
from campaign.games.logged_games import log_game
from campaign.reports import history
from campaign.state import snapshots
from rulesets.systems.amendments import amended, stranded
from rulesets.systems.files import preset
from rulesets.systems.simulation import at_start, play_rounds
from rulesets.systems.tables import rolls_due
from tests.campaign.archive.midgame import exported, imported
from tests.campaign.club import Club
from tests.campaign.web.system_pages import Editor
from tests.rulesets.systems.club import system_like

pytestmark = pytest.mark.django_db


def play_round(club):
    for game in club.book.open_games():
        club.report(game, min(game.sides))


def log(club):
    return [line.text for line in history.lines_of(club.campaign, club.campaign.events.all())]


def test_a_change_is_logged_and_applies_from_the_next_round():
    club = Club(system=preset("league"))
    editor = Editor(club)
    editor.save("counters/1", {"gains-1": 10})
    editor.save("force", limit=1000)
    assert club.campaign.next_rules is None
    editor.act("adopt")
    assert log(club)[-1] == (
        "Arbiter changed the rules, from round 2: Size of forces › Points limit (500 → 1000) "
        "and Counters › Points › Gains › A win (3 → 10)."
    )
    rules = club.client("p1").get(reverse("campaign_rules", args=[club.id])).text
    assert "What you earn, A win: points +10" in rules
    play_round(club)
    assert (club.book.totals()["p1", "points"], club.book.open_games()[0].limit) == (3, 1250)
    assert snapshots.read(club.id, club.turn.opening).rules["force"]["limit"] == 1000
    play_round(club)
    assert (club.book.totals()["p1", "points"], club.campaign.next_rules) == (13, None)


def test_the_island_takes_new_rules_between_turns():
    club = Club()
    editor = Editor(club)
    editor.save("orders", points_to_win=2, open_orders="on")
    editor.act("adopt")
    club.play(p1="scout bog")
    assert (club.campaign.status, club.turn.open_orders) == ("running", True)
    club.call_time()
    club.call_time()
    assert club.campaign.status == "over"


def test_an_arbiter_who_plays_needs_consent():
    club = Club(system=preset("league"), arbiter_plays=True)
    editor = Editor(club)
    editor.save("counters/new", {"gains-1": 2}, entry_name="fame")
    editor.act("adopt")
    assert club.campaign.next_rules is None
    editor.save("force", limit=1)  # it was not asked for
    club.agree()
    waiting = club.campaign.next_rules
    assert (list(waiting["counters"]), waiting["force"]["limit"]) == (["points", "fame"], 500)


def test_a_waiting_change_follows_the_options_travels_and_can_be_withdrawn():
    club = Club(system=preset("league"))
    editor = Editor(club)
    editor.save("force", limit=1000)
    editor.act("adopt")
    club.set_rules(round_count=9)
    assert club.campaign.next_rules["rounds"]["count"] == 9
    assert imported(exported(club)).campaign.next_rules == club.campaign.next_rules
    editor.act("withdraw")
    assert club.campaign.next_rules is None
    assert "Points limit (1000 → 500)" in log(club)[-1]


def test_a_change_that_play_has_overtaken_lapses_and_returns_to_the_draft():
    club = Club(system=system_like("league", results__margins=["narrow"]))
    editor = Editor(club)
    editor.save("results", margins="")
    editor.act("adopt")
    club.report(club.book.open_games()[0], "p1", margin="narrow")
    assert (club.turn.number, club.campaign.system.results.margins) == (2, ("narrow",))
    assert [line for line in log(club) if "no longer fit" in line and "results.margins" in line]
    assert "Results have been reported with narrow" in editor.client.get(editor.home).text
    assert "results have been reported with narrow" in editor.act("adopt").text
    editor.act("discard")
    assert (club.campaign.draft_rules, club.campaign.next_rules) == (None, None)


def test_earlier_rounds_keep_the_games_that_counted():
    club = Club(system=system_like("league", games__from=["log"], games__scoring=2), pace="word")
    for _game in range(2):
        game = {"player_key": "p1", "opponents": ["p2"], "outcome": Outcome(winner="p1")}
        seen = {"campaign_id": club.id, "turn_id": club.turn.pk, "seen": club.book.serial}
        log_game(**game, **seen, by=club.user("p1"))
        play_round(club)
    editor = Editor(club)
    editor.save("games", scoring=1)
    editor.act("adopt")
    club.call_time()
    club.call_time()
    assert (club.turn.number, club.book.totals()["p1", "points"]) == (3, 6)
    assert imported(exported(club)).book.scoring == {1: 2}


@pytest.mark.parametrize(
    ("changes", "key"),
    [
        ({("counters",): {"gold": {}}, ("places", "currency"): "gold"}, "counters.crowns"),
        ({("counters", "fame"): {"start": 5}}, "counters.fame.start"),
        ({("places", "kinds"): {"Capital": {}}}, "places.kinds.Plains"),
        ({("buildings",): {}}, "buildings."),
        ({("places", "layout"): "list"}, "places.layout"),
        ({("teams",): {"names": ["A", "B"]}}, "teams"),
        ({("standings", "ladder"): True}, "standings.ladder"),
        ({("rounds", "count"): 6}, "rounds.count"),
        ({("buildings", "Town", "price"): 9, ("rounds", "count"): 7}, None),
    ],
)
def test_what_would_be_stranded_is_named(changes, key):
    old = preset("tile-empires")
    start = at_start(old, dict.fromkeys(("p1", "p2", "p3", "p4"), ""))
    *_earlier, state = play_rounds(old, start, {}, "1", 6)
    faults = {found for found, _cause in stranded(old, old.changed(changes), state, ["Plains"])}
    assert {found[: len(key or "")] for found in faults} == ({key} if key else set())


def test_a_new_table_is_not_rolled_for_what_has_already_happened():
    old = preset("warband")
    start = at_start(old, dict.fromkeys(("p1", "p2", "p3", "p4"), ""))
    *_earlier, state = play_rounds(old, start, {}, "1", 5)
    tables = old.as_data()["tables"]
    new = old.changed({("tables", "honours"): tables["advance"]})
    assert rolls_due(new, state.book)
    assert not rolls_due(new, state.after([amended(old, new, state)]).book)
