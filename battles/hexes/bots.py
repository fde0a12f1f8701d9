"""A bot's moves. It thinks with no lock held, and loses its work if the match has moved on."""

import logging
import time
from datetime import timedelta
from random import Random

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from battles.core.organisers import setting_of
from battles.hexes.play import Play
from battles.hexes.presence import lock_match, matches
from battles.models import Battle, Match
from rulesets.dice import child_seed
from rulesets.hexes.actions import Action
from rulesets.hexes.playing import at_random

logger = logging.getLogger(__name__)

LEASE = timedelta(minutes=1)
MOST_MOVES = 12  # in one run, so that other matches get their share of the worker
MOST_SECONDS = 1.0


def waiting() -> list[int]:
    due = Match.objects.filter(_is_due()).exclude(battle__state=Battle.State.SETTLED)
    return list(due.values_list("pk", flat=True))


def run(match_id: int) -> None:
    free = Match.objects.filter(pk=match_id, bot_free_at__lte=timezone.now())
    if not free.update(bot_free_at=timezone.now() + LEASE):
        return
    match = matches().filter(pk=match_id).first()
    if match is None or setting_of(match.battle).is_closed:
        return
    trial, actions, until = Play(match), list[Action](), time.monotonic() + MOST_SECONDS
    while match.deciding and match.sides[match.deciding].is_bot and len(actions) < MOST_MOVES:
        actions.append(_choose(trial))
        trial.decide(actions[-1])
        if time.monotonic() > until:
            break
    _commit(thought=match, actions=actions)


def _is_due() -> Q:
    has_the_move = Q(to_act="a", side_a__is_bot=True) | Q(to_act="b", side_b__is_bot=True)
    return has_the_move & Q(bot_free_at__lte=timezone.now())


def _choose(play: Play) -> Action:
    match = play.match
    rng = Random(child_seed(match.seed, f"bot {match.moves}"))
    action = match.rules.bot(match.position, rng)
    if play.legal(action.key):
        return action
    logger.error("The bot of match %s chose %s, which is not legal", match.pk, action.key)
    return at_random(match.rules)(match.position, rng)


@transaction.atomic
def _commit(*, thought: Match, actions: list[Action]) -> None:
    match = lock_match(thought.pk)
    play = Play(match)
    is_same = (match.number, match.answers) == (thought.number, thought.answers)
    if actions and is_same and not match.is_over:
        for action in actions:
            play.decide(action)
        play.save(is_news=True)
    else:
        Match.objects.filter(pk=match.pk).update(bot_free_at=timezone.now())
