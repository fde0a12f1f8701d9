from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("battles", "0002_disputes_lapse"),
    ]

    operations = [
        migrations.AddField(
            model_name="battle",
            name="margins",
            field=models.JSONField(blank=True, default=list),
        ),
        migrations.AddField(
            model_name="battle",
            name="tallies",
            field=models.JSONField(blank=True, default=list),
        ),
        migrations.AlterField(
            model_name="battle",
            name="place",
            field=models.CharField(blank=True, max_length=120),
        ),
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
                    ("void", "Void"),
                    ("lapsed", "Only what the accounts agree on stands"),
                ],
                max_length=10,
            ),
        ),
    ]
