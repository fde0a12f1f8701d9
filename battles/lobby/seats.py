"""Who sits at a game with no campaign, with what force, and on whose phone."""

from django.db import transaction
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _

from battles.core.roles import Actor, Guest, digest_of
from battles.forces import Force, Model, Roster
from battles.lobby.games import lock_as_host, require_gathering
from battles.models import Side, new_token
from battles.results.locking import Sitting, lock_battle
from rulesets.lettering import is_alike
from rulesets.urban_war.layout import ALLOWED_TEAMS
from supplyline.accounts.models import User
from supplyline.refusal import Refused

MAX_SEATS = max(ALLOWED_TEAMS)


def plain_roster(models: int, command: int | None, high_morale: int) -> Roster:
    """All that the scenario needs of a force whose list stays on paper."""
    commander = Model(
        name=_("Commander"),
        points=0,
        commander=True,
        profile={} if command is None else {"command": command},
        rules=(f"High Morale {high_morale}",),
    )
    return Roster(models=(commander, *[Model(name=_("Trooper"), points=0)] * (models - 1)))


@transaction.atomic
def join(*, battle_id: int, token: str, by: Actor, name: str, roster: Roster) -> None:
    sitting = lock_battle(battle_id, by)
    if not constant_time_compare(token, sitting.battle.join_token):
        raise Refused(_("This link does not lead to a game."))
    if sitting.role.own is None:
        _seat(sitting, name, roster, holder=by)


@transaction.atomic
def add_seat(*, battle_id: int, by: Actor, name: str, roster: Roster) -> None:
    """For someone with no phone. The host runs it."""
    sitting = lock_as_host(battle_id, by)
    same = (name, _fielded(sitting, roster))
    if not any(s.has_no_account and (s.name, s.detachment) == same for s in sitting.sides):
        _seat(sitting, name, roster, holder=None)


@transaction.atomic
def remove_seat(*, battle_id: int, by: Actor, side_key: str) -> None:
    """The host may remove any seat before the start, and a player their own."""
    sitting = lock_battle(battle_id, by)
    require_gathering(sitting)
    if not (sitting.role.is_host or side_key == sitting.role.own):
        raise Refused(_("Only the host may do that."))
    sitting.save()
    sitting.battle.sides.filter(key=side_key).delete()


@transaction.atomic
def bring(*, battle_id: int, by: Actor, side_key: str, roster: Roster) -> None:
    sitting = lock_battle(battle_id, by)
    side = sitting.side(side_key)
    require_gathering(sitting)
    side.detachment = _fielded(sitting, roster)
    side.save(update_fields=["detachment"])  # a secret, so the battle's version stays


@transaction.atomic
def offer_seat(*, battle_id: int, by: Actor, side_key: str, token: str = "") -> str:
    """Gives the token of a one-use link to the seat: `token` if that still works, or a new one."""
    sitting = lock_as_host(battle_id, by)
    side = next((s for s in sitting.sides if s.key == side_key and s.user_id is None), None)
    if side is None:
        raise Refused(_("Only a guest's seat, or one that you run, can be given to a phone."))
    if is_offered_by(side, token):
        return token
    token = new_token()
    side.handover_digest = digest_of(token)
    side.save(update_fields=["handover_digest"])
    sitting.log("seat_offered", seat=side.key)
    sitting.save()
    return token


@transaction.atomic
def withdraw_offer(*, battle_id: int, by: Actor, side_key: str) -> None:
    sitting = lock_as_host(battle_id, by)
    for side in sitting.sides:
        if side.key == side_key and side.handover_digest:
            side.handover_digest = ""
            side.save(update_fields=["handover_digest"])
            sitting.log("seat_offer_withdrawn", seat=side.key)
            sitting.save()


@transaction.atomic
def take_seat(*, battle_id: int, token: str, by: Actor) -> None:
    """Spends the link. Whoever held the seat until now holds it no longer."""
    sitting = lock_battle(battle_id, by)
    side = next((side for side in sitting.sides if is_offered_by(side, token)), None)
    if side is None and sitting.role.own:
        return  # their second tap
    if side is None:
        raise Refused(_("This link has been used or withdrawn. Ask the host for a new one."))
    if sitting.role.is_host or sitting.role.own not in (None, side.key):
        raise Refused(not_for_you())
    _hand_to(side, by)
    side.save(update_fields=["user", "guest_digest", "handover_digest"])
    sitting.log("seat_taken", seat=side.key)
    sitting.save()


def not_for_you() -> str:
    return _("This link leads to another player's secrets, so it must be opened on their phone.")


def is_offered_by(side: Side, token: str) -> bool:
    return constant_time_compare(side.handover_digest, digest_of(token))


def require_room(sides: list[Side]) -> None:
    if len(sides) >= MAX_SEATS:
        raise Refused(_("This game is full: %(most)d players is the most.") % {"most": MAX_SEATS})


def _seat(sitting: Sitting, name: str, roster: Roster, holder: Actor | None) -> None:
    require_gathering(sitting)
    require_room(sitting.sides)
    if any(is_alike(side.name, name) for side in sitting.sides):
        raise Refused(
            _(
                "%(name)s already has a seat. If that is you, ask the host to give it to you "
                "again. If not, choose another name."
            )
            % {"name": name}
        )
    side = Side(
        battle=sitting.battle,
        # No key is used twice, so a stale button cannot reach whoever joined after a removal.
        key=f"p{sitting.battle.version + 1}",
        name=name,
        colour=min(set(range(MAX_SEATS)) - {side.colour for side in sitting.sides}),
        detachment=_fielded(sitting, roster),
        detachment_limit=sitting.battle.points_limit,
    )
    _hand_to(side, holder)
    side.save()
    sitting.save()


def _hand_to(side: Side, holder: Actor | None) -> None:
    side.user = holder if isinstance(holder, User) else None
    side.guest_digest = holder.digest if isinstance(holder, Guest) else ""
    side.handover_digest = ""


def _fielded(sitting: Sitting, roster: Roster) -> dict[str, object]:
    limit = sitting.battle.points_limit
    if not roster.models:
        raise Refused(_("A force needs at least one model."))
    if roster.points > limit:
        raise Refused(
            _("That list costs %(points)s points, and this game's limit is %(limit)d.")
            % {"points": f"{roster.points.normalize():f}", "limit": limit}
        )
    return Force.fresh(roster).model_dump(mode="json")
