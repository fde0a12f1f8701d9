from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from campaign.models import Campaign, Heartbeat
from campaign.turns import clock
from supplyline.mail.models import Letter
from tests.campaign.club import Club, new_user

pytestmark = pytest.mark.django_db

TROUBLES = ("overdue", "failed", "letters", "posts")


def test_only_staff_see_the_status(client):
    assert client.get(reverse("site_status")).status_code == 302
    client.force_login(new_user("Ann"))
    assert client.get(reverse("site_status"), follow=True).status_code == 403


def test_it_shows_what_is_late_and_no_secret(client):
    club, url = Club(2), reverse("site_status")
    client.force_login(new_user("Root", is_staff=True))
    assert url in client.get(reverse("admin:index")).text
    clock.tick()
    page = client.get(url)
    assert "The worker is running." in page.text
    assert [page.context[name]["count"] for name in TROUBLES] == [0, 0, 0, 0]

    then, soon = timezone.now() - timedelta(hours=1), timezone.now() + timedelta(minutes=5)
    Heartbeat.objects.update(at=then)
    club.campaign.turns.update(deadline=then, seed="hush")
    Campaign.objects.create(name="Broken isle", set_aside_at=then, seed="hush")
    old = {"subject": "hush", "body": {"paragraphs": ["hush"]}, "created_at": then}
    letter = {"address": "bo@example.org", "error": "hush", **old}
    Letter.objects.create(key="retried", attempts=2, due_at=soon, **letter)
    Letter.objects.create(key="untouched", due_at=then, **letter)
    Letter.objects.create(key="gone", state="sent", attempts=1, due_at=then, **letter)
    club.campaign.chat_posts.create(key="hush", due_at=then, **old)
    page = client.get(url)
    assert [page.context[name]["count"] for name in TROUBLES] == [1, 1, 2, 1]
    assert all(words in page.text for words in ("is silent", "Broken isle", "bo@example.org"))
    assert "hush" not in page.text
