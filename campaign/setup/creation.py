"""From nothing to turn 1: create a campaign, choose its map, and land the players."""

from collections.abc import Mapping
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from campaign.armies import battle_game
from campaign.armies.detachments import supply_ready_made
from campaign.maps.chart import Chart
from campaign.maps.starts import propose_starts
from campaign.models import Campaign, Headquarters, Member, Player
from campaign.people.teams import require_opposition
from campaign.reports.rolls import landing_seed
from campaign.setup.line_up import assigned_starts
from campaign.setup.map_problems import require_playable
from campaign.setup.places import fitted, set_out
from campaign.state.locking import lock_as_arbiter, log, require_mustering
from campaign.state.map_rows import atlas_of, store_chart
from campaign.state.position import Position
from campaign.state.rule_options import set_options
from campaign.turns.resolution import Resolution
from rulesets.dice import SeededDice
from rulesets.island.landing import draw_starts, gathered
from rulesets.systems.files import preset
from rulesets.systems.system import System
from supplyline.accounts.models import User
from supplyline.refusal import Refused


@transaction.atomic
def create(
    *, name: str, by: User, chart: Chart | None = None, system: System | None = None, **options: Any
) -> Campaign:
    """With no `system` it is the island. `options` are as a form has checked them."""
    campaign = Campaign(name=name)
    campaign.rules = (system or preset("island")).as_data()
    set_options(campaign, options)
    campaign.save()
    Member.objects.create(campaign=campaign, user=by, is_arbiter=True)
    if chart:
        store_chart(campaign, fitted(campaign.system, chart))
    return campaign


@transaction.atomic
def change_map(*, campaign_id: int, chart: Chart, by: User) -> None:
    """Takes a new map, or the same one with another centre or other start zones."""
    campaign = lock_as_arbiter(campaign_id, by)
    require_mustering(campaign)
    chart = fitted(campaign.system, chart, before=atlas_of(campaign).chart)
    centres = [chart.centre] if campaign.system.orders else []
    if not {*centres, *chart.starts} <= {zone.key for zone in chart.zones}:
        raise Refused(_("The centre and the start zones must be zones of this map."))
    if chart.centre in chart.starts:
        raise Refused(_("The centre cannot be a start zone."))
    store_chart(campaign, chart)


@transaction.atomic
def start(*, campaign_id: int, by: User) -> None:
    campaign = lock_as_arbiter(campaign_id, by)
    require_mustering(campaign)
    players = {p.key: p for p in campaign.players.seated().order_by("pk")}
    if campaign.system.orders:
        require_playable(atlas_of(campaign).chart, campaign.system)
    if len(players) < 2:
        raise Refused(_("A campaign needs at least two players. A bot will do for one."))
    require_opposition(campaign)
    if campaign.game:
        battle_game.require_room(campaign)
    for player in players.values():
        supply_ready_made(campaign, player)
    if campaign.system.places:
        set_out(campaign, len(players))
        if campaign.system.has_map:
            require_playable(atlas_of(campaign).chart, campaign.system, len(players))
    if campaign.system.orders:
        position = _land(campaign, players, by)
    else:
        log(campaign, "started", by=by)
        position = Position(campaign)
    campaign.status = Campaign.Status.RUNNING
    resolution = Resolution(position, None, timezone.now())
    resolution.open_turn(1)
    resolution.commit()


def _land(campaign: Campaign, players: Mapping[str, Player], by: User) -> Position:
    chart, geography, _names = atlas_of(campaign)
    if len(players) > len(chart.starts):
        raise Refused(
            _("There are %(players)d players but only %(starts)d start zones. Change the map.")
            % {"players": len(players), "starts": len(chart.starts)}
        )
    assigned, seed = assigned_starts(campaign), landing_seed(campaign)
    bag = sorted(set(_in_use(chart, len(players))) - set(assigned.values()))
    drawn = draw_starts([key for key in players if key not in assigned], bag, SeededDice(seed))
    teams = {key: player.team for key, player in players.items() if player.team}
    starts = gathered(geography, drawn, assigned, teams)
    zones = dict(campaign.zones.values_list("key", "pk"))
    Headquarters.objects.bulk_create(
        Headquarters(player=players[key], zone_id=zones[hq]) for key, hq in starts.items()
    )
    swapped = {"drawn": drawn} if teams else {}
    log(campaign, "landed", by=by, starts=starts, seed=seed, bag=bag, order=list(drawn), **swapped)

    position = Position(campaign)
    for key, hq in starts.items():
        position.change(position.zones[hq], owner_id=players[key].pk)
        position.change(position.players[key].detachment, zone_id=zones[hq])
    position.adopt(position.island())
    return position


def _in_use(chart: Chart, players: int) -> tuple[str, ...]:
    """With start zones to spare, a well-spread few; but never one that the arbiter left out."""
    if len(chart.starts) > players:
        spread = propose_starts(chart, players)
        if len(spread) == players and set(spread) <= set(chart.starts):
            return spread
    return chart.starts
