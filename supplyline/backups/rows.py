"""A table as lines of JSON that mean the same to SQLite and to PostgreSQL.

Django's own dumpdata would round times to milliseconds and turn a JSON null into no value.
"""

import json
from collections.abc import Iterable
from datetime import timedelta
from itertools import islice
from typing import IO, Any

from django.db import connection
from django.db.models import AutoField, Field, JSONField, Model, TextField
from django.db.models.functions import Cast
from django.utils.duration import duration_iso_string

from supplyline.backups.manifest import BackedUpTable

BATCH = 200
# These travel as the text that the database holds, with their keys in its order.
VERBATIM = (JSONField, TextField)


def write(model: type[Model], file: IO[bytes]) -> BackedUpTable:
    fields = model._meta.local_concrete_fields
    values = [Cast(f.name, TextField()) if isinstance(f, VERBATIM) else f.attname for f in fields]
    count = 0
    for row in model._base_manager.order_by("pk").values_list(*values).iterator(BATCH):
        file.write(json.dumps(row, default=_as_text).encode() + b"\n")
        count += 1
    return BackedUpTable(columns=[f.column for f in fields], rows=count, last_id=_last_id(model))


def load(model: type[Model], table: BackedUpTable, lines: Iterable[bytes]) -> None:
    """Plain SQL, so that no default, signal or auto_now field changes a value."""
    by_column = {f.column: f for f in model._meta.local_concrete_fields}
    fields = [by_column[column] for column in table.columns]
    quote = connection.ops.quote_name
    name, columns = quote(model._meta.db_table), ", ".join(map(quote, table.columns))
    insert = f"INSERT INTO {name} ({columns}) VALUES ({', '.join(['%s'] * len(fields))})"
    rows = (
        [_for_database(f, value) for f, value in zip(fields, json.loads(line), strict=True)]
        for line in lines
    )
    with connection.cursor() as cursor:
        cursor.execute(f"DELETE FROM {name}")  # what a migration put there
        while batch := list(islice(rows, BATCH)):
            cursor.executemany(insert, batch)
    if (count := model._base_manager.count()) != table.rows:
        raise ValueError(f"it has {count} rows of {table.rows}")
    if table.last_id:
        _count_on_from(model, table.last_id)


def _as_text(value: object) -> str:
    return duration_iso_string(value) if isinstance(value, timedelta) else str(value)


def _for_database(field: "Field[Any, Any]", value: Any) -> Any:
    if value is None or isinstance(field, VERBATIM):
        return value
    return field.get_db_prep_save(field.to_python(value), connection)


def _last_id(model: type[Model]) -> int | None:
    table, key = model._meta.db_table, model._meta.pk
    if not isinstance(key, AutoField):
        return None
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("SELECT max(seq) FROM sqlite_sequence WHERE name = %s", [table])
        else:
            cursor.execute(
                "SELECT pg_sequence_last_value(pg_get_serial_sequence(%s, %s))", [table, key.column]
            )
        last: int | None = cursor.fetchone()[0]
    return last or None


def _count_on_from(model: type[Model], last_id: int) -> None:
    table = model._meta.db_table
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
            cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [table, last_id])
        else:
            cursor.execute(
                "SELECT setval(pg_get_serial_sequence(%s, %s), %s)",
                [table, model._meta.pk.column, last_id],
            )
