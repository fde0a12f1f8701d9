from django.db import migrations


def enclose(apps, schema_editor):
    """Each letter held its own copy of the map. Those that share one follow each other."""
    letters = apps.get_model("mail", "Letter").objects
    enclosures = apps.get_model("mail", "Enclosure").objects
    latest = {}
    pictured = letters.filter(body__has_key="picture").order_by("pk")
    for pk in list(pictured.values_list("pk", flat=True)):
        body = letters.values_list("body", flat=True).get(pk=pk)
        language, subject = body.get("language", "en"), body["picture"].pop("subject")
        if language not in latest or latest[language].picture != subject:
            latest[language] = enclosures.create(
                language=language, body={"lines": []}, picture=subject
            )
        letters.filter(pk=pk).update(body=body, enclosure=latest[language])


def copy_out(apps, schema_editor):
    letters = apps.get_model("mail", "Letter").objects
    for pk in list(letters.exclude(enclosure=None).values_list("pk", flat=True)):
        letter = letters.select_related("enclosure").get(pk=pk)
        body, common = letter.body, letter.enclosure.body["lines"]
        for section in body.get("sections", ()):
            parts = ([p] if isinstance(p, str) else common[slice(*p)] for p in section["lines"])
            section["lines"] = [line for part in parts for line in part]
        if "picture" in body:
            body["picture"]["subject"] = letter.enclosure.picture
        letters.filter(pk=pk).update(body=body, enclosure=None)


class Migration(migrations.Migration):
    dependencies = [("mail", "0005_enclosures")]

    operations = [migrations.RunPython(enclose, copy_out)]
