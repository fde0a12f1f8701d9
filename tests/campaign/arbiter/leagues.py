"""Campaigns with a book, and the arbiter's acts on them."""

from battles.outcome import Outcome
from campaign.arbiter import game_rulings, undo
from campaign.people import leaving
from tests.campaign.arbiter.going_back import here
from tests.campaign.club import Club
from tests.rulesets.systems.club import system_like


def league(players=4, *, rounds=3, **options):
    options.setdefault("pace", "word")
    return Club(players, system=system_like("league", rounds__count=rounds), **options)


def points(club):
    totals = club.book.totals()
    return {key: totals[key, "points"] for key in club.users}


def play_round(club):
    """The lower key wins each game."""
    for game in club.book.open_games():
        club.report(game, min(game.sides))
    club.call_time()


def rule(club, act, **asked):
    with club.consent():
        game_rulings.rule_on_games(
            act=f"ruled_{act}", asked=asked, reason="By request", by=club.arbiter, **here(club)
        )
    club.work()


def take_back(club, game, winner=""):
    """With a `winner`, or None for a draw, it gets that result at once."""
    outcome = None if winner == "" else Outcome(winner=winner)
    battle = club.game_battle(game).pk
    with club.consent():
        undo.undo_result(
            battle_id=battle, reason="A slip", outcome=outcome, by=club.arbiter, **here(club)
        )
    club.work()


def remove(club, key, fate="withdrawn"):
    leaving.remove(campaign_id=club.id, player_key=key, fate=fate, keep_order=True, by=club.arbiter)
    club.work()
