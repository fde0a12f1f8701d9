from django.db import migrations, models

import supplyline.json_fields


class Migration(migrations.Migration):
    dependencies = [
        ("campaign", "0014_ready_to_buy"),
    ]

    operations = [
        migrations.AlterField(
            model_name="chatpost",
            name="body",
            field=models.JSONField(default=dict, encoder=supplyline.json_fields.TerseEncoder),
        ),
    ]
