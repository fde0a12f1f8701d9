from battles.models.battles import (
    ArmyList,
    Battle,
    LogEntry,
    Report,
    Side,
    Table,
    new_seed,
    new_token,
)
from battles.models.matches import Match, Move, Pack
from battles.models.meetings import Meeting, Remark
from battles.models.stories import Photo, Story

__all__ = [
    "ArmyList",
    "Battle",
    "LogEntry",
    "Match",
    "Meeting",
    "Move",
    "Pack",
    "Photo",
    "Remark",
    "Report",
    "Side",
    "Story",
    "Table",
    "new_seed",
    "new_token",
]
