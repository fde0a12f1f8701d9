"""A match with no campaign, from its host's form until both seats are taken."""

from datetime import timedelta
from typing import Literal

from django.db import transaction
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _

from battles.core.roles import Actor, Guest
from battles.hexes.opening import Opening, open_matches
from battles.hexes.play import Play
from battles.hexes.presence import lock_match, present
from battles.hexes.wording import word
from battles.models import Battle, Match, Side
from rulesets.games import game_of
from rulesets.hexes.actions import SIDES, SideKey, other
from rulesets.hexes.contract import Json
from supplyline.accounts.models import User
from supplyline.refusal import Refused

Opponent = Literal["bot", "invited", "here"]


@transaction.atomic
def host_match(
    *,
    by: User,
    game: str,
    pack: Json,
    scenario: str,
    side: SideKey,
    opponent: Opponent,
    time_limit: timedelta | None = None,
    pack_name: str = "",
) -> Match:
    rules = game_of(game)
    listing = next((each for each in rules.scenarios(pack) if each.key == scenario), None)
    if listing is None:
        raise Refused(_("That pack has no such scenario."))
    battle = Battle(host=by, place=word(listing.name)[:120], planned_scenario=Battle.ONLINE)
    sides = {
        key: Side(battle=battle, key=key, name=word(listing.sides[key])[:60], colour=colour)
        for colour, key in enumerate(SIDES)
    }
    sides[side].user = by
    if opponent != "here":
        sides[side].name = by.name[:60]
    sides[other(side)].is_bot = opponent == "bot"
    invited = other(side) if opponent == "invited" else ""
    limit = None if opponent == "here" else time_limit
    ground = rules.ground(pack, scenario)
    opening = Opening(battle, game, ground, sides, 1, limit, invited, pack_name)
    battle.save()
    Side.objects.bulk_create(sides.values())
    return open_matches([opening])[0]


@transaction.atomic
def join(*, match_id: int, token: str, by: Actor, name: str) -> None:
    match = lock_match(match_id)
    if not constant_time_compare(token, match.battle.join_token):
        raise Refused(_("This link does not lead to a game."))
    if present(match, by).role.own:
        return  # the host, or a second tap
    side = next((each for key, each in match.sides.items() if key == match.invited), None)
    if side is None:
        raise Refused(seat_is_taken())
    side.name, match.invited = name, ""
    if isinstance(by, Guest):
        side.guest_digest = by.digest
    else:
        side.user = by
    side.save(update_fields=["name", "user", "guest_digest"])
    play = Play(match)
    play.follow_answers()
    play.save(is_news=match.deciding not in present(match, by).plays)


def seat_is_taken() -> str:
    return _("Someone has already taken this seat. Ask the host for a link to watch.")


@transaction.atomic
def call_off(*, match_id: int, by: Actor) -> None:
    match = lock_match(match_id)
    if match.battle.organiser or not present(match, by).role.is_host:
        raise Refused(_("Only the host may do that."))
    if not match.invited:
        raise Refused(_("This game has already started, so nothing was changed."))
    match.battle.delete()
