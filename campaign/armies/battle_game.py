"""Choosing a hex game for a campaign's battles, and holding its lists to that game's units."""

from django.db import transaction
from django.utils.translation import gettext as _

from battles.core import catalogue
from battles.forces import Roster
from campaign.models import Campaign, Detachment, Fighter
from campaign.state.locking import lock_as_arbiter, log, require_mustering, touch
from campaign.state.rule_options import list_limit
from rulesets import games
from rulesets.hexes.contract import ContentError, Json, UnitType
from supplyline.accounts.models import User
from supplyline.refusal import Refused


@transaction.atomic
def choose(*, campaign_id: int, game: str, pack: object = None, by: User) -> None:
    """No `game` means miniatures, and no `pack` the house's. Lists for other units are cleared."""
    campaign = lock_as_arbiter(campaign_id, by)
    require_mustering(campaign)
    kept = checked_pack(game, pack) if game else None
    if (game, kept) == (campaign.game, campaign.pack):
        return
    changes = [["game", campaign.game, game] if game != campaign.game else ["pack", "", ""]]
    campaign.game, campaign.pack = game, kept
    touch(campaign, "game", "pack")
    Fighter.objects.filter(player__campaign=campaign).update(is_retired=True)
    Detachment.objects.filter(player__campaign=campaign).update(extras=[], garrison_extras=[])
    log(campaign, "options_changed", by=by, changes=changes)


def checked_pack(key: str, pack: object = None) -> Json:
    if key not in games.KEYS:
        raise Refused(_("Choose one of the games."))
    game = games.game_of(key)
    try:
        checked = game.check_pack(game.house_pack() if pack is None else pack)
    except ContentError as fault:
        raise Refused(
            _("That pack cannot be used: %(fault)s") % {"fault": fault.worded(_)}
        ) from fault
    kinds = game.unit_types(checked)
    if not any(kind.is_basic and not kind.is_leader for kind in kinds):
        raise Refused(_("That pack has no basic unit, so no garrison could be built from it."))
    if len(catalogue.unit_types(key, checked)) < len(kinds):
        raise Refused(_("Two unit types in that pack have the same name."))
    return checked


def on_offer(campaign: Campaign, *, garrison: bool) -> dict[str, UnitType]:
    return catalogue.unit_types(campaign.game, campaign.pack or {}, garrison=garrison)


def ready_made(campaign: Campaign, *, garrison: bool) -> Roster:
    limit = list_limit(campaign, garrison=garrison)
    return catalogue.ready_made(on_offer(campaign, garrison=garrison).values(), limit)


def require_room(campaign: Campaign) -> None:
    for garrison, limit in (
        (False, list_limit(campaign, garrison=False)),
        (True, list_limit(campaign, garrison=True)),
    ):
        if limit and ready_made(campaign, garrison=garrison).points > limit:
            raise Refused(
                _("No unit of this game fits in %(limit)d points. Raise the limit in the options.")
                % {"limit": limit}
            )


def priced(campaign: Campaign, roster: Roster, *, garrison: bool) -> Roster:
    """Only each model's type and name are the player's to say."""
    kinds = on_offer(campaign, garrison=garrison)
    if len(roster.models) > catalogue.MOST_UNITS:
        raise Refused(_("A list has at most %(limit)d units.") % {"limit": catalogue.MOST_UNITS})
    for model in roster.models:
        if model.type not in kinds:
            raise Refused(_("This list may not have %(name)s.") % {"name": model.name})
    models = tuple(catalogue.model_of(kinds[model.type], model.name) for model in roster.models)
    if all(model.commander for model in models):
        raise Refused(_("Pick at least one unit that is not a leader."))
    return Roster(models=models)
