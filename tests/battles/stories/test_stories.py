import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import reverse
from PIL import Image
from playwright.sync_api import expect

from battles.models import Photo, Story
from battles.stories import telling
from supplyline.refusal import Refused
from tests.encoding import encoded


@pytest.fixture(autouse=True)
def files(settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path
    return lambda: list(tmp_path.rglob("*.jpg"))


def snap(colour="red"):
    return SimpleUploadedFile("home.png", encoded(Image.new("RGB", (40, 30), colour), "PNG"))


def tell(t, who, text="We held.", **data):
    return t.client(who).post(reverse("battle_story", args=[t.id]), {"text": text, **data})


def test_sides_and_arbiters_tell_and_a_photo_is_as_private_as_its_battle(table, files):
    t = table()
    t.arrange(is_closed=True)
    people = ("p1", "p1", "arbiter", "watcher", "stranger")
    codes = [tell(t, who, "<b>Ours</b>", photos=snap()).status_code for who in people]
    assert codes == [302, 302, 302, 403, 404]
    assert (Story.objects.count(), Photo.objects.count(), len(files())) == (2, 2, 2)
    assert "&lt;b&gt;Ours" in t.page("watcher")
    photo = Photo.objects.first()
    path = photo.get_absolute_url()
    seen = t.client("watcher").get(path)
    assert b"".join(seen.streaming_content).startswith(b"\xff\xd8")
    assert "private" in seen["Cache-Control"]
    assert "home" not in photo.file.name
    assert (t.client("stranger").get(path).status_code, Client().get(path).status_code) == (
        404,
        302,
    )
    other = type(t.battle).objects.create(place="Elsewhere", host=t.users["stranger"])
    elsewhere = reverse("battle_photo", args=[other.pk, photo.pk])
    assert t.client("stranger").get(elsewhere).status_code == 404


def test_a_refusal_keeps_the_words_and_stores_nothing(table, files, monkeypatch):
    t = table()
    monkeypatch.setattr(telling, "PHOTOS_A_BATTLE", 1)
    for photos, words in [
        ([snap(), SimpleUploadedFile("notes.jpg", b"text")], "notes.jpg: This file is not"),
        ([snap(), snap("blue")], "Places left: 1"),
        ([snap() for _ in range(6)], "at most 5 photos"),
    ]:
        response = tell(t, "p1", photos=photos)
        assert response.status_code == 422
        assert words in response.text and "We held." in response.text
    assert "Write something" in tell(t, "p1", " ").text
    assert (Story.objects.count(), files()) == (0, [])


def test_files_go_with_their_rows(table, files, django_capture_on_commit_callbacks):
    t = table()
    tell(t, "p1", photos=[snap(), snap("blue"), snap("green")])
    tell(t, "p2", photos=snap())
    first, second, _, blues = Photo.objects.all()
    removal = reverse("battle_story_remove", args=[t.id, first.story_id])
    assert t.client("p2").post(removal).status_code == 403
    with pytest.raises(Refused):
        telling.remove(battle_id=t.id, story_id=first.story_id, by=t.users["p2"])
    for step, left in [
        (lambda: tell(t, "p1", drop=[first.pk, blues.pk]), 3),
        (lambda: t.client("arbiter").post(removal, {"photo": second.pk}), 2),
        (lambda: t.client("arbiter").post(removal), 1),
        (lambda: t.battle.delete(), 0),
    ]:
        with django_capture_on_commit_callbacks(execute=True):
            step()
        assert len(files()) == Photo.objects.count() == left


def test_a_deleted_accounts_story_stays_with_no_name(table):
    t = table()
    tell(t, "arbiter")
    t.users["arbiter"].delete()
    page = t.client("p1").get(reverse("battle_stories", args=[t.id])).text
    assert "We held." in page and "A former member" in page and "Arbiter" not in page


@pytest.mark.django_db(transaction=True)
def test_a_phone_adds_a_story_and_removes_it(browser, live_server, table, files):
    t = table()
    with browser.new_context(viewport={"width": 390, "height": 844}) as context:
        session = t.client("p1").cookies["sessionid"].value
        context.add_cookies([{"name": "sessionid", "value": session, "url": live_server.url}])
        page = context.new_page()
        page.goto(live_server.url + t.path)
        page.get_by_role("link", name="Add a story or photos").click()
        page.get_by_label("What happened").fill("We held the ridge.")
        upload = {"name": "a.png", "mimeType": "image/png", "buffer": snap().read()}
        page.get_by_label("Add photos").set_input_files(upload)
        page.get_by_role("button", name="Save the story").click()
        expect(page.get_by_alt_text("Photo 1")).to_have_js_property("naturalWidth", 40)
        assert page.evaluate("document.documentElement.scrollWidth") == 390
        page.get_by_role("link", name="Remove").click()
        page.get_by_role("button", name="Remove the whole story").click()
        expect(page.get_by_text("Nobody has told")).to_be_visible()
    assert files() == []
