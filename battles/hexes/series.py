"""An organised battle as a series of duels on the board.

The sides meet in order of initiative. A duel's winner, less its losses, meets the next side; a
draw puts both out. Teammates never meet. The last side or team left wins the battle.
"""

from collections.abc import Sequence

from django.db.models import QuerySet

from battles.core.board_units import units_of
from battles.core.catalogue import unit_types
from battles.core.engagement import Engagement, lists_are_open
from battles.core.losses import lost_after
from battles.core.organisers import Setting
from battles.core.teammates import parties
from battles.forces import Fielded
from battles.hexes.opening import open_match
from battles.hexes.play import Play
from battles.models import Battle, Match, Side
from battles.outcome import Outcome
from rulesets.games import game_of
from rulesets.hexes import contract
from rulesets.hexes.actions import SIDES, SideKey, other
from rulesets.hexes.contract import Json, Recruit


def follow(engagement: Engagement, setting: Setting) -> None:
    """Brings the duels and their battle into step. The caller has it locked, and saves it."""
    battle, pack = engagement.battle, setting.pack
    if setting.is_closed or pack is None:
        return
    duel = battle.matches.last()
    while not battle.is_settled and lists_are_open(engagement.sides):
        if duel and not _is_decided(engagement, duel):
            return
        _decide_if_alone(engagement, pack, has_duelled=duel is not None)
        if not battle.is_settled:
            duel = _open(engagement, pack, setting.initiative, duel.round + 1 if duel else 1)
    close([engagement])


def close(engagements: Sequence[Engagement]) -> None:
    """However a battle was settled, its duel stops."""
    if settled := [e.battle for e in engagements if e.battle.game and e.battle.is_settled]:
        stop(Match.objects.filter(battle__in=settled))


def stop(duels: QuerySet[Match]) -> None:
    """Leaves nothing for a bot to play, or for a reminder to be sent about."""
    duels.exclude(to_act="").update(to_act="", due_at=None, remind_at=None)


def is_in_play(battle: Battle) -> bool:
    return bool(battle.game) and battle.matches.exclude(to_act="").exists()


def _duellists(engagement: Engagement, duel: Match) -> dict[SideKey, Side]:
    by_id = {side.pk: side for side in engagement.sides}
    return {"a": by_id[duel.side_a_id], "b": by_id[duel.side_b_id]}


def _is_decided(engagement: Engagement, duel: Match) -> bool:
    """Counts a duel that has ended, or that a side has left by conceding the battle."""
    sides = _duellists(engagement, duel)
    gone = [key for key, side in sides.items() if not side.is_fighting]
    if not (duel.ended_by or gone):
        return False
    for side in sides.values():
        side.lost = lost_after(duel, side)
    if not duel.ended_by:
        Play(duel).end(Match.EndedBy.RESIGNATION, other(gone[0]))
        duel.remind_at = None
        duel.save()
    elif not gone:
        for key, side in sides.items():
            side.is_beaten = key != duel.winner
        first: SideKey = "b" if duel.winner == "b" else "a"
        kind = "duel_won" if duel.winner else "duel_drawn"
        engagement.log(kind, side=sides[first].key, other=sides[other(first)].key)
    return True


def _decide_if_alone(engagement: Engagement, pack: Json, *, has_duelled: bool) -> None:
    if len(parties(engagement.fighting)) > 1:
        for side in engagement.fighting:
            side.is_beaten = all(m.commander for m in _units(engagement.battle, pack, side))
    left = engagement.fighting
    if has_duelled and len(parties(left)) < 2:
        engagement.settle(Outcome(winner=left[0].key if left else None), Battle.SettledBy.BOARD)
    else:
        engagement.settle_if_decided()


def _open(engagement: Engagement, pack: Json, initiative: Sequence[str], number: int) -> Match:
    battle = engagement.battle
    ranks = {key: rank for rank, key in enumerate(initiative)}
    waiting = sorted(engagement.fighting, key=lambda side: ranks.get(side.key, len(ranks)))
    queue = [party[0] for party in parties(waiting)]
    sides = dict(zip(SIDES, queue, strict=False))
    kinds = unit_types(battle.game, pack)
    recruits = {
        key: [
            # Each player numbers their own models, so a unit's key begins with its side.
            Recruit(key + model.key, kinds[model.type].key, model.name, model.arm, model.leg)
            for model in _units(battle, pack, side)
        ]
        for key, side in sides.items()
    }
    cover = {key: side.cover for key, side in sides.items()}
    terms = contract.BattleSetting(
        battle.place or str(battle.scenario or battle.pk), recruits, cover
    )
    ground = game_of(battle.game).campaign_ground(pack, terms)
    engagement.log("duel_opened", side=queue[0].key, other=queue[1].key)
    return open_match(battle, game=battle.game, ground=ground, sides=sides, round=number)


def _units(battle: Battle, pack: Json, side: Side) -> list[Fielded]:
    return [unit for unit in units_of(battle, pack, side) if unit.key not in side.lost]
