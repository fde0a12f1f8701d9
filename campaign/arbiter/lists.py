"""What going back does to the lists. Wounds always go back, and what was written is never lost.

A list stays as it is written now, unless that would rewrite one that was frozen then, or let a
hurt model escape its fate. Such a list goes back, and the later one goes to its player's library.
"""

from collections.abc import Collection, Iterable
from enum import Enum, auto

from django.utils import translation
from django.utils.translation import gettext as _
from pydantic_core import to_json

from battles.forces import MAX_NAME, Fielded, Force, Model
from battles.models import ArmyList
from campaign.models import Campaign, Contest, Detachment, Fighter, Player
from campaign.state.position import Position
from campaign.state.snapshots import Lists, Snapshot
from supplyline.accounts.models import User

_WHOLE = {"state": Fighter.State.FIT, "marks": ()}
_OF_A_MODEL = [name for name in Fielded.model_fields if name not in ("key", "record")]
_STORED = ["is_retired", "is_abandoned", "position", "in_garrison", "modifier", *_OF_A_MODEL]
_NO_LISTS = Lists(detachment=Force(), garrison=Force(), modifiers={})


class ListHold(Enum):
    """How much of a list a moment in the past holds to. Everyone may know this."""

    NOTHING = auto()
    THE_HURT = auto()
    EVERYTHING = auto()


def fielded_in(contests: Iterable[Contest]) -> set[str]:
    return {key for contest in contests for key in contest.value.detachments}


def hold_on(snapshot: Snapshot, key: str, fielded: Collection[str], *, garrison: bool) -> ListHold:
    """`fielded` are the players whose detachments were in a battle at that moment."""
    standing = snapshot.layout.players.get(key)
    if standing is None:
        return ListHold.NOTHING
    if not snapshot.layout.is_supplied(key) or (key in fielded and not garrison):
        return ListHold.EVERYTHING
    if standing.has_fought and not garrison and _hurt(snapshot.lists[key].detachment):
        return ListHold.THE_HURT
    return ListHold.NOTHING


def restore_lists(campaign: Campaign, snapshot: Snapshot, fielded: Collection[str]) -> None:
    position = Position(campaign)
    for key, player in position.players.items():
        then, forces = snapshot.lists.get(key, _NO_LISTS), {}
        now = Lists(
            detachment=position.force(key),
            garrison=position.force(key, garrison=True),
            modifiers={f.key: f.modifier for f in position.fighters[key] if f.modifier},
            last_number=vars(player)["last"] or 0,
        )
        if now == then:
            continue
        for garrison, old in ((False, then.detachment), (True, then.garrison)):
            new = now.garrison if garrison else now.detachment
            if _stays(new, old, hold_on(snapshot, key, fielded, garrison=garrison)):
                forces[garrison] = _with_wounds_of(old, new)
            else:
                forces[garrison] = old
                if new.models and _as_written(new) != _as_written(old):
                    _shelve(campaign, player, _with_wounds_of(Force(), new), garrison=garrison)
        _store(
            player, then.model_copy(update={"detachment": forces[False], "garrison": forces[True]})
        )


def lists_words() -> str:
    return _(
        "Your lists stay as you wrote them, with wounds as they were then. One that was frozen "
        "then may have gone back: if so, the later one is in your library."
    )


def _stays(new: Force, old: Force, hold: ListHold) -> bool:
    if not (old.models and new.models):  # a first list, or one that an import withheld
        return not old.models
    if hold == ListHold.THE_HURT:
        return _hurt(old) <= {model.key for model in new.models}
    return hold == ListHold.NOTHING


def _hurt(force: Force) -> set[str]:
    return {m.key for m in force.models if m.state != "fit" or m.marks}


def _with_wounds_of(old: Force, new: Force) -> Force:
    wounds = {model.key: model.model_dump(include=set(_WHOLE)) for model in old.models}
    models = tuple(model.model_copy(update=wounds.get(model.key, _WHOLE)) for model in new.models)
    return Force(models=models, extras=new.extras)


def _as_written(force: Force) -> object:
    return [
        model.model_dump(include=set(Model.model_fields)) for model in force.models
    ], force.extras


def _shelve(campaign: Campaign, player: Player, force: Force, *, garrison: bool) -> None:
    """Even in a full library, since nobody is there to make room."""
    for user in _keepers(campaign, player):
        facts = {"player": player.name, "campaign": campaign.name}
        with translation.override(user.language):
            name = (
                _("Garrison set aside · %(player)s · %(campaign)s")
                if garrison
                else _("Detachment set aside · %(player)s · %(campaign)s")
            )
        kept = ArmyList(user=user, name=(name % facts)[:MAX_NAME])
        kept.roster = force.roster
        kept.save()


def _keepers(campaign: Campaign, player: Player) -> Iterable[User]:
    if player.is_kept_by_arbiter:
        return User.objects.filter(memberships__campaign=campaign, memberships__is_arbiter=True)
    return [player.user] if player.user else []


def _columns(fighter: Fighter) -> dict[str, bytes]:
    """As JSON, in which a list equals a tuple."""
    return {name: to_json(getattr(fighter, name)) for name in _STORED}


def _store(player: Player, lists: Lists) -> None:
    """Each model serves under its own number, which is what its injury dice go by."""
    fighters = {fighter.key: fighter for fighter in player.fighters.all()}
    before = {key: _columns(fighter) for key, fighter in fighters.items()}
    for fighter in fighters.values():
        fighter.is_retired = True
        if lists.last_number is not None and fighter.number > lists.last_number:
            fighter.is_abandoned, fighter.modifier = True, 0
            for name, value in _WHOLE.items():
                setattr(fighter, name, value)
    for in_garrison, force in ((False, lists.detachment), (True, lists.garrison)):
        for position, model in enumerate(force.models):
            fighter = fighters[model.key]
            fighter.is_retired = fighter.is_abandoned = False
            fighter.position, fighter.in_garrison = position, in_garrison
            fighter.modifier = lists.modifiers.get(model.key, 0)
            for name in _OF_A_MODEL:
                setattr(fighter, name, getattr(model, name))
    # Few have changed, and the write lock is held meanwhile.
    changes = {f: _columns(f).items() - before[key].items() for key, f in fighters.items()}
    if fields := {name for changed in changes.values() for name, _value in changed}:
        Fighter.objects.bulk_update([f for f in changes if changes[f]], sorted(fields))
    Detachment.objects.filter(player=player).update(
        extras=[extra.model_dump(mode="json") for extra in lists.detachment.extras],
        garrison_extras=[extra.model_dump(mode="json") for extra in lists.garrison.extras],
    )
