import json
import os
import shutil
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest

from tests.campaign.archive.midgame import imported
from tests.stacks import scratch_database
from tools.drill.processes import site_environment

HERE = Path(__file__).parent
RELEASES = sorted(notes.parent.name for notes in HERE.glob("*/site.json"))
CAMPAIGN_FILES = sorted(HERE.parent.glob("campaign/archive/version-*.supplyline.zip"))


@pytest.mark.parametrize("release", RELEASES)
@pytest.mark.parametrize("kept_as", ["data folder", "backup"])
def test_what_a_release_stored_opens_whole_and_plays_on(release, kept_as, tmp_path):
    """The data folder is SQLite's. The backup goes into PostgreSQL if the tests have one."""
    folder, environment = HERE / release, site_environment(tmp_path)
    command = ["restore", folder / "backup.zip"]
    with ExitStack() as cleanup:
        if kept_as == "data folder":
            shutil.unpack_archive(folder / "data.zip", tmp_path)
            command = ["migrate"]
        elif os.environ.get("DATABASE_URL", "").startswith("postgres"):
            environment["DATABASE_URL"] = cleanup.enter_context(scratch_database())
        visit = [sys.executable, "-m", "tests.releases.visit", folder / "site.json", *command]
        printed = subprocess.check_output(visit, cwd=HERE.parents[1], env=environment)

    kept, found = json.loads((folder / "site.json").read_text("utf-8")), json.loads(printed)
    assert {table: found["rows"].get(table) for table in kept["rows"]} == kept["rows"]
    assert found["pages"] == (kept["pages"] if kept_as == "data folder" else [])
    assert found["played"] == kept.get("played", {"campaigns": 5, "matches": 2})  # as in 0.1.0


@pytest.mark.django_db
@pytest.mark.parametrize("path", CAMPAIGN_FILES, ids=lambda path: path.name)
def test_each_released_campaign_file_opens(path, settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path
    assert imported(path.read_bytes()).turn.number == 3
