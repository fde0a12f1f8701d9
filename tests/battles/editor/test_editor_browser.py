import pytest
from django.urls import reverse
from playwright.sync_api import expect

from campaign.models import Fighter
from tests.battles.rosters.built import WATCH, as_xml, zipped
from tests.campaign.club import Club


@pytest.mark.django_db(transaction=True)
def test_a_roster_is_uploaded_corrected_and_saved_without_javascript(browser, live_server):
    club = Club()
    session = club.client("p1").cookies["sessionid"].value
    with browser.new_context(java_script_enabled=False) as context:
        context.add_cookies([{"name": "sessionid", "value": session, "url": live_server.url}])
        page = context.new_page()
        page.goto(live_server.url + reverse("rebuild", args=[club.id, "p1", "detachment"]))
        page.get_by_text("Paste a list or upload a file").click()
        upload = {"name": "watch.txt", "mimeType": "text/plain", "buffer": zipped(as_xml(WATCH))}
        page.locator("#editor-file").set_input_files(upload)
        page.get_by_role("button", name="Preview").click()

        page.get_by_label("301 Rank").check()
        page.get_by_role("button", name="Update the preview").click()
        expect(page.locator("#editor-reading strong")).to_have_text("301")
        page.get_by_label("109.50 Pts").check()
        guards = page.get_by_role("listitem", name="Guard")
        guards.get_by_label("Quantity").fill("2")
        guards.get_by_label("Name").fill("Sentry")
        page.get_by_role("button", name="Save").click()
        expect(page.get_by_text("The list is saved.")).to_be_visible()
    fighters = Fighter.objects.filter(is_retired=False).order_by("position")
    assert [fighter.name for fighter in fighters] == ["Renée the Bold", "Sentry", "Sentry"]


@pytest.mark.django_db(transaction=True)
def test_back_from_the_preview_finds_what_was_typed(browser, live_server):
    club = Club()
    session = club.client("p1").cookies["sessionid"].value
    with browser.new_context() as context:
        context.add_cookies([{"name": "sessionid", "value": session, "url": live_server.url}])
        page = context.new_page()
        page.goto(live_server.url + reverse("rebuild", args=[club.id, "p1", "detachment"]))
        rows = page.locator(".editor-rows > li")
        for n in range(6):  # more rows than the page comes with
            rows.nth(n).get_by_label("Name").fill(f"Marine {n}")
            rows.nth(n).get_by_label("Points each").fill("20")
        page.get_by_role("button", name="Preview").click()
        expect(page.get_by_role("button", name="Save")).to_be_visible()
        page.go_back()
        expect(rows.nth(5).get_by_label("Name")).to_have_value("Marine 5")
        expect(page.locator("#editor-reading strong")).to_have_text("120")

        page.get_by_text("Paste a list or upload a file").click()
        page.get_by_label("Your list as text").fill("2 Scout 15 each")
        page.get_by_role("button", name="Preview").click()
        expect(page.get_by_role("button", name="Save")).to_be_visible()
        page.go_back()
        expect(page.get_by_label("Your list as text")).to_have_value("2 Scout 15 each")
        expect(page.locator("#editor-reading strong")).to_have_text("30")
