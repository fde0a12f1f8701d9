import pytest
from playwright.sync_api import expect

from tests.battles.urban_war.companion import Evening


@pytest.mark.django_db(transaction=True)
def test_two_phones_agree_though_one_ticks_late(browser, live_server, table):
    e = Evening(table("p1", "p2"), "open").open()
    e.press("p2", "wound", model="d1", harm=2)
    e.press("p1", "score")
    phone = {"viewport": {"width": 390, "height": 844}}
    with browser.new_context(**phone) as first, browser.new_context(**phone) as second:
        for context, who in ((first, "p1"), (second, "p2")):
            session = e.client(who).cookies["sessionid"].value
            context.add_cookies([{"name": "sessionid", "value": session, "url": live_server.url}])
        red, blue = first.new_page(), second.new_page()
        red.goto(f"{live_server.url}{e.t.path}table/")
        blue.goto(f"{live_server.url}{e.t.path}")
        red.locator("#do-winner-p1").click()
        expect(blue.locator("#battle")).to_contain_text("Blue lost 1 model", timeout=20_000)
        blue.get_by_role("link", name="Agree at the table").click()

        red.locator("#do-send").click()
        expect(blue.locator("#report")).to_contain_text("Waiting for Blue.")
        blue.get_by_label("Medic near").check()
        expect(blue.locator("#report")).to_contain_text("Circumstances have been ticked")
        blue.locator("#do-send").click()
        expect(red.locator("#report")).to_contain_text("Waiting for Red.")
        red.locator("#do-send").click()
        expect(blue.locator("#report")).to_contain_text("The battle is settled.")
    assert e.t.battle.outcome.casualties == {"p2": {"1": (0,)}}
