"""Events as plain sentences, in the language and time zone of whoever is reading."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from battles.core.cast import Seated, name_of
from campaign.models import Event
from campaign.reports.game_words import IN_ROUNDS, is_silent, with_roles
from campaign.reports.option_words import change_words
from campaign.reports.place_words import PLACES, holder_names, place_name, place_parts
from campaign.reports.sentences import SENTENCES, Data, Step
from campaign.reports.team_words import with_team_words
from rulesets.island.orders import Order
from rulesets.systems.system import System
from supplyline.names import former, worded
from supplyline.phrases import listed, moment


@dataclass(frozen=True)
class ToldEvent:
    kind: str
    step: Step
    text: str
    dice: tuple[int, ...]  # every D10 behind it
    players: frozenset[str]  # whom it concerns
    data: Data  # "player", "zone" and "origin" are keys, for swatches and arrows
    at: datetime
    turn_id: int | None


# Here the point is which account it was, and the seat's name would hide that.
BY_ACCOUNT = frozenset(("seat_claimed",))
_ONE_PLAYER = ("player", "loser", "taker", "target")
_MANY_PLAYERS = (
    "players",
    "sides",
    "allies",
    "beaten",
    "conceded",
    "winners",
    "losers",
    "friendly_for",
)


class Narrator:
    def __init__(
        self,
        system: System,
        players: Mapping[str, str],
        zones: Mapping[str, str],
        seats: Sequence[Seated] = (),
    ) -> None:
        """Whoever acts is called by their name in `seats`, if they hold one."""
        self.seats = seats
        self.system = system
        self.players = players
        self.zones = zones

    def tell(self, events: Iterable[Event]) -> list[ToldEvent]:
        return [self.line(event) for event in events if not is_silent(event.kind, event.data)]

    def line(self, event: Event) -> ToldEvent:
        data = with_roles(event.kind, event.data)
        step, sentence = SENTENCES[event.kind]
        if not self.system.orders:
            sentence = IN_ROUNDS.get(event.kind, sentence)
        template = sentence(data) if callable(sentence) else _(sentence)
        if event.actor:
            actor = name_of(event.actor, () if event.kind in BY_ACCOUNT else self.seats)
        else:  # in an imported campaign, only the name is left
            actor = worded(data.get("actor_name") or former())
        concerned = {data[name] for name in _ONE_PLAYER if data.get(name)}
        concerned.update(key for name in _MANY_PLAYERS for key in data.get(name, ()))
        return ToldEvent(
            kind=event.kind,
            step=step,
            text=template % {**data, **self._words(event.kind, data), "actor": actor},
            dice=(data["die"],) if "die" in data else tuple(data.get("dice", ())),
            players=frozenset(concerned),
            data=data,
            at=event.at,
            turn_id=event.turn_id,
        )

    def _words(self, kind: str, data: Data) -> dict[str, str]:
        def player(key: str) -> str:
            return self.players.get(key) or holder_names(self.system, {}).get(key, key)

        def zone(key: str) -> str:
            name = self.zones.get(key, key)
            return place_name(name) if self.system.places else name

        words = {name: player(data[name]) for name in _ONE_PLAYER if data.get(name)}
        words |= {n: listed(map(player, data[n])) for n in _MANY_PLAYERS if n in data}
        words |= {name: zone(data[name]) for name in ("zone", "origin") if data.get(name)}
        if kind in PLACES or data.get("act") in PLACES:
            words |= place_parts(kind, data, player, zone)
        elif kind == "challenged" and data.get("stake"):
            words["stake"] = zone(data["stake"])
        words |= {name: worded(data[name]) for name in ("name", "was") if name in data}
        words |= with_team_words(data, player)
        if "name" not in data and "player" in words:
            words["name"] = words["player"]
        for seat in self.seats if data.get("user") else ():
            if seat.user_id == data["user"]:
                words["name"] = seat.name
        if "names" in data:
            words["names"] = listed(_counted(data["names"]))
        if "dice" in data:
            words["dice"] = pgettext("between re-rolls", ", then ").join(map(str, data["dice"]))
        if "modifier" in data:
            words["roll"] = _sum(data["die"], data["modifier"])
        if isinstance(data.get("points"), dict):
            totals = data.get("team_points") or data["points"]
            ranked = sorted(totals.items(), key=lambda entry: (-entry[1], entry[0]))
            words["points"] = listed(f"{player(key)} {total}" for key, total in ranked)
        if "starts" in data:
            words["starts"] = listed(
                _("%(player)s in %(zone)s") % {"player": player(key), "zone": zone(start)}
                for key, start in sorted(data["starts"].items())
            )
        if "changes" in data:
            words["changes"] = listed(change_words(*change) for change in data["changes"])
        if data.get("deadline"):
            words["deadline"] = moment(datetime.fromisoformat(data["deadline"]))
        return words


def order_words(order: Order, zones: Mapping[str, str]) -> str:
    template = {
        "scout": _("Scout %(zone)s"),
        "fortify": _("Fortify %(zone)s"),
        "fall_back": _("Fall back to %(zone)s"),
        "hold": _("Hold"),
    }[order.verb]
    return template % {"zone": zones.get(order.zone or "")}


def _counted(names: list[str]) -> list[str]:
    counts = {name: names.count(name) for name in dict.fromkeys(names)}
    return [name if n == 1 else f"{n} × {name}" for name, n in counts.items()]


def _sum(die: int, modifier: int) -> str:
    if not modifier:
        return str(die)
    return f"{die} {'+' if modifier > 0 else '−'} {abs(modifier)} = {die + modifier}"
