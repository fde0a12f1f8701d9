"""Lets tests that begin alike share the work: one sets the scene, and the next get its rows."""

from copy import deepcopy
from datetime import time, timedelta
from functools import wraps
from uuid import uuid4

from django.conf import settings
from django.contrib.auth import get_user_model
from django.db import connection
from django.utils import timezone
from time_machine import escape_hatch

from campaign.models import Campaign
from campaign.state.map_rows import atlas_of

# A copy keeps its times, so it must stay well short of what the site's clock takes for an outage.
KEEPS_FOR = timedelta(minutes=1)
FILLED_BY_MIGRATE = {"auth_permission", "django_content_type"}

scenes = {}


def is_allowed():
    """tests/conftest.py replaces this for each test."""
    return False


def prepared(set_up):
    """For a function that only writes rows. It runs as usual unless the database is empty."""

    @wraps(set_up)
    def prepare(*args, **options):
        if not is_allowed() or get_user_model().objects.exists():
            return set_up(*args, **options)
        key = set_up, repr((args, options, _circumstances()))
        if key in scenes and scenes[key].is_fresh:
            scenes[key].insert()
        else:
            scenes[key] = Scene(lambda: set_up(*args, **options))
        # Else a map that one test has cached would be served to the next.
        Campaign.objects.update(map_stamp=uuid4())
        for campaign in Campaign.objects.exclude(status=Campaign.Status.MUSTERING):
            atlas_of(campaign)  # as its start would have, which counts of queries rely on
        return deepcopy(scenes[key].result)

    return prepare


def _circumstances():
    chosen = {
        name: getattr(settings, name) for name in dir(settings) if settings.is_overridden(name)
    }
    return chosen, escape_hatch.is_travelling() and timezone.now()


def _writable(value):
    """SQLite reads a time of day back as an object that it cannot write."""
    return value.isoformat() if isinstance(value, time) else value


class Scene:
    def __init__(self, set_up):
        self.made_at = timezone.now()
        self.result = set_up()
        self.tables = {}
        tables = sorted(set(connection.introspection.django_table_names()) - FILLED_BY_MIGRATE)
        filled = (f"SELECT '{name}' WHERE EXISTS (SELECT 1 FROM {name})" for name in tables)
        with connection.cursor() as cursor:
            cursor.execute(" UNION ALL ".join(filled))
            for (name,) in cursor.fetchall():
                cursor.execute(f"SELECT * FROM {name}")
                self.tables[name] = [list(map(_writable, row)) for row in cursor.fetchall()]

    @property
    def is_fresh(self):
        return timezone.now() - self.made_at < KEEPS_FOR

    def insert(self):
        with connection.cursor() as cursor:
            for name, rows in self.tables.items():
                places = ", ".join(["%s"] * len(rows[0]))
                cursor.executemany(f"INSERT INTO {name} VALUES ({places})", rows)
