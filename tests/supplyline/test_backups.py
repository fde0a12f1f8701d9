import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from pathlib import Path
from zipfile import ZipFile

import pytest
from django.apps import apps
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.models import JSONField, Value

from battles.models import Battle, Match
from supplyline.accounts.models import User
from supplyline.backups import rows
from supplyline.models import Whereabouts
from tests.campaign.club import new_user
from tests.databases import hang_up_others
from tests.site_map import Site


def everything(data):
    """Every row and file. A repr shows key order, microseconds and decimal places."""
    found = {
        model._meta.label: repr(list(model._base_manager.order_by("pk").values_list()))
        for model in apps.get_models(include_auto_created=True)
        if model is not Whereabouts
    }
    found["JSON nulls"] = list(Battle.objects.filter(result=None).values_list("pk"))
    files = [data / "secret_key", *filter(Path.is_file, data.glob("uploads/**/*"))]
    return found | {path: path.read_bytes() for path in files}


def on_sqlite(data, *command):
    environment = os.environ | {"DATA_DIR": str(data), "DATABASE_URL": ""}
    environment["DJANGO_SETTINGS_MODULE"] = "supplyline.settings"
    manage = Path(__file__).parents[2] / "manage.py"
    subprocess.run([sys.executable, manage, *command], env=environment, check=True)


def altered(path, member, change):
    copy = path.with_name("altered.zip")
    with ZipFile(path) as source, ZipFile(copy, "w") as target:
        for name in source.namelist():
            content = source.read(name)
            target.writestr(name, change(content) if name == member else content)
    return copy


def with_manifest(path, **values):
    return altered(path, "backup.json", lambda text: json.dumps(json.loads(text) | values))


def sign_up():
    try:
        return new_user("Latecomer").pk
    finally:
        connection.close()


@pytest.mark.django_db(transaction=True)
def test_a_site_comes_back_whole_by_way_of_sqlite(tmp_path, settings, monkeypatch):
    settings.DATA_DIR = data = tmp_path / "site"
    settings.MEDIA_ROOT = data / "uploads"
    site = Site()
    (data / "secret_key").write_text(settings.SECRET_KEY)
    Battle.objects.filter(pk=site.game.pk).update(result=Value(None, JSONField()))
    Match.objects.update(ground={"zz": 1, "a": None}, time_limit=timedelta(3, 2, 1))
    before = everything(data)
    assert before["JSON nulls"] == [(site.game.pk,)]
    assert any(data.glob("uploads/*/*"))

    # Somebody signs up in mid-backup: they neither wait for it nor get into it.
    first, second, latecomers = tmp_path / "first.zip", tmp_path / "second.zip", []

    def write(model, file, write=rows.write):
        if not latecomers:
            with ThreadPoolExecutor() as pool:
                latecomers.append(pool.submit(sign_up).result())
        return write(model, file)

    monkeypatch.setattr(rows, "write", write)
    last_id = new_user("Gone").pk
    User.objects.filter(pk=last_id).delete()
    call_command("backup", first)
    assert first.stat().st_mode & 0o777 == 0o600

    with pytest.raises(CommandError, match="is not a backup"):
        call_command("backup", data / "secret_key")

    on_sqlite(tmp_path / "other", "restore", first)
    on_sqlite(tmp_path / "other", "backup", second)

    (data / "uploads" / "later.jpg").write_bytes(b"not in the backup")
    (data / "secret_key").write_text("another key")
    meanwhile = everything(data)

    def refused(reason, *arguments):
        with pytest.raises(CommandError, match=reason):
            call_command("restore", *arguments)

    hang_up_others()
    refused("add --replace", second)
    cut = tmp_path / "cut.zip"
    cut.write_bytes(second.read_bytes()[:-500])
    refused("damaged", cut, "--replace")
    refused("format is 2", with_manifest(second, version=2), "--replace")
    refused("campaign.9999", with_manifest(second, migrations=[["campaign", "9999"]]), "--replace")
    emptied = altered(second, "tables/campaign_turn.jsonl", lambda _: b"")
    refused("campaign_turn failed to load", emptied, "--replace")
    assert everything(data) == meanwhile

    call_command("restore", second, "--replace")
    assert everything(data) == before
    assert (data / "secret_key").stat().st_mode & 0o777 == 0o600
    assert new_user("Next").pk > last_id
