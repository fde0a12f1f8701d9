"""Logging games, being away, spending, and bots in a seat."""

from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from threading import Barrier

import pytest
from django.db import connection
from django.urls import reverse
from pytest_django.asserts import assertContains

from battles.models import Battle
from battles.outcome import Outcome
from campaign.archive.exporting import export_campaign
from campaign.archive.importing import import_campaign
from campaign.games import absences, challenging, logged_games, spending
from campaign.models import Order
from campaign.visibility.access import admit
from rulesets.systems.files import preset
from rulesets.systems.standings import ladder
from supplyline.mail.models import Letter
from supplyline.refusal import Refused
from tests.campaign.club import Club
from tests.rulesets.systems.club import system_like

pytestmark = pytest.mark.django_db

LOGGED = system_like("league", games__from=["log"], results__margins=["narrow", "crushing"])
FREE = system_like("league", games__from=["challenge"])


def seat(club, key):
    return {"campaign_id": club.id, "player_key": key, "by": club.user(key)}


def away(club, key, number, is_away=True):
    absences.set_away(number=number, is_away=is_away, **seat(club, key))
    club.work()


def log(club, key, rival, winner, seen=None):
    return logged_games.log_game(
        turn_id=club.turn.pk,
        opponents=[rival],
        outcome=Outcome(winner=winner),
        seen=club.book.serial if seen is None else seen,
        **seat(club, key),
    )


def send_log(club, key, **data):
    fields = {"turn": club.turn.pk, "seen": club.book.serial, **data}
    return club.client(key).post(reverse("log_game", args=[club.id, key]), fields)


def test_a_game_is_logged_on_one_form_and_counts_once_the_other_confirms():
    club = Club(3, system=LOGGED, pace="word")
    account = {"player_1": "p2", "result": "lost", "tally_0_0": 4, "tally_1_0": 11}
    assertContains(send_log(club, "p1", **account), "Choose the margin", status_code=422)
    assert send_log(club, "p1", margin="crushing", **account).status_code == 302
    club.work()
    assert not club.book.totals()["p2", "points"]
    assert [duty.kind for duty in club.sight("p2").my_duties] == ["confirm"]
    send_log(club, "p2", player_1="p1", result="won", margin="crushing", tally_0_0=11, tally_1_0=4)
    club.work()
    [game] = club.book.games.values()
    tallies = {"p1": {"victory points": 4}, "p2": {"victory points": 11}}
    assert game.verdict[:3] == (("p2",), "crushing", tallies)


def test_three_log_a_game_whose_win_two_of_them_shared():
    club = Club(3, system=LOGGED, pace="word")
    shared = {"player_1": "p2", "result": "won", "margin": "narrow", "won_2": "on"}
    assertContains(send_log(club, "p3", player_2="p2", **shared), "once", status_code=422)
    send_log(club, "p3", player_2="p1", **shared)
    send_log(club, "p1", player_2="p3", **shared)
    send_log(club, "p2", player_1="p3", result="lost", margin="narrow", player_2="p1", won_2="on")
    club.work()
    assert [game.verdict.winners for game in club.book.games.values()] == [("p1", "p3")]


def test_a_second_device_logs_no_second_game_but_a_rematch_is_one():
    club = Club(system=LOGGED, pace="word")
    first = log(club, "p1", "p2", "p1", seen=0)
    assert log(club, "p1", "p2", "p1", seen=0) == first
    with pytest.raises(Refused, match="different result"):
        log(club, "p2", "p1", "p2")
    assert log(club, "p2", "p1", "p1").is_settled
    assert log(club, "p1", "p2", "p1", seen=0) == first
    assert log(club, "p1", "p2", "p1") != first


def test_logging_a_game_that_was_drawn_reports_that_game():
    club = Club(system=system_like("league", games__from=["draw", "log"]), pace="word")
    [game] = club.book.games.values()
    assert log(club, "p1", "p2", "p2") == club.game_battle(game)
    assert len(club.book.games) == 1


def test_an_arbiter_logs_a_game_between_seats_with_no_account_and_it_stands():
    club = Club(0, proxies=2, system=LOGGED, pace="word")
    assert log(club, "p1", "p2", "p2").is_settled


def test_a_player_who_is_away_is_not_drawn_until_they_are_back():
    club = Club(4, system=preset("league"), pace="word", start=False)
    away(club, "p4", 1)
    club.start()
    [(_round, idle)] = club.book.byes
    assert "p4" not in {idle, *club.book.open_games()[0].sides}
    away(club, "p4", 1, is_away=False)
    assert (set(club.book.open_games()[1].sides), club.book.byes) == ({idle, "p4"}, set())
    away(club, "p4", 1)
    assert len(club.book.open_games()) == 2
    for number in (0, 7):
        with pytest.raises(Refused, match="past or too far ahead"):
            away(club, "p4", number)


@pytest.mark.parametrize("open_orders", [False, True])
def test_on_the_island_a_player_who_is_away_holds_and_has_missed_nothing(open_orders):
    club = Club(3, open_orders=open_orders, cover_after=1)
    first, *others = club.turn.initiative
    away(club, first, 1)
    assert club.sight(first).awaited == (others[:1] if open_orders else others)
    assert Letter.objects.filter(user=club.user(others[0]), kind="turn_open").exists()
    club.play()
    order = Order.objects.get(player__key=first)
    assert (club.turn.number, order.verb, order.is_missed) == (2, "hold", False)
    assert not club.campaign.events.filter(kind__in=["missed", "covered_missing"]).exists()


def test_with_open_orders_a_player_who_comes_back_may_still_order():
    club = Club(3, open_orders=True)
    first, second, _third = club.turn.initiative
    away(club, first, 1)
    club.order(second)
    away(club, first, 1, is_away=False)
    club.play()
    assert club.turn.number == 2


def test_an_absence_goes_into_a_campaign_file_and_comes_back():
    club, file = Club(system=preset("league"), pace="word"), BytesIO()
    away(club, "p2", 3)
    export_campaign(*admit(club.arbiter, club.id), file)
    copy = import_campaign(file=BytesIO(file.getvalue()), by=club.arbiter)
    assert copy.players.get(key="p2").away_rounds == [3]
    history = club.client(club.arbiter).get(reverse("history", args=[copy.pk]))
    assertContains(history, "Blue is away for round 3.")


def test_being_away_among_bots_does_not_run_the_turns_off():
    club = Club(1, bots=2, pace="weekly")
    away(club, "p1", 1)
    assert club.turn.number == 1
    club.call_time()
    assert club.turn.number == 2


def test_spending_needs_a_note_and_the_means_and_a_stale_form_spends_once():
    system = system_like("league", counters__gold={"start": 10, "spend": True})
    club = Club(system=system, pace="word")

    def spend(amount, note="A sword", seen=0, counter="gold"):
        form = {"counter": counter, "amount": amount, "note": note, "seen": seen}
        spending.spend(turn_id=club.turn.pk, **form, **seat(club, "p1"))
        return club.book.totals()["p1", "gold"]

    assert [spend(3), spend(3), spend(3, seen=1)] == [7, 7, 4]
    for bad in ({"amount": 5}, {"amount": 0}, {"note": " "}, {"counter": "points"}):
        with pytest.raises(Refused):
            spend(**{"amount": 1, **bad})
    assertContains(club.client("p1").get(club.campaign.get_absolute_url()), 'max="4"')


@pytest.mark.django_db(transaction=True)
def test_two_challenges_accepted_at_once_cannot_both_stand():
    club = Club(3, system=FREE, pace="word")
    turn_id, together, target = club.turn.pk, Barrier(2), seat(club, "p3")
    for key in ("p1", "p2"):
        challenging.challenge(turn_id=turn_id, target="p3", **seat(club, key))

    def accept(challenger):
        together.wait()
        try:
            challenging.accept(turn_id=turn_id, challenger=challenger, **target)
        except Refused:
            return None
        finally:
            connection.close()
        return challenger

    with ThreadPoolExecutor(2) as pool:
        [taken] = filter(None, pool.map(accept, ["p1", "p2"]))
    assert [game.sides for game in club.book.games.values()] == [(taken, "p3")]
    assert Battle.objects.count() == 1


def test_bots_alone_challenge_and_play_a_ladder_to_its_end():
    club = Club(0, bots=5, system=system_like("ladder", rounds__count=6))
    assert club.campaign.status == "over"
    assert {game.status for game in club.book.games.values()} == {"played"}
    assert {side for game in club.book.games.values() for side in game.sides} == set(
        ladder(club.book)
    )
    assert len({frozenset(game.sides) for game in club.book.games.values()}) > 2


def test_a_bot_challenges_a_person_first_and_answers_their_challenge():
    club = Club(1, bots=2, system=FREE)
    [asked] = club.sight("p1").my_duties
    other = ({"p2", "p3"} - {asked.challenger}).pop()
    challenging.challenge(turn_id=club.turn.pk, target=other, **seat(club, "p1"))
    club.work()
    assert (club.turn.number, [g.sides for g in club.book.open_games()]) == (1, [("p1", other)])


def test_at_the_close_the_dice_decide_an_unplayed_game_against_a_bot():
    club = Club(1, bots=1, system=preset("league"), pace="word")
    [game] = club.book.open_games()
    club.call_time()
    assert club.book.games[game.key].status == "played"
