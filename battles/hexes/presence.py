"""One person at one match, and the lock of its writes."""

from dataclasses import dataclass

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from battles.core.organisers import Setting, setting_of
from battles.core.roles import Actor, Role, role_of
from battles.models import Match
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
