"""The typed events of a campaign. One is stored as its kind and its data, and read back by type."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any, ClassVar, dataclass_transform

from pydantic import TypeAdapter

KINDS: dict[str, type["Fact"]] = {}


@dataclass_transform(frozen_default=True)
class Fact:
    """A released kind keeps its name and its fields. A new field needs a default."""

    kind: ClassVar[str]

    def __init_subclass__(cls, kind: str = "") -> None:
        dataclass(frozen=True)(cls)
        if kind:
            cls.kind, KINDS[kind] = kind, cls

    @property
    def data(self) -> dict[str, Any]:
        data: dict[str, Any] = _shape(self.kind).dump_python(
            self, mode="json", exclude_defaults=True
        )
        return data


def read_fact(kind: str, data: Mapping[str, Any]) -> Fact:
    return _shape(kind).validate_python(data)


@cache
def _shape(kind: str) -> TypeAdapter[Fact]:
    return TypeAdapter(KINDS[kind])
