"""Posting to the chat. A post is a row in the caller's transaction; a worker sends it later."""

from collections.abc import Callable
from dataclasses import asdict, replace

from django.utils import timezone, translation

from campaign.models import Campaign, ChatPost, Turn
from campaign.notifications import turn_letters
from campaign.reports.pictures import for_a_letter
from campaign.reports.scenes import scene_from
from campaign.state.position import Position
from rulesets.island.state import Island
from supplyline.mail import mentions
from supplyline.mail.messages import Message
from supplyline.names import marking
from supplyline.nudges import nudge


def post(campaign: Campaign, key: str, compose: Callable[[], Message]) -> None:
    """One query, or none with no webhook. A second post with this key is ignored."""
    if not (language := campaign.chat_language):
        return
    with translation.override(language), timezone.override(campaign.time_zone), marking():
        body = asdict(compose())
        subject, body = mentions.filed(body.pop("subject"), body)
        body["sections"] = [section for section in body["sections"] if section["lines"]]
        row = ChatPost(campaign=campaign, key=key, language=language, subject=subject, body=body)
        ChatPost.objects.bulk_create([row], ignore_conflicts=True)
    nudge("campaign.chat.tasks.deliver")


def post_report(campaign: Campaign, turn: Turn, compose: Callable[[str | None], Message]) -> None:
    """The channel reads what a spectator would."""
    post(campaign, f"turn:{turn.pk}:{turn.phase}", lambda: compose(None))


def post_ending(position: Position, island: Island, turn: Turn) -> None:
    def compose() -> Message:
        picture = for_a_letter(scene_from(turn, position.layout(island), ()))
        return replace(turn_letters.campaign_over(position, island, turn, None), picture=picture)

    post(position.campaign, f"turn:{turn.pk}:over", compose)


def withdraw_posts(turn: Turn) -> None:
    ChatPost.objects.filter(key__startswith=f"turn:{turn.pk}:").withdraw()
