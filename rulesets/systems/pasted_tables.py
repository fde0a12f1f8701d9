"""A dice table as someone pastes it, from a spreadsheet or from the pages of a rulebook."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from pydantic import ValidationError

from rulesets.lettering import legible
from rulesets.phrases import Phrase, phrase
from rulesets.systems.conflicts import BadSystem
from rulesets.systems.system import RowRules, TableRules, folded
from rulesets.systems.table_dice import checked_dice, span_of
from rulesets.systems.unit_conflicts import coverage_faults
from rulesets.validation import cause_of

MOST_CHARACTERS, MOST_LINES, MOST_ROWS = 100_000, 5000, 216
_DASH = "[-‐‑‒–—―−~〜～ー－]"
_UP = r"[+＋]|\s*(?:or (?:more|higher|over)|and (?:over|up)|(?:ou|et) plus|以上)"
_DOWN = rf"{_DASH}(?=\s|$|[,;|])|\s*(?:or (?:less|lower|under)|(?:ou|et) moins|以下)"
_ROLL = re.compile(
    rf"(?P<low>\d{{1,4}})(?:\s*(?:{_DASH}{{1,2}}|to|à|\.\.)\s*(?P<high>\d{{1,4}})(?![\dd])"
    rf"|(?P<up>{_UP})|(?P<down>{_DOWN}))?(?![\d/]|d\d|(?:st|nd|rd|th)\b)",
    re.IGNORECASE,
)
_DICE = re.compile(r"(?<![a-z\d])\d{0,2}d(?:\d{1,4}|%)(?![a-z\d])")
# What a spreadsheet makes of "2-5" or "11-12".
_DATE = re.compile(
    r"\d{1,4}[-/.]\d{1,2}[-/.]\d{1,4}\b.*|\d\d?/\d\d?|\d\d?月\d\d?日|(?:\d\d?[- ])?"
    r"(?:jan|feb|fév|mar|apr|avr|ma[iy]|ju[iln]|aug|aoû|sep|oct|nov|d[eé]c)[a-zé]{0,2}\.?(?:-\d\d)?",
    re.IGNORECASE,
)
_USUAL_DICE = ("d6", "2d6", "d66", "d3", "d4", "d8", "d10", "d12", "d20", "d100", "3d6", "2d10")
_EFFECTS = {
    **dict.fromkeys(("dead", "dies", "mort", "死亡"), "dead"),
    **dict.fromkeys(("miss", "misses", "games missed", "absence", "欠場"), "miss"),
    **dict.fromkeys(("mark", "lasting effect", "séquelle", "永続効果"), "mark"),
    **dict.fromkeys(("cure", "soin", "治癒"), "cure"),
}
_ROLL_HEADINGS = ("roll", "dice", "die", "dice roll", "jet", "dé", "dés", "出目")
_END_HEADINGS = (["from", "to"], ["min", "max"], ["low", "high"], ["de", "à"])
_NOTHING = ("", "-", "–", "—", "0", "no", "n", "non", "false", "faux", "いいえ")


class PastedTable(NamedTuple):
    title: str
    dice: str
    rows: list[dict[str, Any]]  # with only the keys that the text gave


def read_table(text: str, dice: str = "", counters: Sequence[str] = ()) -> PastedTable:
    """With no `dice`, they are those that the heading names, or that the rows fit."""
    if len(text) > MOST_CHARACTERS:
        raise _bad(phrase("its length must be at most %(most)s", most=MOST_CHARACTERS))
    text = text.rstrip(" \t\r\n,;")  # a spreadsheet's empty rows
    if len(text.splitlines()) > MOST_LINES:
        raise _bad(phrase("a table has at most %(most)s rows", most=MOST_ROWS))
    above, rows = _split(text, counters)
    if not rows:
        raise _bad(phrase('no line begins with a roll, such as "1-2" or "6+"'))
    if len(rows) > MOST_ROWS:
        raise _bad(phrase("a table has at most %(most)s rows", most=MOST_ROWS))
    checked = tuple(_checked(n, row) for n, row in enumerate(rows, 1))
    heading = unicodedata.normalize("NFKC", " ".join(map(" ".join, above))).lower()
    dice, faults = _best_fit([dice] if dice else _DICE.findall(heading)[-1:], checked)
    if faults:
        raise BadSystem(faults)
    titles = (cells[0] for cells in above if len(cells) == 1 and not _DICE.match(cells[0].lower()))
    title = re.sub(r"\s*[(（].*", "", next(titles, ""))[:60].strip()
    return PastedTable(title, dice, rows)


def _split(text: str, counters: Sequence[str]) -> tuple[list[list[str]], list[dict[str, Any]]]:
    """The lines above the first roll, and then the rows."""
    above: list[list[str]] = []
    rows: list[dict[str, Any]] = []
    lines = list(_lines(text))
    is_grid = any(len(cells) > 1 and _ROLL.fullmatch(cells[0]) for cells in lines)
    has_ended = False  # the last row, at a blank line
    for cells in lines:
        if not any(cells):
            has_ended = True
            continue
        if _DATE.fullmatch(cells[0]) and cells[1:] and re.search(r"\d", cells[0]):
            mangled = phrase(
                "%(cell)s looks like a date. Format the column as text, and type its rolls again",
                cell=cells[0][:40],
            )
            raise BadSystem([(f"rows.{len(rows) + 1}.roll", mangled)])
        roll = (_ROLL.fullmatch if is_grid else _ROLL.match)(cells[0])
        if roll and is_grid:
            rows.append({"roll": _span(roll), **_columns(cells, above[-1:], counters)})
        elif roll and not (rows and _is_wrapped(rows[-1], roll)):
            rows.append({"roll": _span(roll), **_prose(" ".join(cells)[roll.end() :])})
        elif not rows:
            above.append([cell for cell in cells if cell] if not any(cells[1:]) else cells)
        elif (
            is_grid and cells[0] and cells[1:] and cells not in above and re.search(r"\d", cells[0])
        ):
            unread = phrase('it must be a roll or a range, such as "7", "11-15", "6+" or "3-"')
            raise BadSystem([(f"rows.{len(rows) + 1}.roll", unread)])
        elif cells not in above and not (is_grid and cells[0]):
            _carry_on(rows[-1], " ".join(filter(None, cells)), has_ended=has_ended)
        has_ended = False
    return above, rows


def _lines(text: str) -> Iterator[list[str]]:
    """As cells. The separator is the one that most often follows a roll."""
    text = text.replace("\x00", "").replace("\r\n", "\n").replace("\r", "\n").lstrip("\ufeff")

    def cells(separator: str) -> list[list[str]]:
        try:
            found = list(csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True))
        except csv.Error:
            return []
        table = [[_cell(cell) for cell in row] for row in found]
        rolls = (n for row in table for n, cell in enumerate(row[:9]) if cell and any(row[n + 1 :]))
        margin = min(rolls, default=0)
        table = _rolls_first([row[margin:] if not any(row[:margin]) else row for row in table])
        return [[*map(_plain_roll, row[:1]), *row[1:]] for row in table]

    def rolls(table: list[list[str]]) -> int:
        return sum(len(row) > 1 and bool(_ROLL.fullmatch(row[0])) for row in table)

    plain = [[_plain_roll(_cell(line))] for line in text.split("\n")]
    best = max(map(cells, "\t;,|"), key=rolls)
    in_prose = sum(bool(_ROLL.match(line[0])) for line in plain)
    for row in best if 2 * rolls(best) > in_prose else plain:
        while row and not row[-1]:
            row.pop()
        if not re.fullmatch(r"[-:=| ]+", "".join(row)):  # a ruled line
            yield row or [""]


def _rolls_first(table: list[list[str]]) -> list[list[str]]:
    """The headings may put the rolls in another column, or their two ends in a column each."""
    for at, headings in enumerate(table):
        if any(map(_ROLL.fullmatch, headings)):
            break
        names, below = list(map(folded, headings[:30])), table[at + 1 : at + 4]
        for n, name in enumerate(names):
            end = n + 1 + (names[n : n + 2] in _END_HEADINGS)
            is_named = end > n + 1 or name in _ROLL_HEADINGS or _DICE.fullmatch(name)
            if is_named and any(_ROLL.fullmatch("".join(row[n : n + 1])) for row in below):
                first = 1 if n and names[0] in ("#", "no.", "n°") else 0  # it only counts the rows
                return table[:at] + [
                    ["-".join(dict.fromkeys(filter(None, row[n:end]))), *row[first:n], *row[end:]]
                    for row in table[at:]
                ]
    return table


def _plain_roll(text: str) -> str:
    """For a roll at the start that is written as "(1-2)", "≤2", "≥6" or "1, 2 or 3"."""
    if (inner := re.match(r"[(\[（]([^)\]）]{1,20})[)\]）]", text)) and _ROLL.fullmatch(inner[1]):
        return f"{inner[1]} {text[inner.end() :].lstrip()}".rstrip()
    if listed := re.match(r"\d{1,3}(?:\s?(?:,|or|ou|&)\s?\d{1,3})+\b", text):
        rolls = [int(n) for n in re.findall(r"\d+", listed[0])]
        if rolls == list(range(rolls[0], rolls[-1] + 1)):
            return f"{rolls[0]}-{rolls[-1]}{text[listed.end() :]}"
    text = re.sub(r"^(?:[≤≦]|<=) ?(\d+)", r"\1-", text)
    return re.sub(r"^(?:[≥≧]|>=) ?(\d+)", r"\1+", text)


def _cell(text: str) -> str:
    """Without a spreadsheet's guard against dates or its decimals, a bullet, or Markdown's bold."""
    text = re.sub(r'^="(.*)"$|^(-?\d+)\.0+$', r"\1\2", legible(text))
    return re.sub(r"^(?:'(?=\d)|[•·*] )|\*\*", "", text)


def _span(roll: re.Match[str]) -> str:
    low, high = (n and unicodedata.normalize("NFKC", n) for n in (roll["low"], roll["high"]))
    return f"{low}-{high}" if high else low + ("+" if roll["up"] else "-" if roll["down"] else "")


def _is_wrapped(last: dict[str, Any], roll: re.Match[str]) -> bool:
    """A line of a long description may happen to begin with a small number."""
    is_mid_sentence = last.get("text") and last["text"][-1] not in ".!?。)"
    before = int(re.findall(r"\d+", last["roll"])[-1])
    runs_on = roll.string[roll.end() :].lstrip()[:1].islower()
    return bool(is_mid_sentence and runs_on and int(roll["low"]) != before + 1)


def _prose(words: str) -> dict[str, Any]:
    """A name, and then perhaps what it means, after a colon, a full stop or a dash."""
    words = re.sub(rf"^(?:[\s.:：)、,;|]|{_DASH}\s)+", "", words)
    name, *text = re.split(rf"\s*[:：。]\s*|[.!]\s+|\s{_DASH}\s", words, maxsplit=1)
    return {"name": name.rstrip("."), **({"text": text[0]} if any(text) else {})}


def _carry_on(row: dict[str, Any], words: str, *, has_ended: bool) -> None:
    if not row["name"]:
        row |= _prose(words)
    elif not has_ended:  # after a gap it is a footnote, or a page's number
        row["text"] = f"{row.get('text', '')} {words}".strip()


def _columns(
    cells: Sequence[str], headings: Sequence[Sequence[str]], counters: Sequence[str]
) -> dict[str, Any]:
    """A column that is headed with an effect, or with a counter's name, has that effect."""
    names = [folded(name) for line in headings for name in line]
    known = {folded(name): name for name in counters}
    row: dict[str, Any] = {}
    words = []
    for n in range(1, max(len(cells), len(names))):
        cell, name = "".join(cells[n : n + 1]), "".join(names[n : n + 1])
        said = "" if folded(cell) in _NOTHING else cell
        if effect := _EFFECTS.get(name):
            games = unicodedata.normalize("NFKC", said) or 0
            row[effect] = {"mark": said, "miss": games}.get(effect, bool(said))
        elif name in known:
            row["gains"] = row.get("gains", {}) | ({known[name]: said} if said else {})
        elif cell:
            words.append(cell)
    if len(words) == 1 and len(words[0]) > 40:
        return row | _prose(words[0])
    return row | {"name": "".join(words[:1])} | ({"text": " ".join(words[1:])} if words[1:] else {})


def _checked(number: int, row: dict[str, Any]) -> RowRules:
    try:
        return RowRules.model_validate(row)
    except ValidationError as error:
        fault = error.errors()[0]
        cause = phrase("it is missing") if fault["input"] == "" else cause_of(fault)
        raise BadSystem([(f"rows.{number}.{fault['loc'][0]}", cause)]) from None


def _best_fit(named: Sequence[str], rows: tuple[RowRules, ...]) -> tuple[str, list[Any]]:
    try:
        tried = [checked_dice(dice) for dice in named]
    except ValueError as error:
        raise BadSystem([("dice", Phrase(str(error)))]) from None
    faults = {
        dice: list(coverage_faults(TableRules(dice=dice, rows=rows)))
        for dice in tried or _likely_dice(rows)
    }
    fitting = [dice for dice in faults if not faults[dice]]
    if not faults or fitting[1:]:
        raise BadSystem([("dice", phrase("the rows do not show which dice are rolled. Name them"))])
    best = min(faults, key=lambda dice: len(faults[dice]))
    return best, faults[best]


def _likely_dice(rows: tuple[RowRules, ...]) -> Iterator[str]:
    """Those whose least and greatest results are where the table begins and ends."""
    spans = [span_of(row.roll) for row in rows]
    first, last = min(spans), max(spans, key=lambda span: span[1])
    for dice in _USUAL_DICE:
        results = TableRules(dice=dice, rows=rows).thrown.results
        if first[0] <= results[0] <= first[1] and last[0] <= results[-1] <= last[1]:
            is_open = isinstance(first[0], float), isinstance(last[1], float)
            if (is_open[0] or first[0] == results[0]) and (is_open[1] or last[1] == results[-1]):
                yield dice


def _bad(cause: Phrase) -> BadSystem:
    return BadSystem([("rows", cause)])
