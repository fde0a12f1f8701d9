"""An arbiter who plays runs a league's round from a phone."""

import pytest
from django.urls import reverse

from campaign.models import ConsentRequest
from supplyline.accounts.models import User
from tests.campaign.arbiter.leagues import league, points

PHONE = {"width": 390, "height": 844}


@pytest.mark.once
def test_double_taps_and_back_act_once(browser, live_server):
    club = league(5, arbiter_plays=True)
    User.objects.filter(pk=club.arbiter.pk).update(is_staff=True)
    session = club.client("p1").cookies["sessionid"].value
    game = next(game for game in club.book.open_games() if "p1" not in game.sides)
    winner, loser = game.sides
    with browser.new_context(viewport=PHONE) as context:
        context.add_cookies([{"name": "sessionid", "value": session, "url": live_server.url}])
        page = context.new_page()

        def visit(name, *args):
            club.work()
            page.goto(live_server.url + reverse(name, args=[club.id, *args]))
            assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]

        def tap_twice(button, said):
            page.get_by_role("button", name=button).first.dblclick()
            page.get_by_text(said).first.wait_for()
            club.work()

        visit("sheet")
        assert page.locator(".masthead").bounding_box()["height"] < 60
        page.check(f"[name=b{club.game_battle(game).pk}-winner][value={loser}]")
        tap_twice("Save the sheet", "1 result is in.")
        assert points(club)[loser] == 3

        visit("sheet")
        page.get_by_text("Who is away?").click()
        page.get_by_label("Red, Round 2").check()
        tap_twice("Save the absences", "The absences are saved.")

        visit("undo", club.game_battle(game).pk)
        page.get_by_label("Why?").fill("The wrong way round")
        page.get_by_text("Or enter the right result now").click()
        page.check(f"[name=winner][value={winner}]")
        tap_twice("Undo, and enter this result", "The result is undone")
        page.go_back()
        page.get_by_text("has already been undone").wait_for()
        assert (points(club)[winner], points(club)[loser]) == (3, 0)

        visit("rulings")
        form = page.locator("#counter")
        form.locator("summary").click()
        form.get_by_label("Player").select_option("p1")
        form.get_by_label("Amount to add").fill("2")
        form.get_by_label("Reason").fill("Best painted")
        tap_twice("Ask for consent", "Nothing has changed yet")
        assert (ConsentRequest.objects.count(), points(club)["p1"]) == (1, 0)
        club.agree()
        assert points(club)["p1"] == 2

        visit("confirm_resolve")
        tap_twice("Close the round", "Nothing has changed yet")
        club.agree()
        visit("dashboard")
        assert club.turn.number == 2
        assert page.locator("h2:text('Away') + ul").inner_text().split() == ["Red"]
