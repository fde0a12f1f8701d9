"""What every write to a battle shares: the lock, the checks under it, and the saving."""

from dataclasses import dataclass
from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from battles.core import letters
from battles.core.cast import name_of
from battles.core.engagement import Engagement
from battles.core.organisers import Setting, announce_change, setting_of
from battles.core.roles import Actor, Guest, Role, role_of
from battles.hexes import series
from battles.models import Battle, LogEntry, Match, Side
from supplyline.accounts.models import User
from supplyline.mail import outbox
from supplyline.refusal import Refused

MAX_TEXT = 1000
SIDE_FIELDS = (
    *("is_locked", "has_conceded", "has_confirmed"),
    *("agrees_to_terms", "wants_dice", "allies"),
    *("is_beaten", "lost"),
)


@dataclass(frozen=True)
class Sitting:
    """One person's hold on a locked battle."""

    engagement: Engagement
    setting: Setting
    role: Role
    by: Actor

    @property
    def user(self) -> User | None:
        return self.by if isinstance(self.by, User) else None

    @property
    def account(self) -> User:
        if self.user is None:
            raise Refused(_("Sign in to do that."))
        return self.user

    @property
    def name(self) -> str:
        return name_of(self.account, [*self.sides, *self.setting.seats])

    @property
    def battle(self) -> Battle:
        return self.engagement.battle

    @property
    def sides(self) -> list[Side]:
        return self.engagement.sides

    def side(self, key: str) -> Side:
        """The side that this person claims to act for."""
        if key not in self.role.acts_for:
            raise Refused(_("You may not act for that side."))
        return next(side for side in self.sides if side.key == key)

    def require_referee(self) -> None:
        if not self.role.is_referee:
            raise Refused(_("Only a referee may settle this battle, and none of its sides is one."))

    def require_miniatures(self) -> None:
        if self.battle.game:
            raise Refused(_("This battle is fought on the hex board, which gives its result."))

    def require_unsettled(self, side: Side | None = None) -> None:
        if self.battle.is_settled:
            raise Refused(_("This battle is already settled, so nothing was changed."))
        if side and not side.is_fighting:
            raise Refused(_("%(side)s is no longer in this battle.") % {"side": side.name})

    def require_unreported(self, side: Side | None = None) -> None:
        self.require_unsettled(side)
        if self.battle.state != Battle.State.OPEN:
            raise Refused(_("A result has been reported, so it is too late for that."))

    def log(self, kind: str, side: Side | None = None, /, **data: Any) -> None:
        if side:
            data |= {"side": side.key, "by_proxy": side.key != self.role.own}
        if isinstance(self.by, Guest):
            data["guest"] = self.role.own
        self.engagement.log(kind, by=self.user, **data)

    def save(self) -> None:
        """Stores a change that all may see. A secret must never come this way."""
        battle = self.battle
        if battle.game:
            series.follow(self.engagement, self.setting)
        battle.version += 1
        battle.save()
        Side.objects.bulk_update(self.sides, SIDE_FIELDS)
        LogEntry.objects.bulk_create(self.engagement.entries)
        letters.withdraw_stale(battle)
        if self.user:
            home = [self.setting.home.path] if self.setting.home else []  # it called them to fight
            outbox.mark_read(self.user, battle.get_absolute_url(), *home)
        letters.news(self.engagement, self.setting, self.engagement.entries, self.user)
        self.engagement.entries.clear()
        announce_change(battle.pk)


def lock_battle(battle_id: int, by: Actor) -> Sitting:
    found = Engagement.lock_all(Battle.objects.filter(pk=battle_id))
    if not found:
        raise Refused(_("There is no such battle."))
    setting = setting_of(found[0].battle)
    if setting.is_closed:
        raise Refused(_("This battle is closed, so nothing was changed."))
    return Sitting(found[0], setting, role_of(by, found[0].sides, setting), by)


def carry_on(battles: QuerySet[Battle]) -> None:
    """Counts the duel that has ended in each, and opens the one that is due."""
    for engagement in Engagement.lock_all(battles):
        Sitting(engagement, setting_of(engagement.battle), Role(), Guest("")).save()


def on_match_ended(*, match: Match, **_signal: Any) -> None:
    # One that ended as it was set up is counted by the write that is opening it.
    if match.battle.game and match.number:
        carry_on(Battle.objects.filter(pk=match.battle_id))


def typed(text: str, limit: int = MAX_TEXT) -> str:
    text = "\n".join(text.replace("\0", "").strip().splitlines())
    if len(text) > limit:
        raise Refused(_("Keep it to %(limit)d characters.") % {"limit": limit})
    return text
