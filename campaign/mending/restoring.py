"""Makes a campaign's rows say what a snapshot says. No rule is run, so none can have changed."""

from collections.abc import Collection, Mapping

from battles.forces import Fielded
from campaign.models import (
    Campaign,
    Detachment,
    Fighter,
    Fortification,
    Headquarters,
    Player,
    SupplyLine,
    Zone,
)
from campaign.position import Position
from campaign.snapshots import Layout, Lists, Snapshot
from rulesets.island.comings import withdraw

_WHOLE = {"state": Fighter.State.FIT, "arm": 0, "leg": 0, "modifier": 0}
_OF_A_MODEL = [name for name in Fielded.model_fields if name != "key"]


def restore(campaign: Campaign, snapshot: Snapshot, contested: Collection[str] = ()) -> None:
    """Under the campaign's lock. Whoever has landed or left since is off the island."""
    players = {player.key: player for player in campaign.players.filter(is_retired=False)}
    zones = {zone.key: zone for zone in campaign.zones.only("campaign", "key", "owner")}
    camps = dict(campaign.players.values_list("key", "headquarters__zone__key"))
    _restore_map(campaign, snapshot.layout, players, zones)
    for key, player in players.items():
        standing = snapshot.layout.players.get(key)
        player.has_won, player.bonus = False, standing.bonus if standing else 0
        Detachment.objects.filter(player=player).update(
            zone=zones[standing.at] if standing and standing.at else None,
            has_fought=bool(standing and standing.has_fought),
        )
        SupplyLine.objects.filter(player=player).update(
            is_supplied=standing is None or standing.is_supplied,
            route=list(standing.route) if standing else [],
            broken_at=(standing and standing.broken_at) or "",
        )
        if key in snapshot.lists:
            _restore_lists(player, snapshot.lists[key])
        else:
            player.fighters.update(**_WHOLE)
            player.landing_zone = camps[key] or player.landing_zone
    Player.objects.bulk_update(players.values(), ["has_won", "bonus", "landing_zone"])
    if gone := [key for key, player in players.items() if player.has_left]:
        position = Position(campaign)
        position.adopt(withdraw(position.island(), gone), contested)
        position.save()


def _restore_map(
    campaign: Campaign, layout: Layout, players: Mapping[str, Player], zones: Mapping[str, Zone]
) -> None:
    for key, zone in zones.items():
        zone.owner = players[layout.owners[key]] if key in layout.owners else None
    Zone.objects.bulk_update(zones.values(), ["owner"])
    Fortification.objects.filter(zone__campaign=campaign).delete()
    Fortification.objects.bulk_create(
        Fortification(zone=zones[key], built_in=turn) for key, turn in layout.fortified.items()
    )
    Headquarters.objects.filter(player__campaign=campaign).delete()
    Headquarters.objects.bulk_create(
        Headquarters(player=players[key], zone=zones[standing.hq])
        for key, standing in layout.players.items()
    )


def _restore_lists(player: Player, lists: Lists) -> None:
    """Each model comes back under its own number, which is what its injury dice go by."""
    fighters = {fighter.key: fighter for fighter in player.fighters.all()}
    for fighter in fighters.values():
        fighter.is_retired = True
        if lists.last_number is not None and fighter.number > lists.last_number:
            fighter.is_abandoned = True
            for name, value in _WHOLE.items():
                setattr(fighter, name, value)
    for in_garrison, force in ((False, lists.detachment), (True, lists.garrison)):
        for position, model in enumerate(force.models):
            fighter = fighters[model.key]
            fighter.is_retired = False
            fighter.position, fighter.in_garrison = position, in_garrison
            fighter.modifier = lists.modifiers.get(model.key, 0)
            for name in _OF_A_MODEL:
                setattr(fighter, name, getattr(model, name))
    fields = ["is_retired", "is_abandoned", "position", "in_garrison", "modifier", *_OF_A_MODEL]
    Fighter.objects.bulk_update(fighters.values(), fields)
    Detachment.objects.filter(player=player).update(
        extras=[extra.model_dump(mode="json") for extra in lists.detachment.extras],
        garrison_extras=[extra.model_dump(mode="json") for extra in lists.garrison.extras],
    )
