"""Systems other than the classic island, through the database and the worker."""

from datetime import time, timedelta

import pytest
from django.db import transaction
from django.utils import timezone

from campaign.games.entering import enter
from campaign.state.locking import lock_campaign
from rulesets.island.score import points
from rulesets.systems import challenges
from rulesets.systems.files import preset
from rulesets.systems.standings import ladder
from tests.campaign.archive.midgame import exported, imported
from tests.campaign.club import Club
from tests.rulesets.systems.club import system_like

pytestmark = pytest.mark.django_db


def test_a_league_closes_each_round_when_all_is_played_and_ends_with_a_winner():
    club = Club(4, system=system_like("league", rounds__count=3))
    for number in (1, 2, 3):
        assert club.turn.number == number
        for game in club.book.open_games():
            assert club.game_battle(game).sides.first().detachment_limit == 250 + 250 * number
            club.report(game, min(game.sides))
    assert club.campaign.status == "over"
    assert [player.key for player in club.campaign.players.filter(has_won=True)] == ["p1"]
    assert [club.book.totals()[key, "points"] for key in club.users] == [9, 6, 3, 0]


def test_on_a_calendar_a_round_waits_for_its_close_and_a_late_game_is_carried():
    first = timezone.now().date() + timedelta(days=3)
    skipped = [(first + timedelta(days=7)).isoformat()]
    dates = {"pace": "calendar", "first_night": first, "skipped_nights": skipped}
    club = Club(4, system=system_like("league", rounds__count=2), time_of_day=time(12), **dates)
    played, late = club.book.open_games()
    club.report(played, played.sides[0])
    assert club.book.totals()[played.sides[0], "points"] == 3
    assert (club.turn.night, club.turn.deadline.date()) == (first, first + timedelta(days=1))
    club.call_time()
    assert (club.turn.number, club.turn.night) == (2, first + timedelta(days=14))
    assert club.game_battle(late).deadline == club.turn.deadline
    club.report(late, late.sides[0])
    assert club.book.ledger[late.key].round == 1
    club.call_time()
    assert (club.campaign.status, len(club.book.open_games())) == ("running", 2)
    club.call_time()
    assert (club.campaign.status, club.book.open_games()) == ("over", [])


def test_an_accepted_challenge_opens_a_battle_whose_winner_takes_the_rung():
    club = Club(3, system=preset("ladder"), pace="word")
    top, _middle, bottom = ladder(club.book)
    for act in (
        lambda system, state, dice: challenges.challenge(system, state, bottom, top),
        lambda system, state, dice: challenges.accept(system, state, bottom, top, dice),
    ):
        with transaction.atomic():
            enter(lock_campaign(club.id), club.turn.pk, act, None)
    club.report(*club.book.open_games(), bottom)
    assert (ladder(club.book)[0], club.turn.number) == (bottom, 1)


def test_on_the_weekly_island_the_idle_skirmish_for_a_point_and_casualties_last():
    club = Club(4, system=preset("island-weekly"))
    for key in club.users:
        club.enlist(key, "Trooper")
    club.play(p1="scout bog", p4="scout dune")
    one, other = club.book.open_games()
    before = points(club.island)
    winner, loser = one.sides
    club.report(one, winner, casualties={loser: {"1": ()}})
    assert points(club.island)[winner] == before[winner] + 1
    club.call_time()
    assert (club.turn.number, club.book.games[other.key].status) == (2, "void")
    assert club.island.players[loser].models["1"].state == "casualty"
    report = club.client(loser).get(club.campaign.turns.get(number=1).get_absolute_url())
    assert "casualties in the skirmish: Trooper." in report.text
    assert imported(exported(club)).island.players[loser].models["1"].state == "casualty"


def test_bots_alone_play_a_league_to_its_end():
    club = Club(0, bots=5, system=preset("league"))
    assert (club.campaign.status, len(club.book.games)) == ("over", 12)
