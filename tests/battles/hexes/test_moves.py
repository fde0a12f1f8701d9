import sys
from datetime import timedelta

import pytest
from django.db import connection
from django.db.models import F
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from battles import tasks
from battles.core.organisers import Setting
from battles.hexes import bots, clock, moves
from battles.hexes.ending import match_ended
from battles.hexes.listing import matches_of
from battles.hexes.news import since_last_decision
from battles.hexes.sight import see_match
from battles.models import Battle, Match, Move
from battles.visibility import match_access
from rulesets import games
from rulesets.dice import commitment
from supplyline.celery import app
from supplyline.mail.models import Letter
from supplyline.refusal import Refused
from tests.battles.hexes import race
from tests.battles.hexes.duel import Duel
from tests.campaign.club import new_user

HOUR = timedelta(hours=1)


@pytest.fixture(autouse=True)
def second_game(db, monkeypatch):
    reverse("home")  # loads every view now, or one would import the longer list for good
    monkeypatch.setattr(games, "KEYS", (*games.KEYS, "race"))
    monkeypatch.setitem(sys.modules, "rulesets.race.game", race)


def wait(span, *, is_down=False):
    """Lets time pass, then reads the clocks as the sweep does."""
    Match.objects.update(
        due_at=F("due_at") - span,
        remind_at=F("remind_at") - span,
        clock_read_at=F("clock_read_at") - (span if is_down else clock.READ_EVERY),
    )
    for match_id in clock.due():
        tasks.read_clock(match_id)


def letters(user):
    return list(Letter.objects.inbox(user).order_by("pk").values_list("subject", flat=True))


def test_the_actor_the_action_and_the_number_are_checked():
    duel = Duel()
    for by, verb, number, why in [
        (duel.bob, "step", None, "not your move"),
        (new_user("Cy"), "step", None, "may not act"),
        (duel.ann, "shrug", None, "do not allow"),
        (duel.ann, "step:x", None, "do not allow"),
        (duel.ann, "step", 7, "moved on"),
    ]:
        with pytest.raises(Refused, match=why):
            duel.act(by, verb, number=number)
    number = duel.match.number
    duel.act(duel.ann, "step", "step", number=number)
    assert (duel.match.moves, duel.match.state["a"]) == (1, 1)


def test_a_form_from_before_an_undo_is_stale_though_as_many_moves_are_made():
    duel = Duel()
    duel.act(duel.ann, "step")
    number = duel.match.number
    duel.undo(duel.ann)
    duel.act(duel.ann, "roll")
    with pytest.raises(Refused, match="moved on"):
        duel.act(duel.ann, "end", number=number)


@pytest.mark.parametrize("is_roll", [True, False])
def test_undo_stops_at_a_roll_or_the_opponents_decision(is_roll):
    duel = Duel()
    duel.act(duel.ann, "step", "roll" if is_roll else "taunt")
    if not is_roll:
        duel.act(duel.bob, "shrug")
    floor = duel.seen(duel.ann)
    assert not floor.may_undo
    duel.act(duel.ann, "step", "end")
    assert not duel.seen(duel.bob).may_undo
    duel.undo(duel.ann)
    duel.undo(duel.ann)
    seen = duel.seen(duel.ann)
    assert (seen.state, seen.log, seen.may_undo) == (floor.state, floor.log, False)
    for by in (duel.ann, duel.bob):
        with pytest.raises(Refused, match="cannot undo"):
            duel.undo(by)


def test_a_standing_answer_is_secret_and_given_by_itself():
    duel = Duel()
    before = duel.seen(duel.ann)
    with pytest.raises(Refused):
        moves.set_answers(match_id=duel.id, side="b", answers={"taunts": "shrug"}, by=duel.ann)
    moves.set_answers(match_id=duel.id, side="b", answers={"taunts": "shrug"}, by=duel.bob)
    assert duel.seen(duel.ann) == before
    duel.act(duel.ann, "taunt")
    seen = duel.seen(duel.ann)
    assert [line.text for line in seen.log] == ["taunt", "shrug"]
    assert (seen.may_act, seen.may_undo) == (True, False)


def test_old_positions_open_with_no_rule_replayed(monkeypatch):
    duel = Duel()
    duel.act(duel.ann, "step", "step", "step")
    monkeypatch.setattr(race.Race, "apply", None)
    seen = duel.seen(duel.ann, at=2)
    assert (seen.state["a"], len(seen.log), seen.may_act) == (2, 2, False)


def test_the_news_is_all_since_ones_last_decision_however_long():
    duel = Duel(goal=99)
    duel.act(duel.ann, "roll", "end")
    duel.act(duel.bob, *["step"] * 45)
    assert [line.text for line in since_last_decision(duel.seen(duel.ann))] == [
        "end",
        *["step"] * 45,
    ]
    assert [line.text for line in since_last_decision(duel.seen(duel.bob))] == ["step"]


def test_an_action_costs_the_same_late_as_early():
    duel, costs = Duel("here", goal=200), []
    for number in range(150):
        with CaptureQueriesContext(connection) as queries:
            see_match(
                moves.act(match_id=duel.id, number=number, action_key="step:::::", by=duel.ann)
            )
        costs.append((len(queries), sum(len(query["sql"]) for query in queries)))
    assert {count for count, _size in costs} == {5}  # two of them open and close the transaction
    assert costs[-1][1] < costs[50][1] * 1.05


def test_the_end_settles_the_battle_and_shows_its_dice(client):
    duel, heard = Duel(goal=1), []
    duel.act(duel.ann, "roll", "roll")
    assert duel.seen(duel.ann).seed == ""
    match_ended.connect(listen := lambda match, **_: heard.append(match.battle.is_settled))
    duel.act(duel.ann, "step")
    match_ended.disconnect(listen)
    seen = duel.seen(duel.bob)
    assert (heard, seen.verdict, seen.reason) == ([True], "Victory goes to Ann.", "100% there.")
    assert (commitment(seen.seed), duel.match.battle.outcome.winner) == (seen.hash, "a")
    assert letters(duel.bob) == letters(duel.ann) == ["Game over: Dash"]
    forged = Move.objects.get(number=1)
    forged.events[0][1]["dice"] = [7]
    forged.save()
    client.force_login(duel.bob)
    page = client.get(reverse("battle_dice", args=[seen.battle_id])).context
    assert (page["same"], page["differs"]) == (1, 1)


def test_one_resigns_only_ones_own_side():
    duel = Duel()
    with pytest.raises(Refused):
        moves.resign(match_id=duel.id, side="b", by=duel.ann)
    for _click in range(2):
        moves.resign(match_id=duel.id, side="b", by=duel.bob)
    assert duel.seen(duel.ann).reason == "Bob resigned."
    with pytest.raises(Refused, match="is over"):
        duel.act(duel.ann, "step")


def test_a_bot_makes_several_moves_a_run_in_a_queue_of_its_own(monkeypatch):
    monkeypatch.setattr(bots, "MOST_SECONDS", 600)
    duel = Duel("bot")
    with pytest.raises(Refused):
        moves.resign(match_id=duel.id, side="b", by=duel.ann)
    duel.act(duel.ann, "end")
    for total in (12, 20):
        assert bots.waiting() == [duel.id]
        tasks.play_bot(duel.id)
        assert duel.match.state["b"] == total
    tasks.play_bot(duel.id)
    assert (bots.waiting(), duel.match.to_act, duel.match.moves) == ([], "a", 22)
    assert app.amqp.router.route({}, tasks.play_bot.name)["queue"].name == "boards"


def test_a_bots_thoughts_are_dropped_if_the_player_undoes_meanwhile(monkeypatch):
    duel = Duel("bot")
    duel.act(duel.ann, "end")
    monkeypatch.setattr(race.Race, "bot", lambda *_: duel.undo(duel.ann) or race.END)
    tasks.play_bot(duel.id)
    assert (duel.match.moves, duel.match.to_act) == (0, "a")


def test_your_move_mail_waits_and_goes_once_to_whoever_has_not_moved():
    duel = Duel()
    duel.act(duel.ann, "step", "end")
    duel.act(duel.bob, "end")
    duel.act(duel.ann, "end")
    wait(timedelta(minutes=9))
    assert letters(duel.bob) == []
    wait(HOUR)
    wait(HOUR)
    assert (letters(duel.ann), letters(duel.bob)) == ([], ["Your move: Dash"])
    assert [matches_of(by, None)[0].is_my_move for by in (duel.ann, duel.bob)] == [False, True]
    duel.act(duel.bob, "step")
    wait(HOUR)
    assert letters(duel.bob) == []  # it had not gone yet


def test_time_runs_out_but_not_in_an_outage_or_a_pause(monkeypatch):
    duel = Duel(time_limit=HOUR)
    wait(5 * HOUR, is_down=True)
    assert duel.match.due_at - timezone.now() > timedelta(minutes=59)
    with monkeypatch.context() as paused:
        paused.setattr(clock, "setting_of", lambda battle: Setting(is_paused=True))
        for _reading in range(3):
            wait(clock.READ_EVERY)
    assert duel.match.due_at - timezone.now() > timedelta(minutes=59)
    wait(HOUR)
    seen = duel.seen(duel.ann)
    assert (seen.verdict, seen.reason) == ("Victory goes to Bob.", "Ann ran out of time.")


def test_moving_and_undoing_gains_no_time():
    duel = Duel(time_limit=HOUR)
    due = duel.match.due_at
    for verb in ("step", "end"):
        duel.act(duel.ann, verb)
        assert duel.match.due_at > due
        duel.undo(duel.ann)
        assert duel.match.due_at == due
    duel.act(duel.ann, "step")
    Move.objects.update(due_at=F("due_at") - HOUR)
    with pytest.raises(Refused, match="has run out"):
        duel.undo(duel.ann)
    assert duel.match.state["a"] == 1


def test_the_invitation_seats_one_guest_and_the_watch_link_seats_nobody(rf):
    duel = Duel(joins=False, time_limit=HOUR)
    seen = duel.seen(duel.ann)
    assert (seen.plays, seen.may_act, seen.due_at) == (("a",), False, None)
    guest, late, watcher = Client(), Client(), Client()
    link = seen.invitation.path
    assert late.get(link[:-2] + "/").status_code == 404
    assert "Ann invites you" in late.get(link).text
    assert guest.post(link, {"name": "Sam"}).url == duel.match.get_absolute_url()
    assert late.post(link, {"name": "Tom"}).status_code == 409
    assert duel.match.side_b.name == "Sam"
    assert duel.match.due_at
    watcher.get(seen.watch_link.path)

    def plays(browser):
        request = rf.get("/")
        request.user, request.session = None, browser.session
        presence = match_access._admit(request, duel.match)
        return presence and presence.plays

    assert [plays(each) for each in (guest, watcher, late)] == [("b",), (), None]
    assert "Their move" in guest.get("/").text


def test_a_match_has_no_table_and_can_be_called_off_until_someone_joins(client):
    duel = Duel(joins=False)
    battle = [duel.match.battle_id]
    client.force_login(duel.ann)
    for route in ("battle", "table", "table_lobby"):
        assert client.get(reverse(route, args=battle)).url == reverse("match", args=battle)
    seen = duel.seen(duel.ann)
    client.post(reverse("match_call_off", args=battle))
    assert not Battle.objects.exists()
    for link in (seen.invitation.path, seen.watch_link.path, reverse("match", args=battle)):
        page = client.get(link)
        assert (page.status_code, "may have been called off" in page.text) == (404, True)
