"""Nothing shows an event that `events_seen_by` does not give."""

import ast
import io
import zipfile
from pathlib import Path

import pytest
from django.urls import reverse

import campaign
from campaign.archive.exporting import export_campaign
from campaign.models import Event
from campaign.visibility import events
from campaign.visibility.access import admit
from tests.campaign.club import Club

SHOWING = ("api", "archive", "calendar", "notifications", "reports", "web", "arbiter/preview.py")
# They take the log as it is stored, and show none of it.
WRITING = {"archive/importing.py", "archive/rehearsal.py"}


def reads_the_table(node):
    match node:
        case ast.Attribute(value=ast.Attribute(attr="events"), attr=method):
            return hasattr(Event.objects, method) and method != "count"
        case ast.Attribute(value=ast.Name(id="Event") | ast.Attribute(attr="Event")):
            return node.attr in ("objects", "_default_manager")
    return False


def test_no_page_letter_or_file_queries_the_log_itself():
    root = Path(campaign.__file__).parent
    readers = [
        f"{name}:{node.lineno}"
        for path in root.rglob("*.py")
        if (name := path.relative_to(root).as_posix()).startswith(SHOWING) and name not in WRITING
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if reads_the_table(node)
    ]
    assert not readers, "read events through campaign.visibility.events.events_seen_by"


@pytest.mark.django_db
def test_an_event_that_is_kept_from_a_viewer_is_in_no_page_and_no_file(monkeypatch):
    club = Club()
    turn = club.turn
    club.play()
    data = {"player": "p1", "name": "Red", "was": "Confidential"}
    Event.objects.create(campaign_id=club.id, turn=turn, kind="renamed", data=data)
    client = club.client(club.arbiter)

    def shown():
        pages = [
            reverse("history", args=[club.id]),
            reverse("turn_report", args=[club.id, turn.pk]),
        ]
        export_campaign(*admit(club.arbiter, club.id), file := io.BytesIO())
        bodies = [client.get(page).content for page in pages]
        bodies.append(zipfile.ZipFile(file).read("campaign.json"))
        return [b"Confidential" in body for body in bodies]

    assert shown() == [True] * 3
    stricter = lambda campaign, viewer: campaign.events.exclude(kind="renamed")  # noqa: E731
    monkeypatch.setattr(events.events_seen_by, "__code__", stricter.__code__)
    assert shown() == [False] * 3
