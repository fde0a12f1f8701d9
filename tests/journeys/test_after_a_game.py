"""A game is reported and written up on a phone, with double taps, Back and a second device."""

import os
from contextlib import ExitStack

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from rulesets.systems.tables import rolls_made
from tests.campaign.club import Club
from tests.campaign.games.bands import SHEET, band
from tests.rulesets.systems.club import system_like

PHONE = {"viewport": {"width": 390, "height": 844}}


def shot(page, name):
    if folder := os.environ.get("SHOTS"):
        page.screenshot(path=f"{folder}/{name}.png", full_page=True)
    # It retries, since the second tap may still be loading the page again.
    expect(page.locator("html")).to_have_js_property("scrollWidth", 390)


def tap(page, selector):
    """A control that has just come under the finger is covered for a moment."""
    page.wait_for_timeout(550)
    with page.expect_navigation():
        page.locator(selector).dblclick()


@pytest.mark.once
def test_an_arbiter_who_plays_writes_up_a_game(browser, live_server):
    results = {"tallies": ["loot"], "margins": ["narrow", "crushing"]}
    system = system_like("warband", games__from=["draw"], results=results)
    club = Club(2, arbiter_plays=True, system=system, table_game="Skirmish", pace="word")
    [game] = club.book.open_games()
    battle = live_server.url + club.game_battle(game).get_absolute_url()
    with ExitStack() as stack:

        def device(who, **options):
            context = stack.enter_context(browser.new_context(**PHONE, **options))
            session = club.client(who).cookies["sessionid"].value
            context.add_cookies([{"name": "sessionid", "value": session, "url": live_server.url}])
            return context.new_page()

        phone, rival, old = device("p1"), device("p2"), device("p1", java_script_enabled=False)
        phone.goto(live_server.url + reverse("rebuild", args=[club.id, "p1", "detachment"]))
        phone.get_by_text("Paste a list").click()
        phone.locator("#editor-text").fill(SHEET)
        tap(phone, ".editor-total [value=preview]")
        tap(phone, "[value=save]")
        shot(phone, "list")
        phone.goto(battle)
        shot(phone, "battle")
        tap(phone, "#report-p1")
        phone.locator("[name=winner][value=p1]").check()
        phone.get_by_label("Narrow").check()
        phone.locator("[name=tally_0_p1]").fill("3")
        phone.get_by_text("Who fell?").click()
        phone.get_by_label("Bo", exact=True).check()
        shot(phone, "result")
        tap(phone, "text=Send the report")
        rival.goto(battle)
        shot(rival, "confirm")
        tap(rival, "text=Confirm this result")
        club.work()

        phone.goto(live_server.url + club.campaign.get_absolute_url())
        shot(phone, "campaign")
        tap(phone, "#go-after-p1")
        old.goto(phone.url)
        phone.locator("[name=unit_3][value=fell]").check()
        shot(phone, "fell")
        tap(phone, "#send")
        club.work()
        expect(phone.locator(".rolled > li")).to_have_count(2)
        shot(phone, "rolls")
        old.locator("[name=unit_1][value=fell]").check()
        old.locator("#send").click()
        expect(old.get_by_text("You have already said who fell")).to_be_visible()
        tap(phone, "#next")
        phone.locator("[name=merit_1_0]").fill("2")
        shot(phone, "experience")
        tap(phone, "#send")
        club.work()
        expect(phone.locator(".rolled > li")).to_have_count(1)
        shot(phone, "ranks")
        phone.go_back()
        tap(phone, "#next, #send")
        tap(phone, "#next")
        shot(phone, "income")
        tap(phone, "#next")
        crowns = club.book.totals()["p1", "crowns"]
        phone.get_by_label("Amount").fill("15")
        phone.get_by_label("On what?").fill("A lantern")
        tap(phone, "#send")
        shot(phone, "spending")
        tap(phone, "#finish")
        expect(phone.locator("#go-after-p1")).to_have_count(0)
        old.reload()
        expect(old.get_by_text("That game is written up.")).to_be_visible()

        phone.goto(live_server.url + reverse("rolls", args=[club.id]))
        phone.get_by_label("Note").fill("Who goes first")
        tap(phone, ".roll-form button")
        club.work()
        expect(phone.locator(".rolled > li").first).to_contain_text("Who goes first")
        shot(phone, "roll")
        rival.goto(live_server.url + reverse("service_records", args=[club.id, "p1"]))
        shot(rival, "records")
        phone.goto(live_server.url + reverse("rebuild", args=[club.id, "p1", "detachment"]))
        phone.locator("[name=name]").first.fill("Ada the Bold")
        tap(phone, ".editor-total [value=preview]")
        shot(phone, "matches")
        tap(phone, "[value=save]")
    assert club.book.totals()["p1", "crowns"] == crowns - 15
    assert [roll.table for roll in rolls_made(club.book)] == ["injury", "injury", "advance", ""]
    assert band(club)["Ada the Bold"].record.counters == (("xp", 9, "Blooded"),)
