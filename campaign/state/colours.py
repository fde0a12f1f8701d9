"""Who wears which colour. Teammates share their team's, each with a pattern of their own."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from battles.models import Side
from campaign.drawing.sides import COLOURS, SIDES
from campaign.models import Campaign, Player
from rulesets.systems.realm import Holder
from rulesets.systems.teams import team_names

HUES = len(COLOURS)


def team_colours(campaign: Campaign) -> dict[Holder, int]:
    """A team for which none was chosen has the first that is left."""
    chosen = campaign.team_colours
    hues = [*chosen, *(hue for hue in range(HUES) if hue not in chosen)]
    return dict(zip(team_names(campaign.system), hues, strict=False))


def free_colour(campaign: Campaign, team: Holder, taken: Iterable[int]) -> int:
    """A large team runs out of patterns, and then uses them again."""
    return _least_worn(team_colours(campaign).get(team), taken)


def recolour(campaign: Campaign, players: Sequence[Player], hues: Mapping[str, int]) -> None:
    """Gives these hues, by key. The other `players` keep their colours where those still suit."""
    wanted = {**hues, **{p.key: team_colours(campaign)[p.team] for p in players if p.team}}
    worn: dict[str, int] = {}
    for player in players:
        hue = player.colour % HUES
        suits = hue == wanted[player.key] if player.key in wanted else hue not in hues.values()
        if suits and player.colour not in worn.values():
            worn[player.key] = player.colour
    for player in sorted(players, key=lambda player: player.key not in wanted):
        if player.key not in worn:
            worn[player.key] = _least_worn(wanted.get(player.key), worn.values())
        if player.colour != worn[player.key]:
            player.colour = worn[player.key]
            player.save(update_fields=["colour"])
            sides = Side.objects.filter(battle__contest__turn__campaign=campaign, key=player.key)
            sides.update(colour=player.colour)


def _least_worn(hue: int | None, taken: Iterable[int]) -> int:
    colours = range(SIDES) if hue is None else range(hue, SIDES, HUES)
    return min(colours, key=Counter(taken).__getitem__)
