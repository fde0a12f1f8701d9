"""Double taps on forms that lead to another page, and on the hex board."""

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from battles.hexes import hosting
from battles.library import kept_lists
from rulesets.games import game_of
from supplyline.accounts import tokens
from tests.campaign.club import new_user, roster
from tests.sending import double_tap, open_phone

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def ann(client):
    client.force_login(user := new_user("Ann"))
    return user


def test_a_double_tap_ends_one_phase(browser, live_server, client, ann):
    pack = game_of("walkers").house_pack()
    match = hosting.host_match(
        by=ann, game="walkers", pack=pack, scenario="duel", side="a", opponent="here"
    )
    with browser.new_context(has_touch=True) as context:
        page = open_phone(context, live_server, client, match.get_absolute_url())
        for _phase in range(3):
            match.refresh_from_db()
            number = match.number
            drawn_anew = page.locator(f'#board-dock:not([data-number="{number}"])')
            for warning in page.locator("#board-dock .offers .confirm summary").all():
                warning.click()  # nothing has acted
            double_tap(page, page.locator("#board-dock .offers button").last, drawn_anew)
            match.refresh_from_db()
            assert match.number == number + 1


@pytest.mark.parametrize("scripts", [True, False])
def test_a_token_is_shown_though_its_form_is_sent_again(browser, live_server, client, ann, scripts):
    with browser.new_context(java_script_enabled=scripts) as context:
        page = open_phone(context, live_server, client, reverse("personal_tokens"))
        page.get_by_label("Name").fill("Bot")

        def lose(route):
            route.fetch()
            route.fulfill(status=204)  # the page stays, as it does while an answer is slow

        page.route("**/tokens/", lose, times=1)
        with page.expect_response("**/tokens/"):
            page.get_by_role("button", name="Make a token").click(no_wait_after=True)
        assert ann.tokens.count() == 1
        page.get_by_role("button", name="Make a token").click()
        assert tokens.owner_of(page.locator("#secret").input_value()) == ann


def test_duplicate_works_again_after_back(browser, live_server, client, ann):
    path = kept_lists.keep(roster=roster("Ann"), name="Raiders", by=ann).get_absolute_url()
    with browser.new_context() as context:
        page = open_phone(context, live_server, client, path)
        for name in ("Raiders (copy)", "Raiders (copy) 2"):
            page.get_by_role("button", name="Duplicate").click()
            expect(page.get_by_role("heading", level=1)).to_have_text(name)
            page.go_back()
