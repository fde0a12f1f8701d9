import logging
from datetime import timedelta

import pytest
import time_machine
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from campaign.arbiter import abandoning, announcements
from campaign.models import Campaign, ChatPost, Webhook
from campaign.notifications.chat import delivery, discord, outbox, slack, webhooks
from campaign.notifications.chat.addresses import service_of
from campaign.notifications.chat.fitting import size
from campaign.turns import advancing
from supplyline.mail.messages import Link, Message, Section
from supplyline.mail.models import Letter
from supplyline.refusal import Refused
from tests.campaign.club import Club

pytestmark = pytest.mark.django_db


def posting_to(url, **options):
    club = Club(**options)
    webhooks.save(campaign_id=club.id, url=url, language="en", by=club.arbiter)
    return club


def say(club, *subjects, lines=()):
    for subject in subjects:
        message = Message(subject, ["Hello"], [Section("News", lines)], Link("Read", "/r/"))
        outbox.post(club.campaign, subject, lambda message=message: message)


def send(seconds_later=0):
    with time_machine.travel(timezone.now() + timedelta(seconds=seconds_later)):
        while delivery.deliver_next():
            pass


def titles(service):
    return [post["embeds"][0]["title"] for post in service.posts]


def test_the_report_and_the_ending_go_once_in_order_with_the_map(service, caplog):
    caplog.set_level(logging.DEBUG)
    club = posting_to(service.discord, turn_limit=1)
    club.play(p1="scout bog")
    send()
    send(3600)
    assert titles(service) == ["Test isle: turn 1 report", "Test isle is over"]
    assert "Bog" in service.posts[0]["embeds"][0]["description"]
    assert all(post["png"].startswith(b"\x89PNG") for post in service.posts)
    assert all(post["allowed_mentions"] == {"parse": []} for post in service.posts)
    assert "s3cret" not in caplog.text


def test_a_webhook_costs_a_turn_one_query_and_an_abandoned_turn_is_not_posted(service):
    asked = []
    for club in Club(), posting_to(service.discord):
        turn = club.turn
        club.order("p1", "scout bog")
        club.order("p2")
        with CaptureQueriesContext(connection) as queries:
            advancing.advance(campaign_id=club.id)
        asked.append([q for q in queries if "chatpost" in q["sql"] or "webhook" in q["sql"]])
        assert len(queries) <= 40
    assert [len(each) for each in asked] == [0, 1]
    abandoning.withdraw_letters([turn])
    send()
    assert service.posts == []


@pytest.mark.parametrize(
    ("answer", "wait"), [((429, {"Retry-After": "200.5"}), 200), ((503, {}), 60), ((0, {}), 60)]
)
def test_a_delayed_post_holds_back_the_next(service, answer, wait):
    service.answers = [answer]
    say(posting_to(service.discord, start=False), "One", "Two")
    send()
    send(wait - 20)
    assert titles(service) == ["One"]
    send(wait + 1)
    assert titles(service) == ["One", "One", "Two"]


def test_a_lease_is_taken_once_and_outlives_a_dead_worker(service):
    say(posting_to(service.discord, start=False), "One", "One", "Two")
    mine, theirs = ChatPost.objects.due().get(), ChatPost.objects.due().get()
    assert (delivery.claim(mine), delivery.claim(theirs)) == (True, False)
    send()
    assert service.posts == []
    send(301)
    assert titles(service) == ["One", "Two"]


@pytest.mark.parametrize("status", [403, 404, 410, None])
def test_a_deleted_or_unlisted_webhook_stops_and_the_arbiter_is_told(service, settings, status):
    club = posting_to(service.discord, start=False)
    say(club, "One", "Two")
    service.answers = [(status, {})]
    if status is None:
        settings.CHAT_HOSTS = []
    send()
    say(club, "Three")
    send(3600)
    assert titles(service) == (["One"] if status else [])
    assert Letter.objects.get(subject__contains="have stopped").user == club.arbiter


def test_the_arbiter_hears_of_dropped_posts_once_a_day_and_later_ones_go(service):
    club = posting_to(service.discord, start=False)
    say(club, "One", "Two", "Three")
    service.answers = [(400, {}), (422, {})]
    send()
    assert titles(service) == ["One", "Two", "Three"]
    letter = Letter.objects.get(subject__contains="did not reach the club chat")
    assert (letter.user, letter.message.paragraphs[-1]) == (club.arbiter, "One")


def test_an_announcement_is_posted_unless_it_is_removed_first(service):
    club = posting_to(service.discord, start=False)
    mine = {"campaign_id": club.id, "by": club.arbiter}
    for text in ("Wrong hall", "Doors at six"):
        announcements.announce(text=text, **mine)
    announcements.remove(event_id=club.campaign.events.get(data__text="Wrong hall").pk, **mine)
    send()
    assert [post["embeds"][0]["description"] for post in service.posts] == ["Doors at six"]


def test_no_redirect_is_followed(service):
    service.answers = [(307, {"Location": service.slack})]
    say(posting_to(service.discord, start=False), "One", "Two")
    send()
    assert titles(service) == ["One", "Two"]
    assert Webhook.objects.get().status == 307


def test_only_a_webhook_on_a_listed_host_is_accepted(settings):
    assert settings.CHAT_HOSTS == [], "tests must not be able to reach a real service"
    settings.CHAT_HOSTS = ["Chat.invalid"]
    assert service_of("https://CHAT.invalid:443/api/v10/webhooks/1/a-b?thread_id=2") is discord
    assert service_of("https://chat.invalid/services/T/B/x") is slack
    for start in (
        *("http://chat.invalid", "https://chat.invalid:8443", "https://a.chat.invalid"),
        *("https://me:pw@chat.invalid", "https://chat.invalid@b.invalid", "chat.invalid"),
        *("https://chat.invalid.b.invalid", "https://chat.invalid/other"),
    ):
        with pytest.raises(Refused):
            service_of(f"{start}/services/T/B/x")


def test_names_stay_text_and_long_reports_fit(service):
    name = "@everyone <!here> **[a](https://b.invalid)**"
    club = posting_to(service.discord, start=False)
    for url in service.discord, service.slack:
        webhooks.save(campaign_id=club.id, url=url, language="en", by=club.arbiter)
        say(club, "😀<" * 200 + url[-12:], lines=[name] * 300)
        send()
    [embed], blocks = service.posts[0]["embeds"], service.posts[1]["blocks"]
    header, _, news, link = (block["text"] for block in blocks)
    assert 200 < size(embed["title"]) <= 256
    assert 100 < size(header["text"]) <= 150
    assert (news["type"], link["text"][-9:]) == ("plain_text", "/r/|Read>")
    for text, limit, escaped in (
        (embed["description"], 4096, r"@everyone \<!here\> \*\*\[a\]\(https\://b.invalid\)\*\*"),
        (news["text"], 3000, "@everyone &lt;!here&gt; **[a](https://b.invalid)**"),
    ):
        shown = text.replace("\u200b", "").count(escaped)
        assert limit - 150 < size(text) <= limit
        assert text.endswith(f"has {300 - shown} more lines.")
        assert not any(live in text for live in ("@everyone", "://", "b.invalid"))


def test_slack_gets_a_signed_picture_only_from_a_public_site(service, settings):
    club = posting_to(service.slack)
    service.answers = [(200, {}), (400, {})]
    for settings.SITE_URL in "http://192.168.1.20:8000", "https://club.example.org":
        webhooks.send_test(campaign_id=club.id, by=club.arbiter)
        send()
    private, [image], second_try = (
        [block["image_url"] for block in post["blocks"] if block["type"] == "image"]
        for post in service.posts
    )
    assert private == second_try == []
    path = image.removeprefix(settings.SITE_URL)
    assert Client().get(path).content.startswith(b"\x89PNG")
    other = reverse("chat_picture", args=[ChatPost.objects.first().pk, path.split("/")[-1][:-4]])
    assert Client().get(other).status_code == 404


def test_only_arbiters_manage_it_and_the_url_is_not_shown_again(service):
    club = Club(start=False)
    page, sent = reverse("chat", args=[club.id]), {"url": f" {service.slack} ", "language": "fr"}
    for route in page, f"{page}test/", f"{page}remove/":
        assert club.client("p1").post(route, sent).status_code == 403
    club.arbiter.is_staff = club.arbiter.is_superuser = True
    club.arbiter.save()
    client = club.client(club.arbiter)
    assert client.post(page, {**sent, "url": service.origin}).status_code == 422
    client.post(page, sent)
    client.post(page, {"url": "", "language": "ja"})
    client.post(f"{page}test/")
    webhook = Webhook.objects.get()
    assert (webhook.url, ChatPost.objects.get().language) == (service.slack, "ja")
    for path in page, reverse("admin:campaign_webhook_change", args=[webhook.pk]):
        text = client.get(path).text
        assert "127.0.0.1" in text
        assert "s3cret" not in text
    client.post(f"{page}remove/")
    send()
    assert service.posts == []
    assert not Webhook.objects.exists()
    assert Campaign.objects.get().chat_language == ""
