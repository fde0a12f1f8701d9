from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import reverse
from PIL import Image

from battles.stories.telling import tell
from campaign.arbiter import announcements, rollback
from campaign.models import Campaign
from rulesets.systems.files import preset
from supplyline.mail.models import Letter
from supplyline.refusal import Refused
from tests.campaign.archive.midgame import exported, imported
from tests.campaign.club import Club, new_user

pytestmark = pytest.mark.django_db


def feed_of(club, who=None, **query):
    page = club.client(who or club.arbiter).get(reverse("feed", args=[club.id]), query)
    return list(page.context["feed"])


def announce(club, text):
    return club.client(club.arbiter).post(reverse("announce", args=[club.id]), {"text": text})


def photo(colour):
    file = BytesIO()
    Image.new("RGB", (40, 30), colour).save(file, "JPEG")
    return SimpleUploadedFile("table.jpg", file.getvalue())


def test_the_islands_feed_has_results_stories_and_photos_for_its_watchers_only(
    django_capture_on_commit_callbacks,
):
    club = Club()
    club.play(p1="scout bog", p2="scout elm")
    club.play(p1="scout core", p2="scout core")
    club.settle("core", "p1")
    battle = club.battle("core")
    before, photos = club.campaign.version, [photo("tan"), photo("red")]
    with django_capture_on_commit_callbacks(execute=True):
        tell(battle_id=battle.pk, text="Mud.", uploads=photos, by=club.user("p2"))
    assert club.campaign.version > before, "open pages draw themselves again"
    announce(club, "Well fought.")
    notice, story, result = feed_of(club, club.add_member())
    assert (notice.author, notice.text) == ("Arbiter", "Well fought.")
    assert (story.author, story.about, len(story.photos)) == ("Blue", "Red and Blue", 2)
    assert result.text == "Red beat Blue in the battle for Core."
    assert club.client("p2").get(result.url).url == battle.get_absolute_url()
    page = reverse("feed", args=[club.id])
    assert club.client(new_user()).get(page).status_code == 404
    assert [Client().get(url).status_code for url in (page, story.photos[0])] == [302, 302]
    Campaign.objects.update(is_public=True)
    assert [Client().get(url).status_code for url in (page, story.photos[0])] == [200, 200]
    assert feed_of(Club()) == []


def test_an_announcement_is_mailed_stays_text_and_can_be_removed():
    club = Club(system=preset("league"))
    watcher = club.add_member()
    announce(club, "<script>100%(x)s\r\n\r\nBring dice.")
    letters = Letter.objects.filter(subject="Test isle: an announcement from Arbiter")
    assert {letter.user for letter in letters} == {*club.users.values(), watcher}
    assert letters[0].message.paragraphs == ["<script>100%(x)s", "Bring dice."]
    for route in ("campaign", "feed", "history", "screen"):
        assert "&lt;script&gt;100%" in club.client("p1").get(reverse(route, args=[club.id])).text
    [item] = feed_of(club)
    remove = reverse("remove_announcement", args=[club.id, item.id])
    assert club.client("p1").post(remove).status_code == 403
    for _tap in range(2):
        assert club.client(club.arbiter).post(remove).status_code == 302
    assert feed_of(club) == []
    assert {letter.state for letter in letters.all()} == {"withdrawn"}


def test_only_an_arbiter_announces_and_removes_nothing_else():
    club = Club()
    with pytest.raises(Refused, match="Only an arbiter"):
        announcements.announce(campaign_id=club.id, text="Hello", by=club.user("p1"))
    other = club.campaign.events.last()
    announcements.remove(campaign_id=club.id, event_id=other.pk, by=club.arbiter)
    assert club.campaign.events.last() == other


@pytest.mark.parametrize(("text", "cause"), [(" \u200b\n", "Write the"), ("a" * 2001, "2000")])
def test_a_bad_announcement_is_refused_and_kept_in_its_box(text, cause):
    page = announce(Club(start=False), text)
    assert (page.status_code, page.context["text"]) == (422, text)
    assert cause in page.context["refusal"]


def test_an_announcement_outlives_a_rollback_and_a_move_to_another_site():
    club = Club()
    first = club.turn
    club.play()
    announce(club, "New hall.")
    now = {"campaign_id": club.id, "turn_id": club.turn.pk, "phase": club.turn.phase}
    rollback.roll_back(to_turn_id=first.pk, reason="Again.", by=club.arbiter, **now)
    for each in (club, imported(exported(club))):
        assert [(item.author, item.text) for item in feed_of(each)] == [("Arbiter", "New hall.")]


def test_older_news_is_on_later_pages(monkeypatch):
    monkeypatch.setattr("campaign.web.feed.views.PAGE", 2)
    club = Club(start=False)
    for text in "abcde":
        announcements.announce(campaign_id=club.id, text=text, by=club.arbiter)
    pages = ["".join(item.text for item in feed_of(club, page=n)) for n in ("x", 2, 3, 9)]
    assert pages == ["ed", "cb", "a", "a"]
