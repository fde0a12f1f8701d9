"""The map of one campaign, and what has been built on it."""

from django.db import models
from django.db.models import F, Q

from campaign.maps.chart import MAX_ZONE_NAME


class Zone(models.Model):
    campaign = models.ForeignKey("Campaign", models.CASCADE, related_name="zones")
    key = models.SlugField(max_length=40, db_index=False)
    name = models.CharField(max_length=MAX_ZONE_NAME)
    outline = models.TextField()
    x = models.FloatField()
    y = models.FloatField()
    room = models.FloatField()
    is_centre = models.BooleanField(default=False)
    is_start = models.BooleanField(default=False)
    rules = models.TextField(blank=True)  # special rules, or a scenario of its own
    # In a system with places. Where the last three are empty, the kind's apply.
    kind = models.CharField(max_length=60, blank=True, default="")
    value = models.SmallIntegerField(null=True, blank=True)
    yields = models.JSONField(null=True, blank=True)
    boon = models.TextField(blank=True, default="")
    owner = models.ForeignKey(
        "Player", models.RESTRICT, null=True, blank=True, related_name="zones"
    )

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["campaign", "key"], name="one_zone_a_key"),
            models.UniqueConstraint(
                fields=["campaign"], condition=Q(is_centre=True), name="one_centre"
            ),
        ]

    def __str__(self) -> str:
        return self.name


class Border(models.Model):
    campaign = models.ForeignKey("Campaign", models.CASCADE, related_name="borders")
    one = models.ForeignKey(Zone, models.CASCADE, related_name="+")
    other = models.ForeignKey(Zone, models.CASCADE, related_name="+")
    is_sea_route = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["one", "other"], name="a_border_once"),
            models.CheckConstraint(condition=Q(one__lt=F("other")), name="a_border_one_way"),
        ]

    def __str__(self) -> str:
        return f"{self.one} – {self.other}"


class Fortification(models.Model):
    """The works stay for good, and serve whoever owns the zone."""

    zone = models.OneToOneField(Zone, models.CASCADE, related_name="fortification")
    built_in = models.PositiveSmallIntegerField("built in turn")

    def __str__(self) -> str:
        return str(self.zone)
