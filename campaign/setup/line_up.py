"""The teams themselves, and the colours and starts that an arbiter assigns."""

from collections.abc import Mapping, Sequence
from math import ceil
from typing import Any, NamedTuple

from django.db import transaction
from django.utils.translation import gettext as _

from campaign.models import Campaign
from campaign.people.seats import require_unfinished, seat_at
from campaign.people.teams import fit_to_teams
from campaign.state.colours import recolour, team_colours
from campaign.state.locking import lock_as_arbiter, log, require_mustering, touch
from campaign.state.map_rows import atlas_of
from campaign.state.rule_options import set_options
from campaign.state.system_files import fault_words
from rulesets.island.state import Options
from rulesets.systems.conflicts import BadSystem, checked
from rulesets.systems.realm import Holder
from rulesets.systems.teams import team_names
from supplyline.accounts.models import User
from supplyline.refusal import Refused


class TeamPlan(NamedTuple):
    key: Holder  # empty for a new team
    name: str
    colour: int


@transaction.atomic
def set_teams(
    *, campaign_id: int, teams: Sequence[TeamPlan], players_choose: bool, by: User
) -> None:
    """With none, everyone plays for themselves. After the start they can only be restyled."""
    campaign = lock_as_arbiter(campaign_id, by)
    require_unfinished(campaign)
    old, names = team_names(campaign.system), [team.name for team in teams]
    if [team.key for team in teams] != list(old):
        require_mustering(campaign)
    if len(teams) == 1:
        raise Refused(_("Name at least two teams, or none."))
    if len({team.colour for team in teams}) < len(teams):
        raise Refused(_("Give each team a colour of its own."))
    usual_target = _target(campaign)
    for column in ("rules", "next_rules", "draft_rules"):
        if rules := getattr(campaign, column):
            setattr(campaign, column, _with_teams(rules, names))
    try:
        campaign.rules = checked(campaign.rules).as_data()
    except BadSystem as bad:
        raise Refused(" ".join(f"{words}." for words in fault_words(bad.faults))) from None
    if len(teams) != len(old) and campaign.options.points_to_win == usual_target:
        set_options(campaign, {"points_to_win": _target(campaign)})
    campaign.team_colours = [team.colour for team in teams]
    campaign.players_choose_teams = players_choose
    touch(campaign, "rules", "next_rules", "draft_rules", "team_colours", "players_choose_teams")
    keys = zip(teams, team_names(campaign.system), strict=True)
    fit_to_teams(campaign, {team.key: key for team, key in keys if team.key})
    if names != list(old.values()):
        log(campaign, "teams_named", by=by, team_names=names)


def plans_of(campaign: Campaign) -> list[TeamPlan]:
    colours = team_colours(campaign)
    return [TeamPlan(key, name, colours[key]) for key, name in team_names(campaign.system).items()]


@transaction.atomic
def assign_colours(*, campaign_id: int, hues: Mapping[str, int], by: User) -> None:
    """Whoever else wore one of these hues is given another."""
    campaign = lock_as_arbiter(campaign_id, by)
    if campaign.system.teams:
        raise Refused(_("Each player wears their team’s colour."))
    recolour(campaign, list(campaign.players.seated().order_by("pk")), hues)
    touch(campaign)


@transaction.atomic
def assign_starts(*, campaign_id: int, starts: Mapping[str, str], by: User) -> None:
    """An empty one is left to the draw."""
    campaign = lock_as_arbiter(campaign_id, by)
    require_mustering(campaign)
    offered = starts_on_offer(campaign)
    if any(start and start not in offered for start in starts.values()):
        raise Refused(_("Nobody can start there. The map may have changed."))
    for key, start in starts.items():
        player = seat_at(campaign, key)
        player.landing_zone = start
        player.save(update_fields=["landing_zone"])
    taken = list(assigned_starts(campaign).values())
    if twice := [start for start in taken if taken.count(start) > 1]:
        raise Refused(_("Two players cannot both start in %(zone)s.") % {"zone": offered[twice[0]]})
    log(campaign, "starts_assigned", by=by, players=list(starts))


def starts_on_offer(campaign: Campaign) -> dict[str, str]:
    """Their names, by key. Places that are made at the start cannot be assigned before it."""
    system, atlas = campaign.system, atlas_of(campaign)
    if system.orders:
        return {key: atlas.names[key] for key in atlas.chart.starts}
    return atlas.names if system.places and system.places.start else {}


def assigned_starts(campaign: Campaign) -> dict[str, str]:
    rows = campaign.players.seated().filter(landing_zone__in=starts_on_offer(campaign))
    return dict(rows.order_by("pk").values_list("key", "landing_zone"))


def _with_teams(rules: Mapping[str, Any], names: Sequence[str]) -> dict[str, Any]:
    others = {key: part for key, part in rules.items() if key != "teams"}
    return {**rules, "teams": {"names": list(names)}} if names else others


def _target(campaign: Campaign) -> int:
    """Members' points are added up, so a team needs a third more than its even share of the map."""
    usual, system = Options().points_to_win, campaign.system
    if not (system.orders and system.teams):
        return usual
    worth = len(atlas_of(campaign).names) - 1 + system.orders.centre_points
    return max(usual, ceil(4 * worth / (3 * len(system.teams.names))))
