import pytest
from django.urls import reverse

from campaign.arbiter import preview, rollback, undo
from campaign.people import seats
from tests.campaign.archive.midgame import exported, imported
from tests.campaign.places.clubs import (
    drawn_turf_war,
    first_sides_win,
    free_places,
    log_of,
    market,
    name_of,
    page,
)

pytestmark = pytest.mark.django_db


def as_arbiter(club):
    seen = {"turn_id": club.turn.pk, "phase": club.turn.phase}
    return {"campaign_id": club.id, "reason": "A slip.", "by": club.arbiter, **seen}


def test_an_undo_returns_the_place_and_its_yields_as_the_preview_says():
    club = drawn_turf_war(2)
    [game] = club.book.open_games()
    club.report(game, "p1")
    battle, place = club.game_battle(game), game.stake.place
    changes = dict(preview.of_undo(club.campaign, battle.contest).changes)
    assert changes["Places"] == [(name_of(club, place), "Red", "Free")]
    paid, before = club.book.ledger["yields 1"].cause.crops[place], club.book.totals()
    undo.undo_result(battle_id=battle.pk, **as_arbiter(club))
    club.work()
    after = club.book.totals()["p1", "credits"]
    assert place not in club.book.realm.owners
    assert after == before["p1", "credits"] - 30 - paid["credits"]
    assert ("Red", str(before["p1", "credits"]), str(after)) in changes["Credits"]


def test_going_back_restores_the_places_and_a_latecomer_keeps_a_home():
    club = drawn_turf_war(2)
    first, owners = club.turn, dict(club.book.realm.owners)
    first_sides_win(club)
    seats.add_seat(campaign_id=club.id, name="Late", faction="", by=club.arbiter)
    club.work()
    home = club.book.realm.homes["p3"]
    assert name_of(club, home) == "Hideout 3" and home in club.book.realm.protected
    rollback.roll_back(to_turn_id=first.pk, **as_arbiter(club))
    club.work()
    assert club.book.realm.owners.keys() == {*owners, home}


def test_rulings_on_places_wait_for_consent_and_travel():
    club = market(arbiter_plays=True)
    place = free_places(club)[0]
    name = name_of(club, place)
    for asked in ({"kind": "place", "holder": "p1"}, {"kind": "building", "building": "Fort"}):
        before = club.book.realm.holdings
        seen = {"turn": club.turn.pk, "phase": club.turn.phase, "place": place, "reason": "Lore."}
        club.client("p1").post(reverse("rulings", args=[club.id]), seen | asked)
        assert club.book.realm.holdings == before
        club.agree()
    assert club.book.realm.holdings[:2] == (before.owners, {place: "Fort"})
    assert f"Red asks for consent: Give {name} to Red. Reason: Lore." in log_of(club)
    assert f"Red put up Fort in {name}. Reason: Lore." in page(club, "rulings").text
    assert imported(exported(club)).book.realm == club.book.realm
