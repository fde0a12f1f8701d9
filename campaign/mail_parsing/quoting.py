"""What the sender wrote, apart from what their mail program added and quoted."""

import re
from itertools import takewhile

from campaign.mail_parsing.spelling import fold, tidy

# Every pattern here is for folded text, and sees at most this much of a line.
LONGEST_LINE = 400
# Past either, a mail is taken to be all quotation.
MOST_LINES, LONGEST_TEXT = 5000, 200_000

_QUOTED = re.compile(r"[>|›»]")
BULLET = re.compile(r"[-*+•·・●○◦▪■–—‣\uf0b7] ?|o |\(?\d{1,2}[.)] ?")
_ON = "On|Le|Am|El|Il(?: giorno)?|Op|Em|Den|W dniu"
_ATTRIBUTION_START = re.compile(
    rf"(?:-+ )?(?:(?:{_ON.lower()}) .*\d|\d{{4}} ?[年/-]|(?:令和|平成)\d)"
)
_WROTE = (
    r"wrote|writes|a [eé]crit|schrieb|escribi[oó]|ha scritto|schreef|escreveu|skrev|napisa[lł]"
    r"|のメール|のメッセージ|書いたメール|書きました"
)
_ATTRIBUTION_END = re.compile(
    rf"(?:{_WROTE}|(?:schrieb|schreef|skrev).*|@[\w.-]+ ?>+\)?) ?:[ -]*$"
    r"|@[\w.-]+>.{0,60}\d[:.h]\d\d.{0,30}:$"  # in any language: an address, then a time
    r"|書きました。?$|(?:wrote|a ecrit)[ -]*+$"
)
# What tells an attribution from "not 2, as Bob wrote": an address, a time, a year or our name.
_STAMP = re.compile(r"\w@\w|\d[:h]\d\d|\b20\d\d|supplyline|^(?:\S+ ){1,2}(?:wrote|a ecrit) ?:")
_RULE = re.compile(
    r"[-_= ]*(?:original message|(?:begin )?forwarded message|message (?:d'origine|original"
    r"|transfere)|mail original|debut du message \w+|reply message"
    r"|(?:元の|転送された|転送|オリジナル ?)メッセージ)[-_=: ]*$"
    r"|-{2,} ?(?:\w+[ -])?(?:origin|ursprung|oorspronk|opprinn|oprind)\w*(?:[ -]\w+)? ?-{2,}$"
)
_FROM = re.compile(
    r"(?:from|de|expediteur|von|van|da|fra|fran|od|от|差出人|送信者|送信元|发件人|寄件者) ?:"
)
# Headers in any language: short labels, the first of which is an address's or "From".
_LABEL = re.compile(r"[^\W\d][\w.-]{0,15}(?: \w{1,10})? ?:(?!//)")
_ADDRESSED = re.compile(r".*(?:[<\[]\S+@|supplyline)")
_SENT_FROM = (
    r"Sent (?:from|with|via|using)|Get Outlook|Envoy[eé] (?:de|depuis|[aà] partir|avec)"
    r"|(?:Obtenir|T[eé]l[eé]charger) Outlook|Von meinem|Gesendet (?:von|mit)|Enviado desde"
    r"|Inviato da|Verzonden (?:vanaf|met)|Yahoo Mail ?:"
)
_TAGLINE = re.compile(
    rf"(?:{_SENT_FROM.lower()})(?![a-z]).{{0,120}}$|[^。]{{0,30}}から送信(?:されました)?。?$"
    r"|outlook for \w+ ?を|[-_=]{4,}$"
)
_GOING_ON = re.compile(r"\b(?:but|not|mais|pas|i(?! may)|je|j)\b")
# Samsung's and Yahoo's programs leave out the line breaks round what they add. Not for folded text.
_GLUED = re.compile(
    rf"(?<=\S) ?(?={_SENT_FROM})|(?<=[^\s_-]) ?(?=-{{4,}} ?\w[\w' ]{{5,30}}-{{4}}|_{{8}})"
    r"|(?<=\S)(?=(?:Galaxy|iPhone|iPad|Android|Xperia)[^。]{0,12}から送信)"
    r"|(?:(?<=----)|(?<=____)) ?(?=\w{2,10} ?:)"
)
_GLUED_ATTRIBUTION = re.compile(
    rf"(.*)((?:(?:{_ON}) (?:\S+ ){{0,2}}\d|20\d\d ?[年/]).*?(?:{_WROTE})[^:]{{0,80}}:)(.*)"
)
# Our own letter, for mail programs that quote it with no mark at all.
_LETTER_OPENING = re.compile(
    r"your detachment (?:is in|must leave)|votre detachement (?:est|se trouve|doit quitter)"
    r"|(?:あなたの)?分遣隊は.*(?:にいます|から退却する必要)"
)
_LIST_TITLE = re.compile(
    r"(?:(?:your )?(?:possible|legal) orders|your orders|it may go to"
    r"|(?:vos |les )?ordres (?:possibles|disponibles)|destinations possibles"
    r"|.{0,6}(?:可能な|できる|選べる|出せる)命令|退却先の候補)[ :]*$"
)
_LINK_LABEL = re.compile(r"(?:give your order|donne[rz] (?:votre|mon) ordre|命令を出す)\b")
_FOOTER = re.compile(
    r"stop emails like|ne plus recevoir|この(?:種類の|ような)メール|do not forward this letter"
    r"|ne transferez pas ce message|このメールは転送しないでください"
)
_FOOTER_END = re.compile(r"<?https?://|(?:(?:a |votre )*place|(?:for )?you)\.$")
_ADDRESS = re.compile(r"https?://")
_HASH = re.compile(r"[0-9a-f]{64}")


def own_words(text: str) -> str:
    glued = text[:LONGEST_TEXT].splitlines()[:MOST_LINES]
    written = [part for line in glued for part in _unglued(line)][:MOST_LINES]
    lines = [fold(tidy(line[:LONGEST_LINE])).strip("#") for line in written]
    lines = [re.sub(r"\*([^*]+)\*", r"\1", line).strip() for line in lines]
    letter_end = _small_print_end(lines, _letter_end(lines))
    kept: list[str] = []
    has_written = is_signature = False
    at = 0
    while at < len(lines):
        line, after = lines[at], at + 1
        heading = _heading_length(lines, at)
        if _QUOTED.match(line) or (heading and _QUOTED.match(_next(lines, at + heading))):
            after, is_signature = at + (heading or 1), False
        elif heading or _is_letter(lines, at, letter_end):
            if at < letter_end:
                after, is_signature = letter_end, False
            elif heading and has_written:
                break
            else:
                after = _list_end(lines, at)
        elif line == "--":
            is_signature = True
        elif not is_signature and not _is_tagline(line):
            kept.append(written[at].rstrip())
            has_written, at = has_written or bool(line), after
            continue
        kept.append("")
        at = after
    return re.sub(r"\n{3,}", "\n\n", "\n".join(kept)).strip()


def _unglued(written: str) -> list[str]:
    line = tidy(written[:LONGEST_LINE])
    if _QUOTED.match(line):
        return [written]
    parts = [line]
    if re.search(_WROTE, line) and (found := _GLUED_ATTRIBUTION.fullmatch(line)):
        parts = [part.strip() for part in found.groups() if part.strip(" -")]
    parts = [piece for part in parts for piece in _GLUED.split(part)]
    return [*parts[:-1], parts[-1] + written[LONGEST_LINE:]] if len(parts) > 1 else [written]


def _is_tagline(line: str) -> bool:
    """Not one that the writer has gone on from."""
    return bool(_TAGLINE.match(line)) and not _GOING_ON.search(line)


def _next(lines: list[str], at: int) -> str:
    return next(filter(None, lines[at : at + 6]), "")


def _heading_length(lines: list[str], at: int) -> int:
    """How many lines from here announce a quotation: an attribution, a rule or headers."""
    line = lines[at]
    if not line or _QUOTED.match(line):
        return 0
    if _RULE.match(line) or _is_attribution(line):
        return 1 + _header_count(lines, at + 1)
    if headers := _header_count(lines, at):
        return headers
    if _ATTRIBUTION_START.match(line):
        for length, more in enumerate(lines[at + 1 : at + 4], 2):
            if not more or _ATTRIBUTION_START.match(more):
                break
            if _is_attribution(" ".join(lines[at : at + length])):
                return length
    return 0


def _is_attribution(line: str) -> bool:
    return bool(_ATTRIBUTION_END.search(line) and _STAMP.search(line))


def _header_count(lines: list[str], at: int) -> int:
    first, *below = lines[at : at + 10] or [""]
    if not _LABEL.match(first):
        return 0
    labels = sum(bool(_LABEL.match(line)) for line in below[:4])
    is_from, is_addressed = _FROM.match(first), _ADDRESSED.match(first)
    is_dated = any(_LABEL.match(line) and re.search(r"\d\d", line) for line in below[:2])
    if sum(map(bool, (is_from, is_addressed, labels > 1 or (is_from and is_dated)))) < 2:
        return 0
    return 1 + len(list(takewhile(_LABEL.match, below)))


def _is_letter(lines: list[str], at: int, letter_end: int) -> bool:
    """Whether our letter, or its list, starts here. A titled list above our footer is ours,
    whatever its title says."""
    line = lines[at]
    if _LIST_TITLE.match(line):
        return True
    if at >= letter_end or not line:
        return False
    below = lines[at + 1 : at + 3]
    return bool(
        _LETTER_OPENING.match(line)
        or line == "supplyline"
        or (line == "--" and _next(lines, at + 1) == "supplyline")
        or (
            all(item.startswith("- ") for item in below)
            # A list above the quotation's heading is the writer's own.
            and not any(_heading_length(lines, n) for n in range(at, min(at + 40, letter_end)))
        )
    )


def _letter_end(lines: list[str]) -> int:
    """The line after the last unmarked footer of ours, or 0."""
    for at in reversed(range(len(lines))):
        line = lines[at]
        if _FOOTER.match(line):
            # Its last sentence or its link may have been wrapped.
            return at + 1 + bool(_FOOTER_END.match("".join(lines[at + 1 : at + 2])))
        if line == "-- supplyline" or (line == "supplyline" and "--" in lines[max(0, at - 2) : at]):
            return at + 1 + bool(_ADDRESS.search("".join(lines[at + 1 : at + 2])))
    return max((at + 1 for at, line in enumerate(lines) if _LINK_LABEL.match(line)), default=0)


def _small_print_end(lines: list[str], footer_end: int) -> int:
    """Under its footer, a letter may list the dice's seeds and hashes."""
    end = footer_end
    for at in range(footer_end, len(lines)):
        if not footer_end or at > end + 6:
            break
        if _HASH.search(lines[at]):
            end = at + 1
    return end


def _list_end(lines: list[str], start: int) -> int:
    """Where a letter cut short of its footer ends: after its bullets, if it has any."""
    title = next((at for at in range(start, len(lines)) if _LIST_TITLE.match(lines[at])), None)
    if title is None or not BULLET.match(_next(lines, title + 1)):
        return len(lines)
    for at in range(title + 2, len(lines)):
        if lines[at] and not lines[at - 1] and not BULLET.match(lines[at]):
            return at
    return len(lines)
