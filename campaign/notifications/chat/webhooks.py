"""What an arbiter does with the campaign's webhook."""

from uuid import uuid4

from django.db import transaction
from django.utils.translation import gettext as _

from campaign.models import ChatPost, Webhook
from campaign.notifications.chat import outbox
from campaign.notifications.chat.addresses import host_of, service_of
from campaign.notifications.turn_letters import map_link
from campaign.reports.pictures import for_a_letter
from campaign.reports.scenes import realm_scene, scene_of
from campaign.state.locking import latest_turn, lock_as_arbiter
from campaign.state.position import Position
from supplyline.accounts.models import User
from supplyline.mail.messages import Message
from supplyline.mail.models import UNSENT
from supplyline.refusal import Refused


@transaction.atomic
def save(*, campaign_id: int, url: str, language: str, by: User) -> None:
    """With no `url`, only the language changes."""
    campaign = lock_as_arbiter(campaign_id, by)
    if url:
        service_of(url)
        fresh = {"url": url, "host": host_of(url), "failure": "", "status": None, "failed_at": None}
        Webhook.objects.update_or_create(campaign=campaign, defaults=fresh)
    elif not campaign.chat_language:
        raise Refused(_("Save a webhook URL first."))
    campaign.chat_language = language
    campaign.save(update_fields=["chat_language"])


@transaction.atomic
def remove(*, campaign_id: int, by: User) -> None:
    campaign = lock_as_arbiter(campaign_id, by)
    Webhook.objects.filter(campaign=campaign).delete()
    ChatPost.objects.filter(campaign=campaign).withdraw()
    campaign.chat_language = ""
    campaign.save(update_fields=["chat_language"])


@transaction.atomic
def send_test(*, campaign_id: int, by: User) -> None:
    campaign = lock_as_arbiter(campaign_id, by)
    if not campaign.chat_language:
        raise Refused(_("Save a webhook URL first."))
    if campaign.chat_posts.filter(UNSENT, key__startswith="test:").exists():
        raise Refused(_("A test post is already on its way."))
    turn, scene = latest_turn(campaign), None
    if turn and campaign.system.orders:
        scene = scene_of(campaign, turn, ())
    elif turn and campaign.system.has_map:
        scene = realm_scene(campaign, Position(campaign).state(turn))

    def compose() -> Message:
        return Message(
            _("%(campaign)s: a test post") % {"campaign": campaign.name},
            [_("This campaign’s turn reports will appear here.")],
            link=map_link(campaign),
            picture=for_a_letter(scene) if scene else None,
        )

    outbox.post(campaign, f"test:{uuid4()}", compose)
