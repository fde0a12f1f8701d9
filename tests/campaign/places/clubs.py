"""Campaigns with places, for the tests beside this file."""

from django.urls import reverse

from campaign.games import challenging
from campaign.reports import history
from campaign.state.position import Position
from tests.campaign.club import Club
from tests.rulesets.systems.club import system_like


def turf_war(players=4, changes=None, **fields):
    return Club(players, system=system_like("turf-war", **changes or {}), **fields)


def drawn_turf_war(players=4, **fields):
    return turf_war(players, {"games__from": ["draw"]}, **fields)


def market(players=2, changes=None, **fields):
    """Tile empires, played with cards."""
    cards = {"places__layout": "list", "places__reach": "any", **(changes or {})}
    return Club(players, system=system_like("tile-empires", **cards), **fields)


def free_places(club):
    owners = club.book.realm.owners
    return [place for place in Position(club.campaign).land.places if place not in owners]


def name_of(club, place):
    return club.campaign.zones.get(key=place).name


def first_sides_win(club):
    for game in club.book.open_games():
        club.report(game, game.sides[0])


def challenge(club, key, target, stake):
    seat = {"campaign_id": club.id, "turn_id": club.turn.pk, "player_key": key}
    challenging.challenge(target=target, stake=stake, by=club.user(key), **seat)


def page(club, name, *args, who="p1", **query):
    answer = club.client(who).get(reverse(name, args=[club.id, *args]), query)
    assert answer.status_code == 200
    return answer


def log_of(club):
    return [line.text for line in history.lines_of(club.campaign, club.campaign.events.all())]
