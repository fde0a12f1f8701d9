from contextlib import suppress
from functools import partial
from queue import Queue
from threading import Event
from unittest.mock import Mock

import pytest
from celery.beat import Scheduler
from celery.signals import task_received
from django.db import DatabaseError, connection, transaction
from kombu.exceptions import OperationalError

from supplyline import nudges
from supplyline.celery import app
from supplyline.lanes import Lanes
from supplyline.mail import leases
from supplyline.mail.models import DeliveryState, Letter


@pytest.fixture
def task(monkeypatch):
    monkeypatch.setattr(nudges, "_resting_until", 0.0)
    task = Mock()
    signature = lambda name, args: Mock(delay=lambda: task.delay(*args))  # noqa: E731
    monkeypatch.setattr(nudges, "current_app", Mock(signature=signature))
    return task


def test_beat_names_only_tasks_that_exist():
    app.loader.import_default_modules()
    assert {entry["task"] for entry in app.conf.beat_schedule.values()} <= set(app.tasks)


def test_beat_sweeps_as_soon_as_it_starts():
    schedule = Scheduler(app).schedule
    assert all(schedule[name].is_due().is_due for name in app.conf.beat_schedule)


def give(pool, name, job, arguments=b"[]", callback=None, accept=None):
    """As a worker hands its pool a task."""
    request = name, "id", {}, arguments, "application/json", "utf-8"
    callbacks = {"callback": callback or Mock(), "accept_callback": accept or Mock()}
    return pool.apply_async(lambda *request: job(), request, **callbacks)


def test_a_task_is_dropped_while_its_twin_waits_but_not_once_that_has_begun():
    begun, release, ran, answers = Event(), Event(), [], Queue()
    pool = Lanes(app=app)
    try:
        give(pool, "campaign.slow.a", lambda: (begun.set(), release.wait()), b"[1]")
        assert begun.wait(30)
        for task in ["a 1", "a 1", "a 2", "b 1", "a 2", "a 1"]:
            name, arguments = f"campaign.slow.{task[0]}", f"[{task[2]}]".encode()
            give(pool, name, partial(ran.append, task), arguments, answers.put)
        release.set()
        for _ in range(6):  # each is answered, or Celery would hold it for ever
            answers.get(timeout=30)
        assert ran == ["a 1", "a 2", "b 1"]
    finally:
        release.set()
        pool.stop()


def test_a_task_that_could_not_be_acknowledged_does_not_shut_out_its_twins():
    pool, ran = Lanes(app=app), Event()
    give(pool, "campaign.tasks.sweep", Mock(), accept=Mock(side_effect=OperationalError)).wait(30)
    give(pool, "campaign.tasks.sweep", ran.set)
    assert ran.wait(30)
    pool.stop()


def test_stuck_slow_work_and_mail_leave_turns_a_thread():
    release, resolved = Event(), Event()
    pool = Lanes(app=app)
    try:
        for number, name in enumerate(["campaign.slow.draw", "supplyline.mail.tasks.deliver"] * 10):
            give(pool, name, release.wait, b"[%d]" % number)
        give(pool, "campaign.tasks.sweep", resolved.set)
        assert resolved.wait(30)
    finally:
        release.set()
        pool.stop()


def cut_the_connection():
    with suppress(DatabaseError), connection.cursor() as cursor:
        cursor.execute("SELECT pg_terminate_backend(pg_backend_pid())")


@pytest.mark.postgres
def test_a_workers_thread_and_a_sender_outlive_a_cut_connection(transactional_db):
    letter = Letter.objects.create(key="gone", state=DeliveryState.SENDING)
    cut_the_connection()
    leases.finish(letter, state=DeliveryState.SENT)

    def read():
        try:
            return Letter.objects.get().state
        finally:
            connection.close()

    answers, pool = Queue(), Lanes(app=app)
    give(pool, "campaign.slow.a", cut_the_connection)
    give(pool, "campaign.slow.b", read, callback=answers.put)
    assert answers.get(timeout=30) == DeliveryState.SENT
    pool.stop()


def test_a_nudge_waits_for_its_commit(task, db, django_capture_on_commit_callbacks):
    with django_capture_on_commit_callbacks(execute=True):
        nudges.nudge("a task", 7)
        with suppress(ValueError), transaction.atomic():
            nudges.nudge("a task", 8)
            raise ValueError
        task.delay.assert_not_called()
    task.delay.assert_called_once_with(7)


def test_a_dead_broker_is_tried_once_and_again_later(
    task, db, django_capture_on_commit_callbacks, monkeypatch, caplog
):
    task.delay.side_effect = OperationalError("Connection refused")
    for now, attempts in [(100, 1), (100 + nudges.REST_SECONDS, 2)]:
        monkeypatch.setattr(nudges, "time", Mock(monotonic=Mock(return_value=now)))
        with django_capture_on_commit_callbacks(execute=True):
            for letter in range(60):
                nudges.nudge("a task", letter)
        assert task.delay.call_count == attempts
    assert "Connection refused" in caplog.text


def test_a_task_from_the_broker_ends_the_rest(task, db, django_capture_on_commit_callbacks):
    task.delay.side_effect = [OperationalError("Connection refused"), None]
    for campaign in (1, 2):
        with django_capture_on_commit_callbacks(execute=True):
            nudges.nudge("a task", campaign)
        task_received.send(sender=None)
    task.delay.assert_called_with(2)
