"""Brings locale/ up to date with the code: python -m tools.translations [--check]

It needs GNU gettext. The compiled files are kept in git, so that running the site does not.
"""

import json
import os
import re
import sys
import tomllib
from collections.abc import Iterator
from contextlib import chdir
from pathlib import Path
from shutil import copytree, ignore_patterns
from tempfile import TemporaryDirectory

import django
import polib
from django.core.management import call_command
from django.core.management.commands import makemessages
from django.test import override_settings

from rulesets.systems.files import house_texts

ROOT = Path(__file__).resolve().parent.parent
LANGUAGES = {"fr": "nplurals=2; plural=(n > 1);", "ja": "nplurals=1; plural=0;"}
SOURCES = ("battles", "campaign", "rulesets", "supplyline", "templates")
SAMPLE_FORCES = ROOT / "battles" / "rosters" / "house.toml"
# In the sample forces and the hex games' data files, the values of these keys are shown to players.
WORDED_KEYS = ("name", "story", "goal")
PLACES = re.compile(r"%\(\w+\)\+?[sd]|</?\w+")


class Extract(makemessages.Command):
    xgettext_options = [*makemessages.Command.xgettext_options, "--keyword=phrase"]

    def find_files(self, root: str) -> list[makemessages.TranslatableFile]:
        paths = (path for name in SOURCES for path in sorted(Path(name).rglob("*")))
        return [
            self.translatable_file_class(str(path.parent), path.name, self.default_locale_path)
            for path in paths
            if path.suffix in (".py", ".html", ".txt") and "migrations" not in path.parts
        ]


def messages_in_code() -> polib.POFile:
    # On a copy, since extraction writes beside each template.
    with TemporaryDirectory() as folder, chdir(folder):
        for name in SOURCES:
            copytree(ROOT / name, name, ignore=ignore_patterns("__pycache__"))
        Path("locale").mkdir()
        with override_settings(LOCALE_PATHS=[]):
            call_command(Extract(), locale=["fr"], verbosity=0, add_location="file")
        found = polib.pofile("locale/fr/LC_MESSAGES/django.po")
    for path in [*sorted((ROOT / "rulesets").rglob("*.json")), SAMPLE_FORCES]:
        read = json.loads if path.suffix == ".json" else tomllib.loads
        for text in _worded(read(path.read_text("utf-8"))):
            if not found.find(text := text.replace("%", "%%")):
                place = (str(path.relative_to(ROOT)), "")
                found.append(polib.POEntry(msgid=text, occurrences=[place]))
    for text in sorted(house_texts()):
        if not found.find(text):
            found.append(polib.POEntry(msgid=text, occurrences=[("rulesets/systems/presets", "")]))
    return found


def _worded(data: object) -> Iterator[str]:
    if isinstance(data, list):
        for item in data:
            yield from _worded(item)
    elif isinstance(data, dict):
        for key, value in data.items():
            yield from [value] if key in WORDED_KEYS and isinstance(value, str) else _worded(value)


def catalogue(language: str, wanted: polib.POFile) -> polib.POFile:
    """The stored translations of exactly the wanted messages."""
    path = _path(language)
    known = {e.msgid_with_context: e for e in polib.pofile(str(path))} if path.exists() else {}
    merged = polib.POFile(wrapwidth=0)
    merged.header = "Model-made translations. Corrections from players are welcome."
    merged.metadata = {
        "Language": language,
        "Content-Type": "text/plain; charset=UTF-8",
        "Plural-Forms": LANGUAGES[language],
    }
    for entry in wanted:
        old = known.get(entry.msgid_with_context) or polib.POEntry()
        forms = range(int(LANGUAGES[language][9])) if entry.msgid_plural else ()
        merged.append(
            polib.POEntry(
                msgctxt=entry.msgctxt,
                msgid=entry.msgid,
                msgid_plural=entry.msgid_plural,
                msgstr="" if forms else old.msgstr,
                msgstr_plural={n: old.msgstr_plural.get(n, "") for n in forms},
                occurrences=entry.occurrences[:1],
            )
        )
    return merged


def fault(entry: polib.POEntry) -> str | None:
    allowed = set(PLACES.findall(entry.msgid + entry.msgid_plural))
    forms = list(entry.msgstr_plural.values()) or [entry.msgstr]
    if not all(forms):
        return "is not translated"
    # A singular may leave out its number.
    needed = set(PLACES.findall(entry.msgid_plural or entry.msgid))
    if not needed <= set(PLACES.findall(forms[-1])):
        return "has lost a placeholder or a tag"
    if any(set(PLACES.findall(form)) - allowed for form in forms):
        return "has a placeholder or a tag of its own"
    if "%" in entry.msgid and any("%" in PLACES.sub("", f).replace("%%", "") for f in forms):
        return "has a stray %"
    return None


def _path(language: str) -> Path:
    return ROOT / "locale" / language / "LC_MESSAGES" / "django.po"


def store(language: str, merged: polib.POFile) -> None:
    _path(language).parent.mkdir(parents=True, exist_ok=True)
    merged.save(str(_path(language)))
    merged.save_as_mofile(str(_path(language).with_suffix(".mo")))


def main(*, only_check: bool) -> int:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "supplyline.settings")
    django.setup()
    wanted, faults = messages_in_code(), []
    for language in LANGUAGES:
        merged = catalogue(language, wanted)
        faults += [f"{language}: {e.msgid!r} {why}" for e in merged if (why := fault(e))]
        if not only_check:
            store(language, merged)
        elif _path(language).with_suffix(".mo").read_bytes() != merged.to_binary():
            faults.append(f"{language}: django.mo is out of date")
    print(*faults, f"{len(wanted)} messages, {len(faults)} faults", sep="\n")
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main(only_check="--check" in sys.argv))
