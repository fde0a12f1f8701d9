import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from django.test import Client
from django.urls import reverse

from campaign.api.urls import api
from supplyline.accounts import tokens
from supplyline.accounts.models import PersonalToken
from tests.campaign.club import Club, new_user
from tests.campaign.steps import program

pytestmark = pytest.mark.django_db


def at_battle():
    club = Club()
    club.enlist("p1", "Ada")
    club.enlist("p2", "Zed")
    club.play(p1="scout bog", p2="scout elm")
    club.play(p1="scout core", p2="scout core")
    return club, f"battles/{club.battle('core').pk}"


def test_a_token_is_shown_once_kept_hashed_and_revoked_only_by_its_owner():
    club, page = Club(start=False), reverse("personal_tokens")
    red = club.client("p1")
    [secret] = re.findall(r"spl_[\w-]+", red.post(page, {"name": "Bot"}).text)
    assert secret not in red.get(page).text + str(PersonalToken.objects.values().get())
    assert red.post(page, {"name": "Bot"}).status_code == 422
    assert red.get("/api/v1/campaigns").status_code == 401, "a session is not a token"
    bot = Client(headers={"Authorization": f"Bearer {secret}"})
    revoke = reverse("revoke_token", args=[PersonalToken.objects.get().pk])
    assert club.client("p2").post(revoke).status_code == 404
    assert bot.get("/api/v1/campaigns").json()[0]["me"] == "p1"
    red.post(revoke)
    assert bot.get("/api/v1/campaigns").json()["code"] == "unauthenticated"


def test_every_endpoint_checks_the_caller():
    club, _battle = at_battle()
    ids = {"campaign_id": club.id, "battle_id": club.battle("core").pk, "turn_id": club.turn.pk}
    bodies = {
        "orders": {"turn_id": 1, "verb": "hold"},
        "retreat": {"turn_id": 1, "zone": "elm"},
        "report": {"winner": None},
        "confirm": {"report_id": 1},
        "dispute": {"report_id": 1, "note": "No"},
        "games": {"turn_id": 1, "opponents": ["p2"], "winner": None, "seen": 0},
        "challenges": {"turn_id": 1, "target": "p2"},
        "withdraw": {"turn_id": 1, "target": "p2"},
        "answer": {"turn_id": 1, "challenger": "p2", "accept": True},
        "away": {"round": 1},
        "notes": {"text": "Hold"},
        "stake": {"turn_id": 1, "game": "g1", "place": "z1"},
        "purchases": {"turn_id": 1, "purchases": []},
        "spend": {"turn_id": 1, "counter": "gold", "amount": 1, "note": "Ale", "seen": 0},
    }
    barred = new_user(is_active=False)
    admin = new_user(is_staff=True, is_superuser=True)
    callers = [program(user) for user in (barred, admin, club.add_member(), club.arbiter)]
    paths = api.get_openapi_schema(path_prefix="")["paths"]
    for route, methods in paths.items():
        path = route.format(**ids, player_key="p1").strip("/")
        for method in methods:
            body = bodies.get(path.split("/")[-1], {}) if method == "post" else None
            stranger, watcher = 404 if "{" in route else 200, 403 if method == "post" else 200
            statuses = [call(path, body).status_code for call in callers]
            assert statuses == [401, stranger, watcher, watcher], (method, path)


def test_a_bad_order_is_refused_with_its_cause():
    club = Club()
    red, path, turn = program(club.user("p1")), f"campaigns/{club.id}/orders", club.turn.pk
    for body, status, cause in [
        ({"turn_id": turn, "verb": "scout", "zone": "holt"}, 409, "cannot give that order"),
        ({"turn_id": 10**30, "verb": "hold"}, 409, "refused"),
        ({"verb": "hold"}, 422, "turn_id"),
        ({"turn_id": turn, "verb": "hold", "player": "p2"}, 422, "player"),
        ("{", 400, "not valid JSON"),
    ]:
        answer = red(path, body)
        assert (answer.status_code, cause in answer.text) == (status, True), answer.text
    assert red(path).json()["my_order"] is None
    assert red("nowhere", {}).json()["code"] == "not_found"


def test_a_rivals_secrets_change_no_answer():
    club = Club()
    base = f"campaigns/{club.id}"
    callers = [program(club.user("p1")), program(club.arbiter)]

    def answers(*more):
        paths = (base, f"{base}/orders", f"{base}/turns", f"{base}/turns/{club.turn.pk}", *more)
        return [call(path).json() for call in callers for path in paths]

    club.enlist("p2", "Zed")
    club.order("p2", "hold")
    before = answers()
    club.order("p2", "scout elm")
    club.enlist("p2", "Yan", "Xia")
    assert answers() == before
    club.play(p1="scout bog")
    club.play(p1="scout core", p2="scout core")
    battle = club.battle("core")
    before = answers(f"battles/{battle.pk}")
    battle.sides.filter(key="p2").update(detachment={"models": []})
    assert answers(f"battles/{battle.pk}") == before
    assert battle.seed not in str(before) and club.turn.seed not in str(before)


def test_a_battle_is_disputed_confirmed_and_retreated_from():
    club, battle = at_battle()
    red, blue, base = program(club.user("p1")), program(club.user("p2")), f"campaigns/{club.id}"
    result = {"winner": "p1", "allies": [], "casualties": {"p2": {"1": []}}}
    seen = red(f"{battle}/lock", {}).json()
    assert seen["sides"][1]["detachment"] is None and seen["deadline"]
    assert red(f"{battle}/report", result).status_code == 409
    assert red(f"{battle}/played", {}).json()["sides"][1]["detachment"]["models"][0]["key"] == "1"
    [account] = red(f"{battle}/report", result).json()["accounts"]
    named = {"report_id": account["report_id"]}
    assert blue(f"{battle}/dispute", named | {"note": "No"}).json()["state"] == "disputed"
    assert blue(f"{battle}/confirm", named).json()["result"]["outcome"] == result
    club.work()
    turn = club.turn.pk
    assert "elm" in blue(f"{base}/orders").json()["retreats"]
    assert blue(f"{base}/retreat", {"turn_id": turn, "zone": "elm"}).status_code == 204
    club.work()
    assert [each["number"] for each in red(f"{base}/turns").json()] == [1, 2, 3]
    events = red(f"{base}/turns/{turn}").json()["events"]
    [retreat] = [event for event in events if event["kind"] == "retreat"]
    assert (retreat["zone"], "Elm" in retreat["text"]) == ("elm", True)


def test_the_manuals_bot_gives_an_order(live_server):
    club = Club()
    manual = (Path(__file__).parents[3] / "docs/developers/api.md").read_text("utf-8")
    [bot] = re.findall(r"```python\n(.*?)```", manual, re.DOTALL)
    assert len(bot.splitlines()) <= 20
    secret = tokens.issue(user=club.user("p1"), name="Bot")
    env = {"SUPPLYLINE_URL": live_server.url, "SUPPLYLINE_TOKEN": secret, "no_proxy": "*"}
    subprocess.run([sys.executable, "-IS", "-c", bot], env=os.environ | env, check=True)
    assert club.sight("p1").my_order.verb == "scout"


@pytest.mark.once
def test_the_reference_works_under_the_content_security_policy(browser, live_server):
    with browser.new_context(viewport={"width": 390, "height": 800}) as context:
        page, faults, fetched = context.new_page(), [], []
        page.on("console", lambda line: line.type == "error" and faults.append(line.text))
        page.on("request", lambda request: fetched.append(request.url))
        answer = page.goto(live_server.url + reverse("api:openapi-view"))
        page.get_by_text("Give An Order").click()
        page.get_by_role("button", name="Try it out").wait_for()
    assert "default-src 'self'" in answer.headers["content-security-policy"]
    assert faults == []
    assert all(url.startswith((live_server.url, "data:")) for url in fetched)
