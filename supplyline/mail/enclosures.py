"""What letters that are posted together have in common is stored once: lines, and the picture.

In a section, a pair of numbers stands for that slice of the enclosure's lines.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from supplyline.mail.models import Enclosure, Letter


def enclose(letters: Iterable[Letter]) -> None:
    """Moves the common parts out of letters that have yet to be saved, in one query."""
    batches: list[tuple[tuple[str, Any], list[Letter]]] = []
    for letter in letters:
        shared = letter.language, letter.body.get("picture", {}).pop("subject", None)
        if batch := next((batch for key, batch in batches if key == shared), None):
            batch.append(letter)
        else:
            batches.append((shared, [letter]))
    made = []
    for (language, picture), batch in batches:
        sections = [section for letter in batch for section in letter.body["sections"]]
        uses = Counter(line for section in sections for line in section["lines"])
        common = [line for line, count in uses.items() if count > 1]
        if not (common or picture):
            continue
        made.append(Enclosure(language=language, body={"lines": common}, picture=picture))
        places = {line: place for place, line in enumerate(common)}
        for section in sections:
            section["lines"] = _sliced(section["lines"], places)
        for letter in batch:
            letter.enclosure = made[-1]
    Enclosure.objects.bulk_create(made)


def discard_loose() -> None:
    """Those whose letters have all been deleted."""
    Enclosure.objects.filter(letters=None).delete()


def _sliced(lines: Sequence[str], places: Mapping[str, int]) -> list[str | list[int]]:
    parts: list[str | list[int]] = []
    for line in lines:
        place = places.get(line)
        if place is None:
            parts.append(line)
        elif parts and isinstance(parts[-1], list) and parts[-1][1] == place:
            parts[-1][1] += 1
        else:
            parts.append([place, place + 1])
    return parts
