"""Whatever people type as a name stays text, wherever the site shows or sends it."""

import csv
import io
import json
import re
from dataclasses import fields
from email import message_from_bytes, policy
from xml.etree import ElementTree

import pytest
from django.test import Client
from icalendar import Calendar

from battles.models import Battle
from campaign.models import Campaign, ChatPost, Fighter, Player, Zone
from campaign.notifications.chat import discord, slack
from supplyline.mail.models import Letter
from supplyline.mail.rendering import as_email
from tests.campaign.club import PLACES
from tests.site_map import FOR_STRANGERS, Names, Site

pytestmark = pytest.mark.django_db

ODD = "=1+1\"'><q-q>%(x)s{x}\nBcc:"
UNESCAPED = re.compile(r"""<q-q|=1\+1"|&quot;'(>|&gt;)""")
ESCAPED_TWICE = re.compile(r"&amp;lt;q-q")


def odd_site():
    one_each = {each.name: ODD + each.name[:2] for each in fields(Names)}
    several = {
        "players": tuple(ODD + n for n in "1234"),
        "models": tuple(ODD + n for n in "abc"),
        "zones": {key: ODD + key for key in PLACES},
    }
    site = Site(Names(**one_each | several))
    Campaign.objects.update(description=ODD, map_name=ODD)
    Player.objects.update(faction=ODD)
    Fighter.objects.update(type=ODD)
    Zone.objects.update(rules=ODD)
    Battle.objects.update(zone_rules=ODD, victory_conditions=ODD)
    return site


def html_faults(text):
    for pattern in (UNESCAPED, ESCAPED_TWICE):
        if found := pattern.search(text):
            yield text[max(found.start() - 90, 0) : found.end() + 20]


def svg_faults(text):
    yield from (node.tag for node in ElementTree.fromstring(text).iter() if "q-q" in node.tag)
    yield from ESCAPED_TWICE.findall(text)


def csv_faults(text):
    rows = list(csv.reader(io.StringIO(text.removeprefix("\ufeff"))))
    yield from (row for row in rows if len(row) != len(rows[0]))
    yield from (cell for row in rows for cell in row if cell.lstrip().startswith("="))


def calendar_faults(text):
    parts = Calendar.from_ical(text).walk()
    yield from (part.name for part in parts if "BCC" in part or part.errors)
    if not any("<q-q>" in part.get("summary", "") for part in parts):
        yield "no entry has the name as it was typed"


def json_faults(text):
    json.loads(text)
    yield from re.findall("&lt;q-q", text)


CHECKS = {
    "text/html": html_faults,
    "image/svg+xml": svg_faults,
    "text/csv": csv_faults,
    "text/calendar": calendar_faults,
    "application/json": json_faults,
}


def page_faults(site):
    member, stranger = site.club.client(site.owner), Client()
    paths = site.paths() | site.other_states()
    paths = {name: path for name, path in paths.items() if not path.endswith(".png")}
    seen = set()
    for language in ("en", "fr", "ja"):
        site.owner.language = language
        site.owner.save(update_fields=["language"])
        for name, path in list(paths.items()):
            client = stranger if name in FOR_STRANGERS else member
            response = client.get(path, headers={"Accept-Language": language})
            kind = response.get("Content-Type", "").partition(";")[0]
            if response.status_code != 200 or kind not in CHECKS:
                if language != "en":
                    yield f"{name} in {language} gave {response.status_code}"
                del paths[name]
                continue
            text = response.getvalue().decode()
            if "q-q" in text:
                seen.add((kind, language))
            yield from (f"{name} in {language}: {fault!r}" for fault in CHECKS[kind](text))
    assert len(seen) == 3 * len(CHECKS), seen


def mail_faults(letter):
    mail = message_from_bytes(as_email(letter).message().as_bytes(), policy=policy.default)
    if "Bcc" in mail or mail["To"] != letter.address or "&lt;" in mail["Subject"]:
        yield str(mail.items())
    yield from html_faults(mail.get_body(["html"]).get_content())
    yield from re.findall("&lt;q-q", mail.get_body(["plain"]).get_content())


def chat_faults(letter):
    """The requests are built and read, and never sent."""
    post = ChatPost(language=letter.language, subject=letter.subject, body=letter.whole_body)
    for service in (discord, slack):
        request = service.request("https://chat.invalid/", post, with_picture=False)
        text = json.dumps(json.loads(request.read()))
        yield from re.findall("<q-q>|&amp;lt;q-q", text)
        if letter.kind != "meeting":  # a remark keeps its paragraphs
            yield from re.findall(r".{0,40}\\nBcc:", text)


def test_names_stay_text_everywhere():
    site = odd_site()
    faults = list(page_faults(site))
    letters = list(Letter.objects.all())
    assert any("<q-q>" in letter.subject for letter in letters)
    for letter in letters:
        faults += [f"mail, {letter.kind}: {fault!r}" for fault in mail_faults(letter)]
        faults += [f"chat, {letter.kind}: {fault!r}" for fault in chat_faults(letter)]
    assert not faults, "\n".join(faults)
