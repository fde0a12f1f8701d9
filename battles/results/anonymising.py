"""Battles outlive an account, with a key in place of its name. Typed words stay as they are."""

from collections.abc import Collection, Mapping
from typing import Any

from django.db.models import Q, QuerySet

from battles.core.side_names import rename_sides
from battles.models import Battle, LogEntry, Side, Story, Table
from supplyline.accounts.models import User
from supplyline.mail.forgetting import forget_in_letters
from supplyline.names import former, owner_of


def on_leaving(*, user: User, **_signal: Any) -> None:
    """For games with no campaign. An organiser calls `forget_copies` for its own."""
    took_part = Q(host=user) | Q(sides__user=user) | Q(stories__author=user)
    mine = Battle.objects.filter(took_part, organiser="")
    owners: dict[str, str] = {}
    names, paths = {user.name}, []
    for battle in Battle.objects.select_for_update().filter(pk__in=mine.values("pk")):
        copies = {user.name: former()} if battle.host_id == user.pk else {}
        keys = []
        for place, side in enumerate(battle.sides.all(), 1):
            if side.user_id == user.pk:
                owners[owner_of(side)] = copies[side.name] = former(place)
                keys.append(side.key)
                rename_sides(Side.objects.filter(pk=side.pk), former(place))
        forget_copies(Battle.objects.filter(pk=battle.pk), user, keys, copies)
        names |= copies.keys()
        paths.append(battle.get_absolute_url())
    forget_in_letters(owners, names, paths)


def forget_copies(
    battles: QuerySet[Battle], user: User, keys: Collection[str], copies: Mapping[str, str]
) -> None:
    """Imports, and version 0.1, hold a person's name in a field of its own, where a key would be.

    `keys` are the sides that they played, and `copies` has what each whole name becomes.
    """
    forget_in_data(LogEntry.objects.filter(battle__in=battles), copies)
    for name, key in copies.items():
        Story.objects.filter(battle__in=battles, author_name=name).update(author_name=key)
    for table in Table.objects.filter(battle__in=battles):
        for entry in table.log:
            if entry.get("by_side") in keys:
                entry.pop("by", None)
            elif entry.get("user") == user.pk:
                del entry["user"]
            elif not entry.get("by_side") and entry.get("by") in (user.name, *copies):
                entry["by"] = former()
        table.version += 1
        table.save(update_fields=["log", "version"])


def forget_in_data(lines: QuerySet[Any], copies: Mapping[str, str]) -> None:
    for field in ("actor_name", "name"):
        for line in lines.filter(data__has_key=field):
            # A line with a "user" says whose name it holds, and another may have the same.
            is_anothers = field == "name" and line.data.get("user")
            if not is_anothers and line.data[field] in copies:
                line.data[field] = copies[line.data[field]]
                line.save(update_fields=["data"])
