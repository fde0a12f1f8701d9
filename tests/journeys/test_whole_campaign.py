"""A club plays a campaign from invitation to victory, in real browsers, on both stacks."""

import re
from itertools import permutations

import pytest
from playwright.sync_api import expect

from campaign.maps.geojson import read_geojson
from campaign.maps.pierria import pierria
from rulesets.island.state import Geography
from tests.conftest import SHARED

SAMPLES = SHARED / "samples"
CORSICA = SAMPLES / "maps" / "cantons-corse.geojson"
STARTER = SAMPLES / "rosters" / "viridian-starter.csv"
OWN_LIST = "Quantity,Name,Points each\n1,Sergeant,40\n1,Marksman,46\n4,Trooper,20\n"
PLAYERS = ("Ash", "Birch", "Cedar", "Damson")
PATIENCE = 60_000


class Person:
    def __init__(self, browser, stack, name, width=390):
        self.stack, self.name, self.address = stack, name, f"{name.lower()}@example.org"
        self.context = browser.new_context(viewport={"width": width, "height": 844})
        self.page = self.context.new_page()
        self.page.set_default_timeout(PATIENCE)
        self.faults = []
        self.page.on("pageerror", lambda error: self.faults.append(str(error)))

    def press(self, name):
        self.page.get_by_role("button", name=name).click()

    def follow(self, name):
        self.page.get_by_role("link", name=name).first.click()

    def sees(self, text, within="main"):
        expect(self.page.locator(within)).to_contain_text(text, timeout=PATIENCE)

    def mail(self, subject):
        def arrived():
            return [m for m in self.stack.mails() if m.to == self.address and subject in m.subject]

        return self.stack.wait_for(arrived)[-1]

    def link(self, subject):
        return re.search(rf"{self.stack.url}/\S+", self.mail(subject).text)[0]

    def open_mail(self, subject):
        self.page.goto(self.link(subject))

    def look_away(self):
        """An open page is drawn again after each of the others' orders."""
        self.page.goto("about:blank")

    def sign_up(self):
        self.page.fill("[name=name]", self.name)
        self.page.fill("[name=email]", self.address)
        self.page.fill("[name=password1]", "a long walk to the centre")
        self.press("Create my account")

    def order(self, turn, verb="hold", zone=None):
        self.open_mail(f"turn {turn} is open")
        self.choose(verb, zone)

    def hold_again(self, turn):
        """The same requests as `order`, without drawing the page."""
        self.look_away()
        page = self.context.request.get(self.link(f"turn {turn} is open"), timeout=PATIENCE).text()
        form = dict(re.findall(r'name="(csrfmiddlewaretoken|turn)" value="(\w+)"', page))
        sent = self.context.request.post(
            self.stack.url + re.search(r'action="(\S+/order/)"', page)[1],
            form=form | {"order": "hold"},
            headers={"HX-Request": "true"},
            timeout=PATIENCE,
        )
        assert sent.ok

    def choose(self, verb, zone):
        choice = self.page.locator(f"#order-{verb}-{zone}" if zone else f"#order-{verb}")
        if not choice.is_visible():
            self.page.click(f"#group-{verb}")
        choice.check()
        with self.page.expect_response(lambda response: response.url.endswith("/order/")) as sent:
            self.page.click("#send-order")
        assert sent.value.ok


@pytest.fixture
def arrive(browser, stack):
    people = []

    def person(name, **screen):
        people.append(Person(browser, stack, name, **screen))
        return people[-1]

    yield person
    for each in people:
        each.context.close()
    assert [fault for each in people for fault in each.faults] == []


def found_campaign(arbiter):
    page = arbiter.page
    page.goto(f"{arbiter.stack.url}/accounts/signup/?next=/campaigns/new/")
    arbiter.sign_up()
    arbiter.open_mail("Confirm your address")
    arbiter.press("Confirm")
    page.goto(f"{arbiter.stack.url}/campaigns/new/")
    page.get_by_role("link", name="Island campaign").click()
    page.fill("[name=name]", "The island war")
    page.fill("[name=table_game]", "Urban War")
    page.uncheck("[name=plays]")
    if CORSICA.exists():
        page.check("[name=source][value=file]")
        page.set_input_files("[name=file]", CORSICA)
    arbiter.press("Create the campaign")
    page.fill("[name=addresses]", ", ".join(f"{name.lower()}@example.org" for name in PLAYERS))
    arbiter.press("Invite")
    return read_geojson(CORSICA.read_bytes(), players=4) if CORSICA.exists() else pierria()


def join(player):
    player.open_mail("The island war")
    player.follow("Create an account to join")
    player.sign_up()
    player.page.fill("[name=faction]", "Viridians")
    player.press("Join the campaign")
    player.sees("The campaign has not started")


def enter_list(player):
    player.open_mail("turn 1 is open")
    player.follow("Enter your detachment's list")
    player.page.locator("a[href$='/detachment/']").first.click()
    player.page.get_by_text("Paste a list or upload a file").click()
    sheet = STARTER.read_bytes() if STARTER.exists() else OWN_LIST.encode()
    upload = {"name": "starter.csv", "mimeType": "text/csv", "buffer": sheet}
    player.page.set_input_files("#editor-file", upload)
    player.page.get_by_role("button", name="Preview").last.click()
    player.sees("166")
    player.press("Save")
    player.sees("Sergeant")


def fight(turn, winner, loser, casualties):
    for side in (loser, winner):
        side.open_mail(f"battle to fight in turn {turn}")
        side.follow("Go to the battle")
        side.press("Lock the list")
    winner.follow("Enter the result")
    winner.page.get_by_role("radio", name=winner.name).check()
    for box in winner.page.locator(".fell input").all()[:casualties]:
        box.check()
    winner.press("Send the report")


def forget_password(person):
    person.context.clear_cookies()
    person.page.goto(f"{person.stack.url}/accounts/password/reset/")
    person.page.fill("[name=email]", person.address)
    person.page.press("[name=email]", "Enter")
    assert f"{person.stack.url}/accounts/password/reset/key/" in person.mail("password").text


def test_a_club_plays_a_whole_campaign(arrive):
    arbiter = arrive("Arbiter", width=1280)
    chart = found_campaign(arbiter)
    players = [arrive(name) for name in PLAYERS]
    for player in players:
        join(player)
    arbiter.page.reload()
    arbiter.press("Start the campaign")

    # Landings are random, so the closest two become the hunter and the prey.
    keys = {zone.name: zone.key for zone in chart.zones}
    land = Geography.from_borders(chart.centre, chart.borders + chart.sea_routes)
    hq = {
        player: keys[re.search(r"detachment is in (.+?)\. ", player.mail("turn 1 is open").text)[1]]
        for player in players
    }
    closed = {*hq.values(), chart.centre}
    roads = {
        pair: land.route(hq[pair[0]], hq[pair[1]], lambda zone: zone not in closed)
        for pair in permutations(players, 2)
    }

    def refuges(pair):
        free = set(land.neighbours) - closed - set(roads[pair])
        near = [zone for zone in land.neighbours[hq[pair[1]]] if zone in free]
        further = [zone for first in near[:1] for zone in land.neighbours[first] if zone in free]
        return list(dict.fromkeys(near + further))[:2]

    hunter, prey = min(
        (pair for pair, road in roads.items() if road and len(refuges(pair)) == 2),
        key=lambda pair: (len(roads[pair]), hq[pair[0]], hq[pair[1]]),
    )
    road, refuge = roads[hunter, prey], refuges((hunter, prey))
    arbiter.look_away()
    enter_list(prey)
    turn = 0

    def play(orders):
        nonlocal turn
        turn += 1
        for player in players:
            if orders.get(player) or turn == 1:
                player.order(turn, *orders.get(player, ()))
            else:
                player.hold_again(turn)

    march = [("scout", zone) for zone in road[1:-1]]
    flight = [("scout", refuge[0]), ("scout", refuge[1])]
    while march or flight:
        play({hunter: march.pop(0) if march else (), prey: flight.pop(0) if flight else ()})

    # The HQ falls, and its founder confirms it and retreats.
    play({hunter: ("scout", hq[prey]), prey: ("fall_back", hq[prey])})
    fight(turn, hunter, prey, casualties=2)
    prey.open_mail("Confirm the result")
    prey.press("Confirm this result")
    prey.open_mail("choose your retreat")
    prey.choose("retreat", refuge[0])
    assert "has fallen to" in arbiter.mail(f"turn {turn} report").text

    # Cut off, the prey rolls for its casualties, strikes back, loses, and disputes it.
    play({prey: ("scout", hq[prey])})
    assert prey.mail(f"battle to fight in turn {turn}").text.count("for injury") == 2
    fight(turn, hunter, prey, casualties=0)
    prey.page.get_by_text("That is not what happened").click()  # the page has updated itself
    prey.page.get_by_label("What is wrong?").fill("It was a draw.")
    prey.press("Dispute")
    arbiter.open_mail("disputed")
    arbiter.press("Rule for this account")
    prey.sees("Settled")
    prey.page.goto(re.search(r"\S+/campaigns/\d+/", prey.mail("turn 1 is open").text)[0])
    prey.sees("Choose your retreat", within="#headline")
    prey.choose("retreat", refuge[0])

    owned, barred = set(road), {*hq.values(), refuge[0]}
    while len(owned) + 4 * (chart.centre in owned) < 10:
        frontier = {zone for own in owned for zone in land.neighbours[own]} - owned - barred
        nearest = min(sorted(frontier), key=land.distances(chart.centre).get)
        owned.add(nearest)
        play({hunter: ("scout", nearest)})

    hunter.sees("You have won the campaign", within="#headline")
    for person in (arbiter, *players):
        assert f"{hunter.name} has won" in person.mail("The island war is over").text
    for number in range(1, turn):
        assert arbiter.mail(f"turn {number} report")
        assert f"Turn {number} is over." in hunter.mail(f"turn {number + 1} is open").text
    forget_password(prey)
    assert sum("password" in mail.subject for mail in prey.stack.mails()) == 1
    assert "Traceback" not in arbiter.stack.output()
