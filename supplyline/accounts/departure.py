"""Deleting an account. Each app answers `leaving`, and takes the name out of what it keeps."""

import re
from collections.abc import Iterable
from typing import Any

from django.contrib.admin.models import LogEntry
from django.db import transaction
from django.db.models import QuerySet
from django.dispatch import Signal

from supplyline.accounts.models import User

# Sent with `user` before the delete, in its transaction. A receiver may raise Refused.
leaving = Signal()

# The entries of stored JSON that hold prose. The rest are keys, which a name may happen to match.
_PROSE = frozenset(("name", "by", "note", "reason", "why", "label", "title", "paragraphs", "lines"))
# Not \b, since Japanese puts no space round a name.
_LETTER = r"[0-9A-Za-zÀ-ɏ]"


@transaction.atomic
def delete_account(*, user: User) -> None:
    for locked in User.objects.select_for_update(no_key=True).filter(pk=user.pk):
        leaving.send(User, user=locked)
        Alias(locked, (), "—").rewrite(LogEntry.objects.all(), "object_repr")
        locked.delete()


def addresses_of(user: User) -> set[str]:
    """Not one that they only claimed, which may be someone else's."""
    proved = user.emailaddress_set.filter(verified=True)  # type: ignore[attr-defined]
    return {user.email, *proved.values_list("email", flat=True)}


class Alias:
    """Puts a neutral name in place of someone's names and addresses."""

    def __init__(self, user: User, names: Iterable[str], neutral: str) -> None:
        self.neutral = neutral
        known = sorted({user.name, *names, *addresses_of(user)} - {""}, key=len, reverse=True)
        self._pattern = re.compile(
            f"(?<!{_LETTER})({'|'.join(map(re.escape, known))})(?!{_LETTER})"
        )

    def rewrite(self, rows: QuerySet[Any], *fields: str) -> None:
        """`fields` hold text or JSON."""
        changed = []
        for row in rows.only(*fields):
            before = [getattr(row, field) for field in fields]
            after = [self._within(value, is_prose=isinstance(value, str)) for value in before]
            if after != before:
                for field, value in zip(fields, after, strict=True):
                    limit = getattr(row._meta.get_field(field), "max_length", None)
                    setattr(row, field, value[:limit] if limit else value)
                changed.append(row)
        rows.model._default_manager.bulk_update(changed, fields, batch_size=200)

    def _within(self, value: Any, *, is_prose: bool) -> Any:
        if isinstance(value, dict):
            return {key: self._within(v, is_prose=key in _PROSE) for key, v in value.items()}
        if isinstance(value, list):
            return [self._within(item, is_prose=is_prose) for item in value]
        if isinstance(value, str) and is_prose:
            return self._pattern.sub(lambda _match: self.neutral, value)
        return value
