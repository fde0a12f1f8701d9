"""The campaign page of a system of rounds, and what a player does on it."""

import re
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone
from django.utils.html import strip_tags
from playwright.sync_api import expect
from pytest_django.asserts import assertContains, assertNotContains

from campaign.turns import deadlines
from rulesets.systems.files import preset
from rulesets.systems.standings import ladder
from tests.campaign.club import Club
from tests.rulesets.systems.club import system_like

pytestmark = pytest.mark.django_db

ISLAND_WORDS = re.compile(r"\b(turns?|orders?|zones?|maps?|detachments?|island)\b", re.I)


def page(club, who):
    return club.client(who).get(reverse("campaign", args=[club.id]))


def headline(club, who):
    return page(club, who).context["todo"].headline


def name(club, key):
    return club.campaign.players.get(key=key).name


def send(club, route, key, by=None, **data):
    url = reverse(route, args=[club.id, key])
    return club.client(by or key).post(url, {"turn": club.turn.pk, **data}, follow=True)


def test_a_league_leads_with_my_game_its_points_its_scenario_and_its_night():
    first = timezone.now().date() + timedelta(days=3)
    system = system_like("league", games__scenarios=["Hold the bridge"])
    club = Club(3, system=system, pace="calendar", first_night=first)
    [game], [(_round, idle)] = club.book.open_games(), club.book.byes
    me, rival = game.sides
    todo = page(club, me).context["todo"]
    assert (todo.headline, todo.due) == (f"You play {name(club, rival)}", club.turn.deadline)
    assert dict(todo.terms) == {
        "Points": "500",
        "Scenario": "Hold the bridge",
        "Club night": f"{first:%A} {first.day} {first:%B}",
    }
    assert headline(club, idle) == "You have the bye"
    assertContains(club.client(me).get("/"), todo.headline)
    club.report(game, me)
    assert headline(club, me) == f"You beat {name(club, rival)}"
    assert headline(club, rival) == f"You lost to {name(club, me)}"


@pytest.mark.parametrize("key", ["league", "ladder"])
def test_from_before_the_start_to_the_end_no_page_speaks_of_the_island(key):
    club = Club(2, system=system_like(key, rounds__count=1), pace="word", start=False)
    seen = [page(club, "p1")]
    club.start()
    seen += [page(club, who) for who in ("p1", "p2", club.arbiter)]
    for game in club.book.open_games():
        club.report(game, "p1", tallies={"p1": {"victory points": 7}})
    club.call_time()
    seen.append(page(club, "p1"))
    assert seen[-1].context["todo"].kind == "over"
    assert [ISLAND_WORDS.findall(strip_tags(each.text)) for each in seen] == [[]] * len(seen)
    if key == "league":
        assertContains(seen[-1], "You have won the campaign")
        assertContains(seen[-1], "Warlord")


def test_the_page_takes_no_more_queries_with_more_players_or_rounds():
    counts = []
    for players, rounds in ((2, 0), (12, 3)):
        club = Club(1, proxies=players - 1, system=preset("league"), pace="word")
        for _round in range(rounds):
            club.report(club.book.open_games()[-1])
            club.call_time()
        client = club.client("p1")
        client.get(club.campaign.get_absolute_url())
        with CaptureQueriesContext(connection) as queries:
            assertContains(client.get(reverse("campaign", args=[club.id])), "You play")
        counts.append(len(queries))
    assert counts[0] == counts[1] <= 13


def test_a_challenge_is_sent_withdrawn_sent_again_and_accepted_and_each_twice_is_once():
    club = Club(3, system=preset("ladder"), pace="word")
    top, _middle, bottom = ladder(club.book)
    assert headline(club, bottom) == "Challenge someone"
    for act in ("challenge", "challenge", "withdraw", "withdraw", "challenge"):
        assertNotContains(send(club, "challenge", bottom, act=act, rival=top), 'notice error">')
    assert headline(club, top) == f"{name(club, bottom)} challenges you"
    assertContains(club.client(top).get("/"), 'value="accept"')
    for _tap in range(2):
        answer = send(club, "challenge", top, act="accept", rival=bottom)
        assertContains(answer, "The challenge is accepted.")
    assert [game.sides for game in club.book.open_games()] == [(bottom, top)]
    assertContains(send(club, "challenge", bottom, act="withdraw", rival=top), "no longer open")


def test_a_challenge_can_be_answered_during_a_pause():
    club = Club(system=system_like("league", games__from=["challenge"]))
    send(club, "challenge", "p1", act="challenge", rival="p2")
    deadlines.pause(campaign_id=club.id, by=club.arbiter)
    assertContains(page(club, "p2"), "accept-p1")
    assertContains(send(club, "challenge", "p2", act="accept", rival="p1"), "You play Red")


def test_a_game_accepted_before_the_draw_leads_the_page_but_holds_nothing_up():
    club = Club(4, system=system_like("league", games__from=["challenge", "draw"]), pace="word")
    send(club, "challenge", "p1", act="challenge", rival="p2")
    assert club.sight("p3").awaited == ["p2"]
    send(club, "challenge", "p2", act="accept", rival="p1")
    assert (headline(club, "p1"), club.sight("p3").awaited) == ("You play Blue", [])


def test_nobody_acts_for_another_but_an_arbiter_and_one_who_plays_only_for_the_accountless():
    system = system_like("league", games__from=["challenge"])
    club = Club(2, proxies=2, arbiter_plays=True, system=system, pace="word")
    for route in ("challenge", "away", "spend", "log_game"):
        assert send(club, route, "p3", by="p2").status_code == 403
    refused = send(club, "challenge", "p2", by="p1", act="challenge", rival="p1")
    assertContains(refused, "only for players with no account")
    send(club, "challenge", "p3", by="p1", act="challenge", rival="p4")
    assertContains(page(club, "p1"), "Answer for Gold")
    assertContains(club.client("p1").get(reverse("act_for", args=[club.id, "p4"])), "accept-p3")
    send(club, "challenge", "p4", by="p1", act="accept", rival="p3")
    assert [game.sides for game in club.book.open_games()] == [("p3", "p4")]


def test_on_the_weekly_island_the_panel_shows_my_skirmish():
    club = Club(4, system=preset("island-weekly"))
    club.play(p1="scout bog", p4="scout dune")
    me, rival = club.book.open_games()[0].sides
    assert headline(club, me) == f"You play {name(club, rival)}"
    assertContains(page(club, me), "Skirmishes")
    assertContains(club.client(me).get(reverse("sandbox", args=[club.id])), "What if")


@pytest.mark.django_db(transaction=True)
def test_a_game_is_logged_on_one_phone_screen_and_reaches_the_rival(browser, live_server):
    system = system_like("league", games__from=["log"], results__margins=["narrow"])
    club = Club(4, system=system, pace="word")
    session = club.client("p1").cookies["sessionid"].value
    with browser.new_context(viewport={"width": 390, "height": 700}) as context:
        context.add_cookies([{"name": "sessionid", "value": session, "url": live_server.url}])
        phone = context.new_page()
        phone.goto(live_server.url + club.campaign.get_absolute_url())
        phone.get_by_role("link", name="Log a game").press("Enter")
        expect(phone.locator("#send-game")).to_be_in_viewport(ratio=1)
        phone.select_option("#id_player_1", label="Blue")
        phone.get_by_label("Drew").press("Space")
        phone.locator("#send-game").press("Enter")
        expect(phone.locator("#headline")).to_have_text("Your result against Blue is in")
    assert headline(club, "p2") == "Confirm your result against Red"
