"""What the database says happened, as values that hold no row's id and no time."""

from django.db.models import Q, QuerySet

from battles.models import Battle
from campaign.archive.values import row_ids
from campaign.models import Campaign, Event, Injury
from campaign.state.position import Position
from supplyline.mail.models import Letter
from tools.drill.checks import Arrival, Move


def ending(campaign: Campaign) -> dict[str, object]:
    campaign.refresh_from_db()
    position = Position(campaign)
    turns = campaign.turns.order_by("number")
    battles = Battle.objects.filter(contest__turn__campaign=campaign).order_by("pk")
    injuries = Injury.objects.filter(turn__campaign=campaign).order_by("pk")
    named = Q(subject__regex=rf"{campaign.name}(\D|$)")
    return {
        "status": campaign.status,
        "position": position.snapshot(position.island()),
        "winners": [key for key, player in position.players.items() if player.has_won],
        "turns": list(turns.values_list("number", "phase", "seed", "opening", "closing")),
        "log": [
            (
                number,
                kind,
                {name: data[name] for name in data.keys() - {"reported", *row_ids(kind)}},
            )
            for number, kind, data in campaign.events.values_list("turn__number", "kind", "data")
        ],
        "battles": list(battles.values_list("place", "seed", "result")),
        "injuries": list(injuries.values_list("turn__number", "name", "die", "fate")),
        "letters": sorted(Letter.objects.filter(named).values_list("kind", "address", "subject")),
    }


def carried_out() -> set[Move]:
    """By the log that each resolution wrote, not by the orders that were stored."""
    events = Event.objects.filter(kind__in=["scout", "fortify", "fall_back", "hold", "retreat"])
    rows = events.values_list("campaign__name", "turn__number", "kind", "data")
    return {
        Move(campaign, turn, data["player"], verb, "" if verb == "hold" else data["zone"])
        for campaign, turn, verb, data in rows
    }


def scored_turns(campaign: Campaign) -> list[int]:
    kind = "score" if campaign.system.orders else "round_closed"
    return list(campaign.events.filter(kind=kind).values_list("turn__number", flat=True))


def envelopes(letters: QuerySet[Letter]) -> set[Arrival]:
    return {Arrival(*row) for row in letters.values_list("message_id", "address")}
