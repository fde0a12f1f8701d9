"""A host's slips with backups and data folders, on real sites."""

import json
import os
import shutil
import sys
from pathlib import Path
from zipfile import ZipFile

import httpx
import pytest

from supplyline.backups import automatic
from tests.stacks import DefaultStack, ProductionStack

RELEASED = Path(__file__).parents[1] / "releases" / "0.1.0"
A_TOKEN = """
from supplyline.accounts import models, tokens
print(tokens.issue(user=models.User.objects.create_user("zoe@example.org", name="Z"), name="bot"))
"""


def site_in(folder, **environment):
    folder.mkdir(exist_ok=True)
    return DefaultStack(folder, SUPPLYLINE_DEMO="0", **environment)


def manifest_of(path):
    with ZipFile(path) as archive:
        return json.loads(archive.read("backup.json"))


@pytest.mark.stack
def test_a_live_site_backs_itself_up_and_keeps_its_folder_and_its_backup(tmp_path):
    backup, holiday = tmp_path / "club.zip", tmp_path / "holiday.zip"
    with ZipFile(holiday, "w") as archive:
        archive.writestr("beach.jpg", "sand")
    with site_in(tmp_path / "real") as real:
        [daily] = real.wait_for(lambda: list(real.data.glob("backups/*.zip")))
        assert daily.name.startswith("daily-")
        assert manifest_of(daily)["address"] == real.url

        real.manage("shell", "-c", A_TOKEN)
        shutil.copy(daily, backup)
        said = real.manage("backup", backup)
        assert all(each in said for each in (real.url, str(real.data), "campaigns: 0, accounts: 1"))
        assert "is not a backup" in real.refused("backup", holiday)
        assert ZipFile(holiday).namelist() == ["beach.jpg"]

        assert "A site is running" in real.refused("restore", daily, "--replace")
        assert f"{real.data} is in use" in real.refused("start", "--port", 0)
        assert (real.data / "address").read_text() == real.url
        assert real.is_healthy()
        [process] = real.processes
        process.kill()  # which leaves no stale lock
    assert "counts as a copy" not in real.manage("restore", backup, "--replace")

    kept = backup.read_bytes()
    copy = site_in(tmp_path / "copy")
    copy.manage("restore", backup)
    assert f"another site ({real.url}, in {real.data})" in copy.refused("backup", backup)
    stranger = site_in(tmp_path / "stranger")
    shutil.unpack_archive(RELEASED / "data.zip", stranger.data)
    assert "another site" in stranger.refused("backup", backup)
    assert backup.read_bytes() == kept


@pytest.mark.stack
def test_no_restore_runs_under_a_production_site_even_from_another_folder(tmp_path):
    backup = tmp_path / "club.zip"
    with ProductionStack(tmp_path) as site:
        site.manage("backup", backup)
        assert "A site is running" in site.refused("restore", backup, "--replace")
        assert "is in use" in site.refused("start", "--port", 0)
        site.environment["DATA_DIR"] = str(tmp_path / "elsewhere")
        assert "using this database" in site.refused("restore", backup, "--replace")


@pytest.mark.stack
def test_a_migration_is_made_only_after_a_backup_of_what_was_there(tmp_path):
    site = site_in(tmp_path)
    shutil.unpack_archive(RELEASED / "data.zip", site.data)
    (site.data / "backups").write_text("in the way")
    assert "left as it is" in site.refused("migrate")
    (site.data / "backups").unlink()

    assert "Backed up the site" in site.manage("migrate")
    assert "Backed up the site" not in site.manage("migrate")
    [made] = site.data.glob("backups/*")
    before, released = manifest_of(made), manifest_of(RELEASED / "backup.zip")
    assert before["migrations"] == released["migrations"]
    assert before["tables"] == released["tables"]


def test_a_few_daily_backups_are_kept_and_no_other_file_is_touched(
    transactional_db, settings, tmp_path, time_machine
):
    settings.DATA_DIR, folder = tmp_path, tmp_path / "backups"
    (folder / ".backup-killed").mkdir(parents=True)
    os.utime(folder / ".backup-killed", (0, 0))
    others = ["before-upgrade-30.zip", "mine.zip"]
    for name in others:
        (folder / name).touch()
    for day in range(1, 8):
        time_machine.move_to(f"2020-03-0{day} 12:00Z")
        automatic.daily()
    latest = (folder / "daily-2020-03-07.zip").read_bytes()
    automatic.daily()
    assert (folder / "daily-2020-03-07.zip").read_bytes() == latest
    dailies = {f"daily-2020-03-0{day}.zip" for day in range(3, 8)}
    assert {path.name for path in folder.iterdir()} == {*dailies, *others}


@pytest.mark.stack
@pytest.mark.skipif(sys.platform != "linux", reason="limits another process's files")
def test_with_no_room_to_write_the_health_check_fails_and_the_api_says_so_in_json(tmp_path):
    resource = pytest.importorskip("resource")
    with site_in(tmp_path) as site, httpx.Client(base_url=site.url, trust_env=False) as client:
        client.headers["Authorization"] = (
            "Bearer " + site.manage("shell", "-v0", "-c", A_TOKEN)[:-1]
        )
        [process] = site.processes
        room = resource.prlimit(process.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(process.pid, resource.RLIMIT_FSIZE, (0, room[1]))
        health, answer = client.get("/healthz"), client.get("/api/v1/campaigns")
        resource.prlimit(process.pid, resource.RLIMIT_FSIZE, room)
        assert (health.status_code, health.text) == (503, "data folder full or not writable\n")
        assert (answer.status_code, answer.json()["code"]) == (503, "unavailable")
        assert client.get("/healthz").is_success
        assert client.get("/api/v1/campaigns").is_success
