"""What an arbiter may change by hand, and what must follow so that the island stays lawful."""

from typing import Literal, NamedTuple, get_args

from rulesets.events import Event, event
from rulesets.island.retreats import default_retreat
from rulesets.island.state import ARM, FIT, LEG, Condition, Island, ModelKey, PlayerKey, ZoneKey

Treatment = Literal["heal", "arm", "leg", "kill", "revive"]
TREATMENTS: tuple[Treatment, ...] = get_args(Treatment)
MOST_POINTS = 999  # either way, over all of a player's adjustments

Bar = Literal[
    "no_such_zone", "no_such_player", "no_such_treatment", "no_change", "too_many_points",
    "zone_in_battle", "zone_in_retreat", "player_in_battle", "player_in_retreat",
    "player_out", "not_their_zone", "nowhere_to_go", "nobody_left",
]  # fmt: skip


class Barred(Exception):
    def __init__(self, bar: Bar) -> None:
        self.bar = bar


class GiveZone(NamedTuple):
    zone: ZoneKey
    player: PlayerKey | None  # None makes it nobody's


class MoveDetachment(NamedTuple):
    player: PlayerKey
    zone: ZoneKey


class SetWorks(NamedTuple):
    zone: ZoneKey
    built: bool


class TreatModel(NamedTuple):
    player: PlayerKey
    model: ModelKey
    treatment: Treatment


class AdjustPoints(NamedTuple):
    player: PlayerKey
    amount: int


Ruling = GiveZone | MoveDetachment | SetWorks | TreatModel | AdjustPoints
Ruled = tuple[Island, list[Event]]


class Pending(NamedTuple):
    """What the turn has yet to decide, which no ruling may pre-empt."""

    contested: frozenset[ZoneKey] = frozenset()
    prizes: frozenset[ZoneKey] = frozenset()
    fighting: frozenset[PlayerKey] = frozenset()  # their detachments are in a battle of any kind
    retreating: frozenset[PlayerKey] = frozenset()


def apply_ruling(island: Island, ruling: Ruling, pending: Pending) -> Ruled:
    """The first event is the ruling, and the rest are what follows from it."""
    if isinstance(ruling, GiveZone | MoveDetachment | SetWorks):
        _bar("no_such_zone", ruling.zone not in island.geography.neighbours)
        _bar("zone_in_battle", ruling.zone in pending.contested)
    if not (isinstance(ruling, SetWorks) or ruling.player is None):
        _bar("no_such_player", ruling.player not in island.players)
    match ruling:
        case GiveZone():
            return _give_zone(island, ruling, pending)
        case MoveDetachment():
            return _move(island, ruling, pending)
        case SetWorks():
            return _set_works(island, ruling)
        case TreatModel():
            return _treat(island, ruling, pending)
        case AdjustPoints():
            return _adjust(island, ruling)


def treated(model: Condition, treatment: Treatment) -> Condition:
    """The dead keep their wounds on record, and only reviving changes anything for them."""
    if model.state == "dead":
        return model._replace(state="fit") if treatment == "revive" else model
    return {
        "heal": FIT,
        "arm": model._replace(marks=(*model.marks, ARM)),
        "leg": model._replace(marks=(*model.marks, LEG)),
        "kill": model._replace(state="dead", modifier=0),
        "revive": model,
    }[treatment]


def _bar(bar: Bar, applies: bool) -> None:
    if applies:
        raise Barred(bar)


def _stand(island: Island, key: PlayerKey, zone: ZoneKey | None) -> Island:
    return island._replace(players={**island.players, key: island.players[key]._replace(at=zone)})


def _give_zone(island: Island, ruling: GiveZone, pending: Pending) -> Ruled:
    zone, taker = ruling
    loser = island.owners.get(zone)
    _bar("zone_in_battle", zone in pending.prizes)
    _bar("zone_in_retreat", any(island.players[key].at == zone for key in pending.retreating))
    _bar("no_change", loser == taker)
    owners = {key: owner for key, owner in {**island.owners, zone: taker}.items() if owner}
    _bar("nobody_left", not owners)
    island = island._replace(owners=owners)
    events = [event("ruled_zone", zone=zone, player=taker, loser=loser)]
    for key in [p.key for p in island.still_in() if p.at == zone]:
        if taker in island.allies(key):
            continue
        refuge = _refuge(island, key, pending)
        island = _stand(island, key, refuge)
        if refuge:
            events.append(event("displaced", player=key, zone=refuge, origin=zone))
        else:
            events.append(event("ruled_out", player=key))
    if taker and not island.players[taker].is_in:
        island = _stand(island, taker, zone)
        events.append(event("back_in", player=taker, zone=zone))
    return island, events


def _refuge(island: Island, key: PlayerKey, pending: Pending) -> ZoneKey | None:
    """As for a retreat with no choice made, but never into a battle that has opened."""
    quiet = {zone: owner for zone, owner in island.owners.items() if zone not in pending.contested}
    refuge = default_retreat(island._replace(owners=quiet), island.players[key])
    if refuge is None:
        _bar("nowhere_to_go", bool(island.land_of(key)))
        _bar("player_in_battle", key in pending.fighting)  # it could yet win a prize
    return refuge


def _move(island: Island, ruling: MoveDetachment, pending: Pending) -> Ruled:
    key, zone = ruling
    origin = island.players[key].at
    _bar("player_out", origin is None)
    _bar("player_in_battle", origin in pending.contested)
    _bar("player_in_retreat", key in pending.retreating)
    _bar("not_their_zone", island.owners.get(zone) not in island.allies(key))
    _bar("no_change", origin == zone)
    return _stand(island, key, zone), [event("ruled_move", player=key, zone=zone, origin=origin)]


def _set_works(island: Island, ruling: SetWorks) -> Ruled:
    zone, built = ruling
    _bar("no_change", built == (zone in island.fortified))
    told = event("ruled_works", zone=zone, built=built, player=island.owners.get(zone))
    return island._replace(fortified=island.fortified ^ {zone}), [told]


def _treat(island: Island, ruling: TreatModel, pending: Pending) -> Ruled:
    """Never barred for what the list holds, since that would give the list away."""
    key, model, treatment = ruling
    _bar("no_such_treatment", treatment not in TREATMENTS)
    _bar("player_in_battle", key in pending.fighting)
    player = island.players[key]
    models = {k: treated(m, treatment) if k == model else m for k, m in player.models.items()}
    players = {**island.players, key: player._replace(models=models)}
    told = event("ruled_model", player=key, model=model, treatment=treatment)
    return island._replace(players=players), [told]


def _adjust(island: Island, ruling: AdjustPoints) -> Ruled:
    key, amount = ruling
    player = island.players[key]
    _bar("no_change", amount == 0)
    _bar("too_many_points", abs(player.bonus + amount) > MOST_POINTS)
    players = {**island.players, key: player._replace(bonus=player.bonus + amount)}
    told = event("ruled_points", player=key, amount=abs(amount), is_gain=amount > 0)
    return island._replace(players=players), [told]
