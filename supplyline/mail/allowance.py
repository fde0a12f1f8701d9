"""How much one person may have the site write to strangers."""

from datetime import datetime, timedelta

from django.conf import settings
from django.db.models import Q, Sum
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from supplyline.accounts.models import User
from supplyline.accounts.ownership import is_proved
from supplyline.mail.models import Mailing
from supplyline.refusal import Refused

MOST_A_DAY = 200


def may_write_to_strangers(user: User) -> bool:
    """With no mail server nothing leaves the site, and no address can be confirmed."""
    return not settings.MAIL_IS_SENT or is_proved(user)


def spend(*, by: User, letters: int) -> None:
    """In the caller's transaction. The count outlives a campaign, an address and an account."""
    if not may_write_to_strangers(by):
        raise Refused(_("Confirm your own address before you email others, or share a link."))
    sender = salted_hmac(__name__, by.email, algorithm="sha256").hexdigest()
    User.objects.select_for_update(no_key=True).get(pk=by.pk)
    spent = Mailing.objects.filter(Q(user=by) | Q(sender=sender), at__gt=_a_day_ago())
    if spent.aggregate(n=Sum("letters", default=0))["n"] + letters > MOST_A_DAY:
        raise Refused(
            _("You can email at most %(limit)d invitations a day. Share a link instead.")
            % {"limit": MOST_A_DAY}
        )
    Mailing.objects.filter(at__lte=_a_day_ago()).delete()
    Mailing.objects.create(user=by, sender=sender, letters=letters)


def _a_day_ago() -> datetime:
    return timezone.now() - timedelta(days=1)
