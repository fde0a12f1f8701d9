"""Plays any game in a browser, by tapping only what its page offers."""

from random import Random

from playwright.sync_api import expect

from rulesets.hexes.views import Focus


class Driver:
    def __init__(self, page):
        self.page = page
        self.dock = page.locator("#board-dock")

    def play_as_the_bot_would(self, match, most=600):
        """For two at one screen. The page must offer each of the bot's choices."""
        rules, rng = match.rules, Random(0)
        for made in range(most):
            if self.page.locator("#verdict").count():
                return made
            match.refresh_from_db()
            state = rules.load(match.ground, match.state)
            action = rules.bot(state, rng)
            offers = rules.view(state, match.to_act, Focus(action.unit)).offers
            self.do(action, next(offer.at for offer in offers if offer.action == action))
        raise AssertionError("the game did not end")

    def do(self, action, at):
        pieces = self.page.locator("#hex-pieces")
        if pieces.get_attribute("data-picked") != action.unit and action.unit:
            self.press(self.page.locator(f'[data-mover="{action.unit}"] a'))
        elif pieces.get_attribute("data-picked") != action.unit:
            self.redraw(lambda: self.dock.press("Escape"))
        button = self.dock.locator(f'button[value="{action.key}"]')
        if at and not button.count():
            kinds = self.dock.locator("[name=tap-kind]")
            taps = kinds.evaluate_all("all => all.map((each) => JSON.parse(each.dataset.actions))")
            chosen = next((n for n, tap in enumerate(taps) if tap.get(at.name) == action.key), -1)
            if taps:
                kinds.nth(chosen).dispatch_event("click")
            number = self.dock.get_attribute("data-number")
            self.press(self.page.locator(f'.cells [data-hex="{at.name}"]'))
            if self.dock.get_attribute("data-number") != number:
                assert chosen >= 0
                return
        self.press(button)
        expect(self.dock.get_by_role("alert")).to_have_count(0)

    def press(self, locator):
        self.redraw(lambda: locator.dispatch_event("click"))

    def redraw(self, act):
        """Waits until the dock is a new one, and htmx has made its links live."""
        self.page.evaluate(
            """() => { window.redrawn = new Promise((done) =>
                document.addEventListener("htmx:afterSettle", () => done(), { once: true })); }"""
        )
        act()
        self.page.evaluate(
            """() => Promise.race([window.redrawn, new Promise((_, fail) =>
                setTimeout(fail, 15000, new Error("the board was not redrawn")))])"""
        )
