"""A host's own packs: reading the file, and keeping it."""

import json
from pathlib import PurePath

from django.core.files import File
from django.db import transaction
from django.utils.translation import gettext as _

from battles.models import Pack
from rulesets.games import KEYS, game_of
from rulesets.hexes.contract import ContentError, Json
from rulesets.lettering import legible
from supplyline.accounts.models import User
from supplyline.refusal import Refused

MOST_KB = 256
MOST_PACKS = 20


def read_pack(upload: "File[bytes]") -> Json:
    content = upload.read(MOST_KB * 1024 + 1)
    if len(content) > MOST_KB * 1024:
        raise Refused(_("A pack can be at most %(limit)d KB.") % {"limit": MOST_KB})
    given = parse_pack(content)
    try:
        return game_of(game_named_in(given)).check_pack(given)
    except ContentError as fault:
        raise Refused(
            _("That pack cannot be used: %(fault)s") % {"fault": fault.worded(_)}
        ) from None


def game_named_in(pack: object) -> str:
    game = pack.get("game") if isinstance(pack, dict) else None
    if not isinstance(game, str) or game not in KEYS:
        raise Refused(
            _("That file is not a pack: its “game” must be one of %(games)s.")
            % {"games": ", ".join(KEYS)}
        )
    return game


def parse_pack(content: bytes) -> object:
    try:
        given = json.loads(content, object_pairs_hook=_with_no_repeat)
        # Half a character, a NUL or NaN would pass here, and break a page or a database later.
        if b"\\u0000" in json.dumps(given, ensure_ascii=False, allow_nan=False).encode():
            raise ValueError
    except json.JSONDecodeError as fault:
        raise Refused(
            _("That file is not valid JSON: look at line %(line)d, column %(column)d.")
            % {"line": fault.lineno, "column": fault.colno}
        ) from None
    except (ValueError, RecursionError):
        raise Refused(_("That file is not a pack. Save it as JSON, in UTF-8.")) from None
    return given


def _with_no_repeat(pairs: list[tuple[str, object]]) -> Json:
    """A block that was copied and not renamed would otherwise replace the first in silence."""
    found: Json = {}
    for key, value in pairs:
        if key in found:
            raise Refused(_("That file gives “%(key)s” twice in one place.") % {"key": key[:60]})
        found[key] = value
    return found


def pack_file(pack: Json) -> str:
    return json.dumps(pack, ensure_ascii=False, indent=2) + "\n"


@transaction.atomic
def keep(*, file_name: str, data: Json, by: User) -> Pack:
    """It replaces their pack of the same name."""
    User.objects.select_for_update(no_key=True).get(pk=by.pk)
    game = data["game"]
    name = legible(PurePath(file_name).stem)[:60] or game
    if by.packs.exclude(game=game, name=name).count() >= MOST_PACKS:
        raise Refused(
            _("You can keep at most %(limit)d packs. Delete one first.") % {"limit": MOST_PACKS}
        )
    return Pack.objects.update_or_create(owner=by, game=game, name=name, defaults={"data": data})[0]
