"""What a reply was read as, or why not, in a form that a letter can translate."""

from collections.abc import Callable
from dataclasses import dataclass

from battles.rosters.notices import Notice, gettext_noop

_SENTENCES = {
    "empty": gettext_noop("Your message has no text of your own, outside the quoted letter."),
    "too_long": gettext_noop("Your message is too long to read. Send the order by itself."),
    "no_order": gettext_noop(
        "No order was found. Write one on the first line, as it is listed in the letter."
    ),
    "no_retreat": gettext_noop("No retreat was found. Write the zone’s name on the first line."),
    "no_verdict": gettext_noop(
        "No answer was found. Write “confirm” and nothing else, or “dispute” and your reason."
    ),
    "not_alone": gettext_noop(
        "“%(first)s” settles the battle for good, but you also wrote “%(second)s”. Write "
        "“confirm” and nothing else, or “dispute” and your reason."
    ),
    "no_answer": gettext_noop(
        "No clear answer was found. Write “accept” or “decline”, and nothing else."
    ),
    "no_zone": gettext_noop("“%(first)s” needs the name of a zone."),
    "unknown_zone": gettext_noop("No zone is called “%(first)s”."),
    "ambiguous_zone": gettext_noop("“%(first)s” could be more than one zone."),
    "several": gettext_noop("Your message says both “%(first)s” and “%(second)s”. Send only one."),
    "taken_back": gettext_noop(
        "“%(second)s” seems to take back “%(first)s” or to set a condition. Send it by itself."
    ),
}
_NEAREST = gettext_noop("%(sentence)s Nearest names: %(names)s.")


@dataclass(frozen=True)
class Understood:
    """`zone` is a key of the map, and `note` is the reason given for a dispute."""

    verb: str
    zone: str | None = None
    note: str = ""


@dataclass(frozen=True)
class Misread:
    """`suggestions` are zone names, nearest first. `first` and `second` quote the reply."""

    kind: str
    suggestions: tuple[str, ...] = ()
    first: str = ""
    second: str = ""

    def worded(self, translate: Callable[[str], str] = str) -> str:
        notice = Notice(_SENTENCES[self.kind], first=self.first, second=self.second)
        sentence = notice.worded(translate)
        if not self.suggestions:
            return sentence
        return translate(_NEAREST) % {"sentence": sentence, "names": ", ".join(self.suggestions)}

    def __str__(self) -> str:
        return self.worded()
