"""Asking for consent, and giving it, refusing it or taking the request back."""

from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from campaign.consent.acts import ACTS
from campaign.models import Campaign, ConsentRequest, Event, Judge
from campaign.notifications.turn_letters import map_link
from campaign.reports.history import lines_of
from campaign.state.locking import lock_as_arbiter, lock_campaign, log
from campaign.state.own_case import OwnCase, bench_for
from supplyline.accounts.models import User
from supplyline.mail.messages import Kind, Link, Message
from supplyline.mail.outbox import Draft, post, withdraw
from supplyline.refusal import Refused


@transaction.atomic
def ask(*, campaign_id: int, case: OwnCase, by: User) -> ConsentRequest:
    """Asking for the same thing again gives the request that is already open."""
    campaign = lock_as_arbiter(campaign_id, by)
    still_open = ConsentRequest.objects.open().filter(campaign=campaign)
    for lapsed in ConsentRequest.objects.filter(campaign=campaign).exclude(pk__in=still_open):
        _close(lapsed)
    same = {"arbiter": by, "act": case.act, "arguments": case.arguments}
    if earlier := still_open.filter(**same).first():
        return earlier
    bench = bench_for(campaign, by, case)
    request = ConsentRequest.objects.create(
        campaign=campaign,
        facts={**case.facts, "act": case.act},
        needs_all=bench.needs_all,
        asked_at=timezone.now(),
        status=campaign.status,
        rewinds=campaign.rewinds,
        turn=case.turn,
        phase=case.turn.phase if case.turn else "",
        **same,
    )
    Judge.objects.bulk_create(Judge(request=request, user=user) for user in bench.judges)
    log(campaign, "consent_asked", by=by, **request.facts)

    def compose() -> Message:
        return Message(
            _("%(campaign)s: the arbiter asks for your consent") % {"campaign": campaign.name},
            [sentence_of(request), _("They play too, so nothing changes without consent.")],
            link=Link(_("Agree or refuse"), request.get_absolute_url()),
        )

    post(
        Draft(f"{_topic(request, user.pk)}/{campaign.version}", Kind.NOTICE, compose, user,
              topic=_topic(request, user.pk))
        for user in bench.judges
    )  # fmt: skip
    return request


@transaction.atomic
def agree(*, campaign_id: int, request_id: int, by: User, **seen: Any) -> bool:
    """Gives whether the act is now done. If its write refuses, the request stays as it was.

    `seen` is the turn and phase that the judge's page showed and, for an undo, their outcome.
    """
    campaign, request = _locked(campaign_id, request_id)
    _require_judge(request, by)
    request.judges.filter(user=by).update(has_agreed=True)
    withdraw(_topic(request, by.pk))
    log(campaign, "consent_given", by=by, **request.facts)
    if request.needs_all and request.yet_to_answer().exists():
        return False
    request.granted_by = by
    request.save(update_fields=["granted_by"])
    _withdraw_letters(request)
    _tell_arbiter(campaign, request, "consent_given", by)
    ACTS[request.act](request, seen)
    ConsentRequest.objects.filter(pk=request_id).delete()
    return True


@transaction.atomic
def refuse(*, campaign_id: int, request_id: int, by: User) -> None:
    campaign, request = _locked(campaign_id, request_id)
    _require_judge(request, by)
    log(campaign, "consent_refused", by=by, **request.facts)
    _tell_arbiter(campaign, request, "consent_refused", by)
    _close(request)


@transaction.atomic
def take_back(*, campaign_id: int, request_id: int, by: User) -> None:
    campaign, request = _locked(campaign_id, request_id)
    if request.arbiter != by:
        raise Refused(_("Only the arbiter who asked may take a request back."))
    log(campaign, "consent_withdrawn", by=by, **request.facts)
    _close(request)


def sentence_of(
    request: ConsentRequest, kind: str = "consent_asked", by: User | None = None
) -> str:
    line = Event(kind=kind, data=request.facts, actor=by or request.arbiter)
    return lines_of(request.campaign, [line])[0].text


def no_longer_open() -> str:
    return _("That request has been answered or taken back, or has lapsed. The log says more.")


def _locked(campaign_id: int, request_id: int) -> tuple[Campaign, ConsentRequest]:
    campaign = lock_campaign(campaign_id)
    request = ConsentRequest.objects.open().filter(campaign=campaign, pk=request_id).first()
    if request is None:
        raise Refused(no_longer_open())
    return campaign, request


def _require_judge(request: ConsentRequest, user: User) -> None:
    if not request.yet_to_answer().filter(user=user).exists():
        raise Refused(_("This request is not waiting for your answer."))


def _tell_arbiter(campaign: Campaign, request: ConsentRequest, kind: str, by: User) -> None:
    def compose() -> Message:
        subject = _("%(campaign)s: your request is answered") % {"campaign": campaign.name}
        return Message(subject, [sentence_of(request, kind, by)], link=map_link(campaign))

    key = f"{_topic(request, request.arbiter_id)}/{campaign.version}"
    post([Draft(key, Kind.NOTICE, compose, request.arbiter)])


def _close(request: ConsentRequest) -> None:
    _withdraw_letters(request)
    request.delete()


def _withdraw_letters(request: ConsentRequest) -> None:
    for user_id in request.judges.values_list("user", flat=True):
        withdraw(_topic(request, user_id))


def _topic(request: ConsentRequest, user_id: int) -> str:
    return f"consent/{request.campaign_id}/{request.pk}/{user_id}"
