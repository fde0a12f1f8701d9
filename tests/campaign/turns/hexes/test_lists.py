import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from playwright.sync_api import expect

from battles.core.catalogue import MOST_UNITS, ready_made, unit_types
from battles.forces import Model, Roster
from campaign.armies import battle_game, detachments
from campaign.setup import creation, options
from campaign.state.position import Position
from rulesets.games import KEYS, game_of
from supplyline.refusal import Refused
from tests.campaign.club import Club
from tests.campaign.turns.hexes.club import HexClub

pytestmark = pytest.mark.django_db
GAME = KEYS[0]


@pytest.mark.parametrize("game", KEYS)
@pytest.mark.parametrize("garrison", [False, True])
def test_a_ready_made_list_spends_its_points(game, garrison):
    kinds = unit_types(game, game_of(game).house_pack(), garrison=garrison).values()
    cheapest = min(kind.points for kind in kinds if not kind.is_leader)
    for limit in (cheapest, 200, 300, 100_000):
        made = ready_made(kinds, limit)
        assert made.points <= limit
        assert len(made.models) == MOST_UNITS or limit - made.points < cheapest


def test_the_pack_prices_a_list():
    club = HexClub(GAME, start=False, detachment_limit=100_000)
    kinds = battle_game.on_offer(club.campaign, garrison=False).values()
    elite = next(kind for kind in kinds if not kind.is_basic)

    def rebuild(*types, garrison=False):
        roster = Roster(models=[Model(name="Ace", type=each, points=1) for each in types])
        who = {"campaign_id": club.id, "player_key": "p1", "by": club.user("p1")}
        detachments.rebuild(roster=roster, garrison=garrison, **who)

    for types, garrison, why in [
        (["Dragon"], False, "may not have"),
        ([elite.name], True, "may not have"),
        ([club.basic.name] * 21, False, "at most 20"),
        ([], False, "at least one"),
    ]:
        with pytest.raises(Refused, match=why):
            rebuild(*types, garrison=garrison)
    rebuild(club.basic.name)
    club.start()
    position = Position(club.campaign)
    assert [(m.name, m.points) for m in position.force("p1").models] == [("Ace", club.basic.points)]
    assert position.force("p1", garrison=True).models and position.force("p2").models
    with pytest.raises(Refused, match="already started"):
        battle_game.choose(campaign_id=club.id, game="", by=club.arbiter)


def test_an_arbiter_chooses_the_game_and_its_pack():
    club = Club(start=False)
    club.enlist("p1", "Trooper")
    path, client = reverse("battle_game", args=[club.id]), club.client(club.arbiter)

    def upload(content):
        return client.post(path, {"pack": SimpleUploadedFile("p.json", content)})

    assert club.client("p1").post(path, {"game": GAME}).status_code == 403
    for content, cause in [
        (b"{", "not valid JSON"),
        (b"null", "not a pack"),
        (b"[1]", "not a pack"),
        (b"\xff\x00\xfe", "not a pack"),
        (json.dumps({"game": GAME}).encode(), "That pack cannot be used"),
    ]:
        assert cause in upload(content).text
    house = game_of(GAME).house_pack()
    name = game_of(GAME).unit_types(house)[0].name
    own = json.dumps(house).replace(f'"{name}"', '"Tin Ox"')
    assert upload(own.encode("utf-8-sig")).status_code == 302
    client.post(path, {"game": GAME})
    assert "Tin Ox" in client.get(reverse("campaign_pack", args=[club.id])).text
    assert Position(club.campaign).force("p1").models == ()
    options.change(campaign_id=club.id, values={"garrison_limit": 1}, by=club.arbiter)
    with pytest.raises(Refused, match="Raise the limit"):
        creation.start(campaign_id=club.id, by=club.arbiter)


@pytest.mark.django_db(transaction=True)
def test_from_the_picker_to_the_board_on_a_phone(browser, live_server):
    club = HexClub(GAME, 2)
    battle = club.meet()
    club.lock_one(battle, "p2")
    with browser.new_context(viewport={"width": 390, "height": 844}) as context:
        session = club.client("p1").cookies["sessionid"].value
        context.add_cookies([{"name": "sessionid", "value": session, "url": live_server.url}])
        page = context.new_page()
        page.goto(live_server.url + reverse("rebuild", args=[club.id, "p1", "detachment"]))
        for box in page.locator("[data-points]").all():
            box.fill("0")
        page.get_by_role("button", name=f"One more: {club.basic.name}", exact=True).click()
        expect(page.locator(".picker-total strong")).to_have_text(str(club.basic.points))
        page.locator(".chosen summary").click()
        page.locator(".chosen textarea").fill("Old Bess")
        assert page.evaluate("document.documentElement.scrollWidth") == 390
        page.get_by_role("button", name="Save the list").click()
        page.goto(live_server.url + battle.get_absolute_url())
        expect(page.locator("#force-p1")).to_contain_text("Old Bess")
        page.get_by_role("button", name="Lock the list").click()
        expect(page).to_have_url(live_server.url + reverse("match", args=[battle.pk]))
