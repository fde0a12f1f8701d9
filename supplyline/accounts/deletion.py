"""Deleting an account. Each app answers `leaving`, and takes the name out of what it keeps."""

from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db import transaction
from django.db.models import Q, TextField, Value
from django.db.models.functions import Concat
from django.dispatch import Signal

from supplyline.accounts.models import User

# Sent with `user` before the delete, in its transaction. A receiver may raise Refused.
leaving = Signal()


@transaction.atomic
def delete_account(*, user: User) -> None:
    for locked in User.objects.select_for_update(no_key=True).filter(pk=user.pk):
        leaving.send(User, user=locked)
        _forget_in_admin_log(locked)
        locked.delete()


def addresses_of(user: User) -> set[str]:
    """Not one that they only claimed, which may be someone else's."""
    proved = user.emailaddress_set.filter(verified=True)  # type: ignore[attr-defined]
    return {user.email, *proved.values_list("email", flat=True)}


def _forget_in_admin_log(user: User) -> None:
    """It labels each row as the row described itself, and the row's number serves as well."""
    telling = Q(content_type=ContentType.objects.get_for_model(user), object_id=str(user.pk))
    for name in (user.name, *addresses_of(user)):
        telling |= Q(object_repr__contains=name)
    LogEntry.objects.filter(telling).update(
        object_repr=Concat(Value("#"), "object_id", output_field=TextField())
    )
