from django.db import migrations, models

ARM, LEG = "Arm wound", "Leg wound"
SNAPSHOTS = ["opening", "before_results", "closing"]


def to_marks(apps, schema_editor):
    def change(model):
        model["marks"] = [ARM] * model.pop("arm", 0) + [LEG] * model.pop("leg", 0)

    fighters = apps.get_model("campaign", "Fighter").objects
    for arm, leg in set(fighters.exclude(arm=0, leg=0).values_list("arm", "leg")):
        fighters.filter(arm=arm, leg=leg).update(marks=[ARM] * arm + [LEG] * leg)
    change_copies(apps, change)


def to_counts(apps, schema_editor):
    def change(model):
        marks = model.pop("marks", [])
        model.update(arm=marks.count(ARM), leg=marks.count(LEG))

    fighters = apps.get_model("campaign", "Fighter").objects
    for pk, marks in list(fighters.exclude(marks=[]).values_list("pk", "marks")):
        fighters.filter(pk=pk).update(arm=marks.count(ARM), leg=marks.count(LEG))
    change_copies(apps, change)


def change_copies(apps, change):
    """Of each model, in battles and in snapshots. One row at a time, since they are large."""

    def change_forces(*forces):
        for force in filter(None, forces):
            for model in force.get("models", ()):
                change(model)

    sides = apps.get_model("battles", "Side").objects
    for pk in list(sides.values_list("pk", flat=True)):
        side = sides.get(pk=pk)
        change_forces(side.detachment, side.garrison)
        side.save(update_fields=["detachment", "garrison"])
    turns = apps.get_model("campaign", "Turn").objects
    for pk in list(turns.values_list("pk", flat=True)):
        turn = turns.get(pk=pk)
        for name in SNAPSHOTS:
            for lists in (getattr(turn, name) or {}).get("lists", {}).values():
                change_forces(lists["detachment"], lists["garrison"])
        turn.save(update_fields=SNAPSHOTS)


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
        migrations.RunPython(to_marks, to_counts),
    ]
