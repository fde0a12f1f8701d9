import pytest
from playwright.sync_api import expect

from battles.models import Side
from tests.battles.urban_war.companion import KEYS, Evening, squad
from tests.sending import double_tap, open_phone

pytestmark = pytest.mark.django_db(transaction=True)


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

        page.get_by_role("button", name="Wound: Grunt #2").click()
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


@pytest.fixture
def evening(table):
    return Evening(table(*KEYS)).open().begin()


@pytest.fixture
def phone(browser, live_server, evening):
    with browser.new_context(has_touch=True) as context:
        yield open_phone(context, live_server, evening.client("p1"), f"{evening.t.path}table/")


def test_a_double_tap_acts_once(phone, evening):
    boss, grunt = phone.locator("#model-p1-d1"), phone.locator("#model-p1-d2")
    double_tap(phone, boss.locator(".hit"), boss.locator(".undo"))
    grunt.locator(".hit").click()
    double_tap(phone, grunt.locator(".undo"), grunt.locator(".hit:enabled"))
    grunt.locator(".hit").click()
    grunt.locator(".undo").wait_for()
    assert evening.log[-4:] == ["wounded", "fell", "mended", "fell"]

    evening.press("p1", "wound", model="d1", harm=0)
    evening.press("p1", "wound", 422, model="d1", harm=2, was=1)  # from a page that is behind
    assert evening.game.team("p1").figure("d1").harm == 0


def test_a_double_tap_on_a_withdrawal_roll_leaves_the_reserve_roll(browser, live_server, table):
    e = Evening(table(*KEYS))
    five = squad()
    five["models"].append(five["models"][-1] | {"key": "5"})
    Side.objects.update(detachment=five)
    e.open()
    for key in KEYS:
        e.press(key, "muster", starters=["d1", "d2", "d3"])
    e.press("p1", "next", turn=0)
    for model, harm in (("d1", 2), ("d2", 1), ("d3", 1)):
        e.press("p1", "wound", model=model, harm=harm)
    e.press("p1", "next", turn=1)
    with browser.new_context(has_touch=True) as context:
        page = open_phone(context, live_server, e.client("p1"), f"{e.t.path}table/")
        ten = page.locator("#duty-p1-withdrawal [name=die][value='10']")
        double_tap(page, ten, page.locator("#duty-p1-reserve"))
        assert [roll.kind for roll in e.game.team("p1").rolls] == ["withdrawal"]


@pytest.mark.parametrize("arrived", [True, False])
def test_a_tap_with_no_answer_counts_once_however_often_it_is_made(phone, evening, arrived):
    def lose(route):
        if arrived and route.request.method == "POST":
            route.fetch()
        route.abort()

    boss = phone.locator("#model-p1-d1")
    phone.route("**/table/**", lose)
    for _tap in range(2):
        with phone.expect_event("requestfailed", lambda request: request.method == "POST"):
            boss.locator(".hit").click()
        expect(phone.locator("#lost")).to_be_visible()
    phone.unroute_all(behavior="wait")
    expect(boss.locator(".undo")).to_be_visible(timeout=20_000)
    expect(phone.locator("#lost")).to_be_hidden()
    assert (evening.game.team("p1").figure("d1").harm, evening.log.count("wounded")) == (1, 1)
