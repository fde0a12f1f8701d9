"""A game's phrases and a match's ending, in the reader's language."""

from functools import lru_cache
from typing import Any

from django.utils.translation import get_language, gettext
from django.utils.translation import gettext as _

from battles.models import Match
from rulesets.phrases import Phrase
from supplyline.phrases import listed


def word(phrase: Phrase | str) -> str:
    """Plain text, to be escaped like any other."""
    return phrase if isinstance(phrase, str) else str(_worded(phrase, get_language()))


def _worded(value: Any, language: str) -> str | int:
    if isinstance(value, Phrase):
        fillings = {name: _worded(each, language) for name, each in value.words.items()}
        return _translated(value.text, language) % fillings
    if isinstance(value, str | int):
        return value
    return listed(str(_worded(each, language)) for each in value)


@lru_cache(maxsize=4096)
def _translated(text: str, _language: str) -> str:
    """A board words some 400 phrases, and gettext searches every app's catalogue for each."""
    return gettext(text)


def stored(value: Any) -> Any:
    """A phrase as JSON."""
    if isinstance(value, Phrase):
        return {"text": value.text, "words": {k: stored(v) for k, v in value.words.items()}}
    return value if isinstance(value, str | int) else [stored(each) for each in value]


def restored(value: Any) -> Any:
    if isinstance(value, dict):
        return Phrase(value["text"], {k: restored(v) for k, v in value["words"].items()})
    return [restored(each) for each in value] if isinstance(value, list) else value


def verdict(match: Match) -> str:
    if not match.ended_by:
        return _("The battle was settled away from the board.") if match.is_over else ""
    if winner := match.winning_side:
        return _("Victory goes to %(side)s.") % {"side": winner.name}
    return _("The game is drawn.")


def reason(match: Match) -> str:
    names = {"side": (match.side_b if match.winner == "a" else match.side_a).name}
    if match.ended_by == Match.EndedBy.RESIGNATION:
        return _("%(side)s resigned.") % names
    if match.ended_by == Match.EndedBy.TIME:
        return _("%(side)s ran out of time.") % names
    return word(restored(match.why)) if match.why else ""
