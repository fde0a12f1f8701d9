import django.core.serializers.json
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("mail", "0002_mailing"),
    ]

    operations = [
        migrations.AlterField(
            model_name="letter",
            name="body",
            field=models.JSONField(
                default=dict, encoder=django.core.serializers.json.DjangoJSONEncoder
            ),
        ),
    ]
