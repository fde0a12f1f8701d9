"""Renaming sides."""

from typing import Any

from django.db.models import F, QuerySet

from battles.models import Battle, Side, Table
from rulesets.lettering import is_alike
from supplyline.accounts.models import User


def rename_sides(sides: QuerySet[Side], name: str) -> None:
    battles = sides.values("battle")
    Battle.objects.filter(pk__in=battles).update(version=F("version") + 1)  # which also locks them
    Table.objects.filter(battle__in=battles).update(version=F("version") + 1)
    sides.update(name=name)


def on_renamed(*, user: User, was: str, **_signal: Any) -> None:
    """In games with no campaign. An organiser renames its own."""
    mine = Side.objects.filter(user=user, name=was, battle__organiser="")
    for side in mine.order_by("battle"):
        others = Side.objects.filter(battle=side.battle_id).exclude(pk=side.pk)
        if not any(is_alike(other.name, user.name) for other in others):
            rename_sides(mine.filter(pk=side.pk), user.name)
