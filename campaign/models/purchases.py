from django.db import models
from django.utils import timezone

from rulesets.systems.state import Purchase


class PurchaseList(models.Model):
    """Secret until the round closes, when it counts whether or not its player is ready."""

    turn = models.ForeignKey("Turn", models.CASCADE, related_name="purchase_lists")
    player = models.ForeignKey("Player", models.CASCADE, related_name="purchase_lists")
    wanted = models.JSONField(default=list, blank=True)  # a place and a building, first wish first
    is_ready = models.BooleanField(default=False)  # the round need not wait; all may know it
    given_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["turn", "player"], name="one_list_a_round")]

    def __str__(self) -> str:
        return f"{self.player}, {self.turn}"

    @property
    def value(self) -> list[Purchase]:
        return [Purchase(*each) for each in self.wanted]
