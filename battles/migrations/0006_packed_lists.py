from django.db import migrations

import supplyline.json_fields


class Migration(migrations.Migration):
    dependencies = [
        ("battles", "0005_hints_and_deadlines"),
    ]

    operations = [
        migrations.AlterField(
            model_name="side",
            name="detachment",
            field=supplyline.json_fields.PackedJSON(blank=True, null=True),
        ),
        migrations.AlterField(
            model_name="side",
            name="garrison",
            field=supplyline.json_fields.PackedJSON(blank=True, null=True),
        ),
    ]
