"""What a battle needs to know of whoever called it, without importing them."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import date
from typing import Any

from django.db import transaction
from django.dispatch import Signal

from battles.core.cast import Seated
from battles.models import Battle
from supplyline.accounts.models import User
from supplyline.mail.messages import Link, Section

# Sent with `battle_id` once a change that all may see has committed.
battle_changed = Signal()


@dataclass(frozen=True)
class Setting:
    """Who stands round a battle, besides its sides."""

    is_public: bool = False
    watchers: frozenset[int] = frozenset()  # user ids
    arbiters: tuple[User, ...] = ()  # they act for sides with no account
    referees: tuple[User, ...] = ()  # they settle it; none of them is a side
    seats: tuple[Seated, ...] = ()  # all of the organiser's, so that people go by their names
    teams: dict[int, str] = field(default_factory=dict)  # of those who have one, by user id
    host_id: int | None = None  # of a game with no campaign; they run seats with no phone
    is_closed: bool = False  # nothing more may be written
    is_paused: bool = False  # no clock runs
    is_abandoned: bool = False  # it was undone or rolled back, and counts for nothing
    event_scenario: str = ""  # set if an arbiter called the battle; else its sides choose
    pack: dict[str, Any] | None = None  # for a battle on the hex board, its game's units
    initiative: tuple[str, ...] = ()  # the order in which its sides duel
    home: Link | None = None
    night: date | None = None  # the club night, which is its date unless its sides agree another
    list_paths: dict[str, str] = field(default_factory=dict)  # where each side edits its list
    frozen: frozenset[str] = frozenset()  # the sides that may enter only a first list
    list_urls: dict[str, str] = field(default_factory=dict)  # lists that are kept elsewhere
    after_paths: dict[str, str] = field(default_factory=dict)  # where each side goes once it ends
    is_urban_war: bool = True  # else it is any table game
    is_on_a_map: bool = True  # its result moves armies, so it cannot be void
    # What it is fought for, and what each side brings. Only a page asks, as it takes queries.
    briefing: Callable[[], list[Section]] = list


_organisers: dict[str, Callable[[Battle], Setting]] = {}


def register(name: str, describe: Callable[[Battle], Setting]) -> None:
    _organisers[name] = describe


def setting_of(battle: Battle) -> Setting:
    if battle.organiser:
        return _organisers[battle.organiser](battle)
    return Setting(host_id=battle.host_id)


def announce_change(battle_id: int) -> None:
    # Robust, since the write has committed, and the organiser's sweep backs the signal up.
    transaction.on_commit(lambda: battle_changed.send(Battle, battle_id=battle_id), robust=True)
