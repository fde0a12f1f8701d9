"""Each player's or team's points, turn by turn, from the scores in the log."""

from collections import Counter

from campaign.drawing.graph import Series
from campaign.models import Campaign, Turn
from campaign.reports.scenes import liveries
from campaign.visibility.access import ANYONE, Viewer
from campaign.visibility.events import events_seen_by


def scorelines(campaign: Campaign, viewer: Viewer = ANYONE) -> list[Series]:
    """Best first. Turn 0 is the landing, and a late joiner has no points before they came."""
    first = campaign.turns.filter(is_live=True, number=1)
    opening = first.values_list("opening", flat=True).first()
    landed = opening["layout"]["players"] if opening else {}
    totals = {0: {key: standing["points"] for key, standing in landed.items()}}
    scores = events_seen_by(campaign, viewer).filter(kind="score")
    scores = scores.filter(turn__is_live=True, turn__phase=Turn.Phase.DONE)
    column = "data__team_points" if campaign.system.teams else "data__points"
    totals.update(scores.order_by("pk").values_list("turn__number", column))
    if campaign.system.teams:
        teams = dict(campaign.players.values_list("key", "team"))
        totals[0] = sum((Counter({teams[k]: n}) for k, n in totals[0].items()), Counter[str]())
    turns = [totals.get(number) or {} for number in range(max(totals) + 1)]
    everyone = [
        Series(key, name, colour, [turn.get(key) for turn in turns])
        for key, (name, colour) in liveries(campaign).items()
        if any(key in turn for turn in turns)
    ]
    return sorted(everyone, key=lambda side: (side.points[-1] is None, -side.latest))
