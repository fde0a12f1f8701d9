"""A campaign's rows as the rules see them, and the way back. A fixed number of queries each way."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from functools import cached_property
from itertools import chain
from operator import attrgetter
from typing import Any, cast

from django.db.models import Model

from battles.forces import Force
from campaign.models import (
    Campaign,
    Contest,
    Fighter,
    Fortification,
    Player,
    Turn,
    Zone,
)
from campaign.state.land import land_from
from campaign.state.shelves import CONDITION, CampaignShelf, ZoneRow
from campaign.state.snapshots import Layout, Lists, Snapshot, Standing
from rulesets.island import state as pieces
from rulesets.island.score import points
from rulesets.island.supply import supply_line
from rulesets.systems.book import Book
from rulesets.systems.land import Land
from rulesets.systems.state import Entrant, Stage, State, with_earnings


class Position:
    """It holds every list, so only `campaign.visibility.sight` may show it to anyone."""

    def __init__(self, campaign: Campaign, shelf: CampaignShelf | None = None) -> None:
        self.campaign = campaign
        self._shelf = shelf or CampaignShelf([campaign], is_for_writing=True)
        self.atlas = self._shelf.atlases[campaign.pk]
        rows: list[Any] = self._shelf.players[campaign.pk]
        self.players: dict[str, Player] = {player.key: player for player in rows}
        self._has_requests = any(player.has_requests for player in rows)
        self._zone_rows = zones = self._shelf.zones[campaign.pk]
        self.works = {zone.key: zone.built_in for zone in zones if zone.built_in is not None}
        self.zone_rules = {zone.key: zone.rules for zone in zones if zone.rules}
        self.keys = {player.pk: key for key, player in self.players.items()}
        self._changed: dict[type[Model], dict[Model, set[str]]] = defaultdict(dict)
        self._new_works: list[Fortification] = []

    @cached_property
    def zones(self) -> dict[str, Zone]:
        """Made when first wanted, since only a write needs models."""
        fields = "id", "campaign_id", "key", "rules", "owner_id"
        return {
            z.key: Zone.from_db(
                Zone.objects.db, fields, (z.pk, z.campaign_id, z.key, z.rules, z.owner_id)
            )
            for z in self._zone_rows
        }

    @cached_property
    def fighters(self) -> dict[str, list[Fighter]]:
        """Read when first wanted, since a page or an order needs only their conditions."""
        found: dict[str, list[Fighter]] = {key: [] for key in self.players}
        serving = Fighter.objects.filter(player__in=list(self.keys), is_retired=False)
        for fighter in serving.order_by("position", "number"):
            found[self.keys[fighter.player_id]].append(fighter)
        return found

    def island(self, turn_number: int = 1) -> pieces.Island:
        """Before the campaign starts, nobody is on it."""
        system = self.campaign.system
        zones: Iterable[Zone | ZoneRow] = self._zone_rows
        if "zones" in vars(self):  # and so may have changed in memory
            zones = self.zones.values()
        zone_keys: dict[int | None, str] = {zone.pk: zone.key for zone in zones}
        conditions = self._conditions() if system.orders else {}
        players = {
            key: pieces.Player(
                key,
                hq=zone_keys[player.headquarters.zone_id],
                at=zone_keys.get(player.detachment.zone_id),
                models=conditions[key],
                bonus=player.bonus,
            )
            for key, player in self.players.items()
            if system.orders and hasattr(player, "headquarters")
        }
        owners = {zone.key: self.keys[zone.owner_id] for zone in zones if zone.owner_id}
        works = frozenset(self.works)
        options = system.options(turn_number) if system.orders else pieces.Options()
        away = frozenset(key for key in players if turn_number in self.players[key].away_rounds)
        geography = self.atlas.geography
        teams = {key: row.team for key, row in self.players.items() if system.teams and row.team}
        island = pieces.Island(geography, options, players, owners, works, turn_number, away, teams)
        return with_earnings(island, self.book) if players and system.counters else island

    def consents_awaited(self) -> dict[int, int]:
        """Each judge's oldest request, by their account's id."""
        rows = self._shelf.judges[self.campaign.pk] if self._has_requests else []
        return {user_id: request_id for _campaign, user_id, request_id in rows}

    @cached_property
    def book(self) -> Book:
        return self._shelf.books[self.campaign.pk]

    @cached_property
    def land(self) -> Land | None:
        return land_from(self.campaign.system, self.atlas.chart)

    def entrants(self, number: int) -> dict[str, Entrant]:
        """Off the map an empty seat sits out, so that nobody is drawn against it."""
        taken = sum(not (row.is_vacant or row.has_left) for row in self.players.values())
        sits_out = taken > 1 and not self.campaign.system.orders
        return {
            key: Entrant(
                row.has_left,
                number in row.away_rounds or (sits_out and row.is_vacant),
                row.bot_orders,
                row.team if self.campaign.system.teams else "",
                row.landing_zone,
            )
            for key, row in self.players.items()
        }

    def state(self, turn: Turn | None, contests: Iterable[Contest] | None = None) -> State:
        """As the rules see the campaign. To advance it, give the turn's `contests`."""
        number = turn.number if turn else 1
        battles = {contest.game: contest.value for contest in contests or () if contest.zone_id}
        return State(
            seats=self.entrants(number),
            book=self.book if contests is None else self.book.with_battles(number, battles),
            round=number,
            stage=cast(Stage, turn.phase) if turn else "new",
            winners=tuple(key for key, row in self.players.items() if row.has_won),
            island=self.island(number) if self.campaign.system.orders else None,
            initiative=turn.initiative if turn else (),
            contests=battles,
            names=self._names() if self.campaign.system.tables_for("cut_off") else {},
            land=self.land,
        )

    def states_of(self, key: str) -> list[str]:
        return [condition.state for condition in self._conditions()[key].values()]

    def unlisted(self) -> list[str]:
        """The players who have entered no detachment."""
        return [key for key, models in self._conditions().items() if not models]

    def force(self, key: str, *, garrison: bool = False) -> Force:
        detachment = self.players[key].detachment
        return Force(
            models=tuple(f.fielded() for f in self.fighters[key] if f.in_garrison == garrison),
            extras=detachment.garrison_extras if garrison else detachment.extras,
        )

    def layout(self, island: pieces.Island) -> Layout:
        totals = points(island)
        standings = {}
        for key, player in island.players.items():
            line = self.players[key].supply_line
            standings[key] = Standing(
                hq=player.hq,
                at=player.at,
                points=totals[key],
                is_supplied=line.is_supplied and island.holds_hq(player),
                has_fought=self.players[key].detachment.has_fought,
                route=line.route,
                broken_at=line.broken_at or None,
                bonus=player.bonus,
            )
        return Layout(owners=dict(island.owners), fortified=self.works, players=standings)

    def snapshot(self, island: pieces.Island) -> dict[str, Any]:
        lists = {
            key: Lists(
                detachment=self.force(key),
                garrison=self.force(key, garrison=True),
                modifiers={
                    k: model.modifier for k, model in player.models.items() if model.modifier
                },
                last_number=vars(self.players[key])["last"] or 0,
            )
            for key, player in island.players.items()
        }
        layout, rules = self.layout(island), self.campaign.rules
        snapshot = Snapshot(version=1, layout=layout, lists=lists, rules=rules)
        return snapshot.model_dump(mode="json", exclude_unset=True)

    def adopt(self, island: pieces.Island, contested: Collection[str] = ()) -> None:
        """Makes the rows in memory say what `island` says."""
        for key, zone in self.zones.items():
            owner = island.owners.get(key)
            self.change(zone, owner_id=self.players[owner].pk if owner else None)
        for key in sorted(island.fortified - self.works.keys()):
            self.works[key] = island.turn
            self._new_works.append(Fortification(zone=self.zones[key], built_in=island.turn))
        for key, player in island.players.items():
            row = self.players[key]
            self.change(row, bonus=player.bonus)
            self.change(row.detachment, zone_id=self.zones[player.at].pk if player.at else None)
            route, broken_at = supply_line(island, player, frozenset(contested))
            self.change(row.supply_line, route=list(route), broken_at=broken_at or "")
            for fighter in self.fighters[key]:
                if not fighter.in_garrison:
                    state, marks, modifier = player.models[fighter.key]
                    self.change(fighter, state=state, marks=list(marks), modifier=modifier)

    def change(self, row: Model, **values: Any) -> None:
        for name, value in values.items():
            if getattr(row, name) != value:
                setattr(row, name, value)
                self._changed[type(row)].setdefault(row, set()).add(name)

    def save(self) -> None:
        for table, rows in self._changed.items():
            table._default_manager.bulk_update(rows, sorted(set().union(*rows.values())))
        Fortification.objects.bulk_create(self._new_works)
        self._changed.clear()
        self._new_works.clear()

    def _names(self) -> dict[tuple[str, str], str]:
        return {(key, f.key): f.name for key, fighters in self.fighters.items() for f in fighters}

    def _conditions(self) -> dict[str, dict[str, pieces.Condition]]:
        if "fighters" in vars(self):  # and so may have changed in memory
            everyone = chain.from_iterable(self.fighters.values())
            rows = [attrgetter(*CONDITION)(f) for f in everyone if not f.in_garrison]
        else:
            rows = [row for pk in self.keys for row in self._shelf.conditions[pk]]
        found: dict[str, dict[str, pieces.Condition]] = {key: {} for key in self.players}
        for player_id, number, state, marks, modifier in rows:
            condition = pieces.Condition(state, tuple(marks), modifier)
            found[self.keys[player_id]][str(number)] = condition
        return found
