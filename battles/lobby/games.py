"""A game with no campaign, from its host's first form to the start."""

from collections.abc import Sequence
from typing import cast

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from battles.core.roles import Actor, Guest
from battles.models import Battle, Side
from battles.results.locking import Sitting, lock_battle
from battles.urban_war.opening import open_table
from rulesets.urban_war.game import Scenario
from rulesets.urban_war.layout import ALLOWED_TEAMS
from supplyline.accounts.models import User
from supplyline.refusal import Refused


def host_game(
    *, by: User, name: str, scenario: Scenario, points_limit: int, is_metropolis: bool = False
) -> Battle:
    return Battle.objects.create(
        host=by,
        place=name,
        planned_scenario=scenario,
        points_limit=points_limit,
        is_metropolis=is_metropolis,
        is_gathering=True,
    )


def lock_as_host(battle_id: int, by: Actor) -> Sitting:
    sitting = lock_battle(battle_id, by)
    if sitting.battle.organiser or not sitting.role.is_host:
        raise Refused(_("Only the host may do that."))
    return sitting


def require_gathering(sitting: Sitting) -> None:
    if not sitting.battle.is_gathering:
        raise Refused(_("This game has already started, so nothing was changed."))


@transaction.atomic
def start(
    *, battle_id: int, by: Actor, scatter: bool = False, marker_names: Sequence[str] = ()
) -> None:
    sitting = lock_as_host(battle_id, by)
    battle = sitting.battle
    if not battle.is_gathering:
        return
    if len(sitting.sides) < min(ALLOWED_TEAMS):
        raise Refused(_("A game needs at least two players."))
    battle.is_gathering = False
    for side in sitting.sides:
        side.is_locked = True
    sitting.save()
    open_table(
        battle_id=battle_id,
        scenario=cast(Scenario, battle.planned_scenario),
        by=by,
        scatter=scatter,
        marker_names=marker_names,
    )


@transaction.atomic
def call_off(*, battle_id: int, by: Actor) -> None:
    sitting = lock_as_host(battle_id, by)
    require_gathering(sitting)
    sitting.battle.delete()


def games_of(user: User | None, guest: Guest | None) -> QuerySet[Battle]:
    """Those that they host or play in, newest first, in one query."""
    mine = Q(pk__in=[])
    if user:
        mine |= Q(host=user) | Q(pk__in=Side.objects.filter(user=user).values("battle"))
    if guest:
        mine |= Q(pk__in=Side.objects.filter(guest_digest=guest.digest).values("battle"))
    games = Battle.objects.filter(mine, organiser="").exclude(planned_scenario=Battle.ONLINE)
    games = games.order_by("-pk")
    return games.only("place", "state", "is_gathering", "planned_scenario", "opened_at")
