import django.db.models.deletion
from django.db import migrations, models

import supplyline.json_fields


class Migration(migrations.Migration):
    dependencies = [
        ("campaign", "0016_land_maps"),
    ]

    operations = [
        migrations.AddField(
            model_name="campaign",
            name="importing_since",
            field=models.DateTimeField(blank=True, editable=False, null=True),
        ),
        migrations.AlterField(
            model_name="turn",
            name="before_results",
            field=supplyline.json_fields.PackedJSON(blank=True, null=True),
        ),
        migrations.AlterField(
            model_name="turn",
            name="closing",
            field=supplyline.json_fields.PackedJSON(blank=True, null=True),
        ),
        migrations.AlterField(
            model_name="turn",
            name="opening",
            field=supplyline.json_fields.PackedJSON(),
        ),
        migrations.CreateModel(
            name="SnapshotPart",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("digest", models.CharField(max_length=16)),
                ("value", supplyline.json_fields.PackedJSON()),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="snapshot_parts",
                        to="campaign.campaign",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("campaign", "digest"), name="one_part_a_digest")
                ],
            },
        ),
    ]
