import json
import re
from datetime import timedelta
from itertools import combinations
from math import dist

import pytest
from axe_playwright_python.sync_playwright import Axe
from defusedxml.ElementTree import fromstring
from django.test import Client
from django.utils import timezone
from playwright.sync_api import expect

from battles.hexes import hosting
from battles.web.board.drawing.counters import spots
from battles.web.board.drawing.geometry import centre
from rulesets import games
from rulesets.hexes.grid import Hex
from rulesets.hexes.views import Counter
from rulesets.phrases import named
from supplyline.accounts.models import User
from tests.battles.hexes.board_driver import Driver
from tests.battles.hexes.board_parade import Parade
from tests.battles.hexes.teaching import act, teaching

HTMX = {"HX-Request": "true"}
STEP, STRIKE = "go:hero:0504:2::", "strike:hero:0704:::"


@pytest.fixture
def host(db, client):
    user = User.objects.create_user("red@example.org", name="Red")
    client.force_login(user)
    return user


@pytest.fixture
def match(host, monkeypatch):
    for module in ("battles.models.matches", "battles.hexes.hosting"):
        monkeypatch.setattr(f"{module}.game_of", lambda key: Parade())
    return hosting.host_match(
        by=host,
        game="parade",
        pack={},
        scenario="parade",
        side="a",
        opponent="bot",
        time_limit=timedelta(hours=3),
    )


def post(client, match, headers=HTMX, **data):
    match.refresh_from_db()
    url = match.get_absolute_url() + "act/"
    return client.post(url, {"number": match.number, **data}, headers=headers)


@pytest.mark.parametrize("size", range(1, 8))
def test_each_counter_of_a_stack_keeps_its_middle_clear_and_in_its_hex(size):
    place = Hex(2, 2)
    stack = [Counter(str(n), "a", named("x"), (place,), "", "", "") for n in range(size)]
    placed = list(spots(stack))
    assert len(placed) == size
    assert all(dist(spot.at, centre(place)) < 26 for spot in placed)
    for one, other in combinations(placed, 2):
        assert max(abs(a - b) for a, b in zip(one.at, other.at, strict=True)) > 18 * one.scale


def test_names_from_data_stay_text(client, match):
    page = client.get(match.get_absolute_url(), {"unit": "x"}).text
    drawing = fromstring(re.search(r'<svg class="hexes".*?</svg>\s*</svg>', page, re.S)[0])
    assert not drawing.findall(".//script")
    assert '<script>alert("%s")</script>' in [title.text for title in drawing.iter("title")]
    assert "<script>" not in page


def test_a_game_is_played_undone_and_replayed_without_javascript(client, match):
    url = match.get_absolute_url()
    start = client.get(url).text
    assert all(place in start for place in ("0504 · Go<", "0704 · Strike · 58%<"))
    before = client.get(url, {"unit": "hero", "at": "0704"}).text
    assert all(part in before for part in (STRIKE, "58%", "Flank", "+2"))
    assert post(client, match, {}, action=STEP, unit="hero").url.endswith("&unit=hero")
    assert "Red went." in client.get(url).text
    assert "Red went." not in post(client, match, undo="").text
    end = post(client, match, action=STRIKE).text
    assert all(part in end for part in ("Victory goes to Red.", "The foe fled.", 'class="d6"'))
    replay = client.get(url, {"move": 0, "unit": "hero", "at": "0704"}).text
    assert "Replay: move 0 of 1" in replay
    assert "Red struck." not in replay
    assert STRIKE not in replay


def test_an_action_is_cheap_and_the_ground_is_sent_once(
    client, match, django_assert_max_num_queries
):
    page = client.get(match.get_absolute_url()).text
    headers = HTMX | {"Board-Ground": re.search(r'data-digest="(\w+)"', page)[1]}
    data = {"number": match.number, "action": STEP}
    with django_assert_max_num_queries(10):
        redrawn = client.post(match.get_absolute_url() + "act/", data, headers=headers).text
    assert "hex-pieces" in redrawn
    assert "hex-ground" not in redrawn
    assert "hex-ground" in post(client, match, undo="").text


def test_a_poll_is_empty_until_something_changes(client, match, django_assert_max_num_queries):
    url = match.get_absolute_url()
    page = client.get(url).text
    assert "Time left: 2\xa0hours, 59\xa0minutes" in page
    query = {"pulse": re.search(r"pulse=([\d.]+)", page)[1], "unit": "foe"}
    with django_assert_max_num_queries(3):
        assert client.get(url, query, headers=HTMX).status_code == 204
    post(client, match, action=STEP)
    assert 'data-picked="foe"' in client.get(url, query, headers=HTMX).text


@pytest.mark.parametrize(("seconds", "shown"), [(59, "under 60 seconds"), (15, "under 20 seconds")])
def test_the_last_minute_is_counted_in_seconds(client, match, seconds, shown):
    match.due_at = timezone.now() + timedelta(seconds=seconds)
    match.save()
    assert f"Time left: {shown}" in client.get(match.get_absolute_url()).text


def test_a_stale_action_is_answered_with_the_board_and_a_message(client, match):
    seen = match.number
    post(client, match, action=STEP)
    response = post(client, match, action=STRIKE, number=seen)
    assert response.status_code == 422
    assert "The game has moved on" in response.text
    assert "Red went." in response.text


def test_an_odd_link_shows_the_board_with_nothing_picked(client, match):
    page = client.get(match.get_absolute_url(), {"unit": "gone", "at": "0000", "move": "x"})
    assert (page.context["unit"], page.context["at"], page.context["is_replay"]) == ("", "", False)


def test_a_watcher_is_offered_nothing_and_a_stranger_sees_nothing(match):
    url, other = match.get_absolute_url(), Client()
    other.force_login(User.objects.create_user("grey@example.org", name="Grey"))
    assert other.get(url).status_code == 404
    other.get(url.replace("board/", f"online/watch/{match.battle.watch_token}/"))
    page = other.get(url, {"unit": "hero", "at": "0704"}).text
    assert "Waiting for Red" in page
    assert not any(part in page for part in (STRIKE, "Dodge?", "Resign"))
    assert post(other, match, action=STRIKE).status_code == 403


def test_standing_answers_and_resigning(client, match):
    post(client, match, {}, answer="", side="a", **{"to-dodge": "no"})
    assert re.search(r'value="no"\s+selected', client.get(match.get_absolute_url()).text)
    assert post(client, match, resign="", side="b").status_code == 422
    assert "Red resigned." in post(client, match, resign="", side="a").text


@pytest.fixture
def phone(browser, live_server, client, host):
    context = browser.new_context(viewport={"width": 390, "height": 844}, base_url=live_server.url)
    session = client.cookies["sessionid"].value
    context.add_cookies([{"name": "sessionid", "value": session, "url": live_server.url}])
    page, errors = context.new_page(), []
    page.on("pageerror", lambda error: errors.append(error))
    page.on("console", lambda line: line.type == "error" and errors.append(line.text))
    yield page
    context.close()
    # A tap cuts short a poll that is in flight, which htmx logs in two lines.
    aborts = ("htmx:afterRequest", "htmx:sendAbort")
    assert [error for error in errors if not str(error).startswith(aborts)] == []


def test_taps_pick_aim_and_act_under_the_thumb(phone, match):
    phone.goto(match.get_absolute_url())
    driver, zoomed = Driver(phone), phone.locator(".hexes").get_attribute("viewBox")
    driver.redraw(phone.locator('.cells [data-hex="0504"]').click)
    driver.redraw(phone.get_by_role("button", name="South-west").click)
    expect(driver.dock).to_contain_text("Red went.")
    driver.redraw(phone.locator('[data-unit="foe"]').click)
    expect(phone.get_by_role("button", name="Strike")).to_be_in_viewport()
    expect(driver.dock.get_by_text("Uphill")).to_be_in_viewport()
    expect(phone.locator(".hexes")).to_have_attribute("viewBox", zoomed)
    assert phone.evaluate("[scrollY, document.documentElement.scrollWidth]") == [0, 390]
    for scheme in ("light", "dark"):
        phone.emulate_media(color_scheme=scheme)
        assert Axe().run(phone).response["violations"] == []
    driver.redraw(phone.get_by_role("button", name="Strike").click)
    phone.get_by_role("link", name="Watch the replay").first.click()
    driver.redraw(lambda: phone.get_by_role("slider").press("ArrowRight"))
    expect(driver.dock).to_contain_text("Replay: move 1 of 2")


@pytest.mark.parametrize("game", games.KEYS)
def test_both_forces_open_in_view_and_a_move_takes_two_taps(phone, host, game):
    match = teaching(host, game)
    while not (movers := match.rules.movers(match.position)):
        match = act(match, match.rules.legal_actions(match.position)[-1])
    phone.goto(match.get_absolute_url())
    driver, key = Driver(phone), movers[-1]
    for counter in phone.locator(".counter").all():
        expect(counter).to_be_in_viewport(ratio=0.9)
    frame, tools = (phone.locator(part).bounding_box() for part in (".hexes", ".map-tools"))
    assert tools["y"] >= frame["y"] + frame["height"]
    driver.redraw(phone.locator(f'[data-unit="{key}"]').click)
    taps = json.loads(phone.locator("[name=tap-kind]:checked").get_attribute("data-actions"))
    place = next(iter(taps))
    driver.redraw(phone.locator(f'.cells [data-hex="{place}"]').dblclick)
    expect(phone.locator(f'[data-unit="{key}"]')).to_have_attribute("data-hex", place)
    assert match.history.count() == match.moves + 2
    assert Axe().run(phone).response["violations"] == []


@pytest.mark.parametrize(("game", "scenario"), [("walkers", "duel"), ("ancients", "skirmish")])
def test_a_teaching_scenario_is_played_to_its_end(phone, host, monkeypatch, game, scenario):
    monkeypatch.setattr("battles.models.battles.secrets.token_hex", lambda size: "1" * 2 * size)
    rules = games.game_of(game)
    match = hosting.host_match(
        by=host, game=game, pack=rules.house_pack(), scenario=scenario, side="a", opponent="here"
    )
    phone.goto(match.get_absolute_url())
    made = Driver(phone).play_as_the_bot_would(match)
    match.refresh_from_db()
    assert match.ended_by == "rules"
    assert made == match.history.filter(is_standing=False, number__gt=0).count()
    assert phone.locator(".battle-log").locator(".d6, .die").count()
