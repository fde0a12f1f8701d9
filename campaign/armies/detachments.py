"""Building and rebuilding a player's detachment and garrison."""

from collections.abc import Collection, Mapping, Sequence

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import translation
from django.utils.translation import gettext as _

from battles.core.engagement import Engagement, lists_are_shown
from battles.editor.matching import ChosenTwice, Matches, OldUnit
from battles.forces import Force, Model, Roster
from battles.library.samples import plain_force, sample_force
from battles.models import Battle, Side
from campaign.armies import battle_game
from campaign.armies.unit_records import for_battle, with_first_totals
from campaign.models import Campaign, Fighter, Player, Turn
from campaign.state.book import book_of
from campaign.state.locking import lock_campaign, require_arbiter
from campaign.state.rule_options import list_limit
from rulesets.systems.careers import Career, Unit, careers_of
from supplyline.accounts.models import User
from supplyline.refusal import Refused

_WITH_GAMES = (Turn.Phase.ORDERS, Turn.Phase.CHALLENGES, Turn.Phase.BATTLES)


@transaction.atomic
def rebuild(
    *,
    campaign_id: int,
    player_key: str,
    roster: Roster,
    garrison: bool = False,
    chosen: Mapping[str, str] | None = None,
    by: User,
) -> None:
    """A list is a secret, so this leaves no mark on the log or on the campaign's version.

    With unit records, `chosen` is what the player says of who is who (see `Matches`).
    """
    campaign = lock_campaign(campaign_id)
    player = own_seat(campaign, player_key, by)
    pending = _lock_battles(player)
    if reason := why_frozen(campaign, player, garrison=garrison):
        raise Refused(reason)
    if campaign.game:
        roster = battle_game.priced(campaign, roster, garrison=garrison)
    keys: Sequence[str | None] | None = None
    dead: Collection[str] = ()
    if campaign.system.units and not garrison:
        careers = careers_for(campaign, player)
        matches = matches_for(player, careers, roster, chosen)
        dead = {unit.key for unit in matches.old if unit.is_dead}
        found = [matches.found.get(place) for place in range(len(roster.models))]
        kept = [(m, u) for m, u in zip(roster.models, found, strict=True) if not (u and u.is_dead)]
        keys = [unit and unit.key for _model, unit in kept]
        models = tuple(
            with_first_totals(campaign.system.units, model, careers.get((player.key, key or "")))
            for (model, _unit), key in zip(kept, keys, strict=True)
        )
        roster = roster.model_copy(update={"models": models})
    limit = list_limit(campaign, garrison=garrison)
    if (limit or garrison) and roster.points > limit:
        raise Refused(
            _("The list comes to %(points)s points, and the limit is %(limit)d.")
            % {"points": f"{roster.points.normalize():f}", "limit": limit}
        )
    force = enlist(player, roster, garrison=garrison, keys=keys, dead=dead)
    _field(campaign, player, force, pending, garrison=garrison)


def careers_for(campaign: Campaign, player: Player) -> dict[Unit, Career]:
    return careers_of(book_of(campaign).happenings, player.key)


def matches_for(
    player: Player, careers: Mapping[Unit, Career], roster: Roster, chosen: Mapping[str, str] | None
) -> Matches:
    old = []
    for fighter in player.fighters.filter(in_garrison=False, is_abandoned=False).order_by(
        "position", "number"
    ):
        career = careers.get((player.key, fighter.key))
        if career or not fighter.is_retired:
            is_dead = bool(career and career.is_dead)
            old.append(
                OldUnit(fighter.key, fighter.name, fighter.type, is_dead, fighter.is_retired)
            )
    try:
        return Matches(old, roster.models, chosen)
    except ChosenTwice as twice:
        message = _("%(name)s can carry on the record of only one unit.")
        raise Refused(message % {"name": twice.args[0]}) from None


@transaction.atomic
def link_list(*, campaign_id: int, player_key: str, address: str, by: User) -> None:
    """Names a list that is kept elsewhere, or with no `address` takes that back."""
    campaign = lock_campaign(campaign_id)
    player = own_seat(campaign, player_key, by)
    if address and not address.lower().startswith(("http://", "https://")):
        raise Refused(_("Give an address that begins with https:// or http://."))
    player.list_url = address
    player.save(update_fields=["list_url"])
    battles = [engagement.battle.pk for engagement in _lock_battles(player)]
    Battle.objects.filter(pk__in=battles).update(version=F("version") + 1)


def own_seat(campaign: Campaign, player_key: str, by: User) -> Player:
    """Their own, or one that they keep as arbiter."""
    player = campaign.players.seated().filter(key=player_key).first()
    if player is None or not (player.is_kept_by_arbiter or player.user_id == by.pk):
        raise Refused(_("Only its own player may change a list."))
    if player.user_id is None:
        require_arbiter(campaign, by)
    return player


def sample_for(campaign: Campaign, player: Player, limit: int, *, garrison: bool) -> Roster:
    if campaign.is_urban_war and limit:
        return sample_force(player.faction, limit, garrison=garrison)
    return plain_force(limit, garrison=garrison)


def why_frozen(campaign: Campaign, player: Player, *, garrison: bool = False) -> str | None:
    """Why this list cannot be rebuilt now, or None if it can."""
    if campaign.status == Campaign.Status.MUSTERING:
        return None
    if campaign.status == Campaign.Status.OVER:
        return _("The campaign is over.")
    if player.detachment.zone_id is None and hasattr(player, "headquarters"):
        return _("This player is out of the campaign.")
    if not campaign.system.lists_need_supply:
        return None
    if not player.fighters.filter(is_retired=False, in_garrison=garrison).exists():
        return None  # a first list may always be entered
    if has_lost_hq(player):
        return _(
            "The HQ has fallen, so the lists are frozen. They open again once it is retaken, "
            "and orders resolve with a supply line to it."
        )
    if not player.supply_line.is_supplied:
        return _(
            "The detachment was cut off at the last supply check, so the lists are frozen. "
            "They open again when orders resolve with a supply line to the HQ."
        )
    column = "garrison" if garrison else "detachment"
    if _sides_of(player).filter(is_locked=True, **{f"{column}__isnull": False}).exists():
        return _("This list is locked for its battle, until the next supply check.")
    if player.detachment.has_fought and not garrison:
        return _(
            "The detachment has fought since the last supply check. It can be rebuilt "
            "when the next orders resolve, if it is in supply then."
        )
    return None


def has_lost_hq(player: Player) -> bool:
    return hasattr(player, "headquarters") and player.headquarters.zone.owner_id != player.pk


def enlist(
    player: Player,
    roster: Roster,
    *,
    garrison: bool,
    keys: Sequence[str | None] | None = None,
    dead: Collection[str] = (),
) -> Force:
    """Makes the list say `roster`. `keys` has the unit that each model is, if it is an old one.

    Without them, a model that keeps its name and type keeps its record. The `dead` stay as they
    are, so that one whose death is undone is back in its list.
    """
    everyone = list(player.fighters.order_by("position", "number"))
    number = max((f.number for f in everyone if not f.is_abandoned), default=0)
    vacant = {f.number: f.pk for f in everyone if f.is_abandoned}
    serving = [f for f in everyone if f.in_garrison == garrison and not f.is_retired]
    by_key: dict[str | None, Fighter] = {fighter.key: fighter for fighter in everyone}
    fighters = []
    for position, model in enumerate(roster.models):
        same = (f for f in serving if (f.name, f.type) == (model.name, model.type))
        fighter = next(same, None) if keys is None else by_key.get(keys[position])
        if fighter is None:
            number += 1
            fighter = Fighter(player=player, number=number, in_garrison=garrison)
            fighter.pk = vacant.get(number)
        elif fighter in serving:
            serving.remove(fighter)
        fighter.position, fighter.is_retired = position, False
        for field in Model.model_fields:
            setattr(fighter, field, getattr(model, field))
        fighters.append(fighter)
    gone = [fighter.pk for fighter in serving if fighter.key not in dead]
    Fighter.objects.filter(pk__in=gone).update(is_retired=True)
    fields = ["position", "in_garrison", "is_retired", "is_abandoned", *Model.model_fields]
    Fighter.objects.bulk_update([f for f in fighters if f.pk], fields)
    Fighter.objects.bulk_create([fighter for fighter in fighters if not fighter.pk])
    column = "garrison_extras" if garrison else "extras"
    setattr(player.detachment, column, [extra.model_dump(mode="json") for extra in roster.extras])
    player.detachment.save(update_fields=[column])
    fighters += [fighter for fighter in serving if fighter.key in dead]
    return Force(models=tuple(fighter.fielded() for fighter in fighters), extras=roster.extras)


def supply_ready_made(campaign: Campaign, player: Player) -> None:
    """A bot has its lists where they matter, and so has everyone in a hex game."""
    if (player.is_bot and campaign.system.keeps_lists) or campaign.game:
        fill_empty_lists(campaign, player)


def fill_empty_lists(campaign: Campaign, player: Player) -> None:
    listed = set(player.fighters.filter(is_retired=False).values_list("in_garrison", flat=True))
    for garrison, limit in (
        (False, list_limit(campaign, garrison=False)),
        (True, list_limit(campaign, garrison=True)),
    ):
        if garrison in listed or (garrison and not limit):
            continue
        if campaign.game:
            roster = battle_game.ready_made(campaign, garrison=garrison)
        else:
            with translation.override(_club_language(campaign)):
                roster = sample_for(campaign, player, limit, garrison=garrison)
        pending = _lock_battles(player)
        _field(
            campaign, player, enlist(player, roster, garrison=garrison), pending, garrison=garrison
        )


def _club_language(campaign: Campaign) -> str | None:
    """Everyone reads a bot's list, so it does not follow whoever happened to cause it."""
    arbiters = campaign.members.filter(is_arbiter=True).order_by("pk")
    return arbiters.values_list("user__language", flat=True).first() or translation.get_language()


def _lock_battles(player: Player) -> list[Engagement]:
    """So that a list cannot be locked for a battle half-way through its writing."""
    return Engagement.lock_all(Battle.objects.filter(sides__in=_sides_of(player)))


def _field(
    campaign: Campaign, player: Player, force: Force, pending: list[Engagement], *, garrison: bool
) -> None:
    """A first list joins even a locked side, as long as the battle has not begun."""
    if pending and campaign.system.units and not garrison:
        force = for_battle(campaign.system, book_of(campaign), player.key, force)
    column = "garrison" if garrison else "detachment"
    for engagement in pending:
        battle = engagement.battle
        side = next(side for side in engagement.sides if side.key == player.key)
        fielded = side.garrison_force if garrison else side.detachment_force
        if fielded is None:
            continue
        has_begun = battle.state != Battle.State.OPEN or hasattr(battle, "table")
        if side.is_locked and (fielded.models or has_begun):
            continue
        if lists_are_shown(battle, engagement.sides):
            Battle.objects.filter(pk=battle.pk).update(version=F("version") + 1)
        setattr(side, column, force.model_dump(mode="json"))
        side.save(update_fields=[column])


def _sides_of(player: Player) -> QuerySet[Side]:
    """The player's sides in this turn's battles, while those are being fought."""
    return Side.objects.filter(
        key=player.key,
        battle__contest__turn__campaign=player.campaign_id,
        battle__contest__turn__is_live=True,
        battle__contest__turn__phase__in=_WITH_GAMES,
    )
