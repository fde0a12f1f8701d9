"""JSON that takes less room. Migrations name this module, so it stays here."""

import json
import zlib
from base64 import b64decode, b64encode
from typing import Any

from django.core.serializers.json import DjangoJSONEncoder
from django.db import models


class TerseEncoder(DjangoJSONEncoder):
    """SQLite keeps JSON as it is written, and an escaped letter takes six bytes."""

    def __init__(self, **options: Any) -> None:
        options.update(ensure_ascii=False, separators=(",", ":"))
        super().__init__(**options)


class PackedJSON(models.JSONField):
    """An object that is only ever read whole, stored deflated in a JSON string.

    An army list packs to a fifth or less. No query can look inside one.
    """

    def get_prep_value(self, value: Any) -> Any:
        if not isinstance(value, dict):
            return value
        return b64encode(zlib.compress(json.dumps(value, cls=TerseEncoder).encode())).decode()

    def from_db_value(self, value: Any, expression: Any, connection: Any) -> Any:
        stored = super().from_db_value(value, expression, connection)
        return json.loads(zlib.decompress(b64decode(stored))) if isinstance(stored, str) else stored

    def get_transform(self, name: str) -> None:
        return None
