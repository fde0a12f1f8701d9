"""A campaign's rolls, checked. Labels are spelt out here, so that old rolls outlive their rules."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import takewhile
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
        if data.get("old_seed") and event.kind != "rolled":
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


def book_audits(
    seed: str, events: Sequence[Event], players: RollNames, places: Mapping[str, str]
) -> list[Audit]:
    """The rolls behind draws, a ladder's order and counters. `players` are in order of joining."""
    titles = {"draw": _("The draw"), "start": _("At the start"), "scenario": _("Scenarios")}
    titles |= {
        "places": _("Places to start with"),
        "stake": _("Attackers and stakes"),
        "yields": _("Income from places"),
        "purchases": _("Who buys first, among equals"),
    }
    names = {**places, **players}
    audits = []
    for n, event in enumerate(events):
        if event.kind != "rolled":
            continue
        audits.append(audit := Audit(titles.get(event.data.get("what")) or _("Other rolls"), seed))
        with audit.reading():
            rolls, following = event.data["rolls"], events[n + 1 :]
            if event.data.get("old_seed"):
                faces = ", ".join(str(face) for _label, _sides, face in rolls)
                audit.checks.append(Check(audit.title, "imported", faces))
                continue
            lots = [roll for roll in rolls if roll[0].startswith(("draw / ", "ladder / "))]
            if lots:
                _lots(audit, lots, following, players)
            for label, sides, face in (roll for roll in rolls if roll not in lots):
                parts = label.split(" / ")
                whose = [names[part] for part in parts if part in names]
                what = ", ".join(whose) or _about_places(parts, following, players) or label
                audit.die(what, label, face, sides)
    return audits


def _about_places(parts: Sequence[str], following: Sequence[Event], players: RollNames) -> str:
    if parts[0] in ("places", "purchases") and parts[-1].isdigit():
        return _("Lot %(number)d") % {"number": int(parts[-1])}
    staked = (e.data for e in following if e.kind == "staked" and e.data["game"] == parts[-1])
    if parts[0] not in ("attacker", "stake") or not (game := next(staked, None)):
        return ""
    words = _("The stake: %(sides)s") if parts[0] == "stake" else _("The attacker: %(sides)s")
    return words % {"sides": ", ".join(players[key] for key in game["sides"])}


def _lots(
    audit: Audit, lots: Sequence[Sequence[Any]], following: Sequence[Event], players: RollNames
) -> None:
    """Names drawn from a bag. Who was in it is known from what the draw led to."""
    label = lots[0][0].rpartition(" / ")[0]
    is_ladder = label.startswith("ladder")
    if is_ladder:
        took_part = following[0].data["players"]
    else:
        made = takewhile(lambda e: e.kind in ("paired", "bye") or _is_dealing(e), following)
        took_part = [
            key
            for event in made
            if event.kind == "bye" or event.data.get("source") == "draw"
            for key in event.data.get("sides") or [event.data["player"]]
        ]
    bag = [key for key in players if key in took_part]
    what = _("Rung %(number)d") if is_ladder else _("Lot %(number)d")
    if len(bag) != len(lots):  # a round robin draws lots only for those whom its circle strands
        for n, (each, sides, face) in enumerate(lots, 1):
            audit.die(what % {"number": n}, each, face, sides)
        return
    audit.note = _("Names are drawn one by one from what is left of this bag: %(players)s.") % {
        "players": ", ".join(players[key] for key in bag)
    }
    if is_ladder:
        audit.title, recorded = _("The ladder’s order"), took_part
    else:
        audit.note += " " + _("Their order breaks every tie in choosing the pairs and the bye.")
        left = list(bag)
        recorded = [left.pop(face - 1) for _label, _sides, face in lots]
    above = int(label.rpartition(" / ")[2]) if is_ladder else 0
    drawn = shuffled(bag, audit, label)
    for n, (key, was, throw) in enumerate(zip(drawn, recorded, audit.throws, strict=True), 1):
        audit.throws = [throw]
        audit.compare(what % {"number": above + n}, players[key], players[was])


def _is_dealing(event: Event) -> bool:
    return event.kind == "staked" or (event.kind == "rolled" and event.data["what"] != "draw")


def landing_audit(landed: Mapping[str, Any], players: RollNames, zones: RollNames) -> Audit:
    audit = Audit(_("Start zones"), landed["seed"])
    with audit.reading():
        audit.note = _("Each player in turn draws from what is left of this bag: %(zones)s.") % {
            "zones": ", ".join(zones[key] for key in landed["bag"])
        }
        if assigned := [players[key] for key in landed["starts"] if key not in landed["order"]]:
            chose = _("The arbiter chose the start of %(players)s.")
            audit.note += " " + chose % {"players": ", ".join(assigned)}
        if "drawn" in landed:
            audit.note += " " + _("Rivals then swap starts while that brings teammates closer.")
        drawn, recorded = (
            shuffled(landed["bag"], audit, "start"),
            landed.get("drawn", landed["starts"]),
        )
        throws = audit.throws
        for key, zone, throw in zip(landed["order"], drawn, throws, strict=False):
            audit.throws = [throw]
            audit.compare(players[key], zones[zone], zones[recorded[key]])
    return audit
