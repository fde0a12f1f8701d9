import django.db.models.deletion
from django.db import migrations, models

import supplyline.json_fields


class Migration(migrations.Migration):
    dependencies = [
        ("mail", "0004_challenges"),
    ]

    operations = [
        migrations.CreateModel(
            name="Enclosure",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("language", models.CharField(max_length=10)),
                (
                    "body",
                    models.JSONField(default=dict, encoder=supplyline.json_fields.TerseEncoder),
                ),
                ("picture", supplyline.json_fields.PackedJSON(blank=True, null=True)),
            ],
        ),
        migrations.AlterField(
            model_name="letter",
            name="body",
            field=models.JSONField(default=dict, encoder=supplyline.json_fields.TerseEncoder),
        ),
        migrations.AddField(
            model_name="letter",
            name="enclosure",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="letters",
                to="mail.enclosure",
            ),
        ),
    ]
