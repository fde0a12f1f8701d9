"""The rows of one campaign or of hundreds. Each table is read once for all, when first wanted."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from operator import attrgetter, itemgetter
from typing import Any, NamedTuple

from django.db.models import Exists, F, OuterRef, Subquery

from battles.hexes.series_sight import side_to_move
from battles.models import Side
from campaign.models import (
    Campaign,
    ConsentRequest,
    Fighter,
    Judge,
    Order,
    Player,
    PurchaseList,
    Retreat,
    Turn,
    Zone,
)
from campaign.state.book import books_of
from campaign.state.grouping import grouped
from campaign.state.map_rows import Atlas, atlases_of
from rulesets.island.state import Condition
from rulesets.systems.book import Book

CONDITION = ("player_id", "number", *Condition._fields)


class ZoneRow(NamedTuple):
    """A model for each of 2,000 zones would be most of a page's cost."""

    campaign_id: int
    pk: int
    key: str
    owner_id: int | None
    rules: str
    built_in: int | None


class CampaignShelf:
    """Each table is by campaign id. Only a write needs the players' accounts and whole lists."""

    def __init__(self, campaigns: Iterable[Campaign], *, is_for_writing: bool = False) -> None:
        self.campaigns = {campaign.pk: campaign for campaign in campaigns}
        self.is_for_writing = is_for_writing

    @cached_property
    def atlases(self) -> dict[int, Atlas]:
        return atlases_of(self.campaigns.values())

    @cached_property
    def books(self) -> dict[int, Book]:
        return books_of(self.campaigns)

    @cached_property
    def latest_turns(self) -> dict[int, Turn]:
        live = Turn.objects.filter(is_live=True).order_by("-number")
        if len(self.campaigns) == 1:  # every page's case, for half the work
            rows = live.filter(campaign__in=self.campaigns)[:1]
        else:
            latest = Subquery(live.filter(campaign=OuterRef("pk")).values("pk")[:1])
            rows = live.filter(
                pk__in=Campaign.objects.filter(pk__in=self.campaigns).values(n=latest)
            )
        for turn in rows:
            turn.campaign = self.campaigns[turn.campaign_id]
        return {turn.campaign_id: turn for turn in rows}

    @cached_property
    def turn_shelf(self) -> "TurnShelf":
        has_duels = any(campaign.game for campaign in self.campaigns.values())
        return TurnShelf(self.latest_turns.values(), has_duels=has_duels)

    @cached_property
    def players(self) -> dict[int, list[Player]]:
        asked = ConsentRequest.objects.filter(campaign=OuterRef("campaign"))
        seated = Player.objects.seated().filter(campaign__in=self.campaigns).order_by("pk")
        rows: Any = seated.annotate(has_requests=Exists(asked))  # saves most pages a query
        if self.is_for_writing or self._keep_lists:
            rows = rows.select_related("headquarters", "detachment", "supply_line")
        if self.is_for_writing:
            enlisted = Fighter.objects.filter(player=OuterRef("pk"), is_abandoned=False)
            last = Subquery(enlisted.order_by("-number").values("number")[:1])
            rows = rows.select_related("user").annotate(last=last)
        for player in rows:
            player.campaign = self.campaigns[player.campaign_id]
        return grouped(rows, attrgetter("campaign_id"))

    @cached_property
    def judges(self) -> dict[int, list[tuple[int, int, int]]]:
        """Who is asked for consent, and to which request. The oldest comes last."""
        asked = Judge.objects.awaited().filter(request__campaign__in=self.campaigns)
        rows = asked.order_by("-request").values_list("request__campaign", "user", "request")
        return grouped(rows, itemgetter(0))

    @cached_property
    def zones(self) -> dict[int, list[ZoneRow]]:
        mapped = [pk for pk, atlas in self.atlases.items() if atlas.names]
        if not mapped:
            return defaultdict(list)
        columns = (*ZoneRow._fields[:-1], "fortification__built_in")
        rows = Zone.objects.filter(campaign__in=mapped).values_list(*columns)
        return grouped(map(ZoneRow._make, rows), attrgetter("campaign_id"))

    @cached_property
    def conditions(self) -> dict[int, list[tuple[Any, ...]]]:
        """Of each detachment's models, by player id."""
        players = [player.pk for theirs in self.players.values() for player in theirs]
        serving = Fighter.objects.filter(player__in=players, is_retired=False, in_garrison=False)
        rows = serving.order_by("position", "number").values_list(*CONDITION)
        return grouped(rows, itemgetter(0))

    @property
    def _keep_lists(self) -> bool:
        return any(campaign.system.keeps_lists for campaign in self.campaigns.values())


class TurnShelf:
    """Each table is by turn id."""

    def __init__(self, turns: Iterable[Turn], *, has_duels: bool = True) -> None:
        self.ids = [turn.pk for turn in turns]
        self.has_duels = has_duels

    @cached_property
    def orders(self) -> dict[int, list[Order]]:
        return grouped(Order.objects.filter(turn__in=self.ids), attrgetter("turn_id"))

    @cached_property
    def retreats(self) -> dict[int, list[Retreat]]:
        rows = Retreat.objects.filter(turn__in=self.ids).order_by("pk")
        return grouped(rows, attrgetter("turn_id"))

    @cached_property
    def purchases(self) -> dict[int, list[PurchaseList]]:
        rows = PurchaseList.objects.filter(turn__in=self.ids).order_by("player")
        return grouped(rows, attrgetter("turn_id"))

    @cached_property
    def sides(self) -> dict[int, list[Side]]:
        """Battle by battle, with `table_phase` and, where there are duels, `to_move`."""
        rows: Any = (
            Side.objects.filter(battle__contest__turn__in=self.ids)
            .select_related("battle__contest", "battle__meeting")
            .annotate(table_phase=F("battle__table__state__phase"))
            .defer("detachment", "garrison")
            .order_by("battle_id", "pk")
        )
        if self.has_duels:
            rows = rows.annotate(to_move=side_to_move())
        return grouped(rows, attrgetter("battle.contest.turn_id"))
