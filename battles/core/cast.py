"""What people are called in a campaign or a game: by their seat, if they have one."""

from collections.abc import Iterable
from typing import Protocol

from django.utils.translation import gettext as _

from rulesets.lettering import is_alike
from supplyline.accounts.models import User
from supplyline.names import former, worded


class Seated(Protocol):
    @property
    def key(self) -> str: ...

    @property
    def user_id(self) -> int | None: ...

    @property
    def name(self) -> str: ...


def name_of(user: User | None, seats: Iterable[Seated]) -> str:
    if user is None:
        return worded(former())
    seats = list(seats)
    if own := next((seat for seat in seats if seat.user_id == user.pk), None):
        return own.name
    if any(is_alike(seat.name, user.name) for seat in seats):
        return _("%(name)s (not playing)") % {"name": user.name}
    return user.name
