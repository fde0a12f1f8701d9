from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from PIL import Image
from playwright.sync_api import expect

from campaign.drawing.island import draw_chart
from campaign.drawing.terrain import picture_url
from campaign.maps import edits
from campaign.models import Campaign, KeptMap
from campaign.setup import kept_maps
from campaign.state import map_pictures
from campaign.state.map_rows import atlas_of
from supplyline.refusal import Refused
from tests.campaign.club import Club, new_user, small_chart
from tests.sending import open_phone

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def uploads(settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path


def scan():
    file = BytesIO()
    Image.radial_gradient("L").save(file, "PNG")
    return SimpleUploadedFile("Our world.png", file.getvalue())


def newest():
    return KeptMap.objects.latest("pk")


def edit(client, do, **data):
    kept = newest()
    return client.post(kept.get_absolute_url(), {"do": do, "version": kept.version, **data})


def test_a_campaign_takes_a_copy_and_only_of_a_playable_map():
    club = Club(start=False)
    client = club.client(club.arbiter)
    client.post(f"/campaigns/{club.id}/map/keep/")
    edit(client, "describe", zone="bog", name="<b>Mire", rules="No running")
    edit(client, "link", zone="glen", other="holt", kind="none")
    assert "No road leads from the centre to Holt" in edit(client, "apply", campaign=club.id).text
    edit(client, "link", zone="ash", other="holt", kind="border")
    assert edit(client, "apply", campaign=club.id).status_code == 302
    edit(client, "remove", zone="bog")
    club.start()
    chart, geography, names = atlas_of(club.campaign)
    assert (names["bog"], club.campaign.zones.get(key="bog").rules) == ("<b>Mire", "No running")
    assert (chart.cuts, chart.bridges) == ((("glen", "holt"),), (("ash", "holt"),))
    assert geography.route("holt", "ash", lambda zone: True) == ("holt", "ash")
    assert edit(client, "apply", campaign=club.id).status_code == 422


def test_a_campaign_cannot_start_with_a_zone_out_of_reach():
    with pytest.raises(Refused, match="No road leads from the centre to Holt"):
        Club(chart=edits.link(small_chart(), "glen", "holt", "none"))


def test_a_stale_tab_changes_nothing_and_keeps_what_was_typed(client):
    client.force_login(user := new_user())
    kept_maps.keep(chart=small_chart(), by=user)
    edit(client, "role", zone="elm", role="centre")
    stale = {"do": "describe", "version": 0, "zone": "elm", "name": "Typed", "rules": "Long"}
    page = client.post(f"{newest().get_absolute_url()}?zone=elm", stale)
    assert page.status_code == 422
    assert 'value="Typed"' in page.text
    edit(client, "undo")
    assert newest().chart == small_chart()
    assert edit(client, "undo").status_code == 422


def test_maps_are_private_and_capped(client, monkeypatch):
    url = kept_maps.keep(chart=small_chart(), by=new_user()).get_absolute_url()
    client.force_login(new_user(is_superuser=True))
    answers = [client.get(url), client.get(f"{url}export/"), client.post(f"{url}duplicate/")]
    assert {answer.status_code for answer in (*answers, edit(client, "delete"))} == {404}
    monkeypatch.setattr(kept_maps, "MAX_MAPS", 1)
    client.post("/maps/", {"do": "map_form", "source": "pierria"})
    assert "at most 1 maps" in client.post("/maps/", {"do": "map_form", "source": "pierria"}).text


def test_a_picture_goes_where_its_map_goes(tmp_path, django_capture_on_commit_callbacks):
    club = Club(start=False)
    client = club.client(club.arbiter)
    client.post("/maps/", {"do": "picture_form", "picture": scan()})
    for across in (20, 50, 80):
        edit(client, "place", across=across, down=50)
    assert "too close to Zone 2" in edit(client, "place", across=50.5, down=50).text
    edit(client, "propose", count=2)
    chart, first = newest().chart, newest()
    file = client.get(f"/maps/{first.pk}/export/").content
    upload = SimpleUploadedFile("x.json", file)
    client.post("/maps/", {"do": "map_form", "source": "file", "players": 9, "file": upload})
    assert (newest().pk != first.pk, newest().chart) == (True, chart)
    assert '<image href="data:image/jpeg;base64,/9j/' in map_pictures.embed(
        draw_chart(chart), chart
    )

    def seen():
        return [
            c.get(picture_url(chart)).status_code for c in (client, club.client("p1"), Client())
        ]

    assert seen() == [200, 404, 404]
    sent = {"do": "another", "source": "kept", "kept": first.pk}
    client.post(f"/campaigns/{club.id}/setup/map/", sent)
    with django_capture_on_commit_callbacks(execute=True):
        KeptMap.objects.all().delete()
    assert seen() == [200, 200, 404]
    with django_capture_on_commit_callbacks(execute=True):
        Campaign.objects.all().delete()
    assert not list(tmp_path.rglob("*.jpg"))


def test_renaming_a_zone_in_play_is_for_the_arbiter_and_is_logged():
    club = Club()
    url, sent = f"/campaigns/{club.id}/setup/map/", {"do": "rename", "zone": "bog", "name": "Mire"}
    assert club.client("p1").post(url, sent).status_code == 403
    assert club.client(club.arbiter).post(url, {**sent, "name": "elm"}).status_code == 422
    club.client(club.arbiter).post(url, sent)
    assert atlas_of(club.campaign).names["bog"] == "Mire"
    assert club.campaign.events.last().data == {"old": "Bog", "new": "Mire"}


@pytest.mark.django_db(transaction=True)
def test_zones_are_tapped_onto_a_picture_on_a_phone(browser, live_server, client):
    client.force_login(new_user())
    client.post("/maps/", {"do": "picture_form", "picture": scan()})
    cookie = {"name": "sessionid", "value": client.session.session_key, "url": live_server.url}
    with browser.new_context(viewport={"width": 390, "height": 800}) as context:
        context.add_cookies([cookie])
        page = context.new_page()
        page.goto(live_server.url + newest().get_absolute_url())

        def tap(across, then):
            box = page.locator(".live svg.island").bounding_box()
            page.mouse.click(box["x"] + box["width"] * across, box["y"] + box["height"] / 2)
            page.wait_for_selector(f"#editor:not(.htmx-settling) {then}", state="attached")

        tap(0.3, "#z-zone-1")
        tap(0.7, "#z-zone-2")
        page.click("#tool-borders")
        page.wait_for_selector("#editor:not(.htmx-settling) #to-zone-1")
        tap(0.3, "#to-zone-1[aria-current]")
        tap(0.7, "[name=kind]")
        page.get_by_role("button", name="No border").click()
        page.wait_for_selector(".barrier", state="attached")
    chart = newest().chart
    assert [zone.x for zone in chart.zones] == pytest.approx([300, 700], abs=5)
    assert (chart.borders, chart.cuts) == ((), (("zone-1", "zone-2"),))


@pytest.mark.django_db(transaction=True)
def test_taps_wait_in_line_while_the_server_is_slow_or_away(browser, live_server, client):
    client.force_login(new_user())
    client.post("/maps/", {"do": "picture_form", "picture": scan()})
    with browser.new_context() as context:
        page, held = open_phone(context, live_server, client, newest().get_absolute_url()), []
        box = page.locator(".live svg.island").bounding_box()

        def tap(across):
            page.mouse.click(box["x"] + box["width"] * across, box["y"] + box["height"] / 2)

        page.route("**/maps/**", lambda route: held.append(route), times=1)
        for across in (0.2, 0.2, 0.4, 0.6):
            tap(across)
        expect(page.locator("#saving")).to_be_visible()
        held[0].fetch()  # the first is saved, and its answer is lost
        context.set_offline(True)
        held[0].abort()
        expect(page.locator("#offline")).to_be_visible()
        tap(0.8)
        context.set_offline(False)
        page.wait_for_selector("#z-zone-4", state="attached")
        expect(page.locator(".toasts .notice:visible, #tool .error")).to_have_count(0)
    assert [zone.x for zone in newest().chart.zones] == pytest.approx([200, 400, 600, 800], abs=5)


@pytest.mark.django_db(transaction=True)
def test_a_zones_typed_name_outlasts_making_it_a_start(browser, live_server, client):
    client.force_login(user := new_user())
    path = kept_maps.keep(chart=small_chart(), by=user).get_absolute_url()
    with browser.new_context() as context:
        page = open_phone(context, live_server, client, f"{path}?tool=zones&zone=bog")
        page.fill("#describe-name", "Mire")
        page.fill("#describe-rules", "No walkers")
        page.get_by_role("button", name="Make it a start").click()
        page.get_by_role("button", name="Stop using it as a start").wait_for()
        page.get_by_role("button", name="Save name and rules").click()
        expect(page.locator("#tool h2")).to_have_text("Mire")
        expect(page.locator("#describe-rules")).to_have_value("No walkers")
        page.get_by_role("button", name="Undo").click()
        expect(page.locator("#describe-name")).to_have_value("Bog")  # what was sent is no draft
        expect(page.locator("#describe-rules")).to_have_value("")
    assert "bog" in newest().chart.starts
