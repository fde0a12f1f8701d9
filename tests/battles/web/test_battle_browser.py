import pytest
from playwright.sync_api import expect

from tests.sending import open_phone


@pytest.mark.django_db(transaction=True)
def test_two_phones_settle_a_battle(browser, live_server, table):
    t = table()
    errors = []

    def phone(who):
        context = browser.new_context(viewport={"width": 390, "height": 844})
        session = t.client(who).cookies["sessionid"].value
        context.add_cookies([{"name": "sessionid", "value": session, "url": live_server.url}])
        page = context.new_page()
        page.on("pageerror", lambda error: errors.append(error))
        page.goto(live_server.url + t.path)
        return page

    red, blue = phone("p1"), phone("p2")
    blue.get_by_text("Propose victory conditions").click()
    blue.get_by_label("How is this battle won?").fill("Hold the ridge")
    red.get_by_role("button", name="Lock the list").click()
    expect(blue.locator("#behind")).to_be_visible(timeout=20_000)
    expect(blue.get_by_label("How is this battle won?")).to_have_value("Hold the ridge")
    blue.get_by_role("button", name="Propose").click()

    blue.get_by_text("We have played").click()
    blue.get_by_role("button", name="Lock all and enter the result").click()
    blue.get_by_role("radio", name="Blue").check()
    blue.get_by_role("checkbox", name="Red scout").check()
    blue.get_by_role("checkbox", name="Medic near +2").check()
    blue.get_by_role("button", name="Send the report").click()

    red.get_by_role("button", name="Confirm this result").click()
    expect(red.locator(".verdict")).to_have_text("Blue won.")
    assert t.battle.outcome.casualties == {"p1": {"2": (0,)}}
    assert red.evaluate("document.documentElement.scrollWidth") == 390
    assert errors == []
    red.context.close()
    blue.context.close()


@pytest.mark.django_db(transaction=True)
def test_a_half_typed_message_outlasts_locking_the_list(browser, live_server, table):
    t = table()
    with browser.new_context() as context:
        page = open_phone(context, live_server, t.client("p1"), t.path)
        box = page.locator("#meeting textarea")
        box.fill("Is Friday")
        page.get_by_role("button", name="Lock the list").click()
        page.get_by_text("Your list is locked").wait_for()
        expect(box).to_have_value("Is Friday")
        page.get_by_role("button", name="Send the message").click()
        expect(page.locator("#meeting-remarks")).to_contain_text("Is Friday")
        expect(box).to_have_value("")

        box.fill("A secret")
        page.get_by_role("button", name="Sign out").click()
        page.get_by_role("link", name="Sign up").first.wait_for()
        page.wait_for_load_state()
        assert "secret" not in page.evaluate("JSON.stringify(sessionStorage)")
