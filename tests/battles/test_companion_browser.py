import pytest
from playwright.sync_api import expect

from tests.battles.companion import KEYS, Evening


@pytest.mark.django_db(transaction=True)
def test_a_phone_follows_the_game_and_keeps_what_is_typed(browser, live_server, table):
    e = Evening(table(*KEYS)).open().begin()
    errors = []
    with browser.new_context(viewport={"width": 390, "height": 844}) as context:
        session = e.client("p1").cookies["sessionid"].value
        context.add_cookies([{"name": "sessionid", "value": session, "url": live_server.url}])
        page = context.new_page()
        page.on("pageerror", lambda error: errors.append(error))
        page.goto(f"{live_server.url}{e.t.path}table/")

        face = page.locator(".mission-face")
        expect(face).to_be_hidden()
        page.get_by_text("Secret mission").click(delay=400)
        expect(face).to_be_hidden()
        page.get_by_text("Secret mission").click()
        expect(face).to_be_visible()

        page.get_by_role("button", name="Wound: Grunt #1").click()
        expect(page.locator("#rival-p1")).to_contain_text("Out 1")
        page.locator("#hosting > summary").click()
        page.get_by_role("button", name="Score now").click()
        page.locator("#count-p1-m1").fill("2")
        e.press("p2", "count", m1=1)
        expect(page.locator("#bar")).to_contain_text("Waiting for Red and Green.")
        expect(page.locator("#count-p1-m1")).to_be_focused()
        page.locator("#do-count-p1").click()
        expect(page.locator("#refusal")).to_contain_text("more models than Red has standing")
        expect(page.locator("#count-p1-m1")).to_have_value("2")
        assert page.evaluate("document.documentElement.scrollWidth") == 390
    assert errors == []
