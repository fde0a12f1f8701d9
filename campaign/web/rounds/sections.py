"""The parts of the campaign page that a system's rounds bring. Any of them may be empty."""

from typing import Any, NamedTuple

from battles.models import Battle
from campaign.games.absences import nights_by_round, rounds_to_come
from campaign.games.spending import MAX_NOTE, spendings
from campaign.models import Campaign
from campaign.reports.place_words import place_name
from campaign.reports.round_words import cost_of_silence, night_words
from campaign.reports.standings import standings_table
from campaign.visibility.sight import CampaignSight, SeenSeat
from campaign.web.places.sections import offers_to
from rulesets.systems import challenges
from rulesets.systems.book import Challenge
from rulesets.systems.standings import ranks
from rulesets.systems.state import State


class RoundToCome(NamedTuple):
    number: int
    night: str
    is_away: bool


def round_sections(campaign: Campaign, sight: CampaignSight) -> dict[str, Any]:
    """What all may see."""
    state, system = sight.state, campaign.system
    if state is None or sight.turn is None:
        return {}
    seats, is_over = sight.seats, campaign.status == Campaign.Status.OVER
    table = standings_table(system, state, seats, sight.me.key if sight.me else None)
    won = [award for award in table.awards if award.keys] if is_over else []
    return {
        "standings": table,
        "games": _games(sight, state),
        "byes": [seat for key, seat in seats.items() if (state.round, key) in state.book.byes],
        "absent": [seats[key] for key in state.still_in() if state.seats[key].is_away],
        "unanswered": [
            _challenge(sight, each)
            for each in challenges.challenges_now(state)
            if each.status == "open"
        ],
        "night": sight.turn.night and night_words(sight.turn.night),
        "limit": system.limit(state.round),
        "phase": system.phase_of(state.round)[0],
        "awards": [(award, [seats[key] for key in award.keys]) for award in won],
    }


def acts_of(campaign: Campaign, sight: CampaignSight, seat: SeenSeat | None) -> dict[str, Any]:
    """What can be done for that seat now."""
    if seat is None or seat.is_out or campaign.status == Campaign.Status.OVER:
        return {}
    acts: dict[str, Any] = {"seat": seat, "rounds": _rounds(campaign, sight, seat)}
    state, system = sight.state, campaign.system
    if state is None or sight.turn is None:
        return acts
    rules, ranked = system.in_round(state.round), ranks(system, state)
    unanswered = [each for each in challenges.challenges_now(state) if each.status == "open"]
    return acts | {
        "places": offers_to(campaign, sight, seat),
        "received": [_challenge(sight, c) for c in unanswered if c.target == seat.key],
        "silence": cost_of_silence(forfeits=rules.games.decline == "forfeit"),
        "sent": [_challenge(sight, c) for c in unanswered if c.challenger == seat.key],
        "targets": [
            (ranked[key], sight.seats[key])
            for key in challenges.legal_targets(system, state, seat.key)
        ],
        "may_log": "log" in rules.sources and not campaign.game,
        "purses": purses_of(campaign, sight, seat.key),
    }


def purses_of(campaign: Campaign, sight: CampaignSight, holder: str) -> list[dict[str, Any]]:
    """What a player or a team can spend. `campaign/rounds/purses.html` shows it."""
    if sight.state is None:
        return []
    totals, seen = sight.state.book.totals(), len(spendings(sight.state, holder))
    return [
        {
            "name": name,
            "total": totals[holder, name],
            "most": totals[holder, name] - (counter.min or 0),
            "seen": seen,
            "longest_note": MAX_NOTE,
        }
        for name, counter in campaign.system.counters.items()
        if counter.spend
    ]


def _challenge(sight: CampaignSight, made: Challenge) -> dict[str, Any]:
    return {
        "challenger": sight.seats[made.challenger],
        "target": sight.seats[made.target],
        "stake": made.stake,
        "place": place_name(sight.zone_names.get(made.stake, "")),
    }


def _games(sight: CampaignSight, state: State) -> list[dict[str, Any]]:
    """Those that no order made, mine first. A forfeit has no battle."""
    battles = {battle.game: battle for battle in sight.battles}
    mine, rows = sight.me.key if sight.me else None, []
    for game in state.book.games.values():
        battle = battles.get(game.key)
        if game.zone or not (battle or game.round == state.round):
            continue
        is_settled = battle is None or battle.state == Battle.State.SETTLED
        winners = battle.winners if battle else game.verdict.winners
        rows.append(
            {
                "game": game,
                "battle": battle,
                "place": game.stake and place_name(sight.zone_names.get(game.stake.place, "")),
                "is_mine": mine in game.sides,
                "is_settled": is_settled,
                "is_drawn": is_settled and not winners,
                "sides": [
                    {
                        "seat": sight.seats[key],
                        "has_won": key in winners,
                        "tally": next(iter(game.verdict.tallies.get(key, {}).values()), None),
                    }
                    for key in sorted(game.sides, key=lambda key: state.seats[key].team)
                ],
            }
        )
    return sorted(rows, key=lambda row: not row["is_mine"])


def _rounds(campaign: Campaign, sight: CampaignSight, seat: SeenSeat) -> list[RoundToCome]:
    now, night = (sight.turn.number, sight.turn.night) if sight.turn else (None, None)
    nights = nights_by_round(campaign, now, night)
    return [
        RoundToCome(
            number,
            night_words(nights[number]) if number in nights else "",
            number in seat.away_rounds,
        )
        for number in rounds_to_come(campaign, now)
    ]
