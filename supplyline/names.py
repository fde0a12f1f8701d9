"""A person's name as a value that knows whose it is, and is worded when it is read.

The name of someone who has gone is stored as a key, such as "@former 2". Nobody can type one,
since no name may hold an @.
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, Self

from django.db import models
from django.db.models.query_utils import DeferredAttribute
from django.utils.translation import gettext as _

_FORMER = re.compile(r"@former ([0-9]{1,6})")
# Between two non-characters, which `legible` keeps out of names.
MARKED = re.compile("\ufdd0([a-z._]+[0-9]+):([^\ufdd0\ufdd1]*)\ufdd1")
_is_marking = ContextVar("is_marking", default=False)


def former(number: int = 0) -> str:
    """The key for a name that has gone. Seats are numbered, so that two can be told apart."""
    return f"@former {number}"


def worded(stored: str) -> str:
    if not (stored.startswith("@") and (found := _FORMER.fullmatch(stored))):
        return stored
    number = int(found[1])
    return _("Former player %(number)d") % {"number": number} if number else _("A former member")


def owner_of(row: models.Model) -> str:
    return f"{row._meta.label_lower}.{row.pk}"


def marked(owner: str, text: str) -> str:
    return f"\ufdd0{owner}:{text}\ufdd1"


@contextmanager
def marking() -> Iterator[None]:
    """Meanwhile, a name that is put into a sentence is marked there with its owner."""
    token = _is_marking.set(True)
    try:
        yield
    finally:
        _is_marking.reset(token)


class PersonName(str):
    """Formatting words it afresh, so one that was read once suits each of a letter's readers."""

    stored: str
    owner: str

    def __new__(cls, stored: str, owner: str = "") -> Self:
        name = super().__new__(cls, worded(stored))
        name.stored, name.owner = stored, owner
        return name

    def __str__(self) -> str:
        text = worded(self.stored)
        return marked(self.owner, text) if self.owner and _is_marking.get() else text

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)

    def __reduce__(self) -> tuple[Any, ...]:
        return PersonName, (self.stored, self.owner)


def as_stored(name: Any) -> Any:
    return name.stored if isinstance(name, PersonName) else name


class _NameAttribute(DeferredAttribute):
    def __get__(self, row: Any, cls: Any = None) -> Any:
        stored = super().__get__(row, cls)
        if not isinstance(stored, str):
            return stored
        return PersonName(stored, owner_of(row) if row.pk else "")

    def __set__(self, row: models.Model, name: Any) -> None:
        row.__dict__[self.field.attname] = as_stored(name)


class NameField(models.CharField[str, str]):
    descriptor_class = _NameAttribute

    def from_db_value(self, stored: str | None, *_context: Any) -> str | None:
        return stored and PersonName(stored)

    def get_prep_value(self, value: Any) -> Any:
        return super().get_prep_value(as_stored(value))

    def deconstruct(self) -> Any:
        # The column is a plain one, and a migration should see the keys as they are stored.
        name, _path, args, kwargs = super().deconstruct()
        return name, "django.db.models.CharField", args, kwargs
