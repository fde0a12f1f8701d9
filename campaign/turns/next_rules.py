"""Rules that wait for the next round."""

from campaign.models import Campaign
from campaign.state.land import land_from
from campaign.state.map_rows import atlas_of
from campaign.state.position import Position
from rulesets.events import Event, event
from rulesets.facts import Fact
from rulesets.systems.amendments import amended, stranded
from rulesets.systems.conflicts import KeyFault, calendar_conflicts
from rulesets.systems.state import State
from rulesets.systems.system import System


def obstacles(campaign: Campaign, new: System, state: State) -> list[KeyFault]:
    kinds = {zone.kind for zone in atlas_of(campaign).chart.zones} if new.places else ()
    on_dates = calendar_conflicts(new) if campaign.pace == Campaign.Pace.CALENDAR else []
    return [*on_dates, *stranded(campaign.system, new, state, kinds)]


def adopt(position: Position, state: State) -> tuple[State, list[Fact], list[Event]]:
    """Between two rounds. If play has since come to rest on the old rules, they stay."""
    campaign, old = position.campaign, position.campaign.system
    rules, campaign.next_rules = campaign.next_rules, None
    new = System.model_validate(rules)
    if faults := obstacles(campaign, new, state):
        campaign.draft_rules = campaign.draft_rules or rules
        campaign.save(update_fields=["next_rules", "draft_rules"])
        return state, [], [event("rules_lapsed", keys=", ".join(key for key, _cause in faults))]
    campaign.rules = rules
    campaign.save(update_fields=["rules", "next_rules"])
    facts: list[Fact] = [amended(old, new, state)]
    position.land = land_from(new, position.atlas.chart)
    island = state.island and state.island._replace(options=new.options(state.round + 1))
    return state.after(facts)._replace(land=position.land, island=island), facts, []
