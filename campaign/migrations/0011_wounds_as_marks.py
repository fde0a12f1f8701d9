from django.db import migrations, models


def marks_of(arm, leg):
    return ["Arm wound"] * arm + ["Leg wound"] * leg


def mark_force(force):
    for model in (force or {}).get("models", ()):
        model["marks"] = marks_of(model.pop("arm", 0), model.pop("leg", 0))


def to_marks(apps, schema_editor):
    """In the lists, and in their copies in battles and in snapshots."""
    fighters = apps.get_model("campaign", "Fighter").objects
    for arm, leg in set(fighters.exclude(arm=0, leg=0).values_list("arm", "leg")):
        fighters.filter(arm=arm, leg=leg).update(marks=marks_of(arm, leg))
    sides = apps.get_model("battles", "Side").objects
    for pk in list(sides.values_list("pk", flat=True)):
        side = sides.get(pk=pk)
        mark_force(side.detachment)
        mark_force(side.garrison)
        side.save(update_fields=["detachment", "garrison"])
    turns, names = (
        apps.get_model("campaign", "Turn").objects,
        ["opening", "before_results", "closing"],
    )
    for pk in list(turns.values_list("pk", flat=True)):
        turn = turns.get(pk=pk)
        for name in names:
            for lists in (getattr(turn, name) or {}).get("lists", {}).values():
                mark_force(lists["detachment"])
                mark_force(lists["garrison"])
        turn.save(update_fields=names)


class Migration(migrations.Migration):
    dependencies = [
        ("battles", "0004_rounds_and_lists"),
        ("campaign", "0010_places_and_teams"),
    ]

    operations = [
        migrations.AddField(
            model_name="fighter", name="columns", field=models.JSONField(blank=True, default=list)
        ),
        migrations.AddField(
            model_name="fighter", name="marks", field=models.JSONField(blank=True, default=list)
        ),
        migrations.RunPython(to_marks),
    ]
