import json
from base64 import b64encode
from hashlib import blake2b

from django.db import migrations, models

SNAPSHOTS = ["opening", "before_results", "closing"]
COLUMNS = ["detachment", "garrison"]


def take_apart(apps, schema_editor):
    parts = apps.get_model("campaign", "SnapshotPart").objects

    def keep(campaign_id, part):
        text = json.dumps(part, sort_keys=True)
        digest = b64encode(blake2b(text.encode(), digest_size=12).digest()).decode()
        parts.get_or_create(campaign_id=campaign_id, digest=digest, defaults={"value": part})
        return digest

    rewrite(apps, keep, lambda value: value)


def put_together(apps, schema_editor):
    parts = apps.get_model("campaign", "SnapshotPart").objects
    rewrite(
        apps,
        lambda campaign_id, digest: parts.get(campaign=campaign_id, digest=digest).value,
        lambda value: value if value is None else models.Value(value, models.JSONField()),
    )


def rewrite(apps, change, as_stored):
    """One row at a time, since they are large. Saving a column is what packs it."""
    turns = apps.get_model("campaign", "Turn").objects
    for pk, campaign_id in list(turns.values_list("pk", "campaign")):
        row = turns.values(*SNAPSHOTS).get(pk=pk)
        for snapshot in filter(None, row.values()):
            for lists in snapshot["lists"].values():
                lists.update({name: change(campaign_id, lists[name]) for name in COLUMNS})
            if snapshot.get("rules"):
                snapshot["rules"] = change(campaign_id, snapshot["rules"])
        turns.filter(pk=pk).update(**{name: as_stored(value) for name, value in row.items()})
    sides = apps.get_model("battles", "Side").objects
    for pk in list(sides.values_list("pk", flat=True)):
        row = sides.values(*COLUMNS).get(pk=pk)
        sides.filter(pk=pk).update(**{name: as_stored(value) for name, value in row.items()})


class Migration(migrations.Migration):
    dependencies = [("battles", "0006_packed_lists"), ("campaign", "0017_snapshot_parts")]

    operations = [migrations.RunPython(take_apart, put_together)]
