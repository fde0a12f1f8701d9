"""The moves of hex battles. Each match has a file, so that campaign.json never outgrows its limit.

A line is a move with the position after it. A match with no file goes on from its last position.
"""

import json
from codecs import BOM_UTF8
from collections.abc import Iterator
from typing import Annotated, Any, Literal

from django.db.models import QuerySet
from django.utils.translation import gettext as _
from pydantic import ValidationError

from battles.hexes.opening import take_up
from battles.hexes.play import lines_up_to
from battles.hexes.presence import matches
from battles.hexes.sight import line_of
from battles.models import Match, Move
from campaign.archive import values as v
from campaign.archive.document import require_storable
from campaign.archive.limits import MB
from campaign.archive.packing import Package
from campaign.archive.rehearsal import reading
from campaign.models import Campaign
from rulesets.validation import cause_of

MAX_MOVES = 128 * MB  # of all matches


class MoveRecord(v.RecordValue):
    """Whether a standing answer made it is its side's secret."""

    side: Literal["a", "b", ""]
    action: Annotated[str, v.line(300)]
    at: v.Moment
    events: v.Many[tuple[str, v.Json]]
    state: v.Json


def files_of(campaign: Campaign, document: v.Json) -> Iterator[tuple[str, bytes]]:
    """Newest first, as many as an import will read."""
    room = MAX_MOVES
    pairs = zip(_matches(campaign).values_list("pk", flat=True), document["matches"], strict=False)
    for n, (pk, record) in reversed(list(enumerate(pairs))):
        moves = list(Move.objects.filter(match=pk).values(*MoveRecord.model_fields))
        while moves and moves[-1]["state"] != record["state"]:  # played since the document was made
            moves.pop()
        lines = (json.dumps(move, separators=(",", ":"), default=str) for move in moves)
        content = "\n".join(lines).encode()
        if 0 < len(content) <= room:
            room -= len(content)
            yield _name(n), content


def restore(campaign: Campaign, package: Package) -> None:
    found = {_name(n): (n, match) for n, match in enumerate(_matches(campaign))}
    if sum(map(package.size_of, found)) > MAX_MOVES:
        raise v.Damaged("moves", _("it is larger than %(most)s MB") % {"most": MAX_MOVES // MB})
    take_up(match for name, (_n, match) in found.items() if not package.size_of(name))
    for name, (n, match) in found.items():
        if not package.size_of(name):
            continue
        lines = filter(
            bytes.strip, package.read(name, MAX_MOVES).removeprefix(BOM_UTF8).splitlines()
        )
        moves = [_move(match, number, line, name) for number, line in enumerate(lines)]
        if not moves or moves[-1].state != match.state:
            cause = _("its last position is not that of %(match)s") % {"match": f"matches[{n}]"}
            raise v.Damaged(name, cause)
        _rehearse(match, moves, name)
        Move.objects.bulk_create(moves, batch_size=200)
        match.moves = moves[-1].number
        match.recent = lines_up_to(match, match.moves)
        match.save(update_fields=["moves", "recent"])


def _matches(campaign: Campaign) -> QuerySet[Match]:
    return matches().filter(battle__contest__turn__campaign=campaign).order_by("pk")


def _name(n: int) -> str:
    return f"moves/{n}.jsonl"


def _move(match: Match, number: int, line: bytes, name: str) -> Move:
    place = f"{name}[{number}]"
    if v.count_values(line) > v.MAX_IN_A_GAME:
        raise v.Damaged(place, v.too_many_values(v.MAX_IN_A_GAME))
    try:
        fields: dict[str, Any] = dict(MoveRecord.model_validate_json(line))
    except ValidationError as invalid:
        first = invalid.errors(include_url=False, include_input=False)[0]
        path = "".join(f".{step}" for step in first["loc"][:1])
        raise v.Damaged(place + path, cause_of(first).worded(_)) from None
    fields["events"] = [list(event) for event in fields["events"]]
    require_storable(fields["events"], (name, number, "events"))
    if not match.battle.is_settled:  # its seed stayed behind, so these rolls cannot be checked
        fields["action"] = Move.IMPORTED
    return Move(match=match, number=number, **fields)


def _rehearse(match: Match, moves: list[Move], name: str) -> None:
    rules, names = match.rules, {key: side.name for key, side in match.sides.items()}
    for move in moves:
        with reading(f"{name}[{move.number}]"):
            state = rules.load_beside(match.position, move.state)
            rules.faults(state)  # it reads every unit; older rules may have allowed what it finds
            for line in move.lines:
                line_of(rules, state, names, *line)
