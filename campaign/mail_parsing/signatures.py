"""A signature that no "-- " marks: a name, the card below it, and a firm's notice."""

import re
from collections.abc import Callable
from itertools import takewhile

from campaign.mail_parsing.phrasing import COURTESY, FAREWELL, SPEECH, any_word
from campaign.mail_parsing.spelling import Gazetteer, fold, letters, tidy

LONGEST_CARD_LINE = 120
LONGEST_NOTICE = 30  # lines that are searched for its mark
SHORTEST_NOTICE = 60

_CONTACT = re.compile(
    r"(?<![\w.+-])[\w.+-]*+@[\w.-]++|\bwww\.\S+|\+?\(?\d[\d ().-]{7,}\d"
    r"|\b(?:mailto|cid):\S*|^image: .{0,40}$|\((?:s?he|they)/\w+\)"
)
_SEPARATOR = re.compile(r" ?[,|/·•] ?| [-–—] ")
_WORD = re.compile(r"[^\W\d_][\w'’-]*")
_SMALL = re.compile(
    "of|and|the|for|at|on|de|du|des|la|le|les|et|sur|en|van|von|der|rue|avenue|st|nd|rd|th"
    "|tel|mobile|phone|fax|e?-?mail|web|image|he|him|she|her|they|them|[a-z]"
)
_TITLES = ["dr", "mr", "mrs", "ms", "mme", "prof"]
_HIRAGANA = re.compile("[ぁ-ねは-ん]")
_THIS_MAIL = any_word(
    "this (?:e-?mail|mail|message|communication), the information, ce (?:message|courriel|mail)",
    "(?:この|本)(?:電子)?メール",
)
_NOTICE = any_word(
    r"""confidenti[ae]l\w*, disclaimer, privileged, recipients?, addressees?, destinataires?
    (?:views|opinions) .{0,80}(?:own|those of|represent|reflect), liability, responsabilite
    registered (?:in|office|charity|company), received this, virus(?:es|-free)?, antivirus
    (?:before|avant d') ?(?:printing|imprimer), n'imprimez, print(?:ing)? this, n'engage(?:nt)?""",
    "機密, 秘密情報, 誤って(?:受信|配信), 心当たり, 個人の見解",
)
_OWN_VOICE = any_word(r"i, je, j', p\.? ?s", "私, 追伸")


def is_name(words: str, writer: str = "") -> bool:
    """The writer's name or a part of it, or up to four capitalised words that say nothing."""
    if _is_writers(words, writer):
        return True
    is_short = 0 < len(words.split()) <= 4 and not re.search(r"[\d:!]", words)
    return is_short and _is_card(words, is_formal=False)


def is_signed_name(words: str, writer: str) -> bool:
    """With no greeting before it, one word may as well be "Almost", and capitals be a shout."""
    if not is_name(words, writer):
        return False
    if words.upper() == words.lower() or (" " in words and not words.isupper()):
        return True
    parts = [letters(part) for part in tidy(writer).split()] + _TITLES
    return all(any(part.startswith(letters(word)) for part in parts) for word in words.split())


def unsigned(text: str, writer: str, zones: Gazetteer, is_answer: Callable[[str], bool]) -> str:
    """Of a signature only the name is left, which may yet be the end of a zone's."""
    kept: list[str] = []
    lines = _without_notice(text.splitlines())
    name = ""
    for at, written in enumerate(lines):
        line = _CONTACT.sub("", written).strip(" -–—")
        is_formal = " " in name and bool(lines[at - 1])
        if name and not is_answer(line) and _is_card(line, is_formal=is_formal):
            continue
        above = fold(lines[at - 1]) if at else "…"
        name, line = _signed(line, writer, is_apart=not above or bool(FAREWELL.match(above)))
        if not any(kept) or is_answer(written) or (name and zones.named_in(line)):
            name, line = "", written
        kept.append(line if name or _CONTACT.search(written) else written)
    return "\n".join(kept)


def _signed(line: str, writer: str, *, is_apart: bool) -> tuple[str, str]:
    """The name that this line signs, if any, and the line without the card beside it."""
    farewell = FAREWELL.match(fold(line))
    start = farewell.end() if farewell else 0
    name, *card = _SEPARATOR.split(line[start:].rstrip("."), maxsplit=1)
    is_known = _is_writers(name, writer)
    # One capitalised word may as well be "Nah".
    is_likely = is_known or farewell or " " in name or (is_apart and not card)
    is_named = is_name(name, writer) and not COURTESY.fullmatch(fold(name))
    if is_likely and is_named and _is_card("".join(card), is_formal=" " in name):
        return name, line[:start] + ("" if is_known else name)
    return "", line


def _is_writers(words: str, writer: str) -> bool:
    parts = {letters(part) for part in (writer, *tidy(writer).split())} - {""}
    return bool(words) and all(letters(word) in parts for word in words.split())


def _is_card(line: str, *, is_formal: bool) -> bool:
    """A title, a firm or an address. Only under a full name may it be in small letters."""
    if len(line) > LONGEST_CARD_LINE or SPEECH.search(fold(line)) or _HIRAGANA.search(line):
        return False
    words = [word for word in _WORD.findall(line) if not _SMALL.fullmatch(fold(word))]
    if not any(word.islower() for word in words):
        return True
    is_sentence = line.endswith((".", "!")) and words[-1].islower()
    return is_formal and not line[0].islower() and not is_sentence


def _without_notice(lines: list[str]) -> list[str]:
    kept: list[str] = []
    is_notice = False
    folded = [fold(line) for line in lines]
    for at, line in enumerate(folded):
        if line and any(kept):
            paragraph = " ".join(takewhile(bool, folded[at : at + LONGEST_NOTICE]))
            opens = _NOTICE.search(line) or (_THIS_MAIL.search(line) and _NOTICE.search(paragraph))
            goes_on = is_notice and (folded[at - 1] or len(paragraph) >= SHORTEST_NOTICE)
            is_notice = bool(opens or goes_on) and not _OWN_VOICE.search(line)
        kept.append("" if is_notice else lines[at])
    return kept
