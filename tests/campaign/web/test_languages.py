"""Each reader gets their own language and time zone, whoever's request caused the words."""

import json
import re
from zoneinfo import ZoneInfo

import pytest
from django.conf import settings
from django.core.files.uploadedfile import SimpleUploadedFile
from django.template import Context, Template
from django.urls import reverse
from django.utils import timezone, translation

from campaign.archive.importing import import_campaign
from campaign.maps.errors import MapError
from campaign.maps.mapfile import read_map
from supplyline.accounts.models import User
from supplyline.mail.models import Letter
from supplyline.mail.rendering import as_email
from supplyline.refusal import Refused
from tests.campaign.club import Club, new_user
from tests.campaign.steps import program

pytestmark = pytest.mark.django_db

READERS = {
    "p1": ("en", "America/New_York", r"Your possible orders", r"[A-Z][a-z]+day"),
    "p2": ("fr", "Europe/Paris", r"[Oo]rdres", r"(lun|mar|mercre|jeu|vendre|same)di|dimanche"),
    "p3": ("ja", "Asia/Tokyo", r"命令", r"\d+年\d+月\d+日"),
}
KANA = re.compile("[ぁ-ヿ]")
ENGLISH = re.compile(r"\b(the|your|turn|scouted|held|took|and|[A-Z][a-z]+day)\b")


@pytest.mark.parametrize("cause", ["p2", "p3"])
def test_three_players_each_read_their_own_language_and_time(cause):
    club = Club(3, start=False, pace="duration")
    for key, (language, zone, *_) in READERS.items():
        User.objects.filter(pk=club.user(key).pk).update(language=language, time_zone=zone)
    with translation.override(READERS[cause][0]), timezone.override(READERS[cause][1]):
        club.start()
        first = club.turn
        club.play(p1="scout bog", p2="scout elm")

    for key, (language, zone, orders, date) in READERS.items():
        letters = Letter.objects.filter(user=club.user(key)).order_by("pk")
        opening = as_email(letters.filter(kind="turn_open").first())
        report = as_email(letters.filter(kind="turn_open").last())
        assert re.search(orders, opening.body) and re.search(date, opening.body), opening.body
        assert first.deadline.astimezone(ZoneInfo(zone)).strftime("%M %Z") in opening.body
        events = program(club.user(key))(f"campaigns/{club.id}/turns/{first.pk}").json()["events"]
        [scouting] = [e["text"] for e in events if (e["kind"], e["zone"]) == ("scout", "bog")]
        assert scouting in report.body
        for text in (opening.subject, opening.body, report.subject, report.body, scouting):
            prose = re.sub(r"http\S+", "", text)
            assert bool(KANA.search(prose) or "偵察" in prose) == (language == "ja"), text
            assert bool(ENGLISH.search(prose)) == (language == "en"), text


def test_a_visitors_choice_of_language_outlives_sign_up(client):
    assert 'value="ja"' in client.get("/").text
    client.post(reverse("set_language"), {"language": "ja", "next": "/"})
    assert '<html lang="ja">' in client.get("/").text
    fields = {"name": "Aki", "email": "aki@example.org", "password1": "a long pass phrase"}
    client.post(reverse("account_signup"), fields)
    del client.cookies[settings.LANGUAGE_COOKIE_NAME]
    assert User.objects.get().language == "ja"


def test_a_stored_map_warning_is_worded_when_read():
    squares = [[[[x, 0], [x + 1, 0], [x + 1, 1], [x, 1]]] for x in (0, 1)]
    file = json.dumps([{"type": "Polygon", "coordinates": square} for square in squares])
    club = Club(chart=read_map(file.encode()).chart, start=False)
    context = Context({"warning": club.sight("p1").chart.warnings[0]})
    template = Template("{% load map_notes %}{{ warning|worded }}")
    assert template.render(context).startswith("Zones with no name were given one: feature 1")
    with translation.override("ja"):
        assert KANA.search(template.render(context))


def test_unreadable_files_are_refused_in_the_readers_language():
    with pytest.raises(MapError) as no_map:
        read_map(b"[]")
    with translation.override("ja"), pytest.raises(Refused) as no_campaign:
        assert KANA.search(no_map.value.worded(translation.gettext))
        import_campaign(file=SimpleUploadedFile("c.json", b"[]"), by=new_user())
    assert "this is not" not in str(no_campaign.value)
