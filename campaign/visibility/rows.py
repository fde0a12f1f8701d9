"""Stored rows as one viewer may see them, for a reader that takes whole tables: the export."""

from collections.abc import Iterator
from typing import Any

from django.db.models import Model, QuerySet

from battles.models import Battle, Table
from campaign.models import Campaign, Event, Order, PurchaseList, Retreat, Turn
from campaign.visibility.access import Viewer
from campaign.visibility.events import events_seen_by
from campaign.visibility.sight import open_seed


def rows_seen_by(
    campaign: Campaign, viewer: Viewer, rows: QuerySet[Any]
) -> Iterator[tuple[Model, dict[str, Any]]]:
    """Each row that may be seen, with what stands in place of its secret columns.

    Lists are apart, since they are secret by player: see `sight.may_see_lists`.
    """
    if rows.model is Event:
        rows &= events_seen_by(campaign, viewer)
    elif rows.model is Order:
        rows = rows.exclude(turn__phase=Turn.Phase.ORDERS)
    elif rows.model is PurchaseList:
        rows = rows.filter(turn__phase=Turn.Phase.DONE, turn__is_live=True)
    for row in rows.iterator():
        yield row, _masked(row)


def _masked(row: Model) -> dict[str, Any]:
    match row:
        case Turn():
            return {"seed": open_seed(row)}
        case Battle():
            return {"seed": row.open_seed}
        case Retreat() if row.turn.phase != Turn.Phase.DONE:
            return {"zone": ""}
        case Table() if row.state["phase"] != "scored":
            return {"cards": {}}
    return {}
