"""From a turn's contested zones to battles, and from their results back to the rules."""

from collections.abc import Sequence
from datetime import datetime

from battles import disputes, letters
from battles.engagement import Engagement, open_all, save_settled
from battles.models import Battle, Side
from battles.online import series
from battles.organisers import setting_of
from battles.outcome import Outcome
from battles.table.ending import unsent_results
from battles.wording import stands_when
from battles.writing import carry_on
from campaign import organiser
from campaign.models import Campaign, Contest, Turn
from campaign.models.turns import EventCall
from campaign.position import Position
from campaign.seat_battles import fights_as_bot
from rulesets.dice import child_seed
from rulesets.events import Event
from rulesets.island import contests
from rulesets.island.aftermath import Result


def open_battles(
    position: Position,
    turn: Turn,
    found: Sequence[contests.Contest],
    events: Sequence[Event],
    called: Sequence[tuple[contests.Contest, EventCall]],
) -> list[Contest]:
    """The contested zones' battles and the event battles, in the same few queries."""
    covers = {data["zone"]: data for kind, data in events if kind == "cover"}
    engagements = [
        *(_engage(position, turn, c, covers.get(c.zone, {}), c.zone) for c in found),
        *(_engage(position, turn, c, {}, f"{c.zone} / event {call.serial}") for c, call in called),
    ]
    open_all(engagements)
    scenarios = [*((c, "") for c in found), *((c, call.scenario) for c, call in called)]
    return Contest.objects.bulk_create(
        Contest(
            turn=turn,
            zone=position.zones[contest.zone],
            battle=engagement.battle,
            terms=contest._asdict(),
            is_event=bool(scenario),
            scenario=scenario,
        )
        for (contest, scenario), engagement in zip(scenarios, engagements, strict=True)
    )


def settle_overdue(campaign: Campaign, turn: Turn, now: datetime, *, time_is_up: bool) -> bool:
    """Lets ripe reports stand and old disputes lapse and, at the deadline, applies the policy."""
    unsettled = Battle.objects.filter(contest__turn=turn).exclude(state=Battle.State.SETTLED)
    engagements = Engagement.lock_all(unsettled)
    scored = unsent_results(engagements) if time_is_up else {}
    for engagement in engagements:
        battle = engagement.battle
        if battle.state == Battle.State.REPORTED:
            if time_is_up or (battle.stands_at and battle.stands_at <= now):
                engagement.let_report_stand()
        elif battle.state == Battle.State.DISPUTED:
            if (ends := stands_when(battle)) and ends <= now:
                disputes.lapse(engagement, is_drawn=campaign.unplayed == Campaign.Unplayed.DRAW)
        elif battle.state == Battle.State.OPEN and time_is_up:
            if battle.pk in scored:
                engagement.settle(scored[battle.pk], Battle.SettledBy.UNDISPUTED)
            elif campaign.unplayed == Campaign.Unplayed.DICE:
                engagement.settle_by_dice()
            elif campaign.unplayed == Campaign.Unplayed.DRAW:
                engagement.settle(Outcome(), Battle.SettledBy.UNPLAYED)
    settled = [engagement for engagement in engagements if engagement.battle.is_settled]
    series.close(settled)
    told = [(engagement, list(engagement.entries)) for engagement in settled]
    save_settled(settled)
    for engagement, entries in told:
        letters.withdraw_stale(engagement.battle)
        letters.news(engagement, setting_of(engagement.battle), entries)
    return bool(settled)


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
    return Result(outcome.winner, casualties, outcome.allies)


def with_endings(events: Sequence[Event], fought: Sequence[Contest]) -> list[Event]:
    """Adds how each battle ended. The rules do not care, but whoever reads the report does."""
    battles = {(contest.value.zone, contest.is_event): contest.battle for contest in fought}
    quitters = Side.objects.filter(battle__in=battles.values(), has_conceded=True).order_by("key")
    told = []
    for kind, data in events:
        if kind in ("battle_won", "battle_drawn"):
            battle = battles[data["zone"], data.get("is_event", False)]
            conceded = [side.key for side in quitters if side.battle_id == battle.pk]
            role = "beaten" if kind == "battle_won" else "sides"
            stayed = [key for key in data[role] if key not in conceded]
            data = {**data, role: stayed, "conceded": conceded, "how": str(battle.settled_by)}
        told.append(Event(kind, data))
    return told


def battle_seed(campaign: Campaign, turn: Turn, label: str) -> str:
    """From the campaign's seed, which is never shown: an old battle's says nothing of a new one."""
    replay = f" / replay {campaign.rewinds}" if campaign.rewinds else ""
    return child_seed(campaign.seed, f"battle / {turn.number} / {label}{replay}")


def _engage(
    position: Position, turn: Turn, contest: contests.Contest, cover: dict[str, int], label: str
) -> Engagement:
    campaign = position.campaign
    battle = Battle(
        place=position.atlas.names[contest.zone],
        organiser=organiser.NAME,
        seed=battle_seed(campaign, turn, label),
        zone_rules=position.zones[contest.zone].rules,
        circumstances=campaign.circumstances,
        is_metropolis=campaign.is_metropolis and not campaign.game,
        game=campaign.game,
        cover_die=cover.get("die"),
        deadline=turn.deadline,
    )
    sides = []
    for key in contest.sides:
        player = position.players[key]
        side = Side(
            battle=battle,
            key=key,
            name=player.name,
            colour=player.colour,
            user=player.user,
            is_bot=fights_as_bot(player),
            wants_dice=player.is_covered,
            detachment_limit=campaign.detachment_limit,
            garrison_limit=campaign.garrison_limit,
            is_stand_in=key == contest.stand_in,
            cover=cover["pieces"] if key == contest.cover else 0,
            forfeits=key in contest.forfeits,
        )
        if key in contest.detachments:
            side.detachment = position.force(key).model_dump(mode="json")
        if key in (contest.garrison, contest.stand_in):
            side.garrison = position.force(key, garrison=True).model_dump(mode="json")
        sides.append(side)
    return Engagement(battle, sides)
