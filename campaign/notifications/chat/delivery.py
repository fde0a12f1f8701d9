"""Sending the posts that are due, on the mail's terms. No transaction is open while one is sent."""

import logging
from collections.abc import Callable
from datetime import timedelta

import httpx
from django.db import transaction
from django.urls import reverse
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from campaign.models import ChatPost, Webhook
from campaign.models.chat import Failure
from campaign.notifications.chat.addresses import service_of
from campaign.state.locking import lock_campaign
from supplyline import copies
from supplyline.accounts.models import User
from supplyline.mail import outbox
from supplyline.mail.leases import claim, finish, held, put_off
from supplyline.mail.messages import Kind, Link, Message
from supplyline.mail.models import DeliveryState
from supplyline.refusal import Refused

logger = logging.getLogger(__name__)

TIMEOUT = httpx.Timeout(10, connect=4)
LONGEST_WAIT = 24 * 3600
_GONE = (401, 404, 410)  # Discord answers 401 once a webhook's token is void


def deliver_next() -> bool:
    """Returns whether a post was due."""
    if not copies.is_real():
        return False
    post = ChatPost.objects.due().order_by("due_at", "pk").first()
    if post and claim(post):
        if webhook := Webhook.objects.filter(campaign=post.campaign_id).first():
            _deliver(post, webhook)
        else:
            held(post).update(state=DeliveryState.WITHDRAWN)
    return post is not None


def _deliver(post: ChatPost, webhook: Webhook) -> None:
    try:
        response = _send(post, webhook.url, with_picture=True)
        # Slack refuses a whole post if it cannot fetch the map.
        if response.status_code in (400, 413) and post.message.picture:
            response = _send(post, webhook.url, with_picture=False)
    except Refused:
        _stop(post, webhook, Failure.UNLISTED)
        return
    except Exception as error:  # its text may quote the URL, so only its kind is logged
        logger.warning("Chat post %s is delayed: %s", post.pk, type(error).__name__)
        _note(webhook, Failure.DOWN)
        put_off(post)
        return
    status = response.status_code
    if response.is_success:
        finish(post, state=DeliveryState.SENT)
    elif status in _GONE:
        _stop(post, webhook, Failure.GONE, status)
    elif status == 403:  # Slack's answer to every post, once an admin has barred the webhook
        _stop(post, webhook, Failure.REFUSED, status)
    elif status in (408, 429) or response.is_server_error:
        _note(webhook, Failure.BUSY if status == 429 else Failure.DOWN, status)
        put_off(post, _retry_after(response))
    else:
        _drop(post, webhook, status)


def _send(post: ChatPost, url: str, *, with_picture: bool) -> httpx.Response:
    with translation.override(post.language):
        request = service_of(url).request(url, post, with_picture=with_picture)
    request.headers["User-Agent"] = "Supplyline"
    request.extensions["timeout"] = TIMEOUT.as_dict()
    with httpx.Client(follow_redirects=False, trust_env=False) as client:
        response = client.send(request, stream=True)
        response.close()  # the status and headers say enough
    return response


def _retry_after(response: httpx.Response) -> timedelta | None:
    """Both services give it in seconds."""
    try:
        return timedelta(seconds=min(LONGEST_WAIT, max(1, float(response.headers["Retry-After"]))))
    except (KeyError, ValueError):
        return None


def _note(webhook: Webhook, failure: Failure, status: int | None = None) -> bool:
    """Returns False if the arbiter has replaced or removed the webhook meanwhile."""
    same = Webhook.objects.filter(pk=webhook.pk, url=webhook.url)
    return bool(same.update(failure=failure, status=status, failed_at=timezone.now()))


@transaction.atomic
def _stop(post: ChatPost, webhook: Webhook, failure: Failure, status: int | None = None) -> None:
    campaign = lock_campaign(post.campaign_id)
    if not _note(webhook, failure, status):
        put_off(post)
        return
    held(post).update(state=DeliveryState.REFUSED)
    ChatPost.objects.filter(campaign=campaign).withdraw()
    campaign.chat_language = ""
    campaign.save(update_fields=["chat_language"])

    def compose() -> Message:
        return Message(
            _("%(campaign)s: posts to the club chat have stopped") % {"campaign": campaign.name},
            [str(failure.label), _("Nothing more is posted until you save a webhook URL again.")],
            link=_set_up_link(post),
        )

    _tell_arbiters(post, f"chat:{post.pk}", compose)


@transaction.atomic
def _drop(post: ChatPost, webhook: Webhook, status: int) -> None:
    campaign = lock_campaign(post.campaign_id)
    _note(webhook, Failure.REFUSED, status)
    held(post).update(state=DeliveryState.REFUSED)

    def compose() -> Message:
        return Message(
            _("%(campaign)s: a post did not reach the club chat") % {"campaign": campaign.name},
            [str(Failure.REFUSED.label), post.subject],
            link=_set_up_link(post),
        )

    # The key lets one such letter through a day.
    _tell_arbiters(post, f"chat-dropped:{campaign.pk}:{timezone.now().date()}", compose)


def _set_up_link(post: ChatPost) -> Link:
    return Link(_("Set up the club chat"), reverse("chat", args=[post.campaign_id]))


def _tell_arbiters(post: ChatPost, key: str, compose: Callable[[], Message]) -> None:
    arbiters = User.objects.filter(
        memberships__campaign=post.campaign_id, memberships__is_arbiter=True
    )
    outbox.post(outbox.Draft(f"{key}:{user.pk}", Kind.NOTICE, compose, user) for user in arbiters)
