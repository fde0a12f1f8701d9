"""Beginning, carrying on and cancelling a trial. Its row says which campaign comes next."""

import logging
from dataclasses import asdict
from datetime import timedelta
from subprocess import SubprocessError

from django.db import IntegrityError, transaction
from django.db.models import F, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from campaign.fairness import chunks
from campaign.fairness.subject import OPTIONS, Subject, starts_of
from campaign.fairness.system_subject import SystemSubject
from campaign.fairness.tally import Tally
from campaign.maps.chart import Chart
from campaign.models import Campaign, KeptMap, Trial
from campaign.state.locking import lock_as_arbiter
from rulesets.systems.trial import TrialSums
from supplyline.accounts.models import User
from supplyline.nudges import nudge
from supplyline.refusal import Refused

logger = logging.getLogger(__name__)

MOST_SECONDS = 300  # of a processor, for one trial
MOST_FAILURES = 3
HOPELESS_AFTER = 30  # campaigns, of which none finished
KEPT = 5  # results for one map, so that an option can be tried and put back
LOST_AFTER = timedelta(seconds=20)


@transaction.atomic
def begin(*, subject: Subject | SystemSubject, by: User) -> None:
    _lock(subject.home, by)
    if obstacle := subject.obstacle:
        raise Refused(obstacle)
    fingerprint = subject.fingerprint
    shown = subject.trial_to_show()
    if shown and shown.fingerprint == fingerprint and shown.state != Trial.State.FAILED:
        return  # the same seed would play the same campaigns
    if shown and shown.is_running:
        raise Refused(_("A trial is already running here. Cancel it, or let it finish."))
    Trial.objects.filter(pk__in=[old.pk for old in subject.trials[KEPT - 1 :]]).delete()
    try:
        trial = subject.home.trials.create(asked_by=by, fingerprint=fingerprint, **subject.row)
    except IntegrityError:
        raise Refused(
            _("You can run one trial at a time. Cancel your other one, or let it finish.")
        ) from None
    _call_worker(trial.pk, 0)


@transaction.atomic
def cancel(*, subject: Subject | SystemSubject, trial_id: int, by: User) -> None:
    """Earlier results stay, and so does this one if it finished meanwhile."""
    _lock(subject.home, by)
    subject.trials.filter(pk=trial_id, state=Trial.State.RUNNING).delete()


def carry_on(*, trial_id: int, played: int) -> None:
    """Plays the chunk that follows `played` campaigns, outside any transaction."""
    trial = _waiting_at(trial_id, played).first()
    if trial is None:
        return  # cancelled, or another worker got there first
    try:
        tally, seconds = chunks.play_apart(_next_chunk(trial))
    except (SubprocessError, OSError, ValueError) as error:
        printed = getattr(error, "stderr", None) or b""
        logger.warning("A chunk of trial %s failed: %r %r", trial_id, error, printed[-2000:])
        _record_failure(trial)
    else:
        _record(trial, tally, trial.seconds + seconds)


def find_lost() -> None:
    now = timezone.now()
    quiet = Trial.objects.filter(state=Trial.State.RUNNING, nudged_at__lt=now - LOST_AFTER)
    for trial_id, played in list(quiet.values_list("pk", "played")):
        if _waiting_at(trial_id, played).update(nudged_at=now):
            _call_worker(trial_id, played)


def _next_chunk(trial: Trial) -> chunks.Chunk | chunks.SystemChunk:
    chart = Chart.model_validate(trial.chart) if trial.chart else None
    geography, starts = (chart.geography(), starts_of(chart)) if chart else (None, ())
    span = trial.games, chunks.CHUNK_SECONDS
    if trial.is_of_system:
        system, players = trial.options["system"], trial.options["players"]
        starts = starts or ("",) * players
        return chunks.SystemChunk(system, geography, starts, TrialSums(**trial.tally), *span)
    assert geography is not None
    options = OPTIONS.validate_python(trial.options)
    return chunks.Chunk(geography, options, starts, Tally(**trial.tally), *span)


def _record(trial: Trial, tally: Tally | TrialSums, seconds: float) -> None:
    state = Trial.State.RUNNING
    is_hopeless = not trial.is_of_system and tally.played >= HOPELESS_AFTER and not tally.finished
    if tally.played >= trial.games:
        state = Trial.State.DONE
    elif seconds >= MOST_SECONDS or is_hopeless:
        state = Trial.State.CUT_SHORT
    # Of two workers with the same chunk, only the first still finds the row as it was.
    is_first = _waiting_at(trial.pk, trial.played).update(
        state=state,
        played=tally.played,
        tally=asdict(tally),
        seconds=seconds,
        failures=0,
        nudged_at=timezone.now(),
    )
    if is_first and state == Trial.State.RUNNING:
        _call_worker(trial.pk, tally.played)  # at the back of the queue, so trials take turns


def _record_failure(trial: Trial) -> None:
    """The sweep tries again, since stopping the server also ends a chunk's process."""
    row = _waiting_at(trial.pk, trial.played)
    row.update(failures=F("failures") + 1)
    row.filter(failures__gte=MOST_FAILURES).update(state=Trial.State.FAILED)


def _waiting_at(trial_id: int, played: int) -> QuerySet[Trial]:
    return Trial.objects.filter(pk=trial_id, state=Trial.State.RUNNING, played=played)


def _lock(home: Campaign | KeptMap, by: User) -> None:
    if isinstance(home, Campaign):
        lock_as_arbiter(home.pk, by)
    elif not KeptMap.objects.select_for_update().filter(pk=home.pk, owner=by).exists():
        raise Refused(_("Only the owner of this map may do that."))


def _call_worker(trial_id: int, played: int) -> None:
    nudge("campaign.slow.play_chunk", trial_id, played)
