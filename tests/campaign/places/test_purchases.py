import re

import pytest
from django.urls import reverse

from campaign.games import purchasing
from campaign.notifications import turn_notices
from campaign.state.position import Position
from rulesets.systems.state import Purchase
from supplyline.refusal import Refused
from tests.campaign.places.clubs import first_sides_win, free_places, market, name_of, page
from tests.campaign.steps import program

pytestmark = pytest.mark.django_db


def send(club, key, act, purchase="", who=None, **more):
    sent = {"turn": club.turn.pk, "act": act, "purchase": purchase, **more}
    club.client(who or key).post(reverse("purchases", args=[club.id, key]), sent)
    club.work()


def wanted(club, key):
    return [each.place for each in club.sight(key).purchases[key].wanted]


def test_the_lower_placed_gets_a_place_that_two_list_and_the_other_pays_nothing():
    club = market(changes={"counters__crowns__start": 1})
    [game], (one, other) = club.book.open_games(), free_places(club)[:2]
    winner, loser = game.sides
    first_sides_win(club)
    assert club.sight(winner).awaited == ["p1", "p2"]
    assert turn_notices.remind(Position(club.campaign), club.turn, occasion="") == ["Red", "Blue"]
    for key, place in ((winner, one), (loser, other), (loser, one), (loser, one)):
        send(club, key, "list", place)
    send(club, loser, "list", one, index=0)
    assert wanted(club, loser) == [one, other]
    send(club, loser, "drop", other)
    send(club, loser, "ready")
    assert club.turn.number == 1  # a list that is being written is waited for
    send(club, winner, "ready")
    assert club.turn.number == 2
    assert club.book.realm.owners[one] == loser and other not in club.book.realm.owners
    assert [club.book.totals()[key, "crowns"] for key in game.sides] == [5, 0]


def test_nothing_that_a_rival_or_an_arbiter_gets_depends_on_a_list():
    club = market()
    place = free_places(club)[0]

    def seen():
        pages = [
            page(club, "campaign", who="p2", zone=place),
            page(club, "campaign", who=club.arbiter),
            page(club, "act_for", "p1", who=club.arbiter),
            page(club, "dashboard", who=club.arbiter),
            page(club, "history", who="p2"),
        ]
        pages.append(program(club.user("p2"))(f"campaigns/{club.id}/places"))
        return club.campaign.version, [re.sub(r"[A-Za-z0-9]{64}", "", each.text) for each in pages]

    before, stamp = seen(), club.sight("p1").stamp
    listed = {"turn_id": club.turn.pk, "purchases": [{"place": place}], "is_ready": False}
    program(club.user("p1"))(f"campaigns/{club.id}/purchases", listed)
    send(club, "p1", "list", free_places(club)[1])
    assert seen() == before
    assert club.sight("p1").stamp != stamp  # their second device follows
    assert f"Take {name_of(club, place)} off" in page(club, "campaign", zone=place).text
    with pytest.raises(Refused, match="secret"):
        purchasing.take_off_list(
            campaign_id=club.id,
            turn_id=club.turn.pk,
            player_key="p1",
            purchase=Purchase(place),
            by=club.arbiter,
        )


def test_the_arbiter_buys_for_a_seat_with_no_account_and_a_bot_for_itself():
    club = market(0, {"counters__crowns__start": 2}, proxies=1, bots=1)
    home = club.book.realm.homes["p1"]
    for bad in ("nowhere", f"{home} Palace", club.book.realm.homes["p2"]):
        send(club, "p1", "list", bad)
    assert wanted(club, "p1") == []
    send(club, "p1", "list", f"{home} Fort")
    assert "Fort in Capital" in page(club, "act_for", "p1", who=club.arbiter).text
    assert "Buy for Red" in page(club, "sheet", who=club.arbiter).text
    club.call_time()
    assert club.book.realm.buildings[home] == "Fort"
    assert club.campaign.events.filter(kind="bought", data__player="p2").exists()
