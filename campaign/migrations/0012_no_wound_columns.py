from django.db import migrations, models


# PostgreSQL cannot alter a table in the transaction that has changed its rows.
class Migration(migrations.Migration):
    dependencies = [("campaign", "0011_wounds_as_marks")]

    operations = [
        migrations.RemoveConstraint(model_name="fighter", name="a_garrison_is_at_full_strength"),
        migrations.RemoveField(model_name="fighter", name="arm"),
        migrations.RemoveField(model_name="fighter", name="leg"),
        migrations.AddConstraint(
            model_name="fighter",
            constraint=models.CheckConstraint(
                condition=models.Q(in_garrison=False) | models.Q(state="fit", marks=[]),
                name="a_garrison_is_at_full_strength",
            ),
        ),
    ]
