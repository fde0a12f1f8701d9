from io import BytesIO
from threading import Semaphore
from xml.etree import ElementTree

import pytest
from django.db import connection
from django.test import Client
from django.urls import reverse
from PIL import Image
from pytest_django.asserts import assertContains

from campaign.drawing import raster
from campaign.models import Campaign, Player
from campaign.reports import pictures
from campaign.reports.scenes import scene_of
from campaign.state.map_pictures import store
from supplyline import crawlers
from supplyline.mail.delivery import deliver_batch
from supplyline.mail.models import Letter
from tests.campaign.club import Club, new_user, small_chart
from tests.campaign.steps import meet_in_the_core
from tests.supplyline.mail.conftest import smtp  # noqa: F401

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def drawn(monkeypatch):
    """The drawings that reach resvg, which draws them small and with no system font."""
    svgs, render = [], raster.png_of

    def watched(svg, width):
        assert all(block._from_testcase for block in connection.atomic_blocks)
        svgs.append(svg)
        return render(svg, width)

    monkeypatch.setattr(raster, "png_of", watched)
    monkeypatch.setitem(raster.OPTIONS, "skip_system_fonts", True)
    monkeypatch.setattr(pictures, "PNG_WIDTH", 250)
    pictures._kept.cache_clear()
    yield svgs
    pictures._kept.cache_clear()


def drawing_of(turn):
    return pictures.scene_svg(turn.campaign, scene_of(turn.campaign, turn, list(turn.events.all())))


def test_a_map_downloads_alone_and_names_stay_text():
    club = Club()
    turn = club.turn
    club.play(p1="scout bog")
    Campaign.objects.update(name='Été "<i>"\x0b')
    Player.objects.filter(key="p1").update(name="<image/>&\x01")
    client = club.client("p2")
    reply = client.get(reverse("turn_svg", args=[club.id, turn.pk]))
    assert reply["Content-Disposition"].endswith("%C3%A9t%C3%A9-i-01.svg")
    words = {text.strip() for text in ElementTree.fromstring(reply.content).itertext()}
    assert {'Été "<i>"', "<image/>&", "The end of turn 1", "Bog", "Supply line"} <= words
    for url in reverse("turn_png", args=[club.id, turn.pk]), reverse("landing_png", args=[club.id]):
        assert client.get(url).content.startswith(b"\x89PNG")
        assert club.client(new_user()).get(url).status_code == 404


@pytest.mark.parametrize("names", [("Ré", "Rô"), ("Жук", "Жар")])
def test_names_are_drawn_on_a_server_with_no_fonts(names):
    club = Club()
    seen = set()
    for title, player in (names[0], names[0]), (names[1], names[0]), (names[0], names[1]):
        Campaign.objects.update(name=title)
        Player.objects.filter(key="p1").update(name=player)
        seen.add(pictures.as_png(drawing_of(club.turn)))
    assert len(seen) == 3


@pytest.mark.parametrize(
    ("name", "drawn_as"),
    [("👩\u200d🔬 ❤\ufe0f 👍🏽 🇫🇷", "👩🔬 ❤ 👍 FR"), ("Office 🔥", "Of\u200cf\u200cice 🔥")],
)
def test_a_line_has_a_glyph_for_each_character_so_that_other_fonts_can_help(name, drawn_as):
    line = '<text fill="red" font-family="serif">{}</text>'
    assert raster.TEXT.sub(raster._unjoined, line.format(name)) == line.format(drawn_as)


def test_strangers_wait_their_turn_for_pictures_and_players_do_not(monkeypatch):
    club = Club(is_public=True)
    url = reverse("landing_png", args=[club.id])
    monkeypatch.setattr(crawlers, "_places", places := Semaphore(1))
    assert [Client().get(url).status_code for _ in range(2)] == [200, 200]
    with places:
        assert Client().get(url).status_code == 429
        assert Client().get(reverse("preview", args=[club.id])).status_code == 429
        assert club.client("p1").get(url).status_code == 200


def test_the_clubs_own_map_is_behind_the_picture(settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path
    Image.new("RGB", (10, 4), "#ff00ff").save(magenta := BytesIO(), "JPEG")
    club = Club(chart=small_chart().model_copy(update={"picture": store(magenta.getvalue())}))
    sea = (
        Image.open(BytesIO(pictures.as_png(drawing_of(club.turn))))
        .convert("RGB")
        .getpixel((230, 45))
    )
    assert sea[:3] == pytest.approx((255, 0, 255), abs=5)


def reports_of_the_battle(club):
    meet_in_the_core(club)
    Letter.objects.exclude(key__startswith=f"report:{club.turn.pk}:battles").delete()
    return list(Letter.objects.all())


def test_a_late_report_carries_the_map_that_it_tells_of_drawn_once(smtp, drawn):  # noqa: F811
    club = Club()
    letters = reports_of_the_battle(club)
    club.settle("core", "p1")
    Letter.objects.exclude(pk__in=[letter.pk for letter in letters]).delete()
    assert club.island.owners["core"] == "p1"
    assert not drawn
    deliver_batch()
    [svg] = drawn
    assert "Turn 2, before the battles" in svg
    assert "Core, held by" not in svg
    assert len(smtp.received) == 3
    for email in smtp.received:
        assert email.get_content_type() == "multipart/related"
        [image] = [part for part in email.walk() if part.get_content_type() == "image/png"]
        assert f'src="cid:{image["Content-ID"][1:-1]}"' in email.get_body(["html"]).get_content()
        assert "Turn 2 goes on" in email.get_body(["plain"]).get_content()

    mine = Letter.objects.get(user=club.user("p1"))
    url = reverse("letter_picture", args=[mine.pk])
    assertContains(club.client("p1").get(reverse("letter", args=[mine.pk])), url)
    assert club.client("p1").get(url).content == image.get_content()
    assert club.client("p2").get(url).status_code == 404


def test_a_picture_that_fails_does_not_hold_up_its_letter(smtp, monkeypatch):  # noqa: F811
    reports_of_the_battle(Club())
    monkeypatch.setattr(pictures, "plate", lambda *_: "<not a drawing")
    deliver_batch()
    assert [email.get_content_type() for email in smtp.received] == ["multipart/alternative"] * 3
    assert "cid:" not in smtp.received[0].get_body(["html"]).get_content()
