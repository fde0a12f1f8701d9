"""The file writes a seat's state as five flags."""

from collections.abc import Mapping

from campaign.models import SeatState

FLAGS = ("is_bot", "is_retired", "has_left", "is_vacant", "is_covered")
# If a file's flags disagree, the first state that fits is taken.
_SET_BY_STATE: dict[str, tuple[str, ...]] = {
    SeatState.REMOVED_BOT: ("is_retired", "is_bot"),
    SeatState.REMOVED: ("is_retired",),
    SeatState.WITHDRAWN: ("has_left",),
    SeatState.BOT: ("is_bot",),
    SeatState.VACANT: ("is_vacant",),
    SeatState.COVERED: ("is_covered",),
    SeatState.PLAYED: (),
}


def flags_of(state: str) -> dict[str, bool]:
    return {flag: flag in _SET_BY_STATE[state] for flag in FLAGS}


def state_of(record: Mapping[str, object]) -> str:
    return next(state for state, flags in _SET_BY_STATE.items() if all(map(record.get, flags)))
