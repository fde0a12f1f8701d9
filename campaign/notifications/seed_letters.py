"""The part of a letter that lets its reader check the dice: hashes before, and seeds after."""

from collections.abc import Iterable

from django.utils.translation import gettext as _

from battles.models import Battle
from campaign.models import Campaign, Contest, Turn
from campaign.state.position import Position
from campaign.visibility.access import ANYONE
from campaign.visibility.events import events_seen_by
from campaign.visibility.sight import open_seed
from rulesets.dice import commitment
from supplyline.mail.messages import Section
from supplyline.phrases import listed


def turn_line(turn: Turn, campaign: Campaign | None = None) -> str:
    """Give the `campaign` if it may have no orders, and so call its turns rounds."""
    seed = open_seed(turn)
    facts = {"turn": turn.number, "seed": seed, "hash": commitment(turn.seed)}
    if campaign and not campaign.system.orders:
        if seed:
            return _("The seed of round %(turn)d: %(seed)s") % facts
        return _("The hash of the seed of round %(turn)d: %(hash)s") % facts
    if seed:
        return _("The seed of turn %(turn)d: %(seed)s") % facts
    return _("The hash of the seed of turn %(turn)d: %(hash)s") % facts


def battle_line(battle: Battle, *, is_event: bool) -> str:
    place = _("%(zone)s (event)") % {"zone": battle.place} if is_event else battle.place
    if battle.open_seed:
        facts = {"place": place, "seed": battle.open_seed}
        return _("The seed of the battle for %(place)s: %(seed)s") % facts
    facts = {"place": place, "hash": commitment(battle.seed)}
    return _("The hash of the seed of the battle for %(place)s: %(hash)s") % facts


def contest_line(contest: Contest, position: Position) -> str:
    battle = contest.battle
    if contest.zone_id:
        return battle_line(battle, is_event=contest.is_event)
    sides = listed(position.players[key].name for key in contest.value.sides)
    facts = {"sides": sides, "seed": battle.open_seed, "hash": commitment(battle.seed)}
    if battle.open_seed:
        return _("The seed of the game between %(sides)s: %(seed)s") % facts
    return _("The hash of the seed of the game between %(sides)s: %(hash)s") % facts


def section(*lines: str) -> Section:
    return Section(_("To check the dice"), lines, is_small_print=True)


def for_opening(campaign: Campaign, turn: Turn) -> Section:
    landings = events_seen_by(campaign, ANYONE).filter(kind="landed")
    landed = landings.first() if turn.number == 1 else None
    if not (landed and "seed" in landed.data):
        return section(turn_line(turn))
    landing = _("The seed of the draw for start zones: %(seed)s") % {"seed": landed.data["seed"]}
    return section(landing, turn_line(turn))


def for_event(battle: Battle) -> Section:
    return section(battle_line(battle, is_event=True))


def for_report(
    position: Position,
    turn: Turn,
    next_turn: Turn | None,
    contests: Iterable[Contest],
    key: str | None,
) -> Section:
    """The next turn's hash is here since, with open orders, a player's go may never come."""
    battles = [contest_line(c, position) for c in contests if key in c.value.sides]
    return section(turn_line(turn), *battles, *([turn_line(next_turn)] if next_turn else []))
