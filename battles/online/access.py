"""One person at one match. The guard of the board's routes, and the lock of its writes."""

from dataclasses import dataclass, replace
from functools import wraps
from typing import Any

from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponseBase
from django.utils.translation import gettext as _

from battles.access import View, guest_of, turn_away, user_of
from battles.online.models import Match
from battles.organisers import Setting, setting_of
from battles.roles import Actor, Role, role_of, seat_of
from battles.sessions import WATCH_PASSES
from rulesets.hexes.actions import SideKey
from supplyline.refusal import Refused


@dataclass(frozen=True)
class Presence:
    match: Match
    setting: Setting
    role: Role
    actor: Actor | None

    @property
    def plays(self) -> tuple[SideKey, ...]:
        """Both, for two at one screen; none, for a watcher."""
        match = self.match
        return tuple(
            key
            for key, side in match.sides.items()
            if side.key in self.role.acts_for and key != match.invited and not side.is_bot
        )

    @property
    def is_open(self) -> bool:
        return not (self.match.is_over or self.setting.is_closed)

    @property
    def may_undo(self) -> bool:
        return self.is_open and self.match.undoable > 0 and self.match.last_side in self.plays


def matches() -> QuerySet[Match]:
    return Match.objects.select_related("battle", "side_a", "side_b")


def present(match: Match, by: Actor | None, setting: Setting | None = None) -> Presence:
    setting = setting or setting_of(match.battle)
    return Presence(match, setting, role_of(by, list(match.sides.values()), setting), by)


def lock_match(match_id: int) -> Match:
    """Its battle is locked first, as for any other write to a battle."""
    try:
        return matches().select_for_update(of=("battle", "self")).get(pk=match_id)
    except Match.DoesNotExist:
        raise Refused(_("There is no such battle.")) from None


def for_match(view: View) -> View:
    """Turns view(request, presence, **route) into a view of a route with `battle_id`.

    It is the battle's latest match, unless the query has a `round`.
    """

    @wraps(view)
    def guarded(request: HttpRequest, battle_id: int, **route: Any) -> HttpResponseBase:
        # To order a query, Django hashes each of its columns, which takes longer than the query.
        found = matches().filter(battle__pk=battle_id).order_by()
        if request.method == "POST" or "pulse" in request.GET:
            # A write reads these again under its lock, and most polls never need them.
            found = found.defer("ground", "state", "recent")
        if asked := request.GET.get("round"):
            if not (asked.isdecimal() and len(asked) < 4):
                raise Http404
            found = found.filter(round=int(asked))
        match = max(found, key=lambda each: each.round, default=None)
        presence = _admit(request, match) if match else None
        if presence and (presence.actor or request.method != "POST"):
            return view(request, presence, **route)
        return turn_away(request, battle_id)

    return guarded


def _admit(request: HttpRequest, match: Match) -> Presence | None:
    presence = present(match, user_of(request))
    role, guest = presence.role, guest_of(request)
    if not (role.own or role.is_host) and seat_of(guest, list(match.sides.values())):
        presence = present(match, guest, presence.setting)
    if match.battle.watch_token in request.session.get(WATCH_PASSES, ()):
        return replace(presence, role=replace(presence.role, may_watch=True))
    return presence if presence.role.may_watch else None
