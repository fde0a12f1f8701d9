"""The places that the app makes when the arbiter has set none out."""

from collections import Counter

from django.utils.translation import gettext as _

from campaign.maps.chart import Chart, ChartZone
from campaign.models import Campaign
from campaign.state.map_rows import atlas_of, store_chart
from rulesets.dice import child_seed
from rulesets.systems.land import deal_kinds, make_land
from rulesets.systems.system import System


def set_out(campaign: Campaign, players: int) -> None:
    """As the campaign starts: makes its cards, or gives kinds to a map that has none."""
    rules, chart = campaign.system.places, atlas_of(campaign).chart
    assert rules is not None
    seed = child_seed(campaign.seed, "places")
    if rules.layout == "list" and not chart.zones:
        store_chart(campaign, made_cards(campaign.system, players, seed))
    elif rules.kinds and not any(zone.kind for zone in chart.zones):
        kinds = deal_kinds(rules, [zone.key for zone in chart.zones], chart.starts, seed)
        zones = tuple(zone.model_copy(update={"kind": kinds[zone.key]}) for zone in chart.zones)
        store_chart(campaign, chart.model_copy(update={"zones": zones}))


def made_cards(system: System, players: int, seed: str) -> Chart:
    """Each is named for its kind, with a number where there are several."""
    land = make_land(system, players, seed)
    many, seen = Counter(place.kind for place in land.places.values()), Counter[str]()
    cards = []
    for key, place in land.places.items():
        seen[place.kind] += 1
        name = place.kind[:1].upper() + place.kind[1:] or _("Place")
        name += f" {seen[place.kind]}" if many[place.kind] > 1 else ""
        cards.append(card(key, name).model_copy(update={"kind": place.kind}))
    return chart_of_cards(cards, tuple(land.starts))


def card(key: str, name: str) -> ChartZone:
    return ChartZone(key=key, name=name, outline="", x=0, y=0, room=0)


def chart_of_cards(cards: list[ChartZone], starts: tuple[str, ...]) -> Chart:
    return Chart(
        name="",
        width=1000,
        height=1000,
        coast="",
        zones=tuple(cards),
        borders=(),
        centre="",
        starts=starts,
    )
