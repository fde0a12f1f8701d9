"""A message as Discord takes it: one embed, with the map attached."""

import json
import re
from typing import Any

import httpx

from campaign.models import ChatPost
from campaign.notifications.chat.fitting import clipped, fitted, inert
from campaign.notifications.chat.pictures import png_of
from supplyline.site import absolute

PATH = re.compile(r"/api(/v\d+)?/webhooks/\d+/[\w-]+/?(\?thread_id=\d+)?")
# Together these stay under the 6,000 characters that a message's embeds may hold.
TITLE, DESCRIPTION, ALT_TEXT = 256, 4096, 1024
_MARKUP = re.compile(r"[\\*_~`|<>\[\]()#-]|:(?! )|(?<=\d)\.(?= )")


def escape(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", inert(text))


def request(url: str, post: ChatPost, *, with_picture: bool) -> httpx.Request:
    message = post.message
    lines = [escape(paragraph) for paragraph in message.paragraphs]
    for section in message.sections:
        lines += [f"\n**{escape(section.title)}**", *(f"• {escape(n)}" for n in section.lines)]
    embed: dict[str, Any] = {
        "title": clipped(message.subject, escape, TITLE),
        "description": fitted(lines, DESCRIPTION),
    }
    payload: dict[str, Any] = {"embeds": [embed], "allowed_mentions": {"parse": []}}
    if link := message.link:
        # In the text, since Discord refuses an embed's own URL if its host has no dot.
        payload["content"] = f"[{escape(link.label)}](<{absolute(link.path)}>)"
    # Without `wait`, Discord reports success for a message that it then fails to save.
    target = httpx.URL(url).copy_set_param("wait", "true")
    if not (with_picture and message.picture and (png := png_of(post))):
        return httpx.Request("POST", target, json=payload)
    embed["image"] = {"url": "attachment://map.png"}
    described = message.picture.description[:ALT_TEXT]
    payload["attachments"] = [{"id": 0, "filename": "map.png", "description": described}]
    files = {"files[0]": ("map.png", png, "image/png")}
    return httpx.Request("POST", target, data={"payload_json": json.dumps(payload)}, files=files)
