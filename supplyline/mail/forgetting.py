"""What the mail keeps of someone who deletes their account: nothing."""

from collections.abc import Collection, Iterable, Mapping
from typing import Any

from supplyline.accounts.deletion import addresses_of
from supplyline.accounts.models import User
from supplyline.mail import mentions
from supplyline.mail.models import Enclosure, Letter, OptOut
from supplyline.names import former, owner_of


def on_leaving(*, user: User, **_signal: Any) -> None:
    """What is filed under the account goes with it. This is what is filed under an address."""
    unclaimed = {"user": None, "address__in": addresses_of(user)}
    Letter.objects.filter(**unclaimed).delete()
    OptOut.objects.filter(**unclaimed).delete()
    for rows in (Letter.objects.exclude(user=user), Enclosure.objects.all()):
        mentions.rename(rows, {owner_of(user): former()})


def forget_in_letters(
    owners: Mapping[str, str], names: Collection[str], paths: Iterable[str]
) -> None:
    """In other people's letters. `names` and `paths` only serve to find those with no mentions."""
    mentions.rename(Letter.objects.all(), owners)
    mentions.rename(Enclosure.objects.all(), owners)
    for path in paths:
        mentions.discard_unmarked(Letter.objects.filter(body__link__path__startswith=path), names)
