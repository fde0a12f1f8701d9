"""What the sides do before a result: lock lists, agree terms, ally, concede or call for dice."""

from hashlib import sha256

from django.db import transaction
from django.utils.translation import gettext as _

from battles.core import letters
from battles.core.engagement import lists_are_open
from battles.core.table_seating import is_scored
from battles.core.teammates import parties
from battles.results.locking import lock_battle, typed
from supplyline.accounts.models import User
from supplyline.refusal import Refused


@transaction.atomic
def lock_list(*, battle_id: int, side_key: str, by: User) -> None:
    sitting = lock_battle(battle_id, by)
    side = sitting.side(side_key)
    if side.is_locked:
        return
    side.is_locked = True
    sitting.log("locked", side)
    if lists_are_open(sitting.sides):
        sitting.log("lists_open")
    sitting.save()


@transaction.atomic
def declare_played(*, battle_id: int, by: User) -> None:
    """The result form names every model, so whoever wants it locks every list, in plain view."""
    sitting = lock_battle(battle_id, by)
    if not sitting.role.is_referee:
        sitting.require_miniatures()
    fighting = {side.key for side in sitting.engagement.fighting}
    if not (sitting.role.is_referee or fighting.intersection(sitting.role.acts_for)):
        raise Refused(_("Only a side or a referee may enter this battle's result."))
    if lists_are_open(sitting.sides):
        return
    for side in sitting.sides:
        side.is_locked = True
    sitting.log("played")
    sitting.save()


def fingerprint(terms: str) -> str:
    """What an agreement carries, so that it cannot land on other terms."""
    return sha256(terms.encode()).hexdigest()[:16]


@transaction.atomic
def propose_terms(*, battle_id: int, side_key: str, terms: str, by: User) -> None:
    sitting = lock_battle(battle_id, by)
    side, terms = sitting.side(side_key), typed(terms)
    if not terms:
        raise Refused(_("Write the victory conditions first."))
    if terms == sitting.battle.victory_conditions:
        agree_terms(battle_id=battle_id, side_key=side_key, seen=fingerprint(terms), by=by)
        return
    sitting.require_unreported(side)
    sitting.battle.victory_conditions = terms
    for each in sitting.sides:
        each.agrees_to_terms = each is side or each.is_bot
    sitting.log("terms_proposed", side, note=terms)
    sitting.save()


@transaction.atomic
def agree_terms(*, battle_id: int, side_key: str, seen: str, by: User) -> None:
    sitting = lock_battle(battle_id, by)
    side, terms = sitting.side(side_key), sitting.battle.victory_conditions
    if not terms or seen != fingerprint(terms):
        raise Refused(_("The victory conditions have changed. Read them again."))
    if side.agrees_to_terms:
        return
    sitting.require_unreported(side)
    side.agrees_to_terms = True
    sitting.log("terms_agreed", side)
    sitting.save()


@transaction.atomic
def offer_alliance(
    *, battle_id: int, side_key: str, other_key: str, offered: bool = True, by: User
) -> None:
    """Makes an offer, or takes it back. An offer each way is an alliance."""
    sitting = lock_battle(battle_id, by)
    sitting.require_miniatures()
    side = sitting.side(side_key)
    if (other_key in side.allies) == offered:
        return
    sitting.require_unreported(side)
    fighting = sitting.engagement.fighting
    other = next((each for each in fighting if each.key == other_key), None)
    if other is None or other.party == side.party:
        raise Refused(_("Choose another side that is still in the battle."))
    if offered and len(parties(sitting.sides)) < 3:
        raise Refused(_("It takes three sides for two of them to ally."))
    if offered and other.is_bot:
        raise Refused(_("A bot makes no alliances."))
    side.allies = sorted({*side.allies} ^ {other_key})
    if side.key in other.allies:
        kind = "allied" if offered else "alliance_broken"
    else:
        kind = "alliance_offered" if offered else "alliance_withdrawn"
    sitting.log(kind, side, other=other_key)
    sitting.save()


@transaction.atomic
def offer_dice(*, battle_id: int, side_key: str, offered: bool = True, by: User) -> None:
    """Agrees to auto-resolve, or takes that back. The last side to agree sets the dice rolling."""
    sitting = lock_battle(battle_id, by)
    side = sitting.side(side_key)
    if side.wants_dice == offered:
        return
    sitting.require_unreported(side)
    if offered and is_scored(sitting.battle):
        raise Refused(_("The game at the table has been scored, so it is too late for dice."))
    side.wants_dice = offered
    sitting.log("dice_offered" if offered else "dice_withdrawn", side)
    sitting.engagement.settle_if_decided()
    sitting.save()
    if not offered:
        letters.withdraw_dice_offer(sitting.battle, side)
    elif not sitting.battle.is_settled:
        letters.dice_offer(sitting.engagement, sitting.setting, side)


@transaction.atomic
def concede(*, battle_id: int, side_key: str, by: User) -> None:
    """Not after a result, or a beaten side could concede to be rid of its casualties."""
    sitting = lock_battle(battle_id, by)
    side = sitting.side(side_key)
    if side.has_conceded:
        return
    sitting.require_unreported(side)
    if is_scored(sitting.battle):
        raise Refused(_("The game at the table has been scored, so it is too late to concede."))
    side.has_conceded = side.is_locked = True
    sitting.log("conceded", side)
    sitting.engagement.settle_if_decided()
    sitting.save()
