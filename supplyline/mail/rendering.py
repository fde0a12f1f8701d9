"""A letter as an email, in text and HTML."""

from email.mime.image import MIMEImage
from itertools import zip_longest
from typing import Any

from django.core.mail import EmailMultiAlternatives
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import translation

from supplyline.mail import preferences, tokens
from supplyline.mail.messages import Kind, Message, Section
from supplyline.mail.models import Letter
from supplyline.site import absolute


class IllustratedEmail(EmailMultiAlternatives):
    """Django would attach the picture. Related to the HTML, it shows in its place instead."""

    mixed_subtype = "related"

    def message(self) -> Any:
        message = super().message()
        message.set_param("type", "multipart/alternative")
        return message


def as_email(letter: Letter, png: bytes | None = None) -> EmailMultiAlternatives:
    message = letter.message
    headers = {"Message-ID": letter.message_id, "Auto-Submitted": "auto-generated"}
    context: dict[str, object] = {"message": message, "language": letter.language}
    context["sections"] = [
        (each.title, _linked(letter, message, each)) for each in message.main_sections
    ]
    if address := tokens.reply_address(letter):
        headers["Reply-To"] = f"Supplyline <{address}>"
        context["invitation"] = message.question and message.question.invitation
    if address or message.question or letter.kind == Kind.RECEIPT:
        headers["X-Auto-Response-Suppress"] = "All"  # Exchange ignores Auto-Submitted
    if letter.kind == Kind.RECEIPT:
        headers["Auto-Submitted"] = "auto-replied"
    if message.in_reply_to:
        headers["In-Reply-To"] = headers["References"] = message.in_reply_to
    picture_id = f"picture.{letter.message_id.strip('<>')}"
    if png:
        context["picture_url"] = f"cid:{picture_id}"
    if message.link:
        context["link_url"] = absolute(message.link.path)
    if letter.kind in preferences.OPTIONAL:
        context["unsubscribe_url"] = url = absolute(preferences.unsubscribe_path(letter))
        headers["List-Unsubscribe"] = f"<{url}>"
        if url.startswith("https:"):  # as RFC 8058 requires
            headers["List-Unsubscribe-Post"] = "List-Unsubscribe=One-Click"
        if letter.user_id:
            context["preferences_url"] = absolute(reverse("mail_preferences"))
    with translation.override(letter.language):
        text = render_to_string("mail/email.txt", context).strip() + "\n"
        html = render_to_string("mail/email.html", context)
    # A mail program would decode "=?…?=" in a player's name. An unseen joiner keeps it text.
    subject = letter.subject.replace("=?", "=\u2060?")
    kind = IllustratedEmail if png else EmailMultiAlternatives
    email = kind(subject, text, to=[letter.address], headers=headers)
    email.attach_alternative(html, "text/html")
    if png:
        image = MIMEImage(png, "png")
        image["Content-ID"] = f"<{picture_id}>"
        image.add_header("Content-Disposition", "inline", filename="picture.png")
        email.attach(image)
    return email


def _linked(letter: Letter, message: Message, section: Section) -> list[tuple[str, str]]:
    numbers = map(message.answers.index, section.answers)
    urls = [absolute(tokens.numbered_tap_path(letter, number)) for number in numbers]
    return list(zip_longest(section.lines, urls, fillvalue=""))
