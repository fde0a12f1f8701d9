"""What a letter says, apart from how it is shown: as text, as HTML or in the inbox."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from django.db import models
from django.utils.translation import gettext_lazy as _


class Kind(models.TextChoices):
    INVITATION = "invitation", _("Invitations")
    TURN_OPEN = "turn_open", _("New turns and rounds")
    REMINDER = "reminder", _("Reminders")
    TURN_REPORT = "turn_report", _("Reports of turns and rounds")
    RESULT = "result", _("Results to confirm")
    CHALLENGE = "challenge", _("Challenges")
    MEETING = "meeting", _("Dates and messages")
    MOVE = "move", _("Online games")
    RETREAT = "retreat", _("Retreats")
    CAMPAIGN_OVER = "campaign_over", _("Campaign endings")
    NOTICE = "notice", _("Notices")
    RECEIPT = "receipt", _("Receipts")
    ACCOUNT = "account", _("Account mail")


@dataclass(frozen=True)
class Link:
    label: str
    path: str  # from the site's root; SITE_URL goes before it when the letter is sent


@dataclass(frozen=True)
class Section:
    title: str
    lines: Sequence[str]
    answers: Sequence[str] = ()  # one for each line, if the lines are choices to tap
    is_small_print: bool = False  # kept for the record, at the very end


@dataclass(frozen=True)
class Question:
    expecting: str  # "order", "retreat", "result" or "challenge"
    about: Mapping[str, Any]  # the rows and terms that an answer is bound to
    invitation: str  # how to reply; shown only if the site reads its mail


@dataclass(frozen=True)
class Picture:
    painter: str  # a name in supplyline.mail.pictures
    subject: Mapping[str, Any]  # JSON, which tells the painter what to draw
    description: str


@dataclass(frozen=True)
class Message:
    subject: str
    paragraphs: Sequence[str]
    sections: Sequence[Section] = ()
    link: Link | None = None
    picture: Picture | None = None
    question: Question | None = None
    in_reply_to: str = ""  # the Message-ID of the mail that a receipt answers

    @property
    def answers(self) -> list[str]:
        return [answer for section in self.sections for answer in section.answers]

    @property
    def main_sections(self) -> list[Section]:
        return [section for section in self.sections if not section.is_small_print]

    @property
    def small_print(self) -> list[Section]:
        return [section for section in self.sections if section.is_small_print]
