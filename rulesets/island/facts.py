"""What can happen on the island in a turn."""

from typing import Literal

from rulesets.facts import Fact
from rulesets.island.state import ModelKey, PlayerKey, ZoneKey

Fate = Literal["dead", "arm", "leg", "unharmed"]


class InitiativeRolled(Fact, kind="initiative"):
    player: PlayerKey
    dice: tuple[int, ...]


class AtZone(Fact):
    player: PlayerKey
    zone: ZoneKey


class Held(AtZone, kind="hold"): ...


class OrderMissed(AtZone, kind="missed"): ...


class OrderRefused(AtZone, kind="refused"): ...


class Fortified(AtZone, kind="fortify"): ...


class Moved(AtZone):
    origin: ZoneKey


class Scouted(Moved, kind="scout"): ...


class FellBack(Moved, kind="fall_back"): ...


class Retreated(Moved, kind="retreat"): ...


class Taken(AtZone, kind="taken"):
    loser: PlayerKey | None


class Contested(Fact, kind="contested"):
    zone: ZoneKey
    sides: tuple[PlayerKey, ...]


class EventOpened(Contested, kind="event_opened"): ...


class EventLapsed(Fact, kind="event_lapsed"):
    zone: ZoneKey
    sides: tuple[PlayerKey, ...]


class CoverRolled(AtZone, kind="cover"):
    die: int
    pieces: int


class CutOff(Fact, kind="cut_off"):
    player: PlayerKey
    hq_lost: bool


class Resupplied(Fact, kind="resupplied"):
    player: PlayerKey
    models: tuple[ModelKey, ...]


class InjuryRolled(Fact, kind="injury"):
    player: PlayerKey
    model: ModelKey
    die: int
    modifier: int
    fate: Fate


class Forfeited(AtZone, kind="forfeit"):
    is_event: bool = False


class BattleWon(AtZone, kind="battle_won"):
    allies: tuple[PlayerKey, ...]
    beaten: tuple[PlayerKey, ...]
    is_event: bool = False
    conceded: tuple[PlayerKey, ...] = ()  # the log lists these apart


class BattleDrawn(Fact, kind="battle_drawn"):
    zone: ZoneKey
    sides: tuple[PlayerKey, ...]
    is_event: bool = False
    conceded: tuple[PlayerKey, ...] = ()


class Conquered(AtZone, kind="conquered"):
    loser: PlayerKey | None
    is_event: bool = False


class HqFell(AtZone, kind="hq_fell"):
    taker: PlayerKey
    is_event: bool = False


class HqRetaken(AtZone, kind="hq_retaken"):
    is_event: bool = False


class Fell(AtZone, kind="casualties"):
    """With no zone, they fell in a skirmish."""

    models: tuple[ModelKey, ...]
    is_event: bool = False


class PrizeWithheld(AtZone, kind="prize_withheld"):
    is_event: bool = False


class ZoneAbandoned(AtZone, kind="abandoned_zone"): ...


class WentOut(Fact, kind="out"):
    player: PlayerKey


class Scored(Fact, kind="score"):
    points: dict[PlayerKey, int]
    team_points: dict[str, int] | None = None


class Victory(Fact, kind="victory"):
    players: tuple[PlayerKey, ...]
    points: int
    teams: tuple[str, ...] = ()
