"""Finding, keeping and changing the lists in one player's library."""

from itertools import count

from django.db import transaction
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from battles.forces import MAX_NAME, Roster
from battles.models import ArmyList
from rulesets.lettering import legible
from supplyline.accounts.models import User
from supplyline.refusal import Refused

MAX_LISTS = 100


def lists_of(user: User) -> QuerySet[ArmyList]:
    return ArmyList.objects.filter(user=user)


def own_list(user: User, list_id: int) -> ArmyList:
    """Another player's list is as missing as one that never was."""
    return get_object_or_404(lists_of(user), pk=list_id)


def why_full(user: User) -> str | None:
    if lists_of(user).count() < MAX_LISTS:
        return None
    return _("Your library is full: its limit is %(most)d. Delete a list to make room.") % {
        "most": MAX_LISTS
    }


@transaction.atomic
def keep(*, roster: Roster, name: str, by: User) -> ArmyList:
    """Stores a copy. The same list under the same name is kept once."""
    if not (roster.models or roster.extras):
        raise Refused(_("There is nothing in this list to save."))
    User.objects.select_for_update(no_key=True).get(pk=by.pk)  # two saves must not pass the cap
    kept = ArmyList(user=by, name=legible(name)[:MAX_NAME].rstrip() or _("Untitled list"))
    kept.roster = roster
    for namesake in lists_of(by).filter(name=kept.name):
        if namesake.roster == kept.roster:
            return namesake
    if reason := why_full(by):
        raise Refused(reason)
    kept.save()
    return kept


def duplicate(*, list_id: int, by: User) -> ArmyList:
    original = own_list(by, list_id)
    pattern = _("%(name)s (copy)")
    taken = set(lists_of(by).values_list("name", flat=True))
    for number in count(1):
        suffix = f" {number}" if number > 1 else ""
        room = MAX_NAME - len(pattern % {"name": ""} + suffix)
        if (name := legible(pattern % {"name": original.name[:room]} + suffix)) not in taken:
            break
    return keep(roster=original.roster, name=name, by=by)


@transaction.atomic
def rewrite(*, list_id: int, roster: Roster, by: User) -> None:
    kept = _locked(by, list_id)
    kept.roster = roster
    kept.save()


@transaction.atomic
def rename(*, list_id: int, name: str, by: User) -> None:
    kept = _locked(by, list_id)
    kept.name = legible(name)
    if not 0 < len(kept.name) <= MAX_NAME:
        raise Refused(_("Give the list a name of 1 to %(most)d characters.") % {"most": MAX_NAME})
    kept.save()


def _locked(user: User, list_id: int) -> ArmyList:
    return get_object_or_404(lists_of(user).select_for_update(), pk=list_id)
