"""A campaign's rules, standings, games and challenges, and a player's acts in a round."""

from functools import partial

from django.http import Http404, HttpRequest
from ninja import Router, Status

from battles.outcome import Outcome
from battles.visibility.sight import BattleSight
from campaign.api import round_schemas as schemas
from campaign.api.battles import BATTLE, see_a_battle
from campaign.api.campaigns import Json, admitted, my_seat
from campaign.api.errors import FAILURES
from campaign.games import absences, challenging, logged_games, spending
from campaign.people import team_notes
from campaign.reports.feed import latest_items
from campaign.reports.ledger import ledger_of
from campaign.reports.results import Results
from campaign.state.locking import latest_turn
from campaign.state.map_rows import atlas_of
from campaign.visibility.sight import turn_seen
from campaign.visibility.team_notes import notes_seen_by
from rulesets.systems import challenges
from rulesets.systems.standings import awards
from rulesets.systems.teams import team_names

router = Router(tags=["rounds"])
DONE = {204: None, **FAILURES}
NEWS = 50


@router.get("/{int:campaign_id}/system", response={200: schemas.Rules, **FAILURES})
def the_rules(request: HttpRequest, campaign_id: int) -> Json:
    campaign, _viewer = admitted(request, campaign_id)
    system, turn = campaign.system, latest_turn(campaign)
    number = turn.number if turn else 1
    return {
        "table_game": campaign.table_game,
        "system": system.as_data(),
        "limit": system.limit(number),
        "sources": system.in_round(number).sources,
    }


@router.get("/{int:campaign_id}/standings", response={200: schemas.Standings, **FAILURES})
def the_standings(request: HttpRequest, campaign_id: int) -> Json:
    results = Results(*admitted(request, campaign_id))
    table = results.table()
    return {
        "is_ladder": table.is_ladder,
        "ranked_by": [] if table.is_ladder else results.system.ranked_by,
        "target": table.target,
        **{
            name: [
                {**vars(row), "values": {s.measure: s.value for s in row.scores}} for row in rows
            ]
            for name, rows in (("rows", table.rows), ("teams", table.teams))
        },
        "awards": [award._asdict() for award in awards(results.system, results.state)],
    }


@router.get(
    "/{int:campaign_id}/standings/{str:player_key}", response={200: schemas.Ledger, **FAILURES}
)
def a_ledger(request: HttpRequest, campaign_id: int, player_key: str) -> Json:
    """Of a player, or of a team."""
    results = Results(*admitted(request, campaign_id))
    if player_key not in (*results.seats, *team_names(results.system)):
        raise Http404
    return {
        "lines": ledger_of(results, player_key),
        "seen": len(spending.spendings(results.state, player_key)),
    }


@router.get("/{int:campaign_id}/games", response={200: schemas.Games, **FAILURES})
def all_games(request: HttpRequest, campaign_id: int) -> Json:
    results = Results(*admitted(request, campaign_id))
    book = results.state.book
    return {
        "games": results.games,
        "byes": [{"round": number, "player": key} for number, key in sorted(book.byes)],
        "absences": [{"round": number, "player": key} for number, key in sorted(book.absences)],
        "seen": book.serial,
    }


@router.post("/{int:campaign_id}/games", response=BATTLE)
def log_a_game(request: HttpRequest, campaign_id: int, body: schemas.GameLogged) -> BattleSight:
    """If these players have a game to play already, it reports that one."""
    result = body.model_dump(exclude={"turn_id", "opponents", "seen", "stake"})
    battle = logged_games.log_game(
        turn_id=body.turn_id,
        opponents=body.opponents,
        outcome=Outcome.model_validate(result),
        seen=body.seen,
        stake=body.stake,
        **my_seat(request, campaign_id),
    )
    return see_a_battle(request, battle.pk)


@router.get("/{int:campaign_id}/challenges", response={200: schemas.Challenges, **FAILURES})
def the_challenges(request: HttpRequest, campaign_id: int) -> Json:
    results = Results(*admitted(request, campaign_id))
    state, mine = results.state, results.mine
    made = challenges.challenges_now(state)
    return {
        "turn": turn_seen(results.turn) if results.turn else None,
        "challenges": made,
        "targets": challenges.legal_targets(results.system, state, mine) if mine else [],
        "to_answer": [c.challenger for c in made if c.target == mine and c.status == "open"],
    }


@router.post("/{int:campaign_id}/challenges", response=DONE)
def make_a_challenge(
    request: HttpRequest, campaign_id: int, body: schemas.ChallengeMade
) -> Status[None]:
    challenging.challenge(**body.model_dump(), **my_seat(request, campaign_id))
    return Status(204, None)


@router.post("/{int:campaign_id}/challenges/answer", response=DONE)
def answer_a_challenge(
    request: HttpRequest, campaign_id: int, body: schemas.ChallengeAnswered
) -> Status[None]:
    answer = partial(challenging.accept, stake=body.stake) if body.accept else challenging.decline
    answer(turn_id=body.turn_id, challenger=body.challenger, **my_seat(request, campaign_id))
    return Status(204, None)


@router.post("/{int:campaign_id}/challenges/withdraw", response=DONE)
def withdraw_a_challenge(
    request: HttpRequest, campaign_id: int, body: schemas.ChallengeWithdrawn
) -> Status[None]:
    challenging.withdraw(**body.model_dump(), **my_seat(request, campaign_id))
    return Status(204, None)


@router.post("/{int:campaign_id}/away", response=DONE)
def say_i_am_away(
    request: HttpRequest, campaign_id: int, body: schemas.AbsenceSaid
) -> Status[None]:
    absences.set_away(number=body.round, is_away=body.is_away, **my_seat(request, campaign_id))
    return Status(204, None)


@router.post("/{int:campaign_id}/spend", response=DONE)
def spend_a_counter(
    request: HttpRequest, campaign_id: int, body: schemas.CounterSpent
) -> Status[None]:
    spending.spend(**body.model_dump(), **my_seat(request, campaign_id))
    return Status(204, None)


@router.get("/{int:campaign_id}/team/notes", response={200: list[schemas.TeamNote], **FAILURES})
def my_teams_notes(request: HttpRequest, campaign_id: int) -> object:
    """Newest first. Empty for anyone who is in no team."""
    return list(notes_seen_by(*admitted(request, campaign_id)))


@router.post("/{int:campaign_id}/team/notes", response=DONE)
def write_to_my_team(
    request: HttpRequest, campaign_id: int, body: schemas.NoteWritten
) -> Status[None]:
    by = my_seat(request, campaign_id)["by"]
    team_notes.write(campaign_id=campaign_id, text=body.text, by=by)
    return Status(204, None)


@router.get("/{int:campaign_id}/news", response={200: list[schemas.NewsItem], **FAILURES})
def the_news(request: HttpRequest, campaign_id: int) -> object:
    """The latest 50 items, newest first."""
    campaign, viewer = admitted(request, campaign_id)
    seats = {player.key: player for player in campaign.players.seated()}
    return latest_items(campaign, seats, atlas_of(campaign).names, NEWS, viewer)
