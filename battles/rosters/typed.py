"""One line of a list with no table, typed or from an army builder, taken apart."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cached_property

from battles.rosters import vocabulary
from battles.rosters.notices import RosterError, gettext_noop
from battles.rosters.prices import Price, price_in
from rulesets.lettering import legible

MAX_LETTERS = 200_000
MOST_ITEMS = 60  # that are read of one unit
LONGEST_LINE = 1_000  # what follows is wargear, or rules

# Only digits and signs are narrowed, so that a name keeps its letters as they were typed.
_NARROW = str.maketrans("０１２３４５６７８９，、；：（）．＠＝−／\t", "0123456789,,;:().@=-/;")
_MARKUP = re.compile(
    r"\[/?(?:b|i|u|size|color|quote|code|spoiler|url)(?:=[^\]]{0,200})?\]|^```\w*|`|\\(?=[^\w ])",
    re.I,
)
_EMPHASIS = re.compile(r"(?<![\w)*])(\*{1,3}|__)(?=[^\s*])([^*]{1,200}?)(?<=\S)\1(?!\w)")
_THOUSANDS = re.compile(r"(?<=\d)[\u00a0\u202f](?=\d{3}\b)|(?<= \d) (?=0\d\d\b)")
_HEADING = re.compile(r"#{1,6} ?|\+\+|\+ (?=.* \+(?: \[.*\])?$)|[=-]{2,} ?(?=.*[=-]{2}$)")
_BULLET = re.compile(r"(?:\. )+|[-*–+|&] |[•◦▪‣·・○●] ?|\d{1,3}[.)] ")
_SLOT = re.compile(
    r"^[A-Z][A-Za-z]{1,4}\d{1,2}: (?=\d+x? |[A-Z])"  # Char1: 1x …
    r"|^[^\d:]{2,24} \d{1,2} : (?=[^\[]{2,}\[\d)"  # Ligne 1 : 10 Guerriers [120pts]
)
_COMMANDER = re.compile(
    r"[(\[](?:commander|leader|warlord|general|commandant|chef|指揮官)[)\]]", re.I
)
_EXTRA = re.compile(r"^(?:extra|supplément|追加) ?:", re.I)
_COUNT_FIRST = re.compile(
    r"[x×]?(\d{1,30})(?: ?[xX×](?![\w-])|x(?=[A-Z])| ?×|体|人|(?=[ ,;]))(?! ?[-–] \d+ \D)"
)
_COUNT_LAST = re.compile(
    r"(?:(?: [xX]|×) ?(\d{1,30})|[,;] ?(\d{1,30})| (\d{1,30}) ?[x×体人]"
    r"| [(\[](?:[x×] ?(\d{1,30})|(\d{1,30}) ?[x×])[)\]])$"
)
_MODELS = re.compile(
    r"(?<=[ (\[,;])(\d{1,9}) ?(?:models?|figs?|figures?|figurines?|miniatures?|minis?|strong"
    r"|(?:体|人)(?=\)))"
    r"(?: ?[,;] ?|(?= ?(?:[-–:=@(\[)\]\d]|$)))",
    re.I,
)
_SIZE = re.compile(r" [(\[](\d{1,3})[)\]](?: Q ?\d\+.*)?$")
_CAPITALS = re.compile(r"(?:[^\sa-zà-ÿ(/\[]+(?: |$))+")
_WEAPON_CODES = re.compile(r"(?: (?:MULTI|AP|T2|K1|HMG|SMG|CC|DA|EXP|\+))+$")
_EDGES = " ,;:-–—=@|"


@dataclass(eq=False)
class TypedLine:
    number: int
    text: str  # without its bullet
    depth: int = 0
    bullet: str = ""
    heading: str = ""  # the marks that make it one
    after_gap: bool = False
    name: str = ""
    count: str = ""  # “4 Marine”: the price may be each one's
    size: str = ""  # “Marines (4 models)”: the price is the unit's
    price: Price | None = None
    tail: str = ""  # what follows the price, or else a colon
    commander: bool = False
    extra: bool = False
    counted_twice: bool = False
    children: list["TypedLine"] = field(default_factory=list)

    @property
    def value(self) -> Decimal:
        return self.price.value if self.price else Decimal(0)

    @cached_property
    def items(self) -> list["TypedLine"]:
        """What is listed on the line itself, after its price or its colon."""
        parts = re.split(r",(?!\d)(?![^()\[\]]*[)\]])| (?=\+)", self.tail, maxsplit=MOST_ITEMS)
        items = (typed_line(re.sub(r"^[ :|+-]+", "", part), self.number) for part in parts)
        return [item for item in items if item]

    def walk(self) -> Iterator["TypedLine"]:
        yield self
        for child in self.children:
            yield from child.walk()


def typed_lines(text: str) -> Iterator[TypedLine]:
    """The lines that say anything. A blank line or a rule is a gap before the next."""
    if len(text) > MAX_LETTERS:
        message = gettext_noop(
            "This text has over %(most)s characters. Export the list without its rules and "
            "profiles, or upload the builder's own file."
        )
        raise RosterError(message, most=MAX_LETTERS)
    after_gap = True
    for number, typed in enumerate(text.split("\n"), start=1):
        line = typed_line(typed, number)
        if line:
            line.after_gap = after_gap
            yield line
        after_gap = line is None


def typed_line(typed: str, number: int) -> TypedLine | None:
    typed = re.sub(r"^(?:> ?)+|\x1b\[[\d;]*m", "", typed[:LONGEST_LINE])
    indent = len(typed[: len(typed) - len(typed.lstrip())].expandtabs(4))
    words = legible(_THOUSANDS.sub("", typed).strip().translate(_NARROW))
    words = legible(without_markup(words)).strip(" ,;")
    if not any(map(str.isalnum, words)):
        return None
    line = TypedLine(number, words, depth=indent)
    if heading := _HEADING.match(words):
        line.heading = heading[0].strip()
        line.text = legible(re.sub(r"(?:^| )[+=#]+(?= |$)|^[-+=#]+|[-+=]{2,}$", " ", words))
    elif bullet := _BULLET.match(words):
        line.bullet, line.text = bullet[0].strip(), words[bullet.end() :]
        # A paste may lose the indents, and keep the kinds of bullet.
        line.depth += 3 if line.bullet in "◦▪○" else max(1, 2 * line.bullet.count(".") - 1)
    take_apart(line)
    return line


def without_markup(words: str) -> str:
    """Without the bold and italics of Markdown and of forums."""
    return _EMPHASIS.sub(r"\2", _MARKUP.sub("", words))


def take_apart(line: TypedLine) -> None:
    words, commander = _COMMANDER.subn("", _SLOT.sub("", line.text))
    words, extra = _EXTRA.subn("", words)
    line.commander, line.extra = bool(commander), bool(extra)
    if (models := _MODELS.search(words)) and not re.search(r"[)\]]:", words[: models.start()]):
        line.size = models[1]
        words = re.sub(r"\(\)|\[\]", "", words[: models.start()] + words[models.end() :])
    words = legible(words)
    if vocabulary.is_total(re.split(r"[\d\[(]", words, maxsplit=1)[0]):
        words = re.sub(r"(?<![\d;])(\d) (?=\d{3}\b)", r"\1", words)
    line.price = price = price_in(words)
    if price is None:
        name, _colon, line.tail = words.partition(":")
    elif words[: price.start].strip(_EDGES):
        name, line.tail = words[: price.start], words[price.end :]
    else:  # the price comes first
        name, _comma, line.tail = words[price.end :].partition(", ")
    name = re.sub(r"\.{3,}|…{2,}", " ", name).strip(_EDGES)
    if price and vocabulary.is_section((slot := name.partition(": "))[0]) and slot[2]:
        name = slot[2]  # “HQ: Captain”
    if price and price.style == "builder" and price.means == "line":
        name, line.tail = _profile_name(name)
    if (
        price
        and (size := _SIZE.search(name))
        and not (price.each or re.search("[+,] ", name[: size.start()]))
    ):
        line.size, name = size[1], name[: size.start()]
    if price and price.count:
        line.count = price.count
    elif (count := _COUNT_FIRST.match(name)) and not re.match(r"\d+ (?:pts?|points?) ", name):
        line.count, name = count[1], name[count.end() :]
        line.counted_twice = bool(_COUNT_LAST.search(name))
    elif count := _COUNT_LAST.search(name):
        line.count, name = next(filter(None, count.groups())), name[: count.start()]
    name = name.strip(_EDGES)
    quoted = name.count('"') == 2 and name[0] == name[-1] == '"'
    line.name = name[1:-1] if quoted else name


def _profile_name(words: str) -> tuple[str, str]:
    """Infinity Army writes the name in capitals, and then its skills and weapons."""
    words = re.sub(r"^[\W_]+", "", words)
    capitals = _CAPITALS.match(words)
    name = _WEAPON_CODES.sub("", capitals[0].strip()) if capitals else ""
    name = name if len(name) > 1 else re.split(r" [(/]|, ", words, maxsplit=1)[0]
    return name, words[len(name) :]
