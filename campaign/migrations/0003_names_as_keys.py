"""Version 0.1 stored "Former player 3" in the leaver's language, and took any name."""

import re

from django.db import migrations

from rulesets.lettering import legible, mended

_FORMER = re.compile(
    "(?:Former player |Ancien joueur |元プレイヤー)([0-9]{1,6})"
    "|A former member|Un ancien membre|元メンバー"
)
_TURNING = re.compile("[\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]")


def _thing(name):
    """Only what does harm changes: a name with a wide space in it, say, stays as it was typed."""
    return mended(name) if _TURNING.search(name) or not legible(name) else name


def _person(name):
    found = _FORMER.fullmatch(name)
    return f"@former {int(found[1] or 0)}" if found else _thing(name)


def _line(data):
    named = [key for key in ("name", "actor_name", "by") if isinstance(data.get(key), str)]
    return {**data, **{key: _person(data[key]) for key in named}}


def _lines(log):
    return [_line(data) for data in log]


FIELDS = [
    ("accounts.User", "name", _thing),
    ("battles.Battle", "place", _thing),
    ("battles.LogEntry", "data", _line),
    ("battles.Side", "name", _person),
    ("battles.Story", "author_name", _person),
    ("battles.Table", "log", _lines),
    ("campaign.Campaign", "name", _thing),
    ("campaign.Event", "data", _line),
    ("campaign.Fighter", "name", _thing),
    ("campaign.Player", "faction", _thing),
    ("campaign.Player", "name", _person),
    ("campaign.Zone", "name", _thing),
]


def mend_names(apps, schema_editor):
    for label, field, mend in FIELDS:
        rows = apps.get_model(label)._default_manager.using(schema_editor.connection.alias)
        changed = {
            pk: new
            for pk, old in rows.values_list("pk", field).iterator()
            if (new := mend(old)) != old
        }
        for pk, new in changed.items():
            rows.filter(pk=pk).update(**{field: new})


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0001_initial"),
        ("battles", "0001_initial"),
        ("campaign", "0002_requests_for_consent"),
    ]

    operations = [migrations.RunPython(mend_names, migrations.RunPython.noop)]
