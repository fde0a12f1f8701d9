"""Text with the differences that do not matter taken out, and zone names found by it."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Mapping
from difflib import SequenceMatcher, get_close_matches
from functools import cached_property, lru_cache

MOST_SUGGESTIONS = 5
_INVISIBLE = re.compile("[\u00ad\u034f\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe0f\ufeff]")
_PLAIN = dict(zip("’‘ʼ`´øłđı‐‑", "'''''oldi--", strict=True))
_SPELT_OUT = str.maketrans(
    {"œ": "oe", "æ": "ae", "&": "and", **{chr(n): chr(n + 0x60) for n in range(0x3041, 0x3097)}}
)
# A word, or one sign of a script that has no spaces.
_TOKEN = re.compile(r"[^\W_\u2e80-\uffff]+|[\w&]")
_ARTICLE = re.compile(r"^(?:(?:the|les?|la|zone(?: de)?) |l')+")


def tidy(text: str) -> str:
    """Ordinary widths and spaces, and nothing invisible."""
    return " ".join(unicodedata.normalize("NFKC", _INVISIBLE.sub("", text)).split())


def fold(text: str) -> str:
    """Lower case with no accents, letter for letter, so that positions still match."""
    return text.lower() if text.isascii() else "".join(map(_fold_letter, text))


@lru_cache(maxsize=4096)
def _fold_letter(letter: str) -> str:
    letter = letter.lower()[0]
    # A kana's voicing mark is no accent: バ is not ハ.
    bare = unicodedata.normalize("NFD", letter)[0] if letter < "\u2000" else letter
    return _PLAIN.get(bare, bare)


def letters(text: str) -> str:
    spelt = fold(text).casefold().translate(_SPELT_OUT)
    return "".join(filter(str.isalnum, re.sub(r"\bst(e?)\b", r"saint\1", spelt)))


class Gazetteer:
    def __init__(self, zones: Mapping[str, str]) -> None:
        self.names = zones
        self.whole: dict[str, list[str]] = defaultdict(list)
        self.bare: dict[str, list[str]] = defaultdict(list)
        for key, name in zones.items():
            self.whole[letters(tidy(name))].append(key)
            self.bare[letters(_ARTICLE.sub("", fold(tidy(name))))].append(key)

    def find(self, written: str) -> list[str]:
        """The keys of the zones so called. Spelling settles it if two differ in nothing else."""
        if not (whole := letters(written)):
            return []
        keys = self.whole.get(whole) or self.bare.get(letters(_ARTICLE.sub("", fold(written))), [])
        exact = [key for key in keys if tidy(self.names[key]).lower() == written.lower()]
        return exact or keys

    def named_in(self, text: str) -> set[str]:
        """The zones that prose names. "Corte Nord" does not name Corte, nor "a" a zone A."""
        tokens = [letters(token) for token in _TOKEN.findall(text)]
        found: set[str] = set()
        start = 0
        while start < len(tokens):
            name, after = "", start + 1
            keys: list[str] = []
            for at in range(start, len(tokens)):
                name += tokens[at]
                if name not in self._beginnings:
                    break
                if len(name.encode()) > 1 and (named := self._called(name)):
                    keys, after = named, at + 1
            found.update(keys)
            start = after
        return found

    def resembling(self, written: str) -> set[str]:
        """The zones of which this may be the name misspelt, or its first word."""
        wanted = letters(written)
        near = get_close_matches(wanted, self.whole, cutoff=0.83)
        return {key for name in near for key in self.whole[name]} | self._by_first_word[wanted]

    def _called(self, name: str) -> list[str]:
        return self.whole.get(name) or self.bare.get(name, [])

    @cached_property
    def _beginnings(self) -> set[str]:
        return {name[: end + 1] for name in (*self.whole, *self.bare) for end in range(len(name))}

    @cached_property
    def _by_first_word(self) -> dict[str, set[str]]:
        keys = defaultdict(set)
        for key, name in self.names.items():
            for word in _TOKEN.findall(name)[:1]:
                keys[letters(word)].add(key)
        return keys

    def containing(self, written: str) -> list[str]:
        part = letters(written)
        return [key for name, keys in self.whole.items() if part and part in name for key in keys]

    def nearest(self, written: str) -> tuple[str, ...]:
        wanted = letters(written)
        scores = {
            self.names[key]: SequenceMatcher(None, wanted, name).ratio()
            + (wanted in name or name in wanted)
            for name, keys in self.whole.items()
            for key in keys
        }
        ranked = sorted(scores, key=lambda name: -scores[name])[:MOST_SUGGESTIONS]
        return tuple([name for name in ranked if scores[name] >= 0.6] or ranked[:3])
