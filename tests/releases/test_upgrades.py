import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tools.drill.processes import site_environment

HERE = Path(__file__).parent
RELEASES = sorted(notes.parent.name for notes in HERE.glob("*/site.json"))


@pytest.mark.parametrize("release", RELEASES)
@pytest.mark.parametrize("kept_as", ["data folder", "backup"])
def test_what_a_release_stored_opens_whole_and_plays_on(release, kept_as, tmp_path):
    folder = HERE / release
    command = ["restore", folder / "backup.zip"]
    if kept_as == "data folder":
        shutil.unpack_archive(folder / "data.zip", tmp_path)
        command = ["migrate"]
    visit = [sys.executable, "-m", "tests.releases.visit", folder / "site.json", *command]
    printed = subprocess.check_output(visit, cwd=HERE.parents[1], env=site_environment(tmp_path))

    kept, found = json.loads((folder / "site.json").read_text("utf-8")), json.loads(printed)
    assert {table: found["rows"].get(table) for table in kept["rows"]} == kept["rows"]
    assert found["pages"] == (kept["pages"] if kept_as == "data folder" else [])
    assert (found["campaigns"], found["matches"]) == (5, 2)
