from typing import Any

from django.db import migrations, models
from django.db.models import Case, Q, Value, When

FLAGS = ("is_bot", "is_retired", "has_left", "is_vacant", "is_covered")
# The first that fits is taken.
STATES = {
    "removed_bot": ("is_retired", "is_bot"),
    "removed": ("is_retired",),
    "withdrawn": ("has_left",),
    "bot": ("is_bot",),
    "vacant": ("is_vacant",),
    "covered": ("is_covered",),
}


def to_states(apps: Any, schema_editor: Any) -> None:
    fits = [When(Q(**dict.fromkeys(flags, True)), then=Value(s)) for s, flags in STATES.items()]
    apps.get_model("campaign", "Player").objects.update(state=Case(*fits, default=Value("played")))


def to_flags(apps: Any, schema_editor: Any) -> None:
    players = apps.get_model("campaign", "Player").objects
    for state, flags in STATES.items():
        players.filter(state=state).update(**dict.fromkeys(flags, True))


class Migration(migrations.Migration):
    dependencies = [
        ("campaign", "0005_mailbox_outages"),
    ]

    operations = [
        migrations.AddField(
            model_name="player",
            name="state",
            field=models.CharField(
                choices=[
                    ("played", "Played by a person"),
                    ("covered", "Covered by a bot"),
                    ("bot", "Played by a bot"),
                    ("vacant", "Vacant"),
                    ("withdrawn", "Withdrawn"),
                    ("removed", "Removed"),
                    ("removed_bot", "Removed bot"),
                ],
                default="played",
                max_length=12,
            ),
        ),
        migrations.RunPython(to_states, to_flags),
        *(migrations.RemoveField(model_name="player", name=flag) for flag in FLAGS),
    ]
