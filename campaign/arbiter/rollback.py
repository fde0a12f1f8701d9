"""Going back to the start of a turn. Its opening snapshot is restored; nothing is replayed."""

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from battles.core.cast import name_of
from campaign.arbiter import abandoning
from campaign.arbiter.lists import lists_words
from campaign.arbiter.reopening import bring_back_games
from campaign.arbiter.restoring import restore
from campaign.armies.unit_records import bring_battles_up_to_date
from campaign.models import Campaign, Event, Turn
from campaign.notifications import seed_letters
from campaign.state import snapshots
from campaign.state.locking import lock_as_arbiter, log
from campaign.state.own_case import OwnCase, require_consent
from campaign.state.position import Position
from campaign.turns.contests import resume_duels
from campaign.turns.resolution import Resolution
from rulesets.island.event_battles import EventCall
from supplyline.accounts.models import User
from supplyline.refusal import Refused


@transaction.atomic
def roll_back(
    *, campaign_id: int, to_turn_id: int, turn_id: int, phase: str, reason: str, by: User
) -> None:
    """`turn_id` and `phase` say where the campaign stood in the preview."""
    campaign = lock_as_arbiter(campaign_id, by)
    target = campaign.turns.filter(pk=to_turn_id).first()
    if target is None:
        raise Refused(_("This campaign has no such turn."))
    if not target.is_live:
        raise Refused(_("That turn has already been abandoned. Nothing more was changed."))
    reason = abandoning.reason_given(reason)
    present = abandoning.turn_previewed(campaign, turn_id, phase)
    lost = list(campaign.turns.filter(is_live=True, number__gte=target.number))
    arguments = {"to_turn_id": to_turn_id, "reason": reason}
    wording = {} if campaign.system.orders else {"is_round": True}
    facts = {"number": target.number, "reason": reason, **wording}
    concerned = abandoning.sides_with_results(campaign, target.number)
    require_consent(campaign, by, OwnCase("roll_back", arguments, facts, concerned))
    abandoning.abandon_from(campaign, target.number, present)
    abandoning.withdraw_letters(lost)
    restore(campaign, snapshots.read(campaign.pk, target.opening))

    resolution = Resolution(Position(campaign), None, timezone.now())
    resolution.open_turn(target.number)
    turn, calls = resolution.next_turn, _announcements(target)
    assert turn is not None
    turn.announced = [EventCall(**call.data)._asdict() for call in calls]
    turn.save(update_fields=["announced"])
    bring_back_games(campaign, turn, lost, by)
    _tell(campaign, turn, reason, by)
    resolution.commit()
    for call in calls:
        call.pk, call.turn = None, turn
    Event.objects.bulk_create(calls)
    abandoning.stop_duels(campaign)
    bring_battles_up_to_date(campaign)
    resume_duels(campaign)
    log(campaign, "rolled_back", by=by, number=target.number, why=reason, **wording)


def _announcements(turn: Turn) -> list[Event]:
    """The calls to event battles that were made during the orders, and never called off."""
    standing: dict[str, Event] = {}
    announced = {call.zone for call in turn.event_calls}
    for event in turn.events.filter(kind__startswith="event_"):
        zone = event.data["zone"]
        if event.kind == "event_called":
            standing[zone] = event
        elif event.kind == "event_called_off":
            standing.pop(zone, None)
        elif event.kind in ("event_opened", "event_lapsed"):
            announced.add(zone)
    return [event for zone, event in standing.items() if zone in announced]


def _tell(campaign: Campaign, turn: Turn, reason: str, by: User) -> None:
    facts = {"campaign": campaign.name, "turn": turn.number, "why": reason}
    seats = list(campaign.players.seated())

    def words() -> tuple[str, list[str]]:
        named = {**facts, "arbiter": name_of(by, seats)}
        seed = seed_letters.turn_line(turn)  # for those who have joined since
        if not campaign.system.orders:
            return _("%(campaign)s: back to the start of round %(turn)d") % facts, [
                _("%(arbiter)s went back to the start of round %(turn)d. The reason: %(why)s")
                % named,
                _("The games played since no longer count, but can still be read."),
                seed,
            ]
        return _("%(campaign)s: back to the start of turn %(turn)d") % facts, [
            _("%(arbiter)s went back to the start of turn %(turn)d. The reason: %(why)s") % named,
            _("All that was played since is abandoned, but can still be read. Order again."),
            lists_words(),
            _("The turn keeps its seed, so its rolls are known. Its battles get new dice."),
            seed,
        ]

    abandoning.tell_members(campaign, words)
