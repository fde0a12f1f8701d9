import pytest
from django.urls import reverse

from tests.campaign.club import Club, new_user


@pytest.mark.django_db(transaction=True)
def test_replacing_a_player_on_a_phone(browser, live_server):
    club = Club()
    club.order("p2", "scout elm")
    with browser.new_context(viewport={"width": 390, "height": 800}) as context:
        page = context.new_page()

        def visit(who, path):
            cookies = club.client(who).cookies.items()
            context.add_cookies(
                [{"name": k, "value": v.value, "url": live_server.url} for k, v in cookies]
            )
            page.goto(live_server.url + path)

        visit(club.arbiter, reverse("people", args=[club.id]))
        page.get_by_role("link", name="Cover or replace").last.click()
        page.get_by_label("Keep it for a replacement").check()
        page.get_by_label("Clear it").check()
        page.get_by_role("button", name="Empty the seat").click()
        link = page.get_by_label("The seat of Blue").input_value()
        visit(new_user(), link[link.index("/join/") :])
        page.get_by_role("button", name="Join the campaign").click()
        page.get_by_role("heading", name="Give your order").wait_for()
        page.get_by_role("link", name="You", exact=True).click()
        page.get_by_role("button", name="Let a bot cover for me").click()
        page.get_by_role("button", name="Take my seat back").wait_for()
        assert page.evaluate("document.documentElement.scrollWidth") <= 390
