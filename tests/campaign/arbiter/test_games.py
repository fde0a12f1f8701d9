"""The arbiter's hand on campaigns whose games no order makes."""

import pytest
from django.urls import reverse

from battles.outcome import Outcome
from battles.results import reporting
from campaign.arbiter import game_rulings
from campaign.games import challenging
from campaign.models import Contest
from campaign.people import cover, invitations, seats
from campaign.reports.history import lines_of
from campaign.state.own_case import NeedsConsent
from rulesets.island.score import points as island_points
from rulesets.systems.files import preset
from rulesets.systems.standings import ladder
from supplyline.refusal import Refused
from tests.campaign.arbiter.going_back import go_back, here
from tests.campaign.arbiter.leagues import league, play_round, points, remove, rule, take_back
from tests.campaign.archive.midgame import exported, imported
from tests.campaign.club import Club
from tests.rulesets.systems.club import system_like

pytestmark = pytest.mark.django_db


def told(club):
    return [line.text for line in lines_of(club.campaign, club.campaign.events.all())]


def winners(club):
    return sorted(club.campaign.players.filter(has_won=True).values_list("key", flat=True))


def claim(club, game):
    side = game.sides[0]
    battle, outcome = club.game_battle(game).pk, Outcome(winner=side)
    reporting.report(battle_id=battle, side_key=side, outcome=outcome, by=club.user(side))


def test_an_earlier_rounds_result_is_undone_and_later_rounds_stand():
    club = league()
    wrong = club.book.open_games()[0]
    play_round(club)
    turn, drawn, before = club.turn, club.book.games_in(2), points(club)
    old = club.game_battle(wrong)
    take_back(club, wrong)
    won, lost = min(wrong.sides), max(wrong.sides)
    assert points(club) == before | {won: 0}
    assert (club.turn, club.book.games_in(2)) == (turn, drawn)
    assert club.game_battle(wrong).sides.first().detachment_limit == 500
    assert old.contest.is_replaced
    club.report(wrong, lost)
    assert points(club) == before | {won: 0, lost: 3}
    assert club.book.ledger[wrong.key].round == 1


def test_the_same_result_in_a_later_round_keeps_its_rolls():
    club = Club(2, system=system_like("league", counters__points__gains={"win": "9d100"}))
    [game] = club.book.open_games()
    club.report(game, "p1")
    before = points(club)
    take_back(club, game, "p1")
    assert (club.turn.number, points(club)) == (2, before)


def test_undoing_after_the_end_takes_the_victory_back_and_pays_the_bye_once():
    club = league(3, rounds=1)
    [game] = club.book.open_games()
    play_round(club)
    before = points(club)
    take_back(club, game)
    assert (club.campaign.status, winners(club)) == ("running", [])
    club.report(game, max(game.sides))
    assert club.campaign.status == "over"
    assert points(club) == before | {min(game.sides): 0, max(game.sides): 3}
    assert winners(club) == sorted(set(club.users) - {min(game.sides)})
    assert club.campaign.events.filter(kind="ended", turn__is_live=True).count() == 1


def test_a_rollback_brings_back_carried_games_and_loses_later_corrections():
    club = league(6)
    early, played, late = club.book.open_games()
    club.report(early, early.sides[0])
    club.call_time()
    book, waiting = club.book, club.game_battle(late)
    club.report(played, played.sides[0])
    take_back(club, early, early.sides[1])
    go_back(club, 2)
    assert club.book == book
    assert club.game_battle(late) == waiting and waiting.contest.turn == club.turn
    assert not club.game_battle(played).is_settled
    assert club.game_battle(early).outcome.winner == early.sides[0]
    assert "Arbiter went back to the start of round 2. The reason: A slip" in told(club)


def test_on_the_weekly_island_an_undone_skirmish_loses_its_point_and_its_casualties():
    club = Club(4, system=preset("island-weekly"), pace="word")
    for key in club.users:
        club.enlist(key, "Trooper")
    club.play()
    game, other = club.book.open_games()
    winner, loser = game.sides
    club.report(game, winner, casualties={loser: {"1": ()}})
    club.report(other)
    club.call_time()
    before = island_points(club.island)
    take_back(club, game, loser)
    assert island_points(club.island) == before | {
        winner: before[winner] - 1,
        loser: before[loser] + 1,
    }
    assert (club.turn.number, club.island.players[loser].models["1"].state) == (2, "fit")
    assert not club.campaign.events.filter(kind="casualties", turn__is_live=True).exists()


def test_on_the_weekly_island_an_undone_battle_loses_its_point():
    club = Club(4, system=preset("island-weekly"), pace="word")
    club.play(p1="scout bog", p4="scout dune")
    club.call_time()
    club.play(p1="scout core", p4="scout core")
    club.settle("core", "p1")
    take_back(club, club.book.games["2.core"])
    assert club.book.totals()["p1", "points"] == 0
    club.settle("core", "p4")
    assert club.book.totals()["p4", "points"] == 1


def test_a_pairing_is_swapped_until_it_is_reported():
    club = league()
    one, other = club.book.open_games()
    rule(club, "swap", player=one.sides[0], target=other.sides[0])
    first, second = club.book.open_games()
    assert first.sides == (other.sides[0], one.sides[1])
    assert Contest.objects.exclude(battle__state="settled").count() == 2
    claim(club, first)
    with pytest.raises(Refused, match="has been played"):
        rule(club, "swap", player=first.sides[0], target=second.sides[0])
    with pytest.raises(Refused, match="called off"):
        take_back(club, one)


def test_a_game_is_made_void_and_another_is_added_in_its_place():
    club = league()
    game = club.book.open_games()[0]
    rule(club, "void", game=game.key)
    assert club.game_battle(game).settled_by == "void"
    rule(club, "game", sides=list(game.sides))
    club.report(club.book.open_games()[-1], game.sides[0])
    assert points(club)[game.sides[0]] == 3
    with pytest.raises(Refused, match="no longer open"):
        rule(club, "void", game=game.key)


def test_an_arbiter_who_plays_needs_consent_to_adjust_a_counter():
    club = league(arbiter_plays=True)
    asked = {"player": "p1", "counter": "points", "amount": 2}
    with pytest.raises(NeedsConsent):
        game_rulings.rule_on_games(
            act="ruled_counter", asked=asked, reason="Paint", by=club.arbiter, **here(club)
        )
    assert points(club)["p1"] == 0
    rule(club, "counter", **asked)
    assert points(club)["p1"] == 2
    assert "Red gave Red +2 points: By request" in told(club)


def test_ending_at_once_pays_nothing_for_a_round_that_nobody_played():
    club = league(5, rounds=6)
    play_round(club)
    before = points(club)
    rule(club, "end", at_once=True)
    assert (club.campaign.status, points(club)) == ("over", before)
    go_back(club, 2)
    play_round(club)
    assert (club.campaign.status, club.turn.number) == ("running", 3)


def test_the_island_can_be_ended_with_its_turn():
    club = Club()
    rule(club, "end", at_once=False)
    club.play(p1="scout bog")
    assert (club.campaign.status, winners(club)) == ("over", ["p1"])


def test_a_leavers_game_is_called_off_and_a_late_joiner_meets_whoever_it_stranded():
    club = league()
    game = club.book.open_games()[0]
    leaver, stranded = game.sides
    remove(club, leaver)
    assert game.key not in club.book.games and club.game_battle(game).settled_by == "void"
    assert club.book.byes == {(1, stranded)}
    assert not invitations.is_full(club.campaign)
    seats.add_seat(campaign_id=club.id, name="Late", faction="", by=club.arbiter)
    club.work()
    assert set(club.book.open_games()[-1].sides) == {stranded, "p5"}
    assert not club.book.byes


def test_leaving_does_not_escape_a_reported_loss():
    club = league()
    game = club.book.open_games()[0]
    claim(club, game)
    remove(club, game.sides[1])
    assert points(club)[game.sides[0]] == 3


def test_an_empty_seat_sits_out_and_a_bots_is_drawn():
    club = league(5)
    remove(club, "p1", "kept")
    remove(club, "p2", "bot")
    club.call_time()
    assert {side for game in club.book.games_in(2) for side in game.sides} == {
        *("p2", "p3", "p4", "p5")
    }


def test_a_void_forfeit_gives_the_rung_back():
    club = Club(3, system=preset("ladder"), pace="word")
    rungs = top, _middle, bottom = ladder(club.book)
    asked = {"player_key": bottom, "target": top, "by": club.user(bottom)}
    challenging.challenge(campaign_id=club.id, turn_id=club.turn.pk, **asked)
    club.call_time()
    assert ladder(club.book)[0] == bottom
    rule(club, "void", game="g1")
    assert ladder(club.book) == ladder(imported(exported(club)).book) == rungs
    for name in ("campaign", "standings", "all_games", "history"):
        assert club.client(top).get(reverse(name, args=[club.id])).status_code == 200


def test_two_covered_players_have_their_game_settled_by_the_dice():
    club = league()
    game = club.book.open_games()[0]
    for key in game.sides:
        cover.set_cover(campaign_id=club.id, player_key=key, is_covered=True, by=club.arbiter)
    club.work()
    assert (club.game_battle(game).settled_by, club.book.games[game.key].status) == (
        "dice",
        "played",
    )


def test_a_disputed_skirmish_is_carried_past_the_retreats_and_comes_back_with_an_undo():
    club = Club(4, system=preset("island-weekly"), pace="word")
    club.play(p1="scout bog", p2="scout elm")
    club.call_time()
    club.play(p1="scout core", p2="scout core")
    skirmish = next(game for game in club.book.open_games() if not game.zone)
    battle = club.game_battle(skirmish)
    for side in skirmish.sides:
        outcome = Outcome(winner=side)
        reporting.report(battle_id=battle.pk, side_key=side, outcome=outcome, by=club.user(side))
    club.settle("core", "p1")
    club.call_time()
    assert club.turn.phase == "retreats"
    club.call_time()
    assert (club.turn.number, club.game_battle(skirmish).contest.turn) == (3, club.turn)
    take_back(club, club.book.games["2.core"])
    assert (club.turn.number, club.game_battle(skirmish)) == (2, battle)
