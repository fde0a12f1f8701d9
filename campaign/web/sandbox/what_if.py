"""What if: plays the rest of a turn with made-up choices. It stores nothing, and rolls no dice."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from campaign import models
from campaign.models import Campaign
from campaign.reports.game_words import GAMES
from campaign.reports.wording import Narrator, ToldEvent
from campaign.state.position import Position
from campaign.visibility.sight import CampaignSight, TurnSeen, island_seen_by
from rulesets.facts import Fact
from rulesets.island import facts
from rulesets.island.contests import ContestedZone
from rulesets.island.orders import HOLD, Order, legal_orders
from rulesets.island.state import Island
from rulesets.results import VOID, Result
from rulesets.systems.book import battle_key
from rulesets.systems.rounds import advance
from rulesets.systems.state import Entrant, Inputs

# These would show a die that nobody rolled, or models that are not known.
_UNTOLD = ("cover", "injury", "resupplied", "event_opened", "event_lapsed")


class BattleKey(NamedTuple):
    zone: str
    is_event: bool


@dataclass(frozen=True)
class WhatIf:
    """Where one is missing, a player holds, a battle is drawn and a retreat takes its default."""

    orders: Mapping[str, Order]
    winners: Mapping[BattleKey, str | None]
    retreats: Mapping[str, str]


@dataclass(frozen=True)
class Imagined:
    orders: dict[str, list[Order]]  # what each player could order
    battles: dict[BattleKey, ContestedZone]
    retreats: dict[str, list[str]]  # where each beaten detachment could go
    taken: WhatIf  # those that were used, with the defaults filled in
    island: Island  # as the turn would end
    winners: list[str]
    lines: list[ToldEvent]
    injury_rolls: int  # that the viewer would have to make


class _BestDice:
    def roll(self, sides: int, label: str) -> int:
        return sides


def known_choices(sight: CampaignSight) -> WhatIf:
    """What has really been chosen, as far as this viewer knows."""
    orders, retreats = {**sight.open_orders, **sight.team_orders}, {}
    if sight.me and sight.my_order:
        orders[sight.me.key] = sight.my_order
    if sight.me and sight.my_retreat:
        retreats[sight.me.key] = sight.my_retreat
    winners = {BattleKey(b.zone, b.is_event): b.winner for b in sight.battles}
    return WhatIf(orders, winners, retreats)


def imagine(campaign: Campaign, sight: CampaignSight, turn: TurnSeen, choices: WhatIf) -> Imagined:
    mine = sight.me.key if sight.me else None
    row = campaign.turns.get(pk=turn.id)
    state = Position(campaign).state(row, row.contests.order_by("pk"))
    assert state.island is not None
    # Anyone may be imagined to choose a retreat, and a game that no order made is left out.
    seats = {key: Entrant(seat.has_left, team=seat.team) for key, seat in state.seats.items()}
    state = state._replace(island=island_seen_by(state.island, mine), seats=seats)
    legal: dict[str, list[Order]] = {}
    if state.stage == "orders" and state.island:
        legal = {k: found for k in turn.initiative if (found := legal_orders(state.island, k))}
    orders = {key: choices.orders.get(key, HOLD) for key in legal}
    battles: dict[BattleKey, ContestedZone] = {}
    winners: dict[BattleKey, str | None] = {}
    events: list[Fact] = []
    while state.stage != "done":
        results = {game.key: VOID for game in state.book.open_games()}
        for key, contest in state.contests.items() if state.stage == "battles" else ():
            battle = BattleKey(contest.zone, key != battle_key(turn.number, contest.zone))
            winner = choices.winners.get(battle)
            battles[battle], winners[battle] = (
                contest,
                winner if winner in contest.fighting else None,
            )
            results[key] = Result(winners[battle])
        inputs = Inputs(True, True, results, {}, orders, turn.announced, choices.retreats)
        state, told, _awaiting = advance(campaign.system, state, inputs, _BestDice())
        events += told
    island = state.island
    assert island is not None
    leaving = [e.player for e in events if isinstance(e, facts.Retreated | facts.WentOut)]
    places = {key: island.land_of(key) for key in leaving}
    narrator = Narrator(
        campaign.system, {key: seat.name for key, seat in sight.seats.items()}, sight.zone_names
    )
    told = [each for each in events if each.kind not in (*_UNTOLD, *GAMES)]
    return Imagined(
        orders=legal,
        battles=battles,
        retreats=places,
        taken=WhatIf(orders, winners, {key: island.players[key].at or "" for key in places}),
        island=island,
        winners=list(state.winners),
        lines=narrator.tell(models.Event(kind=each.kind, data=each.data) for each in told),
        injury_rolls=sum(each.kind == "injury" for each in events),
    )
