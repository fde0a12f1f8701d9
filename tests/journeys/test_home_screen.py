from django.urls import reverse

from campaign.models import CalendarFeed
from tests.campaign.club import new_user


def test_an_address_is_copied_and_the_site_can_be_installed(browser, live_server, client, settings):
    settings.SITE_URL = live_server.url
    feed = CalendarFeed.objects.create(user=new_user())
    client.force_login(feed.user)
    name = settings.SESSION_COOKIE_NAME
    with browser.new_context(permissions=["clipboard-read"]) as context:
        context.add_cookies(
            [{"name": name, "value": client.cookies[name].value, "url": live_server.url}]
        )
        page = context.new_page()
        page.goto(live_server.url + reverse("calendar"))
        page.get_by_role("button", name="Copy", exact=True).click()
        page.get_by_role("button", name="Copied").wait_for()
        assert page.evaluate("navigator.clipboard.readText()") == live_server.url + feed.path

        found = context.new_cdp_session(page).send("Page.getAppManifest")
        assert found["errors"] == []
        for icon in found["manifest"]["icons"]:
            assert context.request.get(icon["url"]).headers["content-type"] == "image/png"
        assert len(found["manifest"]["icons"]) == 2
