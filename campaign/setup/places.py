"""The places that the app makes when the arbiter has set none out."""

from collections import Counter

from django.utils.translation import gettext as _

from campaign.maps.chart import Chart, ChartZone
from campaign.maps.edits import with_kinds
from campaign.maps.hexes import hex_map
from campaign.maps.pierria import pierria
from campaign.models import Campaign
from campaign.state.land import add_homes
from campaign.state.map_rows import atlas_of, store_chart
from rulesets.dice import child_seed
from rulesets.systems.files import preset
from rulesets.systems.land import deal_kinds, make_land
from rulesets.systems.system import PlaceRules, System

USUAL_PLAYERS = 8


def set_out(campaign: Campaign, players: int) -> None:
    """As the campaign starts: makes its cards or hexes, or gives kinds to a map with none."""
    rules, chart = campaign.system.places, atlas_of(campaign).chart
    assert rules is not None
    seed = child_seed(campaign.seed, "places")
    if rules.layout == "list" and not chart.zones:
        store_chart(campaign, made_cards(campaign.system, players, seed))
    elif rules.layout == "list":
        add_homes(campaign, players, [zone.key for zone in chart.zones])
    elif not chart.zones:
        store_chart(campaign, hex_map(rules, players, seed))
    elif rules.kinds and not any(zone.kind for zone in chart.zones):
        kinds = deal_kinds(rules, [zone.key for zone in chart.zones], chart.starts, seed)
        store_chart(campaign, fitted(campaign.system, with_kinds(chart, kinds)))
    elif chart.centre:  # from before a change of rules
        store_chart(campaign, fitted(campaign.system, chart, before=chart))


def first_map(system: System, seed: str) -> Chart:
    """Until the arbiter chooses one."""
    return hex_map(system.places, USUAL_PLAYERS, seed) if system.places else pierria()


def any_land() -> PlaceRules:
    """The terrain of a map that is made for no campaign."""
    rules = preset("tile-empires").places
    assert rules is not None
    return rules


def fitted(system: System, chart: Chart, before: Chart | None = None) -> Chart:
    """A map of places has no centre. When its starts move, the kind of a home goes with them."""
    if not system.places:
        return chart
    home = system.places.home_kind
    kinds = {zone.key: zone.kind for zone in chart.zones}
    others = Counter(kind for kind in kinds.values() if kind != home)
    if home and any(kinds.values()):
        is_same = before and {zone.key for zone in before.zones} == kinds.keys()
        was = set(before.starts) if before and is_same else set()
        usual = max(others, key=others.__getitem__, default="")
        kinds |= {key: usual for key in was - set(chart.starts) if kinds[key] == home}
        kinds |= dict.fromkeys(set(chart.starts) - was, home)
    return with_kinds(chart, kinds).model_copy(update={"centre": ""})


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
