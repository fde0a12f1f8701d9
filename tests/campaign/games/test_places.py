"""Systems with places, through the database and the worker."""

import pytest

from campaign.models import PurchaseList
from campaign.state.position import Position
from tests.campaign.club import Club
from tests.rulesets.systems.club import system_like

pytestmark = pytest.mark.django_db


def test_cards_are_made_and_dealt_and_a_win_moves_its_stake_and_pays():
    club = Club(4, system=system_like("turf-war", games__from=["draw"]))
    assert (club.campaign.zones.count(), len(club.book.realm.owners)) == (12, 4)
    games = club.book.open_games()
    for game in games:
        club.report(game, game.sides[0])
    assert club.turn.number == 2
    assert all(club.book.realm.owners[game.stake.place] == game.sides[0] for game in games)
    assert {line.player for line in club.book.ledger["yields 1"].lines} == set(club.users)


def test_a_round_waits_for_purchase_lists_and_then_buys():
    system = system_like("tile-empires", places__layout="list", places__reach="any")
    club = Club(2, system=system)
    [game] = club.book.open_games()
    club.report(game, "p1")
    assert club.turn.number == 1
    wanted = next(p for p in Position(club.campaign).land.places if p not in club.book.realm.owners)
    seat = club.campaign.players.get(key="p1")
    PurchaseList.objects.create(turn=club.turn, player=seat, wanted=[[wanted, ""]])
    club.call_time()
    assert (club.book.realm.owners[wanted], club.book.totals()["p1", "crowns"]) == ("p1", 2)


def test_two_against_one_split_a_force_limit():
    club = Club(3, system=system_like("league", teams={"names": ["Red", "Blue"]}))
    [game] = club.book.open_games()
    limits = dict(club.game_battle(game).sides.values_list("key", "detachment_limit"))
    assert limits == {"p1": 250, "p2": 500, "p3": 250}
