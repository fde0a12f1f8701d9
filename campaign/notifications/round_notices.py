"""Who is told of a round's opening, its draw, its challenges and the campaign's end."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from django.utils.translation import gettext as _

from campaign.models import Campaign, Contest, Event, Turn
from campaign.notifications.chat import outbox as chat
from campaign.notifications.round_letters import RoundLetters
from campaign.notifications.turn_letters import map_link
from campaign.notifications.turn_notices import for_members, for_players
from campaign.reports.game_words import round_name
from campaign.reports.wording import Narrator
from campaign.state.position import Position
from rulesets.facts import Fact
from rulesets.systems import challenges, draws, games, stakes
from rulesets.systems.book import Challenge
from rulesets.systems.state import State
from supplyline.accounts.models import User
from supplyline.mail.messages import Kind, Message
from supplyline.mail.outbox import Draft, post, withdraw

_FOR_CHAT = (
    *(challenges.ChallengeEntry, challenges.ChallengeForfeited),
    *(games.Counted, games.Uncounted, games.Voided),
)


def moved_on(position: Position, state: State, last: Turn | None, opened: Turn | None) -> None:
    """In a campaign with no orders. Everyone gets one letter, and the chat a spectator's."""
    campaign, turn = position.campaign, opened or last
    assert turn is not None
    letters = RoundLetters(position, state, turn, _contests(last, opened))
    if opened:
        what, kind, compose = "open", Kind.TURN_OPEN, partial(letters.opening, last)
    elif campaign.status == Campaign.Status.OVER:
        what, kind, compose = "over", Kind.CAMPAIGN_OVER, partial(letters.ending)
    else:
        what, kind, compose = "draw", Kind.TURN_OPEN, partial(letters.draw)
    seated = {player.user_id for player in position.players.values()}
    post(
        draft
        if what == "over" or (draft.user and draft.user.pk in seated)
        else replace(draft, kind=Kind.TURN_REPORT)
        for draft in for_members(f"{what}:{turn.pk}", kind, position, compose)
    )
    chat.post(campaign, f"turn:{turn.pk}:{what}", partial(compose, None))


def in_the_round(
    position: Position, state: State, turn: Turn, facts: Sequence[Fact], by: User | None
) -> None:
    """Whoever made it happen is not told, and the others get one letter each."""
    _tell_the_chat(position, turn, facts)
    concerning: dict[str, list[Fact]] = defaultdict(list)
    made = {fact.game for fact in facts if isinstance(fact, games.Paired)}
    for fact in facts:
        for key in _concerned(fact, made):
            if by is None or position.players[key].user != by:
                concerning[key].append(fact)
    asked = [
        fact
        for fact in facts
        if isinstance(fact, challenges.Challenged)
        and Challenge(turn.number, fact.player, fact.target, "open", fact.stake)
        in state.book.challenges.values()
    ]
    if not (concerning or asked):
        return
    letters = RoundLetters(position, state, turn, _contests(turn))
    occasion, players = f"{turn.pk}:{position.campaign.version}", position.players
    drafts: list[Draft] = []
    for fact in asked:
        drafts += for_players(
            f"challenge:{occasion}:{fact.player}",
            Kind.CHALLENGE,
            [players[fact.target]],
            partial(letters.challenged, fact.player),
            topic=_topic(turn, fact),
        )
    for key, theirs in concerning.items():
        is_answer = isinstance(theirs[-1], challenges.ChallengeEntry)
        kind = Kind.CHALLENGE if is_answer else Kind.TURN_OPEN
        drafts += for_players(
            f"news:{occasion}", kind, [players[key]], partial(letters.news, theirs)
        )
    post(drafts)


def withdraw_challenges(turn: Turn, facts: Sequence[Fact]) -> None:
    """The letter of a challenge that is no longer open asks for nothing."""
    for fact in facts:
        if isinstance(fact, challenges.ChallengeEntry) and fact.kind != "challenged":
            withdraw(_topic(turn, fact))


def _tell_the_chat(position: Position, turn: Turn, facts: Sequence[Fact]) -> None:
    """In the log's words. On the island, the turn's report tells of them."""
    campaign = position.campaign
    news = [Event(kind=fact.kind, data=fact.data) for fact in facts if isinstance(fact, _FOR_CHAT)]
    if campaign.system.orders or not news:
        return

    def compose() -> Message:
        players = {key: seat.name for key, seat in position.players.items()}
        narrator = Narrator(campaign.system, players, {})
        names = {"campaign": campaign.name, "subject": round_name(campaign.system, turn.number)}
        lines = [line.text for line in narrator.tell(news)]
        return Message(_("%(campaign)s: %(subject)s") % names, lines, link=map_link(campaign))

    chat.post(campaign, f"turn:{turn.pk}:news:{campaign.version}", compose)


def _concerned(fact: Fact, made: set[str]) -> Iterator[str]:
    """The letter that asks to confirm a logged game tells of it, and a new game's of its stake."""
    if isinstance(fact, challenges.ChallengeDeclined | draws.ByeGiven):
        yield fact.player
    elif isinstance(fact, challenges.ChallengeWithdrawn):
        yield fact.target
    elif (
        (isinstance(fact, stakes.Staked) and fact.game not in made)
        or isinstance(fact, games.CalledOff | challenges.ChallengeForfeited)
        or (isinstance(fact, games.Paired) and fact.source != "log")
    ):
        yield from fact.sides


def _contests(*turns: Turn | None) -> list[Contest]:
    rows = Contest.objects.filter(turn__in=[turn for turn in turns if turn])
    return list(rows.select_related("battle").order_by("pk"))


def _topic(turn: Turn, fact: challenges.ChallengeEntry) -> str:
    return f"challenge:{turn.pk}:{fact.player}:{fact.target}"
