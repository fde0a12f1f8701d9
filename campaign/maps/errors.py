"""The map reader's errors and warnings, kept apart from their values for translation."""

from collections.abc import Callable, Sequence
from typing import Annotated, Literal, Self

from pydantic import BaseModel, ConfigDict, Field

from battles.rosters.notices import fill, gettext_noop

_MOST_LISTED = 10

Translate = Callable[[str], str]
Kind = Literal[
    "skipped",
    "joined",
    "unnamed",
    "repeated",
    "mended",
    "flat",
    "trimmed",
    "hidden",
    "routes",
    "water",
    "grouped",
    "layers",
    "markers",
    "stray",
    "pieces",
    "starts",
]
Word = Annotated[str, Field(max_length=80, pattern=r"^[^\x00-\x1f\x7f]*$")]
Tally = Annotated[int, Field(ge=0, le=10**9)]

_PLAIN = "%(name)s"
_NAMED = gettext_noop("feature %(number)s is “%(name)s”")
_PLACED = gettext_noop("%(name)s (feature %(number)s)")
# Each kind's sentence, and how one item of its list is written.
_WORDING: dict[Kind, tuple[str, str]] = {
    "skipped": (gettext_noop("Features that are not polygons were skipped: %(items)s."), _PLAIN),
    "joined": (
        gettext_noop(
            "Features that repeat an earlier one's code and properties became part of its zone: "
            "%(items)s."
        ),
        _PLAIN,
    ),
    "unnamed": (gettext_noop("Zones with no name were given one: %(items)s."), _NAMED),
    "repeated": (gettext_noop("Repeated names were numbered: %(items)s."), _NAMED),
    "mended": (gettext_noop("Invalid shapes were mended: %(items)s."), _PLACED),
    "flat": (gettext_noop("Shapes with no area were skipped: %(items)s."), _PLACED),
    "trimmed": (
        gettext_noop(
            "Where zones overlap, the smaller keeps the ground. These lost some: %(items)s."
        ),
        _PLAIN,
    ),
    "hidden": (
        gettext_noop("Shapes that lie wholly under others were skipped: %(items)s."),
        _PLAIN,
    ),
    "water": (gettext_noop("The sea was left out: features marked %(items)s."), _PLAIN),
    "grouped": (gettext_noop("Features were grouped into zones by %(items)s."), _PLAIN),
    "pieces": (
        gettext_noop("Shapes near each other that share a name became one zone: %(items)s."),
        _PLAIN,
    ),
    "layers": (
        gettext_noop("Layers that cover the same ground as another were left out: %(items)s."),
        _PLAIN,
    ),
    "markers": (
        gettext_noop("The markers are the zones, so areas were skipped: %(items)s."),
        _PLAIN,
    ),
    "stray": (
        gettext_noop("Lines that do not join two markers were skipped: %(items)s."),
        _PLAIN,
    ),
    "starts": (
        gettext_noop("The map has too few zones for the starts that were asked for: %(items)s."),
        gettext_noop("it can hold %(name)s, not %(number)s"),
    ),
    "routes": (
        gettext_noop(
            "The map is %(groups)s separate groups of zones, so sea routes join them: %(items)s."
        ),
        gettext_noop("%(name)s to %(other)s"),
    ),
}


class Item(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    name: Word
    other: Word = ""
    number: Tally = 0


class MapWarning(BaseModel):
    """What the reader changed or left out. It is stored with the map, and worded when read."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    kind: Kind
    items: Annotated[tuple[Item, ...], Field(max_length=_MOST_LISTED, fail_fast=True)]
    total: Tally

    @classmethod
    def about(cls, kind: Kind, items: Sequence[Item | str]) -> Self:
        """The list is cut short, so that 2,000 faults do not fill the page."""
        first = (Item(name=i) if isinstance(i, str) else i for i in items[:_MOST_LISTED])
        return cls(kind=kind, items=tuple(first), total=len(items))

    def worded(self, translate: Translate = str) -> str:
        sentence, each = map(translate, _WORDING[self.kind])
        items = ", ".join(each % dict(item) for item in self.items)
        if (more := self.total - len(self.items)) > 0:
            cut_short = translate(gettext_noop("%(items)s and %(more)s more"))
            items = cut_short % {"items": items, "more": more}
        return sentence % {"items": items, "groups": self.total + 1}

    def __str__(self) -> str:
        return self.worded()


class MapError(ValueError):
    """A map that cannot be read or made. The message names the place and the cause."""

    def __init__(self, text: str, *warnings: MapWarning, **values: object) -> None:
        self.text = text
        self.warnings = warnings
        self.values = values

    def worded(self, translate: Translate = str) -> str:
        causes = (warning.worded(translate) for warning in self.warnings)
        return " ".join([fill(self.text, self.values, translate), *causes])

    def __str__(self) -> str:
        return self.worded()
