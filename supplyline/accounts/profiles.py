"""Changing what an account says of its owner."""

from collections.abc import Sequence

from django.db import transaction
from django.dispatch import Signal

from supplyline.accounts.models import User

# Sent with `user` and `was`, their name until now, in the transaction.
renamed = Signal()


@transaction.atomic
def save_profile(*, user: User, fields: Sequence[str]) -> None:
    was = User.objects.select_for_update(no_key=True).get(pk=user.pk).name
    user.save(update_fields=fields)
    if user.name != was:
        renamed.send(User, user=user, was=was)
