"""Holding work in mid-flight from outside the product, so that no fault can miss it."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial
from uuid import uuid4

import psycopg
from django.conf import settings

from drill.club import Club
from drill.hands import Hand
from drill.processes import wait_for
from drill.sites import Production, Site
from supplyline.mail import outbox
from supplyline.mail.messages import Kind, Message


def step(club: Club, hand: Hand | None = None) -> None:
    wait_for("a campaign that awaits its players", lambda: club.play(1, hand))


def post_letter(club: Club) -> None:
    compose = partial(Message, "Club night", ["The hall is open as usual."])
    outbox.post([outbox.Draft(f"drill:{uuid4()}", Kind.NOTICE, compose, club.arbiter)])


@contextmanager
def writers_held(site: Production, table: str) -> Iterator[partial[str]]:
    """Gives a function that waits for a process to be stuck writing to the table, and names it."""
    with closing(psycopg.connect(site.postgres.url)) as session:
        session.execute(f"LOCK TABLE {table} IN SHARE MODE")

        def writer() -> str | None:
            session.execute("SELECT pg_stat_clear_snapshot()")
            row = session.execute(
                "SELECT application_name FROM pg_locks JOIN pg_stat_activity USING (pid)"
                " WHERE relation = %s::regclass AND NOT granted",
                [table],
            ).fetchone()
            return str(row[0]) if row else None

        yield partial(wait_for, f"a write to {table}", writer)


@contextmanager
def turn_half_written(site: Production, club: Club) -> Iterator[str]:
    """Names a worker that has saved a turn's new position, and has yet to log it and commit."""
    with writers_held(site, "campaign_event") as writer:
        club.play()  # If no campaign awaits its players, each awaits a worker already.
        yield writer()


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
