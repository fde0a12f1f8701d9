"""The one change that a map allows once its campaign has started."""

from django.db import transaction
from django.utils.translation import gettext as _

from campaign.state.locking import lock_as_arbiter, log
from campaign.state.map_rows import restamp
from rulesets.lettering import is_alike
from supplyline.accounts.models import User
from supplyline.refusal import Refused


@transaction.atomic
def rename_zone(*, campaign_id: int, zone_key: str, name: str, by: User) -> None:
    campaign = lock_as_arbiter(campaign_id, by)
    names = dict(campaign.zones.values_list("key", "name"))
    if (old := names.pop(zone_key, None)) is None:
        raise Refused(_("There is no such zone on this map."))
    if name == old:
        return
    if any(is_alike(name, other) for other in names.values()):
        raise Refused(_("Another zone is already called %(name)s.") % {"name": name})
    campaign.zones.filter(key=zone_key).update(name=name)
    restamp(campaign)
    log(campaign, "zone_renamed", by=by, old=old, new=name)
