import django.db.models.deletion
from django.db import migrations, models

import campaign.models.campaigns


class Migration(migrations.Migration):
    dependencies = [
        ("campaign", "0007_rules_as_data"),
    ]

    operations = [
        migrations.RemoveField(
            model_name="campaign",
            name="arm_up_to",
        ),
        migrations.RemoveField(
            model_name="campaign",
            name="centre_points",
        ),
        migrations.RemoveField(
            model_name="campaign",
            name="dead_up_to",
        ),
        migrations.RemoveField(
            model_name="campaign",
            name="detachment_limit",
        ),
        migrations.RemoveField(
            model_name="campaign",
            name="garrison_limit",
        ),
        migrations.RemoveField(
            model_name="campaign",
            name="hq_penalty",
        ),
        migrations.RemoveField(
            model_name="campaign",
            name="leg_up_to",
        ),
        migrations.RemoveField(
            model_name="campaign",
            name="open_orders",
        ),
        migrations.RemoveField(
            model_name="campaign",
            name="owner_defends",
        ),
        migrations.RemoveField(
            model_name="campaign",
            name="points_to_win",
        ),
        migrations.RemoveField(
            model_name="campaign",
            name="turn_limit",
        ),
        migrations.RemoveField(
            model_name="campaign",
            name="unplayed",
        ),
        migrations.AddField(
            model_name="campaign",
            name="draw_days",
            field=models.PositiveSmallIntegerField(default=2),
        ),
        migrations.AddField(
            model_name="campaign",
            name="every_days",
            field=models.PositiveSmallIntegerField(default=7),
        ),
        migrations.AddField(
            model_name="campaign",
            name="first_night",
            field=models.DateField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="campaign",
            name="skipped_nights",
            field=models.JSONField(blank=True, default=list),
        ),
        migrations.AddField(
            model_name="campaign",
            name="table_game",
            field=models.CharField(blank=True, default="Urban War", max_length=60),
        ),
        migrations.AddField(
            model_name="contest",
            name="is_taken",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="player",
            name="away_rounds",
            field=models.JSONField(blank=True, default=list),
        ),
        migrations.AddField(
            model_name="player",
            name="list_url",
            field=models.URLField(blank=True, max_length=500),
        ),
        migrations.AddField(
            model_name="turn",
            name="night",
            field=models.DateField(blank=True, null=True),
        ),
        migrations.AlterField(
            model_name="campaign",
            name="pace",
            field=models.CharField(
                choices=[
                    ("none", "No deadline"),
                    ("duration", "A set time after each turn opens"),
                    ("weekly", "Weekly"),
                    ("monthly", "Monthly"),
                    ("calendar", "On club nights"),
                    ("word", "When the arbiter says"),
                ],
                default="none",
                max_length=10,
            ),
        ),
        migrations.AlterField(
            model_name="campaign",
            name="rules",
            field=models.JSONField(default=campaign.models.campaigns.island_rules),
        ),
        migrations.AlterField(
            model_name="contest",
            name="zone",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.RESTRICT,
                related_name="contests",
                to="campaign.zone",
            ),
        ),
        migrations.AlterField(
            model_name="turn",
            name="phase",
            field=models.CharField(
                choices=[
                    ("orders", "Orders"),
                    ("challenges", "Challenges"),
                    ("battles", "Battles"),
                    ("retreats", "Retreats"),
                    ("done", "Finished"),
                ],
                default="orders",
                max_length=10,
            ),
        ),
    ]
