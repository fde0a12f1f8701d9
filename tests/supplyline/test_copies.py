"""A copy of a site says nothing to the players, and the real one is never silenced."""

import shutil
import socket
from pathlib import Path

import pytest
from django.urls import reverse

from supplyline import copies
from supplyline.models import Whereabouts
from tests.campaign.club import new_user
from tests.campaign.notifications.chat.conftest import service  # noqa: F401
from tests.campaign.replies.conftest import imap, imap_options  # noqa: F401
from tests.stacks import DefaultStack

RELEASED = Path(__file__).parents[1] / "releases" / "0.1.0"
LEAVE_THINGS_UNSENT = """
from campaign.notifications.chat import webhooks
from tests.campaign.club import Club
club = Club(2)
webhooks.save(campaign_id=club.id, url={url!r}, language="en", by=club.arbiter)
webhooks.send_test(campaign_id=club.id, by=club.arbiter)
"""
READ_THE_MAILBOX = "from campaign.replies.mailbox import collect; collect()"


def site_in(folder, **environment):
    folder.mkdir()
    return DefaultStack(folder, SUPPLYLINE_DEMO="0", LOG_LEVEL="INFO", **environment)


@pytest.mark.stack
def test_a_restored_site_is_silent_until_its_admin_speaks(tmp_path, settings, service, imap):  # noqa: F811
    backup = tmp_path / "club.zip"
    with site_in(tmp_path / "real", CHAT_HOSTS=service.origin) as real:
        pass
    real.manage("shell", "-c", LEAVE_THINGS_UNSENT.format(url=service.slack))
    real.manage("backup", backup)
    imap.append("INBOX", None, None, b"From: zoe@example.org\r\nSubject: Hi\r\n\r\nhold\r\n")

    def unread():
        copy.manage("shell", "-c", READ_THE_MAILBOX)
        imap.noop()
        return len(imap.search(None, "UNSEEN")[1][0].split())

    def has_swept():
        lines = [line for line in copy.output().splitlines() if "succeeded" in line]
        return all(any(f"{app}.tasks.sweep" in each for each in lines) for app in ("chat", "mail"))

    mailbox = {"IMAP_URL": settings.IMAP_URL, "REPLY_ADDRESS": "orders@club.example"}
    copy = site_in(tmp_path / "copy", CHAT_HOSTS=service.origin, **mailbox)
    assert f"At any address but {real.url}, it counts as a copy" in copy.manage("restore", backup)
    with copy:
        copy.wait_for(has_swept)
        assert "This is a copy of another site" in copy.output()
        assert (unread(), copy.mails(), service.posts) == (1, [], [])

        copy.manage("this_is_the_real_site")
        assert unread() == 0
        copy.wait_for(lambda: copy.mails() and service.posts)


@pytest.mark.stack
def test_beside_the_running_site_it_is_a_copy_even_with_the_same_address(tmp_path):
    backup, address = tmp_path / "club.zip", {"SITE_URL": "http://club.example"}
    copy = site_in(tmp_path / "copy", **address)
    with site_in(tmp_path / "real", **address) as real:
        real.manage("backup", backup)
        assert "Here, it counts as a copy" in copy.manage("restore", backup)


@pytest.mark.stack
def test_a_backup_that_names_no_address_is_a_copy_but_in_its_own_folder(tmp_path):
    own, other = site_in(tmp_path / "own"), site_in(tmp_path / "other")
    shutil.unpack_archive(RELEASED / "data.zip", own.data)
    assert "copy" not in own.manage("restore", RELEASED / "backup.zip", "--replace")
    assert "Here, it counts as a copy" in other.manage("restore", RELEASED / "backup.zip")


@pytest.mark.parametrize(
    ("first", "changes", "is_real"),
    [
        ("http://192.168.1.20:8000", {"address"}, True),
        ("https://club.example", {"folder", "computer"}, True),
        ("http://127.0.0.1:8000", {"folder"}, True),
        ("http://127.0.0.1:8000", {"folder", "computer"}, False),
        ("https://club.example", {"address", "folder"}, False),
        ("https://club.example", {"address", "volume"}, False),
    ],
)
def test_a_site_may_change_its_address_or_its_folder_but_not_both(
    db, settings, tmp_path, monkeypatch, first, changes, is_real
):
    settings.SITE_URL, settings.DATA_DIR = first, tmp_path / "data"
    settings.DATA_DIR.mkdir()
    assert copies.is_real()
    if "address" in changes:
        settings.SITE_URL = "http://10.0.0.7:8000"
    if "folder" in changes:
        settings.DATA_DIR = shutil.copytree(settings.DATA_DIR, tmp_path / "other")
    if "volume" in changes:
        (settings.DATA_DIR / "folder_mark").unlink()
    if "computer" in changes:
        monkeypatch.setattr(socket, "gethostname", lambda: "another")
    assert copies.is_real() is is_real
    settings.SITE_URL = first
    assert copies.is_real() is is_real


def test_only_staff_are_told_and_may_end_it(client, db):
    Whereabouts.objects.create(pk=1, address="https://club.example", is_copy=True)
    status = reverse("site_status")
    client.force_login(new_user("Ann"))
    client.post(status, {"real": ""})
    assert not copies.is_real()
    assert "This site is a copy" not in client.get("/").text

    client.force_login(new_user("Root", is_staff=True))
    assert "This site is a copy" in client.get("/").text
    assert "the site at https://club.example" in client.get(status).text
    page = client.post(status, {"real": ""}, follow=True)
    assert "Is this the real site?" not in page.text
    assert copies.is_real()
