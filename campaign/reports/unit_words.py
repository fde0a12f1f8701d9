"""What befalls units, and rolls on tables, in words."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop, ngettext

from battles.core.model_words import own_words, told_apart
from rulesets.hexes.views import signed
from supplyline.phrases import listed

Data = Mapping[str, Any]


def title_of(name: str) -> str:
    return str(capfirst(own_words(name)))


def gains_words(gains: Mapping[str, int]) -> list[str]:
    return [f"{signed(amount)} {own_words(name)}" for name, amount in gains.items()]


def effects(data: Data) -> Iterator[str]:
    """Of a roll or a ruling, from its fact's data."""
    if data.get("is_dead") is not None:
        yield _("the unit dies") if data["is_dead"] else _("the unit is alive")
    if mark := data.get("mark"):
        yield _("lasting: %(mark)s") % {"mark": own_words(mark)}
    if cured := data.get("cured"):
        yield _("rid of %(mark)s") % {"mark": own_words(cured)}
    if (count := data.get("misses", 0)) > 0:
        yield ngettext("misses %(count)d game", "misses %(count)d games", count) % {"count": count}
    elif count:
        yield ngettext("misses %(count)d game fewer", "misses %(count)d games fewer", -count) % {
            "count": -count
        }
    yield from gains_words(data.get("gains") or {})
    own = (line for line in data.get("lines", ()) if line[0] == data.get("player"))
    yield from gains_words({counter: amount for _player, counter, amount in own})


def roll_words(data: Data) -> str:
    total, modifier = data.get("total", 0), data.get("modifier")
    return f"{total} ({signed(modifier)})" if modifier else str(total)


def is_quiet(kind: str, data: Data) -> bool:
    """The log has a line for what a player adds, and none for what follows by rule."""
    if kind == "outing":
        return not (data.get("added") or data.get("benched"))
    if kind == "merited":
        return not data["gains"]
    if kind == "roll_asked":  # the roll's own line names a player, and cannot name a spectator
        return bool(data.get("player"))
    return kind in QUIET


def with_unit_words(kind: str, data: Data) -> Data:
    """What a sentence needs. Users' text goes in by its places, and never into the template."""
    about = data.get("act", kind)
    if about not in UNITS:
        return data
    words: dict[str, Any] = {
        "unit": data.get("name", ""),
        "table": own_words(data.get("table", "")),
        "row": own_words(data.get("row", "")),
        "note": own_words(data.get("note", "")) if data.get("rank") else data.get("note", ""),
        "effects": listed(effects(data)) if about in ("table_rolled", "unit_ruled") else "",
        "total": roll_words(data),
    }
    if len(data.get("faces", ())) > 1:
        words["dice"] = data["faces"]
    names = told_apart(data.get("units", {}))
    if kind == "outing":
        words |= {
            part: listed(names[k] for k in data.get(part, ())) for part in ("added", "benched")
        }
    elif kind == "merited":
        words["merits"] = listed(
            f"{names[key]} {listed(gains_words(gains))}" for key, gains in data["gains"].items()
        )
    return {name: part for name, part in data.items() if name != "modifier"} | words


def _outing(data: Data) -> str:
    sentences = [_("%(player)s says that these fell: %(added)s.")] if data["added"] else []
    if data["benched"]:
        sentences.append(_("%(player)s left these out of the game: %(benched)s."))
    return " ".join(sentences)


def _asked(data: Data) -> str:
    if data["table"]:
        return _("%(actor)s asked for a roll on %(table)s.")
    return _("%(actor)s asked for a roll of %(thrown)s.")


def _rolled(data: Data) -> str:
    if not data["table"]:
        rolled = (
            _("%(player)s rolled %(thrown)s: %(total)s.")
            if data.get("player")
            else _("The roll of %(thrown)s came to %(total)s.")
        )
    elif data["unit"]:
        rolled = _("%(player)s's %(unit)s rolled %(total)s on %(table)s: %(row)s.")
    elif data.get("player"):
        rolled = _("%(player)s rolled %(total)s on %(table)s: %(row)s.")
    else:
        rolled = _("The roll on %(table)s came to %(total)s: %(row)s.")
    sentences = [rolled]
    if data["effects"]:
        sentences.append(_("Effect: %(effects)s."))
    elif data["table"] and data["when"] == "log":
        sentences.append(_("It changes no record."))
    if not data.get("faces"):
        sentences.append(_("It was entered from real dice."))
    if data["note"]:
        sentences.append(_("New rank: %(note)s.") if data.get("rank") else _("Note: %(note)s"))
    return " ".join(sentences)


QUIET = ("debriefed", "dice_left")
UNITS: dict[str, str | Callable[[Data], str]] = {
    "outing": _outing,
    "merited": gettext_noop("%(player)s added for deeds in a game: %(merits)s."),
    "roll_asked": _asked,
    "table_rolled": _rolled,
    "unit_ruled": gettext_noop(
        "%(actor)s ruled on %(player)s's %(unit)s: %(effects)s. Reason: %(why)s"
    ),
    "roll_struck": gettext_noop(
        "%(actor)s took back %(player)s's roll on %(table)s (%(row)s). Reason: %(why)s"
    ),
}
