"""A message as Slack takes it: blocks of plain text, and a link to the map."""

import html
import re
from typing import Any

import httpx

from campaign.models import ChatPost
from campaign.notifications.chat.fitting import clipped, fitted, inert
from campaign.notifications.chat.pictures import public_url
from supplyline.site import absolute

PATH = re.compile(r"/services/\w+/\w+/\w+/?")
# A report has a handful of blocks, far from the 50 that are allowed.
HEADER, SECTION, ALT_TEXT = 150, 3000, 2000


def escape(text: str) -> str:
    return html.escape(inert(text), quote=False)


def request(url: str, post: ChatPost, *, with_picture: bool) -> httpx.Request:
    message = post.message
    title = clipped(message.subject, escape, HEADER)
    parts = [[escape(paragraph) for paragraph in message.paragraphs]]
    parts += [[escape(s.title), *(f"• {escape(n)}" for n in s.lines)] for s in message.sections]
    blocks = [_plain("header", title)]
    blocks += [_plain("section", fitted(lines, SECTION)) for lines in parts if lines]
    if with_picture and message.picture and (image := public_url(post)):
        described = clipped(message.picture.description, escape, ALT_TEXT)
        blocks.append({"type": "image", "image_url": image, "alt_text": described})
    if link := message.link:
        text = f"<{absolute(link.path)}|{escape(link.label)}>"
        blocks.append({"type": "section", "text": {"type": "mrkdwn", "text": text}})
    payload = {"text": title, "mrkdwn": False, "unfurl_links": False, "blocks": blocks}
    return httpx.Request("POST", url, json=payload)


def _plain(kind: str, text: str) -> dict[str, Any]:
    return {"type": kind, "text": {"type": "plain_text", "text": text, "emoji": False}}
