"""Words that the rules give, to be translated when they are read."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple


class Phrase(NamedTuple):
    """An English template with named places, translated and filled in when it is read."""

    text: str
    words: Mapping[str, "str | int | Phrase | Sequence[str | Phrase]"] = {}

    def worded(self, translate: Callable[[str], str] = str) -> str:
        """For one whose words are plain, such as the cause of an error."""
        return translate(self.text) % self.words


def phrase(text: str, /, **words: "str | int | Phrase | Sequence[str | Phrase]") -> Phrase:
    """Message extraction knows this name, so `text` must be a literal. A sequence is listed."""
    return Phrase(text, words)


def named(name: str) -> Phrase:
    """A name from a data file: translated if it is one of ours, and never taken for a template."""
    return Phrase(name.replace("%", "%%"))
