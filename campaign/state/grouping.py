"""Sorting one query's rows by whose they are."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import TypeVar

T = TypeVar("T")


def grouped(rows: Iterable[T], key: Callable[[T], int]) -> dict[int, list[T]]:
    """A key with no rows gives an empty list."""
    groups = defaultdict(list)
    for row in rows:
        groups[key(row)].append(row)
    return groups
