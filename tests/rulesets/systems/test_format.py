"""The public format: its files, its reference and its schema."""

import re
import tomllib
from itertools import accumulate
from pathlib import Path

import pytest

from rulesets.systems.conflicts import BadSystem
from rulesets.systems.files import read_system, write_system
from rulesets.systems.key_words import WORDS
from rulesets.systems.outline import json_schema, outline
from rulesets.systems.trial import TrialSums
from tools.system_reference import PAGE, reference

FILES = [path.read_text("utf-8") for path in sorted(Path(__file__).parent.glob("format-1*.toml"))]
ISLAND, HARBOUR = FILES


def says(kept, written):
    if isinstance(written, dict):
        return all(says(kept[key], value) for key, value in written.items())
    if isinstance(written, list):
        return all(says(*pair) for pair in zip(kept, written, strict=True))
    return str(kept) == str(written)


@pytest.mark.parametrize("text", FILES, ids=["island", "harbour"])
def test_a_file_of_format_1_opens_whole(text):
    system = read_system(text)
    assert says(system.as_data(), tomllib.loads(text))
    assert read_system(write_system(system)) == system


def test_it_means_what_it_did():
    system, sums = read_system(HARBOUR), TrialSums()
    assert [system.limit(n) for n in range(1, 6)] == [400, 450, 800, 850, 900]
    assert [system.in_round(n).places.prices.free for n in (2, 3)] == [30, 40]
    sums.play(system, [""] * 6, None, "1")
    assert sums.finished == 1


def test_a_file_survives_a_word_processor():
    mangled = "\ufeff" + HARBOUR.replace('= "', "=\xa0“").replace('"\n', "”\n").replace(
        "\n", "\r\n"
    )
    assert read_system(mangled) == read_system(HARBOUR)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            "format = 1\nname = Feud",
            "line 2 has a bad value. Words need quotation marks: name = Feud",
        ),
        ("[force]\n[force]", "line 2 gives a key or a section a second time"),
        ('name = "a\\u0000"', "name: it holds a character that cannot be printed"),
        ("format = 2", "format: it must be one of: 1"),
        ("name = " + "[" * 5000, "line 1 cannot be read"),
        ("format = " + "9" * 5000, "line 1 cannot be read"),
    ],
    ids=range(6),
)
def test_a_fault_names_its_line_or_key(text, message):
    with pytest.raises(BadSystem) as bad:
        read_system(text)
    assert message in str(bad.value)


def test_every_key_has_its_words_and_the_reference_is_current():
    assert {key.dotted for key in outline().descendants()} == WORDS.keys()
    assert PAGE.read_text("utf-8") == reference(), "run: python -m tools.system_reference"


def test_the_schema_describes_each_key_as_a_file_writes_it():
    sections = json_schema()["properties"]
    count = sections["rounds"]["properties"]["count"]
    assert (count["type"], count["minimum"], count["title"]) == ("integer", 1, "Number of rounds")
    assert "from" in sections["games"]["properties"]
    assert sections["games"]["additionalProperties"] is False
    assert sections["orders"]["properties"]["injury_table"]["type"] == "object"


def test_the_manuals_walk_gives_a_system_at_each_step():
    page = (PAGE.parents[1] / "arbiters" / "own-system.md").read_text("utf-8")
    steps = list(accumulate(re.findall(r"```toml\n(.*?)```", page, re.DOTALL)))
    assert [read_system(text).last_round for text in steps] == [None, None, 5, 5]
