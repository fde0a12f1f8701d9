"""Real threads, each with its own connection, let go at the same moment."""

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from functools import partial
from threading import Barrier

import pytest
from django.db import connection
from django.utils import timezone

from campaign import tasks
from campaign.turns import deadlines, orders
from rulesets.island.orders import HOLD, Order
from supplyline.mail.models import Letter
from supplyline.refusal import Refused
from tests.campaign.club import Club

pytestmark = pytest.mark.django_db(transaction=True)
ROUNDS = 6


def race(*runners):
    """Gives, for each runner, whether it was accepted."""
    gate = Barrier(len(runners))

    def run(runner):
        try:
            connection.ensure_connection()
            gate.wait()
            runner()
        except Refused:
            return False
        finally:
            connection.close()
        return True

    with ThreadPoolExecutor(len(runners)) as pool:
        return list(pool.map(run, runners))


def submit(club, turn, key, order):
    orders.submit(
        campaign_id=club.id, player_key=key, turn_id=turn.pk, order=order, by=club.user(key)
    )


def fall_due(club):
    turn = club.turn
    club.campaign.turns.filter(pk=turn.pk).update(deadline=timezone.now())
    return turn


def test_the_deadline_and_the_last_order_make_one_turn_and_one_mail_each():
    club = Club()
    worker = partial(tasks.advance, club.id)
    for number in range(1, ROUNDS + 1):
        club.order("p1")
        turn = fall_due(club)
        race(lambda turn=turn: (submit(club, turn, "p2", HOLD), worker()), worker, worker)
        assert club.turn.number == number + 1
        assert turn.events.filter(kind="score").count() == 1
        assert club.turn.events.filter(kind="initiative").count() == 2
    letters = Letter.objects.filter(user=club.user("p1"))
    assert club.arbiter.letters.filter(kind="turn_report").count() == ROUNDS
    assert letters.filter(kind="turn_open").count() == ROUNDS + 1
    assert club.campaign.set_aside_at is None


def test_an_order_changed_while_a_worker_resolves_is_used_or_refused():
    for _ in range(ROUNDS):
        club = Club()
        club.order("p1", "scout bog")
        club.order("p2")
        change = partial(submit, club, club.turn, "p1", Order("scout", "isle"))
        accepted, _ = race(change, partial(tasks.advance, club.id))
        assert club.island.players["p1"].at == ("isle" if accepted else "bog")


def test_a_double_click_stores_one_order():
    club = Club()
    click = partial(submit, club, club.turn, "p1", Order("scout", "bog"))
    assert race(click, click, click) == [True] * 3
    assert club.turn.orders.count() == 1


def test_an_extension_that_is_accepted_as_the_deadline_fires_keeps_the_turn_open():
    club = Club()
    for _ in range(ROUNDS):
        turn = fall_due(club)
        extend = partial(
            deadlines.extend,
            campaign_id=club.id,
            turn_id=turn.pk,
            phase="orders",
            until=timezone.now() + timedelta(days=1),
            by=club.arbiter,
        )
        accepted, _ = race(extend, partial(tasks.advance, club.id))
        assert (club.turn.pk == turn.pk) == accepted
