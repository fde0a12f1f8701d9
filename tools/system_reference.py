"""Writes the manual's reference to a system's keys: python -m tools.system_reference"""

import json
from collections.abc import Iterator
from pathlib import Path

from rulesets.systems.conflicts import CAUSES
from rulesets.systems.key_words import CHOICES, words_for
from rulesets.systems.outline import Key, outline
from rulesets.systems.unit_conflicts import UNIT_CAUSES

PAGE = Path(__file__).resolve().parent.parent / "docs" / "rules" / "system-reference.md"
OPENING = """\
# System file reference

Every key of a system file, format 1. [Your own system](../arbiters/own-system.md) walks through
writing one, and
[Rounds, games and counters](rounds.md) has the rules. This page is made from the `System` type, by
`python -m tools.system_reference`.

A file may begin with `format = 1`. A section that is absent is one that the campaign lacks.
`NAME` is a
name of your own, of up to 60 characters. An *amount* is a whole number up to a million, or up to 99
dice, such as `"d6"`, `"2d6*10"` or `"d3+1"`."""


def reference() -> str:
    return "\n".join([OPENING, *_tables(outline(), "")]) + "\n"


def _tables(group: Key, path: str) -> Iterator[str]:
    if plain := [key for key in group.keys if not key.keys]:
        yield "\n| Key | Meaning | Takes | If absent |\n|---|---|---|---|"
        for key in plain:
            yield f"| `{key.name}` | {_meaning(key)} | {_takes(key)} | {_if_absent(key)} |"
    for key in group.keys:
        if key.keys:
            inner = f"{path}.{key.name}".lstrip(".") + (".NAME" if key.shape == "named" else "")
            header = f"[[{inner}]]" if key.shape == "listed" else f"[{inner}]"
            limit = f" At most {key.most}." if key.most else ""
            yield f"\n{'###' if path else '##'} `{header}`\n\n{_meaning(key)}{limit}"
            yield from _tables(key.keys[0] if key.has_entries else key, inner)


def _meaning(key: Key) -> str:
    label, help_text = words_for(key.path)
    is_for_forms = not help_text or help_text.text.startswith(("Empty", "One on each", "A whole"))
    return f"{label.text}." + ("" if is_for_forms or not help_text else f" {help_text.text}")


def _takes(key: Key) -> str:
    choices = "; ".join(f"`{c}`: {_lower(CHOICES[f'{key.name}.{c}'].text)}" for c in key.choices)
    if key.dotted == "tables.*.rows.*.roll":
        return "a roll or a range"
    return {
        "number": f"{key.least or 0:,} to {key.most:,}" if key.most else "a whole number",
        "flag": "`true` or `false`",
        "text": f"text, up to {key.most:,} characters" if key.most else "up to 20 dice",
        "amount": "an amount",
        "amounts": f"an amount for each {_amounts_by(key)}",
        "choice": choices,
        "choices": f"a list of any of {choices}",
        "texts": f"a list of {key.least or 0} to {key.most} names",
        "settings": "`rounds.unplayed`, any key of `force` or `games`, and `places.stake`, "
        "`places.reach` or `places.prices`",
    }[key.shape]


def _amounts_by(key: Key) -> str:
    causes = {"counters.*.gains": CAUSES, "units.counters.*.gains": UNIT_CAUSES}.get(key.dotted)
    return f"of {', '.join(f'`{c}`' for c in causes)}, or a margin" if causes else "counter"


def _if_absent(key: Key) -> str:
    if key.is_required:
        return "it is required"
    return "none" if key.default in (None, "", [], {}) else f"`{json.dumps(key.default)}`"


def _lower(text: str) -> str:
    return text[0].lower() + text[1:]


if __name__ == "__main__":
    PAGE.write_text(reference(), "utf-8")
