import json
import re
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from battles.rosters.reading import RosterError, read_roster
from tests.battles.rosters import exports
from tests.battles.rosters.built import in_short

PASTES = {
    "as it is": str,
    "windows": lambda text: text.replace("\n", " \r\n").encode("utf-16"),
    "no indents": lambda text: re.sub(r"(?m)^ +", "", text),
    "no blank lines": lambda text: re.sub(r"\n+", "\n", text),
    "double spaced": lambda text: text.replace("\n", "\n\n"),
    "hard spaces": lambda text: text.replace(" ", "\u00a0"),
    "quoted": lambda text: re.sub(r"(?m)^", "> ", text),
    "indented": lambda text: re.sub(r"(?m)^", "    ", text),
    "in a chat": lambda text: f"Here is my list for Friday\n```\n{text}```\nSee you there!",
}


@pytest.mark.parametrize("paste", PASTES)
@pytest.mark.parametrize("builder", exports.READINGS)
def test_a_builders_text_reads_to_its_total(builder, paste):
    text, expected = exports.READINGS[builder]
    reading = read_roster(PASTES[paste](text))
    assert in_short(reading.roster) == expected
    assert (reading.stated, reading.warnings) == (reading.roster.points, ())
    assert reading.imported.roster().points == reading.roster.points


@pytest.mark.parametrize("builder", exports.READINGS)
def test_a_builders_text_with_a_unit_missing_says_so(builder):
    text, _expected = exports.READINGS[builder]
    whole = read_roster(text).roster.points
    cut = re.sub(r"(?im)^(Char1: 1x | )?Tide Caller.*\n([•.\- ] ?[^D].*\n)*", "", text, count=1)
    reading = read_roster(cut)
    assert reading.roster.points < whole
    assert f"{reading.roster.points:.0f}." in str(reading.warnings[-1])


def test_the_brought_samples(shared):
    folder = shared / "samples" / "brought"
    for name, expected in json.loads((folder / "expected.json").read_text()).items():
        if expected["reader"] == "roster":
            reading = read_roster((folder / name).read_bytes())
            found = (reading.roster.points, len(reading.roster.models), reading.warnings)
            assert found == (expected["points"], expected["models"], ()), name


PAIR = "Ana 85; Bo 160"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Low Tide (245 points)\n\nAna (85 points)\nBo (160 points)", PAIR),
        ("Low Tide (245 points)\n- Ana (85 points)\n- Bo (160 points)", PAIR),
        ("Low Tide 245\n\nAna 85\nBo 160", PAIR),
        ("Low Tide 245\nAna 85\nBo 160\nTotal 245", PAIR),
        ("# Low Tide - 245 pts\n**Ana** - 85 pts\n**Bo** - 160 pts", PAIR),
        ("[b]Low Tide [245 Credits][/b]\n\n[b]Ana [85 Credits]:[/b] Net\nBo [160 Credits]", PAIR),
        ("Ana 85\nBo 160\nTotal: 245 / 300", PAIR),
        ("Ana 85\nBo 160\nTotal points: 245 of 300 pts\nModels: 2", PAIR),
        ("Ana 85\nBo 160\n245/300", PAIR),
        ("Total: 245\nAna 85\nBo 160", PAIR),
        ("Heroes - 245 pts\nAna - 85 pts\nBo - 160 pts", PAIR),
        ("Heroes 85\nAna 85\n\nBig things 160\nBo 160", PAIR),
        ("Heroes\nAna 85\nHeroes total 85\nVehicles\nBo 160\nSubtotal 160", PAIR),
        ("Ana 85 gc\nBo: 160 Ducats\nTreasury: 55 gc", PAIR),
        ("Ana ¢85\nBo (160 gold crowns)", PAIR),
        ("Ana [85pts]: Conch, Mail [15pts]\nBo 160pts: Net 5pts", PAIR),
        ("Ana - 85 pts (conch 10 pts)\nBo 150 pts + net 10 pts", PAIR),
        ("Ana (75) + conch (10) = 85\nBo 150 + 10 = 160", PAIR),
        ("Ana 85\n  Conch 10\nBo 160\nTotal 245", PAIR),
        ("Ana (75 pts)\n- Conch (10 pts)\n- Net\nBo (160 pts)\nTotal 245", PAIR),
        ("Ana\nRole: Scout\nPoints Cost: 85 pts\nBo\nPoints Cost: 160 pts\nTotal: 245", PAIR),
        ("HQ: Ana ...... 85\nTroops: Bo ...... 160\n245pts total", PAIR),
        (
            "Heroes (245 Pkt)\nSalzbund\nEinsatz (2.000 Pkt)\nAna (85 Pkt)\n• Netz\nBo (160 Pkt)",
            PAIR,
        ),
        ("85 - Ana\n160 - Bo\n245", PAIR),
        ("引き潮（245ポイント）\n\n隊長 85ポイント\n兵士（4体）160ポイント", "隊長 85; 4 兵士 160"),
        # A model may cost as much as those after it by chance.
        ("Ana 40\nBo 20\nBo 20", "Ana 40; 2 Bo 40"),
        ("Ana 100\nBo 60\nCy 40", "Ana 100; Bo 60; Cy 40"),
        ("Captain 50 pts\nBo 20 pts\nCy 30 pts", "Captain 50; Bo 20; Cy 30"),
        ("Ana 50 pts\n\nBo 20 pts\nCy 30 pts\nTotal 100", "Ana 50; Bo 20; Cy 30"),
        ("Infantry 100\nCavalry 100\nArtillery 80", "Infantry 100; Cavalry 100; Artillery 80"),
        ("Cavalry 100\nInfantry 50\nInfantry 50", "Cavalry 100; 2 Infantry 100"),
        ("Name,Points\nInfantry,50\nAna,50", "Infantry 50; Ana 50"),
        ("Name,Points\nCavalry,50\nAna,20\nBo,30\nTotal,100", "Cavalry 50; Ana 20; Bo 30"),
        ("Ana 20 pts\n\nBo 20 pts", "Ana 20; Bo 20"),
        ("Ana [85 pts]\nBo 160", PAIR),
    ],
)
def test_titles_sections_totals_and_wargear_are_not_models(text, expected):
    reading = read_roster(text)
    assert (in_short(reading.roster), reading.warnings) == (expected, ())


@pytest.mark.parametrize(
    "text",
    [
        "Docker 4 x 20 = 80",
        "Docker 4 × 20",
        "Docker: 4x20=80",
        "Docker (4 x 20) 80",
        "Docker 20pts x 4 = 80",
        "Docker x4 @ 20pts = 80pts",
        "4 Docker 20 each = 80",
        "4x Docker (20 pts each) - 80 pts",
        "Docker (4 models) - 80pts",
        "Docker (4 models, 80 pts)",
        "Docker 80pts (4 models)",
        "Docker [4 models] 20 pts each",
        "Docker, 4 figurines, 80",
        "Docker (4) - 80pts",
    ],
)
def test_a_units_size_and_its_working(text):
    reading = read_roster(text)
    assert (in_short(reading.roster), reading.warnings) == ("4 Docker 80", ())


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        ("Low Tide (300 points)\n\nAna (85 points)\nBo (160 points)", "as 300, but we count 245"),
        ("Low Tide 250/300 pts\nAna 85\nBo 160", "as 250, but we count 245"),
        ("Ana 85\nBo 160\nTotal: 275 / 300", "says 275, but the lines above come to 245"),
        ("Low Tide (250 pts)\nName,Points\nAna,85\nBo,160", "as 250, but we count 245"),
        ("Low Tide (245 pts)\nAna (85 pts)\nBo (160 pts)", "taken for a title"),
        ("Ana 85 pts\nCy\nBo 160 pts", "“Cy” has no points"),
        ("Ana 85\nBo 1 x 150 = 160", "1 × 150 is not 160"),
    ],
)
def test_a_doubt_is_a_warning(text, warning):
    reading = read_roster(text)
    assert in_short(reading.roster) == PAIR
    [notice] = reading.warnings
    assert warning in str(notice)


def test_a_line_that_was_left_out_can_be_counted_in():
    imported = read_roster(exports.SIGMAR).imported
    names = [line.name for line in imported.left_out]
    assert names[0] == imported.name == "Low Tide"
    counted = imported.counting_in(names.index("Lighthouse"))
    assert "3 Eels 100; Lighthouse 0" in in_short(counted.roster())
    assert len(counted.left_out) == len(names) - 1


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("++ Kill Team ++\nDocker: Hook", "gives no points"),
        ("Dockers [900 pts]\n• 501x Docker: Hook", "past 500"),
        ("Ana [2000000 pts]", "more than 1000000"),
        ("Ana [5 pts]\n" * 4000, "Line 501: .* past 500"),
        ("Ana 5\n" + "x" * 200_000, "over 200000 characters"),
    ],
    ids=["no points", "too many members", "too dear", "too many units", "too long"],
)
def test_a_fault_is_named(text, message):
    with pytest.raises(RosterError, match=message):
        read_roster(text)


LINES = sorted({line for text, _ in exports.READINGS.values() for line in text.split("\n")})


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(LINES), max_size=15))
def test_any_lines_give_a_list_that_keeps_its_total_or_a_message(lines):
    with suppress(RosterError):
        reading = read_roster("\n".join(lines), points="line")
        assert reading.stated in (None, reading.roster.points) or reading.warnings
        if reading.imported:
            assert reading.imported.roster().points == reading.roster.points


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Ana of Fen (90)\n- Lore of Fog: Mist\n- Lore of Fog: Hail", "Ana of Fen 90"),
        (
            "Dockers [80pts]\n. B: 1 winch, 3 hooks\n. . 3x Dockers: 3x Hook\n. Hand w/ maul",
            "3 Dockers 60; Hand w/ maul 20",
        ),
        ("Eels [90pts]\nSelections: Bite, 3x Eel [90pts]\nCategories: Beast", "3 Eel 90"),
        (
            "Witch (90 Points)\n• 1x Witch\n• Warlord\n◦ 1x Conch\n• 1x Gull\n◦ 1x Beak",
            "Witch* 45; Gull 45",
        ),
        (
            "Personnages 1 : Sorcière [90pts]\nLigne 1 : 10 Dockers [120pts]",
            "Sorcière 90; 10 Dockers 120",
        ),
    ],
)
def test_who_is_in_a_unit(text, expected):
    assert in_short(read_roster(text).roster) == expected


def test_a_note_after_an_infinity_price_and_a_fence_round_a_table_change_nothing():
    noted = read_roster(exports.INFINITY.replace("| 31)", "| 31) holds the roof"))
    fenced = read_roster("```csv\nQuantity,Name,Points each\n4,Docker,20\n```")
    assert (noted.roster.points, fenced.roster.points, fenced.warnings) == (105, 80, ())
