"""Each campaign's options become its system, and each contest gets the key of its game."""

from django.db import migrations, models

SAME = ("points_to_win", "centre_points", "hq_penalty", "owner_defends", "turn_limit")


def gather(apps, schema_editor):
    for campaign in apps.get_model("campaign", "Campaign").objects.iterator():
        orders = {name: getattr(campaign, name) for name in (*SAME, "open_orders")}
        orders["detachment"] = campaign.detachment_limit
        orders["garrison"] = campaign.garrison_limit
        fates = ("dead", "arm", "leg")
        orders["injury_table"] = {fate: getattr(campaign, f"{fate}_up_to") for fate in fates}
        campaign.rules = {
            "format": 1,
            "name": "Island campaign",
            "rounds": {"unplayed": campaign.unplayed},
            "games": {"from": ["orders"]},
            "orders": orders,
        }
        campaign.save(update_fields=["rules"])
    contests = apps.get_model("campaign", "Contest").objects
    rows = contests.values_list("pk", "turn__number", "zone__key", "is_event")
    for pk, number, zone, is_event in list(rows):
        contests.filter(pk=pk).update(game=f"{number}.{zone}{'.event' if is_event else ''}")


def scatter(apps, schema_editor):
    for campaign in apps.get_model("campaign", "Campaign").objects.iterator():
        orders = campaign.rules["orders"]
        for name in (*SAME, "open_orders"):
            setattr(campaign, name, orders.get(name))
        campaign.detachment_limit, campaign.garrison_limit = (
            orders["detachment"],
            orders["garrison"],
        )
        for fate, most in orders["injury_table"].items():
            setattr(campaign, f"{fate}_up_to", most)
        campaign.unplayed = campaign.rules["rounds"]["unplayed"]
        campaign.save()


class Migration(migrations.Migration):
    dependencies = [("campaign", "0006_seat_states")]

    operations = [
        migrations.AddField("campaign", "rules", models.JSONField(default=dict)),
        migrations.AddField(
            "contest", "game", models.CharField(default="", max_length=60), preserve_default=False
        ),
        migrations.RunPython(gather, scatter),
    ]
