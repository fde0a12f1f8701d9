"""What people are told while the mailbox of replies cannot be read. The clock decides when."""

from functools import partial
from urllib.parse import urlsplit

from django.conf import settings
from django.db.models import F, Q
from django.urls import reverse
from django.utils.translation import gettext as _

from campaign.models import Campaign, Heartbeat
from supplyline import copies
from supplyline.accounts.models import User
from supplyline.mail.messages import Kind, Link, Message
from supplyline.mail.outbox import Draft, post, withdraw

TOPIC = "mailbox"
MICROSOFT = (".office365.com", ".outlook.com", ".office.com", ".hotmail.com", ".live.com")


def is_on() -> bool:
    return bool(settings.IMAP_URL) and Heartbeat.objects.filter(mailbox_is_down=True).exists()


def begin(beat: Heartbeat) -> None:
    running = Q(memberships__campaign__status=Campaign.Status.RUNNING)
    told = User.objects.filter(Q(is_superuser=True) | running & Q(memberships__is_arbiter=True))
    post(
        Draft(
            f"mailbox:{beat.mailbox_read_at}:{user.pk}",
            Kind.NOTICE,
            partial(_letter, user),
            user,
            topic=TOPIC,
        )
        for user in told.distinct()
    )
    _refresh_pages()


def end() -> None:
    withdraw(TOPIC)
    _refresh_pages()


def advice() -> str:
    """For the site's admin."""
    if copies.is_known_copy():
        return _("This site is a copy. It sends no mail or chat post, and reads no replies.")
    if f".{urlsplit(settings.IMAP_URL).hostname}".endswith(MICROSOFT):
        return _(
            "Microsoft’s mailboxes no longer take a password, not even an app password. "
            "Use another provider’s mailbox, or a mail service’s webhook."
        )
    return _("Check IMAP_URL, the mailbox’s password and the worker.")


def _letter(user: User) -> Message:
    subject = _("The site cannot read its mailbox")
    effect = _("Replies by mail are waiting there. No deadline passes until they have been read.")
    if not user.is_superuser:
        return Message(subject, [effect, _("Tell the site’s host. Orders given on the site work.")])
    return Message(subject, [effect, advice()], link=Link(_("Site status"), reverse("site_status")))


def _refresh_pages() -> None:
    running = Campaign.objects.filter(status=Campaign.Status.RUNNING).order_by("pk")
    for pk in running.values_list("pk", flat=True):  # in the order in which the clock locks them
        Campaign.objects.filter(pk=pk).update(version=F("version") + 1)
