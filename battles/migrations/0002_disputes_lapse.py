from datetime import timedelta

from django.db import migrations, models
from django.utils import timezone


def give_open_disputes_a_week(apps, schema_editor):
    disputed = apps.get_model("battles", "Battle").objects.filter(state="disputed")
    ends = timezone.now() + timedelta(days=7)
    disputed.using(schema_editor.connection.alias).update(stands_at=ends)


class Migration(migrations.Migration):
    dependencies = [
        ("battles", "0001_initial"),
    ]

    operations = [
        migrations.AlterField(
            model_name="battle",
            name="settled_by",
            field=models.CharField(
                blank=True,
                choices=[
                    ("confirmed", "Confirmed by the sides"),
                    ("entered", "Entered by the arbiter"),
                    ("undisputed", "Nobody disputed the report"),
                    ("table", "Scored at the table"),
                    ("board", "Fought on the board"),
                    ("ruling", "Settled by a ruling"),
                    ("conceded", "Conceded"),
                    ("forfeit", "Forfeited"),
                    ("dice", "Auto-resolved"),
                    ("unplayed", "Not played in time, and drawn"),
                    ("lapsed", "Only what the accounts agree on stands"),
                ],
                max_length=10,
            ),
        ),
        migrations.RunPython(give_open_disputes_a_week, migrations.RunPython.noop),
    ]
