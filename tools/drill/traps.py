"""Holding work in mid-flight from outside the product, so that no fault can miss it."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial
from uuid import uuid4

import psycopg
from django.conf import settings
from django.db import connection

from supplyline.mail import outbox
from supplyline.mail.messages import Kind, Message
from tools.drill.club import Club
from tools.drill.hands import Hand
from tools.drill.processes import wait_for
from tools.drill.sites import Production, Site


def step(club: Club, hand: Hand | None = None) -> None:
    wait_for("a campaign that awaits its players", lambda: club.play(1, hand))


def post_letter(club: Club) -> None:
    compose = partial(Message, "Club night", ["The hall is open as usual."])
    outbox.post([outbox.Draft(f"drill:{uuid4()}", Kind.NOTICE, compose, club.arbiter)])


@contextmanager
def writers_held(site: Production, table: str) -> Iterator[None]:
    with closing(psycopg.connect(site.postgres.url, options="-c lock_timeout=0")) as session:
        session.execute(f"LOCK TABLE {table} IN SHARE MODE")
        yield


def waiting_for_a_lock(query: str = "") -> list[str]:
    """Names the processes whose query, which begins with these words, is held up."""
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT application_name FROM pg_stat_activity"
            " WHERE wait_event_type = 'Lock' AND starts_with(query, %s)",
            [query],
        )
        return [name for (name,) in cursor.fetchall()]


@contextmanager
def turn_half_written(site: Production, club: Club) -> Iterator[str]:
    """Names a worker that has saved a turn's new position, and has yet to log it and commit."""
    with writers_held(site, "campaign_event"):

        def resolvers() -> list[str]:
            return waiting_for_a_lock('INSERT INTO "campaign_event"')

        club.is_log_held = True
        wait_for("work for a worker", lambda: club.play() or resolvers())
        try:
            yield wait_for("a turn in mid-write", resolvers)[0]
        finally:
            club.is_log_held = False


@contextmanager
def letter_half_sent(site: Site) -> Iterator[partial[dict[str, str]]]:
    """Gives a function that waits for letters that have arrived, unknown to their senders."""
    site.mail.is_holding = True
    try:
        yield partial(wait_for, "a letter in mid-send", site.mail.held.copy)
    finally:
        site.mail.is_holding = False


def sqlite_is_being_written() -> bool:
    with closing(sqlite3.connect(str(settings.DATABASES["default"]["NAME"]), timeout=0)) as probe:
        try:
            probe.execute("BEGIN IMMEDIATE")
        except sqlite3.OperationalError:
            return True
        return False
