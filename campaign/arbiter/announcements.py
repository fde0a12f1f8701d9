"""An arbiter's word to everyone. It is a line of the log, so it travels with the campaign."""

from django.db import transaction
from django.urls import reverse
from django.utils.translation import gettext as _

from battles.core.cast import name_of
from battles.results.locking import typed
from campaign.models import ChatPost, Event
from campaign.notifications.chat import outbox as chat
from campaign.reports.feed import ANNOUNCEMENT
from campaign.state.locking import latest_turn, lock_as_arbiter, touch
from rulesets.lettering import legible
from supplyline.accounts.models import User
from supplyline.mail import outbox
from supplyline.mail.messages import Kind, Link, Message
from supplyline.refusal import Refused

LONGEST = 2000


@transaction.atomic
def announce(*, campaign_id: int, text: str, by: User) -> None:
    campaign = lock_as_arbiter(campaign_id, by)
    text = "\n".join(map(legible, typed(text, LONGEST).splitlines())).strip()
    if not text:
        raise Refused(_("Write the announcement first."))
    event = Event.objects.create(
        campaign=campaign,
        turn=latest_turn(campaign),
        kind=ANNOUNCEMENT,
        data={"text": text},
        actor=by,
    )
    touch(campaign)
    seats, topic = list(campaign.players.seated()), _topic(event.pk)

    def compose() -> Message:
        names = {"campaign": campaign.name, "name": name_of(by, seats)}
        return Message(
            _("%(campaign)s: an announcement from %(name)s") % names,
            [paragraph.strip() for paragraph in text.split("\n\n") if paragraph.strip()],
            link=Link(_("All the news"), reverse("feed", args=[campaign.pk])),
        )

    members = User.objects.filter(memberships__campaign=campaign).exclude(pk=by.pk)
    outbox.post(
        outbox.Draft(f"{topic}:{user.pk}", Kind.NOTICE, compose, user, topic=topic)
        for user in members
    )
    chat.post(campaign, topic, compose)


@transaction.atomic
def remove(*, campaign_id: int, event_id: int, by: User) -> None:
    """Letters and posts that have yet to go are stopped."""
    campaign = lock_as_arbiter(campaign_id, by)
    removed, _kinds = Event.objects.filter(
        campaign=campaign, pk=event_id, kind=ANNOUNCEMENT
    ).delete()
    if removed:
        outbox.withdraw(_topic(event_id))
        ChatPost.objects.filter(campaign=campaign, key=_topic(event_id)).withdraw()
        touch(campaign)


def _topic(event_id: int) -> str:
    return f"announcement:{event_id}"
