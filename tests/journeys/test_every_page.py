"""Every page, on a phone: readable by all, light and dark, within the screen, and quiet."""

from pathlib import Path

import pytest
from axe_playwright_python.base import AXE_SCRIPT
from django.test import Client

from tests.site_map import FOR_STRANGERS, Site

PHONE = {"width": 390, "height": 844}
# Steps in the middle of signing in, which send anyone else back to its start.
MID_SIGN_IN = {"account_confirm_login_code", "account_confirm_reauthentication_code"}

AUDIT = Path(__file__).with_name("audit.js")
AXE_FAULTS = "(options) => audit(options)"
# Only colours change in the dark.
COLOUR_RULES = {"runOnly": ["color-contrast", "link-in-text-block"]}
LAYOUT_FAULTS = """() => [
  ...[document.documentElement, ...document.querySelectorAll("nav.tabs")]
    .filter((box) => box.scrollWidth > box.clientWidth)
    .map((box) => `${box.tagName} scrolls sideways: ${box.scrollWidth} px`),
  ...[...document.querySelectorAll("nav.tabs")]
    .filter((tabs) => tabs.querySelectorAll("[aria-current]").length !== 1)
    .map((tabs) => `not exactly one tab is marked in ${tabs.ariaLabel}`),
  ...[...document.querySelectorAll(".masthead nav :is(a, button)")]
    .filter((box) => box.offsetWidth && Math.min(box.offsetWidth, box.offsetHeight) < 44)
    .map((box) => `too small for a finger: ${box.textContent.trim()}`),
]"""


def whole_pages(site, unreached):
    """Triples of a name, a path and whether to be signed in. Leaves out files and fragments."""
    owner, seen = site.club.client(site.owner), set()
    wanted = [(name, path, name not in FOR_STRANGERS) for name, path in site.paths().items()]
    wanted += [(name, path, True) for name, path in site.other_states().items()]
    for name, path, signed_in in [*wanted, ("home, signed out", "/", False)]:
        if name.startswith("api:") and name != "api:openapi-view":
            continue
        response = (owner if signed_in else Client()).get(path, follow=True)
        landed = response.request["PATH_INFO"], response.request["QUERY_STRING"], signed_in
        is_turned_away = signed_in and name not in MID_SIGN_IN and landed[0] == "/accounts/login/"
        is_page = not response.streaming and b"<!doctype html" in response.content[:200].lower()
        if is_turned_away or response.status_code not in (200, 204, 405):
            unreached.append(f"{name}: not reached: {response.status_code} at {landed[0]}")
        elif is_page and landed not in seen:
            seen.add(landed)
            yield name, path, signed_in


def faults_of(page, url):
    complaints = []

    def listen(message):
        if message.type == "error":  # which is also how Chromium reports a breach of the CSP
            complaints.append(f"console: {message.text} {message.location['url']}")

    def crash(error):
        complaints.append(f"script: {error}")

    page.on("console", listen)
    page.on("pageerror", crash)
    page.emulate_media(color_scheme="light")
    page.goto(url)
    if page.locator("#swagger-ui").count():  # it draws itself after the page has loaded
        page.locator(".opblock").first.wait_for()
    faults = page.evaluate(AXE_FAULTS, {}) + page.evaluate(LAYOUT_FAULTS)
    page.emulate_media(color_scheme="dark")
    dark = page.evaluate(AXE_FAULTS, COLOUR_RULES)
    page.remove_listener("console", listen)
    page.remove_listener("pageerror", crash)
    return faults + [f"dark: {fault}" for fault in dark] + complaints


@pytest.mark.once
def test_every_page_is_accessible_and_fits_a_phone(browser, live_server):
    site, unreached = Site(), []
    session = site.club.client(site.owner).cookies["sessionid"].value
    with (
        browser.new_context(viewport=PHONE, reduced_motion="reduce") as owner,
        browser.new_context(viewport=PHONE, reduced_motion="reduce") as stranger,
    ):
        owner.add_cookies([{"name": "sessionid", "value": session, "url": live_server.url}])
        tabs = {True: owner.new_page(), False: stranger.new_page()}
        for page in tabs.values():
            page.add_init_script(AXE_SCRIPT)
            page.add_init_script(path=AUDIT)
        found = {
            name: faults_of(tabs[signed_in], live_server.url + path)
            for name, path, signed_in in list(whole_pages(site, unreached))
        }
        # Text that has passed is measured again on another ground.
        page = tabs[True]
        page.goto(live_server.url)
        page.locator("h1").evaluate("(h1) => { h1.parentNode.style.background = '#bbb'; }")
        assert "color-contrast" in str(page.evaluate(AXE_FAULTS, COLOUR_RULES))
    assert {"campaign", "table", "table_lobby", "map_editor", "admin:index"} <= found.keys()
    faults = unreached + [f"{name}: {fault}" for name, faults in found.items() for fault in faults]
    assert not faults, f"In {len(found)} pages:\n" + "\n".join(faults)
