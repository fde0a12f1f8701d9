"""The stored form of a position. A turn keeps one as it opens, takes results and closes.

Its lists and its rules seldom change, so each is a row of its own, which it names by a digest.
"""

import json
from base64 import b64encode
from collections.abc import Callable
from hashlib import blake2b
from typing import Any, Literal

from battles.forces import Force, Value
from campaign.models import SnapshotPart

Json = dict[str, Any]


class Standing(Value):
    """What everyone may know of one player."""

    hq: str
    at: str | None
    points: int
    is_supplied: bool
    has_fought: bool
    route: tuple[str, ...]
    broken_at: str | None
    bonus: int = 0  # the part of `points` that rulings gave


class Layout(Value):
    """What everyone may know of the island."""

    owners: dict[str, str]
    fortified: dict[str, int]  # the turn in which each zone's works were built
    players: dict[str, Standing]

    def is_supplied(self, key: str) -> bool:
        """The last check's verdict holds only while the HQ does."""
        standing = self.players[key]
        return standing.is_supplied and self.owners.get(standing.hq) == key


class Lists(Value):
    detachment: Force
    garrison: Force
    modifiers: dict[str, int]  # for the casualties that have yet to roll
    last_number: int | None = None  # of any model enlisted so far, the retired included


class Snapshot(Value):
    version: Literal[1] = 1
    layout: Layout
    lists: dict[str, Lists]  # secret
    rules: dict[str, Any] | None = None  # the system; release 0.1 kept none


def keep(campaign_id: int, snapshot: Json) -> Json:
    """Stores its parts, and gives what a turn's column holds."""
    parts = {}

    def named(part: Json) -> str:
        parts[digest := digest_of(part)] = part
        return digest

    stored = with_parts(snapshot, named)
    rows = (SnapshotPart(campaign_id=campaign_id, digest=d, value=v) for d, v in parts.items())
    SnapshotPart.objects.bulk_create(rows, ignore_conflicts=True)
    return stored


def whole(campaign_id: int, stored: Json) -> Json:
    """The snapshot that `keep` was given."""
    digests: list[str] = []
    with_parts(stored, digests.append)
    rows = SnapshotPart.objects.filter(campaign=campaign_id, digest__in=digests)
    return with_parts(stored, dict(rows.values_list("digest", "value")).__getitem__)


def read(campaign_id: int, stored: Json) -> Snapshot:
    return Snapshot.model_validate(whole(campaign_id, stored))


def with_parts(snapshot: Json, change: Callable[[Any], Any]) -> Json:
    lists = {
        key: {**own, "detachment": change(own["detachment"]), "garrison": change(own["garrison"])}
        for key, own in snapshot["lists"].items()
    }
    rules = {"rules": change(snapshot["rules"])} if snapshot.get("rules") else {}
    return {**snapshot, "lists": lists, **rules}


def digest_of(part: Json) -> str:
    text = json.dumps(part, sort_keys=True)
    return b64encode(blake2b(text.encode(), digest_size=12).digest()).decode()
