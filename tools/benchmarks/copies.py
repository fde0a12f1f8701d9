"""Hundreds of campaigns in seconds: a few are played for real, and the database copies them."""

from collections.abc import Callable, Sequence
from math import ceil
from typing import Any

from django.apps import apps
from django.core.management.color import no_style
from django.db import connection, transaction
from django.db.models import IntegerField, Max, Model, UUIDField

from campaign.models import Campaign
from supplyline.mail.models import Enclosure, Letter

ORIGINALS = 10
Spans = dict[type[Model], range]  # the ids of each table's new rows


@transaction.atomic
def many(found: Callable[[int], object], count: int) -> Sequence[int]:
    """Gives their ids. Each has its own name, people and map rows, and no letter."""
    before = _last_ids()
    for number in range(ORIGINALS):
        found(number)
    Letter.objects.filter(pk__gt=before[Letter]).delete()
    Enclosure.objects.filter(pk__gt=before[Enclosure]).delete()
    spans = {table: range(before[table] + 1, last + 1) for table, last in _last_ids().items()}
    spans = {table: span for table, span in spans.items() if span}
    with connection.cursor() as cursor:
        for table, span in spans.items():
            fields = table._meta.concrete_fields
            cursor.execute(
                f"INSERT INTO {table._meta.db_table} ({', '.join(map(_column, fields))}) "
                f"SELECT {', '.join(_copied(field, spans) for field in fields)} "
                f"FROM {table._meta.db_table}, generate_series(1, %s) AS nth WHERE id >= %s",
                [ceil(count / ORIGINALS) - 1, span.start],
            )
        for statement in connection.ops.sequence_reset_sql(no_style(), list(spans)):
            cursor.execute(statement)
    made = Campaign.objects.filter(pk__gt=before[Campaign]).order_by("pk")
    return list(made.values_list("pk", flat=True)[:count])


def _last_ids() -> dict[type[Model], int]:
    tables = apps.get_models(include_auto_created=True)
    return {
        table: table._base_manager.aggregate(last=Max("pk", default=0))["last"]
        for table in tables
        if isinstance(table._meta.pk, IntegerField) and table._meta.pk.name == "id"
    }


def _column(field: Any) -> str:
    return connection.ops.quote_name(field.column)


def _copied(field: Any, spans: Spans) -> str:
    column = _column(field)
    if span := spans.get(field.model if field.primary_key else field.related_model):
        return f"{column} + nth * {len(span)}"
    if isinstance(field, UUIDField):
        return "gen_random_uuid()"
    is_a_title = field.model is Campaign and field.name == "name"  # or pictures would repeat
    return f"nth || {column}" if field.unique or field.name == "email" or is_a_title else column
