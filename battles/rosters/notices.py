"""What a reader tells the player: errors and warnings, kept apart from their values so that a
page can translate them."""

from collections.abc import Callable, Mapping

from rulesets.phrases import Phrase

LONGEST_QUOTE = 60


def gettext_noop(text: str) -> str:
    """Marks a sentence for the translators' catalogue without importing Django."""
    return text


def fill(text: str, values: Mapping[str, object], translate: Callable[[str], str]) -> str:
    """A value that is a `Phrase` is our own wording, and is translated too."""
    words = {k: v.worded(translate) if isinstance(v, Phrase) else v for k, v in values.items()}
    return translate(text) % words


class Notice:
    """A sentence with named placeholders, about one line of a list or about all of it."""

    def __init__(self, text: str, line: int | None = None, **values: object) -> None:
        self.text = text
        self.line = line
        self.values = {
            key: value if isinstance(value, Phrase) else _shorten(str(value))
            for key, value in values.items()
        }

    def worded(self, translate: Callable[[str], str] = str) -> str:
        sentence = fill(self.text, self.values, translate)
        if self.line is None:
            return sentence
        located = translate(gettext_noop("Line %(line)s: %(sentence)s"))
        return located % {"line": self.line, "sentence": sentence}

    def __str__(self) -> str:
        return self.worded()


class RosterError(Notice, Exception):
    """The list cannot be read. The message gives the line, the value, the cause and the fix."""


class PointsUnclear(RosterError):
    """Points may be one model's price or the line's total, and only the player knows which.

    `values` has the list's total on either reading, as "each" and "whole".
    """


def _shorten(text: str) -> str:
    text = "".join(letter if letter.isprintable() else " " for letter in text[: LONGEST_QUOTE + 1])
    return text if len(text) <= LONGEST_QUOTE else f"{text[:LONGEST_QUOTE]}…"
