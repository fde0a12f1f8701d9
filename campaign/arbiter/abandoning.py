"""What a rollback and an undone result share: setting turns aside, and saying so."""

from collections.abc import Callable, Iterable

from django.db.models import F, Q
from django.utils.translation import gettext as _

from battles.hexes import series
from battles.models import Battle, Match
from battles.results.locking import typed
from campaign.models import Campaign, Contest, Turn
from campaign.notifications import turn_notices
from campaign.notifications.chat.outbox import withdraw_posts
from campaign.notifications.turn_letters import map_link
from campaign.state import snapshots
from campaign.state.locking import latest_turn, touch
from campaign.state.position import Position
from supplyline.accounts.models import User
from supplyline.mail.messages import Kind, Message
from supplyline.mail.models import UNSENT, DeliveryState, Letter
from supplyline.mail.outbox import Draft, post
from supplyline.refusal import Refused

# A turn's letters are keyed by one of these, then the turn's id.
_LETTERS = (
    *("open", "retreat", "report", "over", "event", "event-off", "proxy", "overdue"),
    *("draw", "challenge", "news"),
)


def reason_given(text: str) -> str:
    if not (reason := typed(text)):
        raise Refused(_("Give a reason. Every player will read it."))
    return reason


def turn_previewed(campaign: Campaign, turn_id: int, phase: str) -> Turn:
    """Nothing may be lost that the preview did not show."""
    turn = latest_turn(campaign)
    if turn is None or (turn.pk, turn.phase) != (turn_id, phase):
        raise Refused(_("The campaign has moved on since that preview. Read this one, and decide."))
    return turn


def sides_with_results(campaign: Campaign, number: int) -> set[str]:
    """Those who have won, lost or drawn a battle since turn `number` opened."""
    turns = campaign.turns.filter(is_live=True, number__gte=number)
    settled = Contest.objects.filter(turn__in=turns, battle__state=Battle.State.SETTLED)
    return {side for contest in settled for side in contest.value.sides}


def abandon_from(campaign: Campaign, number: int, present: Turn) -> None:
    """Abandons turn `number` and all after it, and leaves the campaign ready to go on."""
    turns = campaign.turns.filter(is_live=True, number__gte=number)
    ids = list(turns.values_list("pk", flat=True))
    # This takes each battle's lock, so a report is either in already, or finds it closed.
    fought = Contest.objects.filter(turn__in=ids).values("battle")
    Battle.objects.filter(pk__in=fought).update(version=F("version") + 1)
    if present.phase != Turn.Phase.DONE:  # its report goes on showing the map as it stood
        position = Position(campaign)
        snapshot = position.snapshot(position.island(present.number))
        present.closing = snapshots.keep(campaign.pk, snapshot)
        present.save(update_fields=["closing"])
    turns.update(is_live=False, deadline=None, remind_at=None, needs_worker=False, is_called=False)
    count_rewind(campaign)
    turn_notices.withdraw_reminders(campaign)
    _withdraw(Q(key__startswith=f"clock:{campaign.pk}:"))


def count_rewind(campaign: Campaign) -> None:
    """It gives the battles that follow new dice, and requests for consent lapse."""
    campaign.rewinds += 1
    campaign.status, campaign.set_aside_at = Campaign.Status.RUNNING, None
    touch(campaign, "rewinds", "status", "set_aside_at")


def stop_duels(campaign: Campaign) -> None:
    """Call it once the battles that still count have moved to a live turn."""
    abandoned = Contest.objects.filter(turn__campaign=campaign, turn__is_live=False)
    series.stop(Match.objects.filter(battle__in=abandoned.values("battle")))


def withdraw_letters(turns: Iterable[Turn]) -> None:
    for turn in turns:
        withdraw_posts(turn)
        _withdraw(Q(key__regex=f"^({'|'.join(_LETTERS)}):{turn.pk}:"))
        if fought := "|".join(map(str, turn.contests.values_list("battle", flat=True))):
            _withdraw(Q(topic__regex=f"^battle/({fought})/"))


def withdraw_battle_letters(battle_id: int) -> None:
    _withdraw(Q(topic__startswith=f"battle/{battle_id}/"))


def tell_members(campaign: Campaign, words: Callable[[], tuple[str, list[str]]]) -> None:
    def compose() -> Message:
        subject, paragraphs = words()
        return Message(subject, paragraphs, link=map_link(campaign))

    post(
        Draft(f"rewind:{campaign.pk}:{campaign.rewinds}:{user.pk}", Kind.NOTICE, compose, user)
        for user in User.objects.filter(memberships__campaign=campaign)
    )


def _withdraw(which: Q) -> None:
    Letter.objects.filter(UNSENT, which).update(state=DeliveryState.WITHDRAWN)
