"""Who has yet to order, and who may."""

from collections.abc import Collection

from campaign.models import Turn
from rulesets.island.orders import yet_to_order
from rulesets.island.state import Island


def to_order_now(island: Island, turn: Turn, ordered: Collection[str]) -> list[str]:
    missing = yet_to_order(island, turn.initiative, ordered)
    return missing[:1] if turn.open_orders else missing


def may_order(island: Island, turn: Turn, ordered: Collection[str], key: str) -> bool:
    """An open order is given in turn, and is final once a later player has seen it and ordered."""
    if key not in turn.initiative or not island.players[key].is_in:
        return False
    if not turn.open_orders:
        return True
    place = turn.initiative.index(key)
    earlier, later = turn.initiative[:place], turn.initiative[place + 1 :]
    missing = yet_to_order(island, turn.initiative, ordered)
    is_final = key in ordered and any(k in ordered for k in later)
    return not (is_final or any(k in missing for k in earlier))
