import json
import re
from io import StringIO

import pytest
from django.core.management import call_command
from django.urls import reverse
from django.utils import translation
from django.utils.html import strip_tags

from campaign.models import Campaign
from campaign.reports.how_to_play.contents import chapters
from campaign.reports.preset_words import CARDS
from rulesets.systems.files import PRESETS, preset, read_system
from tests.campaign.club import Club

OWN = """
rounds = { count = 4, unplayed = "draw" }
games = { from = ["challenge"], scoring = 2 }
results = { margins = ["narrow", "crushing"] }
counters."<b>loot</b>" = { start = "2d6*10", gains = { win = 2, crushing = "d6", loss = -1 } }
phases = [
  { name = "Raids", rounds = 3 },
  { name = "Finale", rounds = 1, set = { games.from = ["draw"], games.draw = "round_robin" } },
]
units.counters.xp = { gains = { played = 1 }, ranks = [{ at = 6, name = "Blooded" }] }
tables.hurt = { dice = "d6", when = "casualty", rows = [
  { roll = "1", name = "Gone", dead = true }, { roll = "2+", name = "Laid up", miss = 2 },
] }
"""


def told(system, **campaign):
    found = chapters(Campaign(table_game="", **campaign), system, None)
    return {
        chapter.title: [*chapter.sentences, *(" ".join(r) for t in chapter.tables for r in t.rows)]
        for chapter in found
    }


def text(system):
    return " ".join(line for title, lines in told(system).items() for line in (title, *lines))


def test_a_league_tells_its_own_rules_and_no_others():
    league = text(preset("league"))
    for said in ("lasts 6 rounds", "like score", "A win points +3", "Round 6 1750", "Warlord"):
        assert said in league
    assert not re.search(r"(?i)zone|HQ|suppl|challeng|ladder|unit|urban|\bseat|\border", league)


def test_a_ladder_has_no_draw_and_no_earnings():
    ladder = text(preset("ladder"))
    assert "up to 2 places above you" in ladder
    assert "you forfeit" in ladder
    assert not re.search("bye|earn|drawn an opponent", ladder)


def test_the_island_explains_its_words():
    island = text(preset("island"))
    assert "Scout Attack or claim" in island
    assert "reaches 10" in island
    assert not re.search(r"\bworks\b|\bseat|away|bye", island)


def test_places_are_told_as_they_are_taken():
    turf, tiles, fronts = (told(preset(k)) for k in ("turf-war", "tile-empires", "two-fronts"))
    assert "place of the defender’s" in turf["Open war"][1]
    assert "Clinic worth 2 · each round: credits +10 · Re-roll one injury a game." in turf["Places"]
    assert "A free place costs 2 in crowns." in tiles["Places"]
    assert not [line for line in tiles["Places"] if "fought for" in line]
    assert "It takes 2 wins" in " ".join(fronts["Places"])
    assert ("Teams" in fronts, "Teams" in tiles) == (True, False)


def test_a_phase_tells_what_sets_it_apart():
    own = told(read_system(OWN))
    assert own["Finale"][0] == "This phase is round 4."
    assert "You meet every other player in turn." in own["Finale"]
    assert [line[:9] for line in own["Raids"]] == ["This phas", "Challenge"]
    assert "A win that is crushing <b>loot</b> +d6" in own["What you earn"]
    assert "A loss <b>loot</b> −1" in own["What you earn"]
    assert own["Hurt"][1:] == ["1 Gone · the unit dies", "2+ Laid up · misses 2 games"]
    assert "6 Blooded" in own["Your units"]


@pytest.mark.parametrize("pace", Campaign.Pace.values)
@pytest.mark.parametrize("language", ["fr", "ja"])
def test_every_sentence_is_translated(language, pace):
    for system in (*map(preset, PRESETS), read_system(OWN)):
        english = chapters(campaign := Campaign(pace=pace, table_game="Go"), system, None)
        with translation.override(language):
            theirs = chapters(campaign, system, None)
        sentences = [
            {s for chapter in each for s in chapter.sentences} for each in (english, theirs)
        ]
        assert not sentences[0] & sentences[1]


@pytest.mark.django_db
def test_the_page_keeps_an_arbiters_text_as_text():
    club = Club(system=read_system(OWN), table_game="Go")
    page = club.client("p1").get(reverse("campaign_rules", args=[club.id])).text
    assert "<b>loot" not in page
    assert "The game is Go." in strip_tags(page)


@pytest.mark.parametrize("key", PRESETS)
def test_a_card_says_what_bots_find(key):
    players = [] if key == "island" else ["--players", "8"]
    call_command("simulate", key, "--games", "20", *players, stdout=(out := StringIO()))
    figures, card = json.loads(out.getvalue()), CARDS[key]
    rounds = figures.get("rounds_a_campaign") or figures["turns"] / 20
    assert rounds == pytest.approx(card.rounds or 20, abs=1.5)
    if "games_a_player" in figures:
        assert figures["games_a_player"] / rounds == pytest.approx(card.games, abs=0.15)
