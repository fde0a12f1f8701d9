"""What one person is to one battle. Being the site's admin counts for nothing."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from hashlib import sha256

from battles.core.organisers import Setting
from battles.models import Side
from supplyline.accounts.models import User


def digest_of(secret: str) -> str:
    return sha256(secret.encode()).hexdigest()


@dataclass(frozen=True)
class Guest:
    """Someone with no account, known by the digest of a secret that their session keeps."""

    digest: str = field(repr=False)


Actor = User | Guest


@dataclass(frozen=True)
class Role:
    may_watch: bool = False
    own: str | None = None  # the side that they play
    proxies: tuple[str, ...] = ()  # the sides that they act for, which have no account or phone
    is_arbiter: bool = False
    is_referee: bool = False
    is_host: bool = False  # they run the table: in a campaign, any arbiter or side may

    @property
    def acts_for(self) -> tuple[str, ...]:
        return (self.own, *self.proxies) if self.own else self.proxies


def seat_of(actor: Actor | None, sides: Sequence[Side]) -> Side | None:
    if isinstance(actor, Guest):
        return next((s for s in sides if s.is_guest and s.guest_digest == actor.digest), None)
    return next((side for side in sides if actor and side.user_id == actor.pk), None)


def role_of(actor: Actor | None, sides: Sequence[Side], setting: Setting) -> Role:
    seat = seat_of(actor, sides)
    own = seat.key if seat else None
    if actor is None or isinstance(actor, Guest):
        return Role(may_watch=setting.is_public or own is not None, own=own)
    is_arbiter = actor in setting.arbiters
    is_referee = own is None and actor in setting.referees
    hosts = actor.pk == setting.host_id
    is_involved = own is not None or is_arbiter or is_referee or hosts
    return Role(
        may_watch=is_involved or setting.is_public or actor.pk in setting.watchers,
        own=own,
        proxies=tuple(side.key for side in sides if (is_arbiter or hosts) and side.has_no_account),
        is_arbiter=is_arbiter,
        is_referee=is_referee,
        is_host=hosts if setting.host_id else is_arbiter or own is not None,
    )
