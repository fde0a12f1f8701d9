"""A word on a result or a challenge. A dispute is followed by its reason. Any other answer is
final, so every other word of it must be a known courtesy or a name."""

import re
import unicodedata
from collections.abc import Iterator
from functools import partial

from campaign.mail_parsing import phrasing
from campaign.mail_parsing.readings import Misread, Understood
from campaign.mail_parsing.sentences import unwrap
from campaign.mail_parsing.signatures import is_name, is_signed_name, unsigned
from campaign.mail_parsing.spelling import Gazetteer, fold

LONGEST_NOTE = 500

_CLAUSE = re.compile(r"(.*?)((?:[.!?。,;:、()\n—–]| -+(?!\S)| (?:and|et) |$)[.!?。,;:、()\n —–-]*)")
_STOP = re.compile(r"[.!?。\n]")
# Any other picture may be a thumb turned down.
_FRIENDLY = set("👍👌👏🙏🤝✅✔☑☺🙂😀😃😄😁😊😉🎉🎲🏆❤⚔📞☎📱✉📧🌐📍©®™〒°")


def verdict(written: str, writer: str) -> Understood | Misread:
    text = unwrap(written)
    clauses = list(_CLAUSE.finditer(text))
    agreed = next(
        (c[1] for c in clauses if _says(phrasing.CONFIRM, c[1]) and "?" not in c[2]), None
    )
    for dispute, start in _disputes(clauses):
        if agreed:
            return Misread("several", first=agreed, second=dispute)
        note = " ".join(text[start:].lstrip(".!。,;:、\n —–-").split())
        return Understood("dispute", note=note[:LONGEST_NOTE])
    if not agreed:
        return Misread("no_verdict")
    if more := _beside(phrasing.CONFIRM, written, writer):
        return Misread("not_alone", first=agreed, second=more)
    return Understood("confirm")


def challenge_answer(written: str, writer: str) -> Understood | Misread:
    clauses = [clause[1] for clause in _CLAUSE.finditer(unwrap(written))]
    for verb, word, bare in (
        ("accept", phrasing.ACCEPT, phrasing.BARE_YES),
        ("decline", phrasing.DECLINE, phrasing.BARE_NO),
    ):
        is_said = any(_says(word, each) or bare.fullmatch(fold(each)) for each in clauses)
        alike = f"{word.pattern}|(?:{bare.pattern}|{phrasing.REGRET.pattern})$"
        # "Yes" is a courtesy too, and so would pass unnoticed beside a bare "no".
        is_torn = verb == "decline" and any(phrasing.BARE_YES.fullmatch(fold(c)) for c in clauses)
        if is_said and not is_torn and not _beside(re.compile(alike), written, writer):
            return Understood(verb)
    return Misread("no_answer")


def _beside(word: re.Pattern[str], written: str, writer: str) -> str | None:
    """The first thing that is neither the word nor a courtesy."""
    pictures = (sign for sign in written if unicodedata.category(sign) == "So")
    unfriendly = (sign for sign in pictures if sign not in _FRIENDLY and not "─" <= sign <= "◿")
    body = unsigned(unwrap(written), writer, Gazetteer({}), partial(_says, word))
    return next(_discourtesies(word, body, writer), None) or next(unfriendly, None)


def _disputes(clauses: list[re.Match[str]]) -> Iterator[tuple[str, int]]:
    """The word at the head of a clause, and where its reason starts."""
    is_doubted = False
    for clause in clauses:
        folded = fold(clause[1])
        found = phrasing.DISPUTE.match(folded)
        is_asked = "?" in clause[2] and found and found.end() == len(folded.rstrip())
        if found and not is_doubted and not is_asked:
            yield clause[1][: found.end()], clause.start() + found.end()
        is_open = not _STOP.search(clause[2]) or clause[2].startswith(":")
        has_doubt = folded not in ("no", "non") and bool(phrasing.DOUBT.search(folded))
        is_doubted = is_open and (is_doubted or has_doubt)


def _says(word: re.Pattern[str], clause: str) -> bool:
    folded = fold(clause)
    return bool(word.match(folded, _past_courtesies(folded, 0)))


def _past_courtesies(folded: str, at: int) -> int:
    while courtesy := phrasing.COURTESY.match(folded, at):
        at = courtesy.end()
    return at


def _discourtesies(answer: re.Pattern[str], text: str, writer: str) -> Iterator[str]:
    """The clauses that are neither the word, nor a courtesy, nor a name where one belongs."""
    has_agreed = follows_courtesy = False
    opens_sentence = True
    for words, gap in _CLAUSE.findall(text):
        folded = fold(words)
        at = word_end = _past_courtesies(folded, 0)
        if word := answer.match(folded, at):
            has_agreed, word_end = True, word.end()
            at = _past_courtesies(folded, word_end)
        # Before the word, "please" asks someone else to confirm.
        if has_agreed and (please := phrasing.PLEASE.match(folded, at)):
            at = _past_courtesies(folded, please.end())
        rest = words[at:].strip(" -'=|")
        is_greeted = at > word_end if word else at > 0 or follows_courtesy
        is_apart = opens_sentence and not word and (has_agreed or _STOP.search(gap))
        name = rest.capitalize() if is_greeted and " " not in rest else rest
        name = name.removesuffix("です")
        if is_greeted or (is_apart and not has_agreed and gap.startswith(",")):
            is_named = is_name(name, writer)
        else:
            is_named = bool(is_apart) and is_signed_name(name, writer)
        if "?" in gap or (rest and not is_named):
            yield (words + gap).strip()[:LONGEST_NOTE]
        follows_courtesy = is_greeted and not rest and bool(words)
        opens_sentence = bool(_STOP.search(gap))
