"""A column type. Released migrations name this module, so it stays here."""

import json
from typing import Any

from django.db import models


class OrderedJSON(models.TextField):  # type: ignore[type-arg]
    """PostgreSQL's own JSON type sorts keys, and a game may rely on their order."""

    def from_db_value(self, value: str | None, *_context: object) -> Any:
        return self.to_python(value)

    def to_python(self, value: Any) -> Any:
        return json.loads(value) if isinstance(value, str) else value

    def get_prep_value(self, value: Any) -> str:
        return json.dumps(value, separators=(",", ":"))

    def value_to_string(self, obj: models.Model) -> str:
        return self.get_prep_value(self.value_from_object(obj))
