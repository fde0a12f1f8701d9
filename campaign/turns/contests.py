"""From a round's games to battles, and from their results back to the rules."""

from collections.abc import Mapping, Sequence
from datetime import datetime

from battles.core import letters
from battles.core.engagement import Engagement, open_all, save_settled
from battles.core.organisers import setting_of
from battles.core.teammates import parties
from battles.core.wording import stands_when
from battles.hexes import series
from battles.models import Battle, Side
from battles.outcome import Outcome
from battles.results import disputes
from battles.results.locking import carry_on
from battles.urban_war.ending import unsent_results
from campaign.armies.unit_records import for_battle, listed_in
from campaign.models import Campaign, Contest, Turn
from campaign.people.seat_battles import fights_as_bot
from campaign.state.list_limits import limit_in
from campaign.state.position import Position
from campaign.state.schedule import games_due
from campaign.turns import organiser
from rulesets.dice import child_seed
from rulesets.events import Event
from rulesets.facts import Fact
from rulesets.island import contests
from rulesets.island import facts as island
from rulesets.island.event_battles import EventCall, skirmish
from rulesets.results import Listed, Result
from rulesets.systems import games
from rulesets.systems.book import Book, Game, battle_key
from rulesets.systems.state import State
from rulesets.systems.system import System
from rulesets.systems.units import outing_of

_UNPLAYED = (Battle.SettledBy.VOID, Battle.SettledBy.UNPLAYED, Battle.SettledBy.FORFEIT)


def open_battles(
    position: Position,
    turn: Turn,
    state: State,
    facts: Sequence[Fact],
    calls: Sequence[EventCall] = (),
) -> list[Contest]:
    """One for each game that `facts` have made, in the same few queries. `state` is after them."""
    covers = {fact.zone: fact for fact in facts if isinstance(fact, island.CoverRolled)}
    called = {call.zone: call for call in (*turn.event_calls, *calls)}
    engagements, rows = [], []
    for game in (state.book.games[key] for key in _games_made(turn, facts)):
        terms = state.contests.get(game.key) or _terms(state, game)
        call = called[game.zone] if game.source == "event" else None
        label = f"{game.zone} / event {call.serial}" if call else game.zone or game.key
        cover = None if call else covers.get(game.zone)
        engagements.append(_engage(position, turn, state, game, terms, cover, label))
        rows.append(
            Contest(
                turn=turn,
                game=game.key,
                zone=position.zones.get(game.zone),
                battle=engagements[-1].battle,
                terms=terms._asdict(),
                is_event=bool(call),
                scenario=call.scenario if call else "",
            )
        )
    open_all(engagements)
    return Contest.objects.bulk_create(rows)


def call_off_battles(rows: Sequence[Contest], facts: Sequence[Fact]) -> None:
    """A game that the rules have dropped leaves no open battle behind."""
    dropped = {fact.game for fact in facts if isinstance(fact, games.CalledOff | games.Voided)}
    unsettled = {c.battle_id: c for c in rows if c.game in dropped and not c.battle.is_settled}
    engagements = Engagement.lock_all(Battle.objects.filter(pk__in=unsettled))
    for engagement in engagements:
        engagement.settle(Outcome(), Battle.SettledBy.VOID)
        unsettled[engagement.battle.pk].battle = engagement.battle
    _save_and_tell(engagements)


def settle_overdue(position: Position, turn: Turn, now: datetime, *, time_is_up: bool) -> bool:
    """Lets ripe reports stand and old disputes lapse and, at the close, applies the policy."""
    unsettled = Battle.objects.filter(contest__turn=turn).exclude(state=Battle.State.SETTLED)
    engagements = Engagement.lock_all(unsettled.select_related("contest"))
    is_closing = time_is_up and turn.phase == Turn.Phase.BATTLES
    scored = unsent_results(engagements) if is_closing else {}
    for engagement in engagements:
        battle = engagement.battle
        if battle.state == Battle.State.REPORTED:
            if is_closing or (battle.stands_at and battle.stands_at <= now):
                engagement.let_report_stand()
        elif battle.state == Battle.State.DISPUTED:
            if (ends := stands_when(battle)) and ends <= now:
                policy = policy_for(position, turn, battle.contest)
                disputes.lapse(engagement, is_drawn=policy == "draw")
        elif battle.pk in scored:
            engagement.settle(scored[battle.pk], Battle.SettledBy.UNDISPUTED)
        elif is_closing:
            people = [side for side in engagement.fighting if not side.is_bot]
            match policy_for(position, turn, battle.contest):
                case "dice":
                    engagement.settle_by_dice()
                case "void" | "carry" if len(parties(people)) < 2:
                    engagement.settle_by_dice()  # no bot will come to the next club night either
                case "draw":
                    engagement.settle(Outcome(), Battle.SettledBy.UNPLAYED)
                case "void":
                    engagement.settle(Outcome(), Battle.SettledBy.VOID)
    settled = [engagement for engagement in engagements if engagement.battle.is_settled]
    _save_and_tell(settled)
    return bool(settled)


def policy_for(position: Position, turn: Turn, contest: Contest) -> str:
    """What the close of the round would do with this game, if it were still unplayed."""
    terms, book = contest.value, position.book
    game = book.games.get(contest.game) or Game("", turn.number, "event", (), zone=terms.zone)
    return games.unplayed_policy(position.campaign.system, State({}, book, turn.number), game)


def resume_duels(campaign: Campaign) -> None:
    """For a battle that was reopened with its lists already locked."""
    unfought = Battle.objects.filter(contest__turn__campaign=campaign, state=Battle.State.OPEN)
    carry_on(unfought.exclude(game=""))


def result_of(battle: Battle) -> Result:
    outcome = Outcome.model_validate(battle.result)
    modifiers = [circumstance.modifier for circumstance in battle.named_circumstances]
    casualties = {
        side: {model: sum(modifiers[n] for n in ticked) for model, ticked in fallen.items()}
        for side, fallen in outcome.casualties.items()
    }
    return Result(
        outcome.winner, casualties, outcome.allies, outcome.margin, outcome.tallies, battle.is_void
    )


def with_lists(
    results: Mapping[str, Result], battles: Mapping[str, Battle], book: Book
) -> dict[str, Result]:
    """Adds who was listed, for the games that unit records have yet to take. Both are by game."""
    wanted = {
        battles[key].pk: key
        for key in results
        if battles[key].settled_by not in _UNPLAYED
        and not (key in book.games and all(outing_of(book, key, s) for s in book.games[key].sides))
    }
    listed: dict[str, dict[str, dict[str, Listed]]] = {key: {} for key in results}
    for side in Side.objects.filter(battle__in=wanted, forfeits=False):
        if force := side.detachment_force:
            listed[wanted[side.battle_id]][side.key] = listed_in(force)
    return {key: result._replace(listed=listed[key]) for key, result in results.items()}


def with_endings(facts: Sequence[Fact], fought: Sequence[Contest]) -> list[Event]:
    """Adds how each battle ended. The rules do not care, but whoever reads the report does."""
    battles = {(contest.value.zone, contest.is_event): contest.battle for contest in fought}
    quitters = Side.objects.filter(battle__in=battles.values(), has_conceded=True).order_by("key")
    told = []
    for fact in facts:
        data = fact.data
        if isinstance(fact, island.BattleWon | island.BattleDrawn):
            battle = battles[fact.zone, fact.is_event]
            conceded = [side.key for side in quitters if side.battle_id == battle.pk]
            role = "beaten" if isinstance(fact, island.BattleWon) else "sides"
            stayed = [key for key in data[role] if key not in conceded]
            data = {**data, role: stayed, "conceded": conceded, "how": str(battle.settled_by)}
        told.append(Event(fact.kind, data))
    return told


def battle_seed(campaign: Campaign, turn: Turn, label: str) -> str:
    """From the campaign's seed, which is never shown: an old battle's says nothing of a new one."""
    replay = f" / replay {campaign.rewinds}" if campaign.rewinds else ""
    return child_seed(campaign.seed, f"battle / {turn.number} / {label}{replay}")


def _games_made(turn: Turn, facts: Sequence[Fact]) -> list[str]:
    return [
        fact.game
        if isinstance(fact, games.Paired)
        else battle_key(turn.number, fact.zone, is_event=isinstance(fact, island.EventOpened))
        for fact in facts
        if isinstance(fact, games.Paired | island.Contested)
    ]


def _terms(state: State, game: Game) -> contests.ContestedZone:
    if state.island:
        return skirmish(state.island, game.sides)
    return contests.ContestedZone("", game.sides, game.sides, None, None, None, ())


def _save_and_tell(settled: Sequence[Engagement]) -> None:
    series.close(settled)
    told = [(engagement, list(engagement.entries)) for engagement in settled]
    save_settled(settled)
    for engagement, entries in told:
        letters.withdraw_stale(engagement.battle)
        letters.news(engagement, setting_of(engagement.battle), entries)


def _lists_in(system: System) -> Battle.Lists:
    if system.orders:
        return Battle.Lists.SECRET
    return Battle.Lists.OPEN if system.units else Battle.Lists.OPTIONAL


def _engage(
    position: Position,
    turn: Turn,
    state: State,
    game: Game,
    contest: contests.ContestedZone,
    cover: island.CoverRolled | None,
    label: str,
) -> Engagement:
    campaign, system = position.campaign, position.campaign.system
    battle = Battle(
        place=position.atlas.names.get(game.zone, ""),
        organiser=organiser.NAME,
        seed=battle_seed(campaign, turn, label),
        zone_rules=position.zones[game.zone].rules if game.zone else "",
        round=game.round,
        scenario=game.scenario,
        is_logged=game.source == "log",
        lists=_lists_in(system),
        circumstances=campaign.circumstances if system.keeps_lists else [],
        margins=list(system.results.margins),
        tallies=list(system.results.tallies),
        is_metropolis=campaign.is_metropolis and campaign.is_urban_war and not campaign.game,
        game=campaign.game,
        cover_die=cover.die if cover else None,
        deadline=games_due(campaign, turn),
    )
    sides = []
    for key in contest.sides:
        player = position.players[key]
        side = Side(
            battle=battle,
            key=key,
            name=player.name,
            colour=player.colour,
            team=player.team,
            user=player.user,
            is_bot=fights_as_bot(player),
            wants_dice=player.is_covered,
            detachment_limit=games.limit_for(state, game, key, limit_in(campaign, game.round)),
            garrison_limit=system.orders.garrison if system.orders else 0,
            is_stand_in=key == contest.stand_in,
            cover=cover.pieces if cover and key == contest.cover else 0,
            forfeits=key in contest.forfeits,
        )
        if key in contest.detachments:
            force = for_battle(system, state.book, key, position.force(key))
            side.detachment = force.model_dump(mode="json")
        if key in (contest.garrison, contest.stand_in):
            side.garrison = position.force(key, garrison=True).model_dump(mode="json")
        sides.append(side)
    return Engagement(battle, sides)
