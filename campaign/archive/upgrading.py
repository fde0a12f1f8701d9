"""Brings a campaign file of an earlier version up to the present one."""

from collections.abc import Iterator
from typing import Any

from campaign.archive.model_table import forces_in, records_in
from campaign.archive.values import Json
from campaign.models.campaigns import URBAN_WAR
from rulesets.island.state import wounds
from rulesets.systems.book import battle_key

MOST_WOUNDS = 200  # of one kind, on one model


def upgraded(document: Json) -> Json:
    """Whatever is not as version 1 had it is left for the schema to name."""
    campaign = document.get("campaign")
    if document.get("version") != 1 or not isinstance(campaign, dict):
        return document
    same = ("points_to_win", "centre_points", "hq_penalty", "owner_defends", "turn_limit")
    orders = {name: campaign.pop(name, None) for name in (*same, "open_orders")}
    orders |= {name: campaign.pop(f"{name}_limit", None) for name in ("detachment", "garrison")}
    orders["injury_table"] = [campaign.pop(f"{f}_up_to", None) for f in ("dead", "arm", "leg")]
    rounds = {"unplayed": campaign.pop("unplayed", None)}
    campaign["rules"] = {"rounds": rounds, "games": {"from": ["orders"]}, "orders": orders}
    campaign["table_game"] = URBAN_WAR
    numbers = {str(turn.get("key")): turn.get("number") for turn in records_in(document, "turns")}
    for contest in records_in(document, "contests"):
        number: Any = numbers.get(str(contest.get("turn")))
        zone, is_event = str(contest.get("zone")), bool(contest.get("is_event"))
        contest["game"] = battle_key(number, zone, is_event=is_event)
    for model in _models(document):
        counts = model.pop("arm", 0), model.pop("leg", 0)
        is_sound = all(isinstance(count, int) and 0 <= count <= MOST_WOUNDS for count in counts)
        model["marks"] = list(wounds(*counts)) if is_sound else None
    return {**document, "version": 2}


def _models(document: Json) -> Iterator[Json]:
    """Those that serve, and their copies in battles and in snapshots."""
    yield from records_in(document, "fighters")
    for holder, column in forces_in(document):
        yield from records_in(holder[column], "models")
