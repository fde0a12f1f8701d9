"""Lists with no headings, a line for each kind of model: `4 Colonial Marine 20`."""

import re
from collections.abc import Iterator

from battles.rosters import cells
from battles.rosters.headings import SUMS, TOTALS, fold
from battles.rosters.notices import Notice, RosterError, gettext_noop
from battles.rosters.rows import ListRow, Total
from rulesets.lettering import legible

LONGEST_LINE = 300

# Only digits and signs are narrowed, so that a name keeps its letters as they were typed.
_NARROW = str.maketrans("０１２３４５６７８９，、；：（）．＠＝−", "0123456789,,;:().@=-")
_BULLET = re.compile(r"^(?:[-*•–] |・|\d+[.)] )")
_COMMANDER = re.compile(r"[(\[](?:commander|leader|commandant|chef|指揮官)[)\]]|\*$", re.IGNORECASE)
_EXTRA = re.compile(r"^(?:extra|supplément|追加) ?:", re.IGNORECASE)
_PRICE = re.compile(
    rf"(?:(?P<sign>[ ,;:@=(\[])|(?<=[^\x00-\u2fff]))(?P<points>-?\d+(?:[.,]\d+)? ?{cells.UNIT}?) ?"
    r"(?:(?P<each>each|ea\.?|per model|/ ?model|chacune?|par figurine|ずつ)"
    r"|(?P<line>in all|total|au total))?[)\]]?[ ,;.]*$",
    re.IGNORECASE,
)
_COUNT_FIRST = re.compile(r"^[x×]?(\d+)(?: ?[xX×](?![\w-])|x(?=[A-Z])| ?×|体|人|(?=[ ,;]))")
_COUNT_LAST = re.compile(r"(?:(?: [xX]|×) ?(\d+)|[,;] ?(\d+)| (\d+) ?[x×体人])$")
_TWO_NUMBERS = re.compile(r"\D,\d+,\d+$")
_EDGES = " ,;:-–—=@"


def read_typed(text: str) -> Iterator[ListRow | Total | Notice]:
    started = False
    for line, typed in enumerate(text.split("\n"), start=1):
        if not typed.strip(" \t,;"):
            continue
        if len(typed) > LONGEST_LINE:
            raise _unreadable(typed, line)
        words = legible(typed.replace("\t", ";").translate(_NARROW)).strip(" ,;")
        if not words or words.startswith("#") or words.endswith(":"):
            continue
        row = _row(words, line)
        if row is None and (started or _COUNT_FIRST.match(words)):
            raise _unreadable(words, line)
        if row is None:
            message = gettext_noop("“%(value)s” has no points, so it was taken for a title.")
            yield Notice(message, line, value=words)
        elif fold(row["name"]) in TOTALS:
            yield Total(line, row["points"] or row["line"] or row["each"])
        elif fold(row["name"]) not in SUMS:
            started = True
            if re.search(r" \d+$", row["name"]) and not row["quantity"]:
                message = gettext_noop(
                    "“%(name)s” was read as one model's name. For several, put the number first."
                )
                yield Notice(message, line, name=row["name"])
            yield row


def _row(words: str, line: int) -> ListRow | None:
    words, commander = _COMMANDER.subn("", _BULLET.sub("", words))
    words, extra = _EXTRA.subn("", words)
    words = words.strip()
    if _TWO_NUMBERS.search(words):
        message = gettext_noop(
            "“%(value)s” may end in a quantity and points, or in points with a decimal comma. "
            "Put the quantity first, or use a decimal point."
        )
        raise RosterError(message, line, value=words)
    price = _PRICE.search(words)
    if not price:
        return None
    name = words[: price.start()].strip(_EDGES)
    each = price["each"] or "@" in words[len(name) :]
    quantity = ""
    if count := _COUNT_FIRST.match(name):
        quantity, name = count[1], name[count.end() :]
        if _COUNT_LAST.search(name):
            raise _unreadable(words, line)
    elif count := _COUNT_LAST.search(name):
        quantity, name = count[1] or count[2] or count[3], name[: count.start()]
    name = name.strip(_EDGES)
    if name.count('"') == 2 and name[0] == name[-1] == '"':
        name = name[1:-1]
    text = {
        "quantity": quantity,
        "name": name,
        "each" if each else "line" if price["line"] else "points": price["points"],
        "commander": "yes" if commander else "",
        "extra": "yes" if extra else "",
    }
    return ListRow(line, text)


def _unreadable(words: str, line: int) -> RosterError:
    message = gettext_noop(
        "“%(value)s” is not a name followed by points. Write it like “4 Marine 20”, or start "
        "the list with headings such as Quantity, Name and Points."
    )
    return RosterError(message, line, value=words)
