"""Service records, from settled battles and the log alone. No list as it stands is ever read."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime

from django.db.models import F, Q
from django.utils.translation import gettext as _

from battles.core.model_words import own_words, told_apart
from battles.models import Battle, Side
from campaign.models import Campaign, Event, Injury
from campaign.visibility.access import ANYONE, Viewer
from campaign.visibility.events import events_seen_by

_CUT_OFF = Q(kind="table_rolled", data__when="cut_off")


@dataclass(frozen=True)
class Deed:
    turn: int
    text: str
    icon: str
    battle_id: int | None = None
    die: int | None = None
    modifier: int = 0


@dataclass
class ServiceRecord:
    """One life. Whoever replaces the dead takes their number, and starts a record of their own."""

    player: str
    model: str
    name: str
    type: str = ""
    life: int = 1
    label: str = ""  # its name, with its number if another of its side's has had that name
    in_garrison: bool = False
    battles: int = 0
    wins: int = 0
    falls: int = 0
    fell_at: str = ""
    died_in: int | None = None
    is_replaced: bool = False
    deeds: list[Deed] = field(default_factory=list)

    @property
    def anchor(self) -> str:
        return f"model-{self.model}-{self.life}" if self.is_replaced else f"model-{self.model}"


def records_of(campaign: Campaign, player: str, viewer: Viewer = ANYONE) -> list[ServiceRecord]:
    """By name, so that the models that share a card stand together."""
    records = _read(campaign, viewer, [player])
    return sorted(records, key=lambda r: (r.in_garrison, r.name, int(r.model), -r.life))


def the_dead(campaign: Campaign, viewer: Viewer = ANYONE) -> list[ServiceRecord]:
    """The latest first."""
    deaths = Q(kind="injury", data__fate="dead") | Q(kind="ruled_model", data__treatment="kill")
    deaths |= _CUT_OFF & Q(data__is_dead=True)
    bereaved = events_seen_by(campaign, viewer).filter(deaths, turn__is_live=True)
    players = list(set(bereaved.values_list("data__player", flat=True)))
    dead = [record for record in _read(campaign, viewer, players) if record.died_in is not None]
    return sorted(dead, key=lambda r: (-(r.died_in or 0), r.player, r.name))


def _read(campaign: Campaign, viewer: Viewer, players: list[str]) -> list[ServiceRecord]:
    events = (
        events_seen_by(campaign, viewer)
        .filter(
            Q(kind__in=("injury", "resupplied", "ruled_model")) | _CUT_OFF,
            turn__is_live=True,
            data__player__in=players,
        )
        .annotate(number=F("turn__number"))
    )
    # Settling a battle opens its lists to all who may watch.
    sides = Side.objects.filter(
        key__in=players,
        battle__state=Battle.State.SETTLED,
        battle__contest__turn__campaign=campaign,
        battle__contest__turn__is_live=True,
    ).annotate(number=F("battle__contest__turn__number"))
    happened: list[tuple[int, datetime, Event | Side]] = [(e.number, e.at, e) for e in events]
    for side in sides.select_related("battle"):
        happened.append((side.number, side.battle.settled_at or side.battle.opened_at, side))
    roll = _Roll()
    for turn, _at, what in sorted(happened, key=lambda entry: entry[:2]):
        if isinstance(what, Side):
            roll.fought(turn, what)
        elif what.kind == "injury":
            roll.rolled(turn, what)
        elif what.kind == "table_rolled":
            roll.rolled_on_own_table(turn, what)
        elif what.kind == "ruled_model":
            roll.ruled(turn, what)
        else:
            roll.resupplied(turn, what)
    records = [record for lives in roll.lives.values() for record in lives]
    for player in players:
        own = [record for record in records if record.player == player]
        labels = told_apart({record.model: record.name for record in own})
        for record in own:
            record.label = labels[record.model]
    return records


class _Roll:
    def __init__(self) -> None:
        self.lives: dict[tuple[str, str], list[ServiceRecord]] = defaultdict(list)

    def fought(self, turn: int, side: Side) -> None:
        outcome = side.battle.outcome
        if outcome is None or side.forfeits or side.battle.settled_by == Battle.SettledBy.VOID:
            return
        has_won = side.key in (outcome.winner, *outcome.allies)
        zone = side.battle.place
        if has_won:
            result = _("Won the battle for %(zone)s.") if zone else _("Won a game.")
        elif side.has_conceded:
            result = _("Conceded the battle for %(zone)s.") if zone else _("Conceded a game.")
        elif outcome.winner is None:
            result = _("Drew the battle for %(zone)s.") if zone else _("Drew a game.")
        else:
            result = _("Lost the battle for %(zone)s.") if zone else _("Lost a game.")
        place = {"zone": zone}
        fell = _("Fell in %(zone)s.") % place if zone else _("Fell in that game.")
        fallen = outcome.casualties.get(side.key, {})
        for in_garrison, force in ((False, side.detachment_force), (True, side.garrison_force)):
            for model in force.living if force else ():
                record = self._serving(side.key, model.key, model.name)
                record.type, record.in_garrison = model.type, in_garrison
                record.battles += 1
                record.wins += has_won
                icon = "crown" if has_won else "swords"
                record.deeds.append(Deed(turn, result % place, icon, side.battle_id))
                if model.key in fallen:
                    record.falls += 1
                    record.fell_at = side.battle.place
                    record.deeds.append(Deed(turn, fell, "cross"))

    def rolled(self, turn: int, event: Event) -> None:
        data = event.data
        text = _("Injury roll: %(fate)s.") % {"fate": Injury.Fate(data["fate"]).label}
        for record in self._named_in(event):
            if data["fate"] == Injury.Fate.DEAD:
                record.died_in = turn
            icon = "wound" if record.died_in is None else "skull"
            record.deeds.append(Deed(turn, text, icon, None, data["die"], data["modifier"]))

    def rolled_on_own_table(self, turn: int, event: Event) -> None:
        data = event.data
        record = self._serving(data["player"], data["unit"], data["name"])
        if data.get("is_dead"):
            record.died_in = turn
        text = _("Injury roll: %(fate)s.") % {"fate": own_words(data["row"])}
        icon = "wound" if record.died_in is None else "skull"
        record.deeds.append(
            Deed(turn, text, icon, None, data.get("total"), data.get("modifier", 0))
        )

    def ruled(self, turn: int, event: Event) -> None:
        treatment = event.data["treatment"]
        text = {
            "heal": _("Healed by a ruling."),
            "arm": _("Given an arm wound by a ruling."),
            "leg": _("Given a leg wound by a ruling."),
            "kill": _("Ruled to be dead."),
            "revive": _("Ruled to be alive."),
        }[treatment]
        for record in self._named_in(event):
            if treatment in ("kill", "revive"):
                record.died_in = turn if treatment == "kill" else None
            record.deeds.append(Deed(turn, text, "scales"))

    def resupplied(self, turn: int, event: Event) -> None:
        for record in self._named_in(event):
            if record.died_in is None:
                record.deeds.append(Deed(turn, _("Made fit again in supply."), "supply"))
                continue
            record.is_replaced = True
            heir = ServiceRecord(
                record.player, record.model, record.name, record.type, record.life + 1
            )
            came = _("Joined in supply, in place of the one who died in turn %(turn)d.")
            heir.deeds.append(Deed(turn, came % {"turn": record.died_in}, "supply"))
            self.lives[record.player, record.model].append(heir)

    def _named_in(self, event: Event) -> Iterator[ServiceRecord]:
        data = event.data
        for model, name in zip(data.get("models") or [data["model"]], data["names"], strict=True):
            yield self._serving(data["player"], model, name)

    def _serving(self, player: str, model: str, name: str) -> ServiceRecord:
        lives = self.lives[player, model]
        if not lives:
            lives.append(ServiceRecord(player, model, name))
        return lives[-1]
