"""A battle in plain sentences, in the language and time zone of whoever is reading."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from battles.core.cast import Seated, name_of
from battles.core.model_words import model_names, own_words
from battles.core.teammates import parties
from battles.models import Battle, LogEntry, Side
from battles.outcome import Circumstance, Outcome
from rulesets.hexes.views import signed
from supplyline.names import former, worded
from supplyline.phrases import listed


@dataclass(frozen=True)
class Die:
    face: int
    label: str = ""
    is_bad: bool = False


@dataclass(frozen=True)
class BattleLine:
    text: str
    at: datetime
    note: str = ""
    dice: tuple[Die, ...] = ()
    entered_by: str = ""  # the arbiter who acted for a side
    is_alert: bool = False  # a secret has changed hands, which must not stay in a folded log


@dataclass(frozen=True)
class Losses:
    side: str
    colour: int
    models: list[str]


SEAT_SENTENCES = {
    "seat_offered": gettext_noop(
        "%(actor)s made a link that moves the seat of %(name)s to another phone."
    ),
    "seat_offer_withdrawn": gettext_noop("%(actor)s withdrew the link to the seat of %(name)s."),
    "seat_taken": gettext_noop("The seat of %(name)s moved to another phone."),
}
SENTENCES = {
    **SEAT_SENTENCES,
    "locked": gettext_noop("%(side)s locked their list."),
    "lists_open": gettext_noop("Every list is locked, so all are now shown."),
    "played": gettext_noop("%(actor)s opened the result form, which locked and showed every list."),
    "table_opened": gettext_noop("%(actor)s opened the table, which locked and showed every list."),
    "terms_proposed": gettext_noop("%(side)s proposed victory conditions."),
    "terms_agreed": gettext_noop("%(side)s agreed to the victory conditions."),
    "alliance_offered": gettext_noop("%(side)s offered %(other)s an alliance."),
    "alliance_withdrawn": gettext_noop("%(side)s took back their offer to %(other)s."),
    "allied": gettext_noop("%(side)s and %(other)s became allies."),
    "alliance_broken": gettext_noop("%(side)s broke their alliance with %(other)s."),
    "dice_offered": gettext_noop("%(side)s agreed to auto-resolve."),
    "dice_withdrawn": gettext_noop("%(side)s no longer agrees to auto-resolve."),
    "dice_ordered": gettext_noop("%(actor)s, as referee, had the battle auto-resolved."),
    "imported": gettext_noop(
        "%(actor)s imported this battle, which has a new dice seed. Earlier rolls stand, but "
        "cannot be checked. Any hidden mission cards were dealt again."
    ),
    "duel_opened": gettext_noop("%(side)s and %(other)s met on the board."),
    "duel_won": gettext_noop("%(side)s beat %(other)s on the board."),
    "duel_drawn": gettext_noop("%(side)s and %(other)s drew their duel, so both are out."),
    "conceded": gettext_noop("%(side)s conceded."),
    "reported": gettext_noop("%(side)s reported the result: %(verdict)s"),
    "corrected": gettext_noop("%(side)s corrected their report: %(verdict)s"),
    "amended": gettext_noop("%(side)s amended the circumstances, for the others to confirm."),
    "confirmed": gettext_noop("%(side)s confirmed the report of %(other)s."),
    "disputed": gettext_noop("%(side)s disputed the report of %(other)s."),
    "accounts_differ": gettext_noop("The accounts differ, so the result is in dispute."),
    "dispute_lapsed": gettext_noop("The dispute ran out of time, with no agreement and no ruling."),
    "reopened": gettext_noop("%(actor)s undid the result, and reopened the battle with new dice."),
    "undone": gettext_noop("%(actor)s undid this result."),
    "ruled": gettext_noop("%(actor)s, as referee, gave a ruling."),
    "auto_roll": gettext_noop(
        "A die of %(faces)s faces was shared out (%(shares)s). It showed %(die)s, for %(winner)s."
    ),
    "auto_losses": gettext_noop(
        "Each model of %(side)s rolled a D10, and fell on %(falls_on)s or less."
    ),
    "settled": gettext_noop("%(how)s: %(verdict)s"),
}


def stands_when(battle: Battle) -> datetime | None:
    """When a report stands, which the deadline can hasten, or a dispute lapses, which it delays."""
    pick = max if battle.state == Battle.State.DISPUTED else min
    return battle.stands_at and pick(battle.stands_at, battle.deadline or battle.stands_at)


def verdict(winner: str | None, allies: Sequence[str], sides: Sequence[Side]) -> str:
    names = {side.key: side.name for side in sides}
    if winner is None:
        return _("It was a draw.")
    words = {"winner": names[winner], "allies": listed(names[ally] for ally in allies)}
    return (
        _("%(winner)s won, allied with %(allies)s.") if allies else _("%(winner)s won.")
    ) % words


def void_words() -> str:
    return _("The game is void, and counts for nothing.")


def result_words(outcome: Outcome, battle: Battle, sides: Sequence[Side]) -> str:
    return void_words() if battle.is_void else verdict(outcome.winner, outcome.allies, sides)


def score_lines(outcome: Outcome, battle: Battle, sides: Sequence[Side]) -> list[str]:
    """The margin, then a line for each tally."""
    lines = (
        [_("Margin: %(margin)s") % {"margin": own_words(outcome.margin)}] if outcome.margin else []
    )
    told = [
        (listed(side.name for side in party), outcome.tallies[party[0].key])
        for party in parties(side for side in sides if side.key in outcome.tallies)
    ]
    for name in battle.tallies if told else ():
        numbers = listed(f"{who} {tallies.get(name, 0)}" for who, tallies in told)
        lines.append(_("%(tally)s: %(numbers)s") % {"tally": label_of(name), "numbers": numbers})
    return lines


def label_of(name: str) -> str:
    return capfirst(own_words(name)) or ""


def lapse_words(battle: Battle, when: str) -> str:
    if battle.is_logged:
        return _(
            "If it is still open on %(when)s, what the accounts agree on stands. If they agree on "
            "no winner, the game is void."
        ) % {"when": when}
    return _(
        "If it is still open on %(when)s, what the accounts agree on stands. If they agree on "
        "no winner, the battle is auto-resolved, or drawn where unplayed battles are."
    ) % {"when": when}


def circumstance_words(circumstance: Circumstance) -> str:
    return f"{circumstance.name} {signed(circumstance.modifier)}"


def losses(outcome: Outcome, battle: Battle, sides: Sequence[Side]) -> list[Losses]:
    circumstances = [circumstance_words(each) for each in battle.named_circumstances]
    found = []
    for side in sides:
        if fallen := outcome.casualties.get(side.key):
            models = [
                f"{name} ({listed(circumstances[n] for n in fallen[key])})" if fallen[key] else name
                for key, name in model_names(side.detachment_force).items()
                if key in fallen
            ]
            found.append(Losses(side.name, side.colour, models))
    return found


def line_of(entry: LogEntry, sides: Sequence[Side], seats: Sequence[Seated] = ()) -> BattleLine:
    """`seats` are the organiser's, by which a referee is known."""
    data = entry.data
    names = {side.key: side.name for side in sides}
    named = worded(data.get("actor_name", "")) or names.get(data.get("guest"))  # imported, a guest
    actor = name_of(entry.actor, [*sides, *seats]) if entry.actor else named or _("Someone")
    words = {
        **data,
        **{role: names.get(data.get(role), "") for role in ("side", "other", "winner")},
        "actor": actor,
        "name": names.get(data.get("seat")) or worded(data.get("name", former())),
        "verdict": verdict(data.get("winner"), data.get("allies", ()), sides),
    }
    dice: tuple[Die, ...] = ()
    if entry.kind == "settled":
        words["how"] = Battle.SettledBy(data["how"]).label
    elif entry.kind == "auto_roll":
        words["shares"] = _shares(data["weights"], names)
        dice = (Die(data["die"]),)
    elif entry.kind == "auto_losses":
        side = next(side for side in sides if side.key == data["side"])
        models = model_names(side.detachment_force)
        dice = tuple(Die(die, models[key], die <= data["falls_on"]) for key, die in data["dice"])
    is_void = data.get("how") == Battle.SettledBy.VOID
    text = void_words() if is_void else _(SENTENCES[entry.kind]) % words
    return BattleLine(
        text, entry.at, data.get("note", ""), dice, actor if data.get("by_proxy") else ""
    )


def seat_lines(battle: Battle, sides: Sequence[Side]) -> list[BattleLine]:
    """Each time that a seat was offered to another phone, or moved to one."""
    entries = battle.log.filter(kind__in=SEAT_SENTENCES).select_related("actor")
    return [replace(line_of(e, sides), is_alert=e.kind == "seat_taken") for e in entries]


def _shares(weights: Iterable[tuple[str, int]], names: Mapping[str, str]) -> str:
    shares, dealt = [], 0
    for key, weight in weights:
        shares.append(f"{names[key]} {dealt + 1}–{dealt + weight}")
        dealt += weight
    return listed(shares)
