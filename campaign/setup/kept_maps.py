"""Every write to a kept map."""

from collections.abc import Callable

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from campaign.maps import undo as steps
from campaign.maps.chart import Chart
from campaign.models import Campaign, KeptMap
from campaign.setup import creation
from campaign.setup.map_problems import require_playable
from campaign.state.locking import lock_as_arbiter
from supplyline.accounts.models import User
from supplyline.refusal import Refused

MAX_MAPS = 30
MAX_UNDO = 50


@transaction.atomic
def keep(*, chart: Chart, by: User, copied_from: Campaign | None = None) -> KeptMap:
    User.objects.select_for_update(no_key=True).get(pk=by.pk)  # so that the count holds
    if KeptMap.objects.filter(owner=by).count() >= MAX_MAPS:
        raise Refused(
            _("You can keep at most %(limit)d maps. Export and delete one to make room.")
            % {"limit": MAX_MAPS}
        )
    kept = KeptMap(owner=by, copied_from=copied_from)
    kept.chart = chart.model_copy(update={"name": chart.name or _("My map")})
    kept.save()
    return kept


@transaction.atomic
def edit(*, map_id: int, version: int, change: Callable[[Chart], Chart], by: User) -> None:
    kept = _lock(map_id, version, by)
    before = kept.chart
    after = change(before)
    if after != before:
        kept.undo_steps = [*kept.undo_steps, steps.step_back(before, after)][-MAX_UNDO:]
        _save(kept, after)


@transaction.atomic
def undo(*, map_id: int, version: int, by: User) -> None:
    kept = _lock(map_id, version, by)
    if not kept.undo_steps:
        raise Refused(_("There is nothing to undo."))
    _save(kept, steps.take(kept.chart, kept.undo_steps.pop()))


@transaction.atomic
def apply(*, map_id: int, version: int, campaign_id: int, by: User) -> None:
    """Gives a campaign that has not started a copy of the map."""
    chart = _lock(map_id, version, by).chart
    require_playable(chart, lock_as_arbiter(campaign_id, by).system)
    creation.change_map(campaign_id=campaign_id, chart=chart, by=by)


@transaction.atomic
def discard(*, map_id: int, version: int, by: User) -> None:
    _lock(map_id, version, by).delete()


def _lock(map_id: int, version: int, by: User) -> KeptMap:
    kept = KeptMap.objects.select_for_update(no_key=True).filter(pk=map_id, owner=by).first()
    if kept is None:
        raise Refused(_("This map has been deleted."))
    if kept.version != version:
        raise Refused(
            _("The map has changed, perhaps in another tab. Here it is as it stands: try again.")
        )
    return kept


def _save(kept: KeptMap, chart: Chart) -> None:
    kept.chart = chart
    kept.version += 1
    kept.changed_at = timezone.now()
    kept.save()
