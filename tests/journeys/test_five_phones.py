"""Five people round a table play Sprawl Splash through, each on their own phone."""

from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from battles.models import Side
from tests.battles.lobby.evening import signed_in

GUESTS = ("Ann", "Bo", "Cy", "Di")
PATIENCE = 20_000
# A phone in a pocket asks for no news. Else each tap would have the table drawn five times.
POCKET = """addEventListener("htmx:beforeRequest", (event) => {
  if (window.isPocketed && event.target.id === "pulse") event.preventDefault();
})"""


def shows(page, selector, text):
    expect(page.locator(selector)).to_contain_text(text, timeout=PATIENCE)


def tap(page, target):
    with page.expect_response(lambda response: response.request.method == "POST") as sent:
        target.click()
    assert sent.value.ok


def gather(phones):
    host = phones["Hana"]
    host.get_by_role("link", name="Host a game").click()
    host.get_by_label("Name of the game").fill("Friday night")
    host.get_by_role("button", name="Open the lobby").click()
    for name, phone in phones.items():
        if phone is not host:
            phone.goto(host.locator("#join-link").input_value())
            phone.get_by_label("Name").fill(name)
        phone.get_by_label("Number of models").fill("9")
        phone.get_by_label("Commander's Command").fill("5")
        phone.get_by_label("Commander's High Morale").fill("1")
        phone.get_by_role("button", name="Join the game").click()
    shows(host, "#seats", GUESTS[-1])
    host.get_by_role("button", name="Start the game").click()


@pytest.mark.once
@pytest.mark.django_db(transaction=True)
def test_five_phones_play_a_game_through(browser, live_server, settings):
    settings.SITE_URL = live_server.url
    with ExitStack() as open_phones:
        phones = {}
        for name in ("Hana", *GUESTS):
            context = browser.new_context(viewport={"width": 390, "height": 844}, has_touch=True)
            context.add_init_script(POCKET)
            phones[name] = open_phones.enter_context(context).new_page()
        host, ann = phones["Hana"], phones["Ann"]
        session = signed_in("Hana").cookies["sessionid"].value
        host.context.add_cookies([{"name": "sessionid", "value": session, "url": live_server.url}])
        host.goto(live_server.url)
        gather(phones)
        keys = dict(Side.objects.values_list("name", "key"))

        cards = {}
        for name, phone in phones.items():
            phone.wait_for_url("**/table/")
            card = phone.locator(".mission .mission-number")
            expect(card).to_be_hidden()
            phone.locator(".mission summary").tap()
            expect(card).to_be_visible()
            cards[name] = int(card.inner_text())
            tap(phone, phone.locator(f"#do-muster-{keys[name]}"))
        assert sorted(cards.values()) == [1, 2, 3, 4, 5]

        def everyone(act):
            for name, phone in phones.items():
                act(phone, keys[name])

        def pocket(is_away):
            for name in GUESTS:
                phones[name].evaluate("(away) => { window.isPocketed = away; }", is_away)

        def begin(turn):
            tap(host, host.locator("#do-next"))
            pocket(False)
            everyone(lambda phone, key: shows(phone, "#phase", f"Turn {turn}"))
            pocket(True)

        def real_die(phone, key, duty, face):
            tap(phone, phone.locator(f"#duty-{key}-{duty} [name=die][value='{face}']"))

        begin(1)
        begin(2)
        everyone(lambda phone, key: real_die(phone, key, "reserve", 8))  # 14 is not enough yet
        begin(3)
        everyone(lambda phone, key: real_die(phone, key, "reserve", 8))
        everyone(lambda phone, key: tap(phone, phone.locator(f"#do-enter-area-{key}")))
        for place in range(4, 9):
            tap(ann, ann.locator(f"[id^='model-{keys['Ann']}-'] .hit").nth(place))
        begin(4)
        real_die(ann, keys["Ann"], "withdrawal", 1)
        begin(5)
        begin(6)
        pocket(False)
        tap(host, host.locator("#do-next"))

        # Bo holds his own marker, Cy holds Ann's, and Hana and Di tie at Hana's.
        near = {"Bo": "Bo", "Cy": "Ann", "Hana": "Hana", "Di": "Hana"}
        for name, whose in near.items():
            phones[name].fill(f"#count-{keys[name]}-m{cards[whose]}", "2")
            tap(phones[name], phones[name].locator(f"#do-count-{keys[name]}"))
        tap(host, host.locator("#do-reveal"))

        for phone in phones.values():
            shows(phone, "#winners", "Bo")
            assert phone.evaluate("document.documentElement.scrollWidth") == 390
        for name, points in {"Bo": 3, "Cy": 1, "Hana": 0, "Di": 0, "Ann": 0}.items():
            shows(ann, f"#score-{keys[name]} .points", str(points))
            shows(ann, f"#score-{keys[name]} .mission-number", str(cards[name]))
        shows(host, f"#score-{keys['Ann']}", "Withdrew")
