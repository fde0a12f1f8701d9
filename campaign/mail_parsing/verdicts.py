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
_ANSWERS = {
    "accept": (phrasing.ACCEPT, phrasing.BARE_YES),
    "decline": (phrasing.DECLINE, phrasing.BARE_NO),
}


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
    """A bare yes or no counts only with nothing but courtesies beside it."""
    body = unsigned(unwrap(written), writer, Gazetteer({}), _answers_a_challenge)
    clauses = [fold(words) for words, _gap in _CLAUSE.findall(body) if words]
    said = {}
    for verb, (word, bare) in _ANSWERS.items():
        if any(_says(word, clause) for clause in clauses):
            said[verb] = True
        elif any(map(bare.fullmatch, clauses)):
            others = (clause for clause in clauses if not bare.fullmatch(clause))
            said[verb] = all(
                _past_courtesies(clause, 0) == len(clause) or phrasing.REGRET.fullmatch(clause)
                for clause in others
            )
    if len(said) == 1:
        [(verb, is_plain)] = said.items()
        word, bare = _ANSWERS[verb]
        alike = re.compile(f"{word.pattern}|(?:{bare.pattern}|{phrasing.REGRET.pattern})$")
        if is_plain and not _beside(alike, written, writer):
            return Understood(verb)
    return Misread("no_answer")


def _answers_a_challenge(clause: str) -> bool:
    return any(
        _says(word, clause) or bare.fullmatch(fold(clause)) for word, bare in _ANSWERS.values()
    )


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
