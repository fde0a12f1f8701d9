"""A campaign's rolls, checked. Labels are spelt out here, so that old rolls outlive their rules."""

from collections.abc import Iterable, Mapping
from typing import Any

from django.utils.translation import gettext as _

from battles.core.audit import Audit, Check
from battles.web.battle.rolls import RollNames
from campaign.models import Campaign, Event
from rulesets.dice import child_seed, shuffled


def landing_seed(campaign: Campaign) -> str:
    """Secret until the campaign starts, when the log keeps it with the draw."""
    return child_seed(campaign.seed, "landing")


def turn_audits(
    seed: str, events: Iterable[Event], players: RollNames, zones: RollNames
) -> list[Audit]:
    initiative = Audit(_("Initiative"), seed)
    cover = Audit(_("Cover"), seed)
    injuries = Audit(_("Injuries"), seed)
    for event in events:
        data = event.data
        if data.get("old_seed"):
            audit = {"initiative": initiative, "cover": cover}.get(event.kind, injuries)
            dice = ", ".join(map(str, data.get("dice") or [data.get("die")]))
            audit.checks.append(Check(players[data.get("player", "")], "imported", dice))
        elif event.kind == "initiative":
            with initiative.reading():
                for n, die in enumerate(data["dice"], 1):
                    what = players[data["player"]]
                    if n > 1:
                        what = _("%(player)s, to break a tie") % {"player": what}
                    initiative.die(what, f"initiative / {data['player']} / {n}", die)
        elif event.kind == "cover":
            with cover.reading():
                cover.die(zones[data["zone"]], f"cover / {data['zone']}", data["die"])
        elif event.kind == "injury":
            with injuries.reading():
                who = {"side": players[data["player"]], "model": data["names"][0]}
                label = f"injury / {data['player']} / {data['model']}"
                injuries.die(_("%(side)s: %(model)s") % who, label, data["die"])
    return [initiative, cover, injuries]


def landing_audit(landed: Mapping[str, Any], players: RollNames, zones: RollNames) -> Audit:
    audit = Audit(_("Start zones"), landed["seed"])
    with audit.reading():
        audit.note = _("Each player in turn draws from what is left of this bag: %(zones)s.") % {
            "zones": ", ".join(zones[key] for key in landed["bag"])
        }
        drawn = shuffled(landed["bag"], audit, "start")
        throws = audit.throws
        for key, zone, throw in zip(landed["order"], drawn, throws, strict=False):
            audit.throws = [throw]
            audit.compare(players[key], zones[zone], zones[landed["starts"][key]])
    return audit
