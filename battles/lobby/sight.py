"""What one viewer may see of a lobby. A force is secret from all but whoever plays it."""

from dataclasses import dataclass

from django.urls import reverse

from battles.core.roles import Role
from battles.core.shares import Share
from battles.core.wording import BattleLine, seat_lines
from battles.forces import Force
from battles.lobby.scenarios import SCENARIOS
from battles.lobby.seats import MAX_SEATS
from battles.models import Side
from battles.visibility.access import Visit
from rulesets.urban_war.layout import USUAL_TEAMS


@dataclass(frozen=True)
class SeatSeen:
    key: str
    name: str
    colour: int
    is_own: bool
    is_host: bool
    is_guest: bool
    is_run_by_host: bool
    is_offered: bool
    force: Force | None


@dataclass(frozen=True)
class Lobby:
    id: int
    version: int
    name: str
    scenario: str
    is_sprawl: bool
    points_limit: int
    is_metropolis: bool
    is_gathering: bool
    is_screen: bool
    is_host: bool
    is_seated: bool
    seats: list[SeatSeen]
    join: Share | None
    watch: Share | None
    log: list[BattleLine]

    @property
    def is_full(self) -> bool:
        return len(self.seats) >= MAX_SEATS

    @property
    def is_unusual(self) -> bool:
        return self.is_sprawl and len(self.seats) not in USUAL_TEAMS


def see_lobby(visit: Visit, *, is_screen: bool = False) -> Lobby:
    """A screen is for the whole room, whoever is signed in on it."""
    battle = visit.battle
    role = Role(may_watch=True) if is_screen else visit.role
    may_invite = battle.is_gathering and (role.is_host or role.own)
    join = Share(reverse("table_join", args=[battle.pk, battle.join_token]))
    watch = Share(reverse("table_watch", args=[battle.pk, battle.watch_token]))
    return Lobby(
        id=battle.pk,
        version=battle.version,
        name=battle.place,
        scenario=str(SCENARIOS.get(battle.planned_scenario, "")),
        is_sprawl=battle.planned_scenario == "sprawl",
        points_limit=battle.points_limit,
        is_metropolis=battle.is_metropolis,
        is_gathering=battle.is_gathering,
        is_screen=is_screen,
        is_host=role.is_host,
        is_seated=role.own is not None,
        seats=[] if battle.organiser else [_seat(s, role, battle.host_id) for s in visit.sides],
        join=join if may_invite else None,
        watch=watch if role.is_host else None,
        log=seat_lines(battle, visit.sides),
    )


def _seat(side: Side, role: Role, host_id: int | None) -> SeatSeen:
    return SeatSeen(
        key=side.key,
        name=side.name,
        colour=side.colour,
        is_own=side.key == role.own,
        is_host=host_id is not None and side.user_id == host_id,
        is_guest=side.is_guest,
        is_run_by_host=side.has_no_account,
        is_offered=bool(side.handover_digest),
        force=side.detachment_force if side.key in role.acts_for else None,
    )
