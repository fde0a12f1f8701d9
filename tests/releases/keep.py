"""Keeps what this version stores, for the tests of later ones. It replaces no file."""

import json
import os
import shutil
import tomllib
from pathlib import Path
from tempfile import TemporaryDirectory

import django
from django.core.management import call_command
from django.db import connection, transaction
from django.utils import timezone

ROOT = Path(__file__).parents[2]


def main() -> None:
    version = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"]
    release = ROOT / "tests/releases" / version
    with TemporaryDirectory() as data:
        os.environ.update(DJANGO_SETTINGS_MODULE="supplyline.settings", DATA_DIR=data)
        os.environ.update(DATABASE_URL="", REDIS_URL="", SECRET_KEY="", EMAIL_URL="")
        django.setup()
        call_command("migrate", verbosity=0)
        if not release.exists():
            _keep_a_site(Path(data), release)
        _keep_a_campaign_file()


def _keep_a_campaign_file() -> None:
    from campaign.archive.schema import VERSION
    from tests.campaign.archive.midgame import exported, midgame

    path = ROOT / f"tests/campaign/archive/version-{VERSION}.supplyline.zip"
    if not path.exists():
        path.write_bytes(exported(midgame()))


def _keep_a_site(data: Path, release: Path) -> None:
    from tests.releases.sample import fill
    from tests.releases.visit import counts, pages_that_open, play_on

    site, addresses = fill()
    notes = {
        "made_at": timezone.now().isoformat(),
        "owner": site.owner.pk,
        "pages": pages_that_open(site.owner.pk, addresses),
        "rows": counts(),
    }
    if empty := [table for table, rows in notes["rows"].items() if not rows]:
        raise SystemExit(f"Give these a row in tests/releases/sample.py: {', '.join(empty)}")
    with transaction.atomic():
        notes["played"] = play_on()
        transaction.set_rollback(True)
    release.mkdir()
    (release / "site.json").write_text(json.dumps(notes, indent=1) + "\n", "utf-8")
    call_command("backup", release / "backup.zip")
    connection.close()
    shutil.make_archive(str(release / "data"), "zip", data)


if __name__ == "__main__":
    main()
