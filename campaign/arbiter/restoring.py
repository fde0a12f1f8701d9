"""Makes a campaign's rows say what a snapshot says. No rule is run, so none can have changed."""

from collections import defaultdict
from collections.abc import Mapping

from campaign.arbiter.lists import fielded_in, restore_lists
from campaign.armies.detachments import supply_ready_made
from campaign.models import (
    Campaign,
    Detachment,
    Fortification,
    Headquarters,
    Player,
    SupplyLine,
    Turn,
    Zone,
)
from campaign.state.position import Position
from campaign.state.snapshots import Layout, Snapshot
from rulesets.island.comings import withdraw


def restore(campaign: Campaign, snapshot: Snapshot, battles_of: Turn | None = None) -> None:
    """Under the campaign's lock. Whoever has landed or left since is off the island.

    `battles_of` is the turn whose battles were being fought when the snapshot was taken.
    """
    contests = list(battles_of.contests.all()) if battles_of else []
    if not campaign.system.orders:  # all else is in the book, which follows the live turns
        campaign.players.update(has_won=False)
        return
    restore_lists(campaign, snapshot, fielded_in(contests))
    players = {player.key: player for player in campaign.players.seated()}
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
        supply_ready_made(campaign, player)
        if standing is None:
            player.landing_zone = camps[key] or player.landing_zone
    Player.objects.bulk_update(players.values(), ["has_won", "bonus", "landing_zone"])
    if gone := [key for key, player in players.items() if player.has_left]:
        position = Position(campaign)
        contested = [contest.value.zone for contest in contests if not contest.is_event]
        position.adopt(withdraw(position.island(), gone), contested)
        position.save()


def _restore_map(
    campaign: Campaign, layout: Layout, players: Mapping[str, Player], zones: Mapping[str, Zone]
) -> None:
    gains: dict[int | None, list[int]] = defaultdict(list)
    for key, zone in zones.items():
        owner_id = players[layout.owners[key]].pk if key in layout.owners else None
        if owner_id != zone.owner_id:
            gains[owner_id].append(zone.pk)
    for owner_id, gained in gains.items():
        Zone.objects.filter(pk__in=gained).update(owner=owner_id)
    Fortification.objects.filter(zone__campaign=campaign).delete()
    Fortification.objects.bulk_create(
        Fortification(zone=zones[key], built_in=turn) for key, turn in layout.fortified.items()
    )
    Headquarters.objects.filter(player__campaign=campaign).delete()
    Headquarters.objects.bulk_create(
        Headquarters(player=players[key], zone=zones[standing.hq])
        for key, standing in layout.players.items()
    )
