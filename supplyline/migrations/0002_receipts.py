import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("supplyline", "0001_cache_table"),
    ]

    operations = [
        migrations.CreateModel(
            name="Receipt",
            fields=[
                ("sending", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("form", models.CharField(db_index=True, max_length=64)),
                ("at", models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
                ("sealed_answer", models.TextField(blank=True)),
            ],
        ),
    ]
