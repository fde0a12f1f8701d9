"""Whether the prose round an order may deny it, withdraw it or set a condition on it.

Asking again costs one mail, and a wrong order costs a turn, so any doubt counts. Every pattern is
for folded text.
"""

import re

from campaign.post.phrasing import DOUBT, NEGATION, either
from campaign.post.sentences import Order, Sentence
from campaign.post.spelling import fold, letters


def _words(western: str, japanese: str) -> re.Pattern[str]:
    return re.compile(rf"\b{either(western)}\b|{either(japanese)}")


_WITHDRAWING = _words(
    r"""cancel(?:l?ed)?(?! \w+day), ignore[rz]?, disregard, retract, revoke, rescind, undo, belay
    (?:scratch|scrap|strike|forget|delete|drop|skip) (?:about )?(?:that|this|it|the|my|what|all)
    never ?mind, changed? my mind, second thoughts?, kidding, joking, jk, take (?:that|it) back
    oops, whoops, mistake, wrong, typo, in error, i meant?, hold (?:on|off), (?:instead|plutot)\W*$
    make (?:that|it) \w+\W*$, not (?:yet|really|sure), annule[rz]?, oublie[rz]?, laissez? tomber
    change d'avis, plaisante, erreur, trompee?, oups, pas encore, faites rien""",
    """取り?消, 撤回, キャンセル, やめ, 中止, 冗談, 無視, 間違, 待って, ^いや
    (?:やっぱり?|やはり)、?[な無]し""",
)
_AHEAD = _words(
    "this, following, follows, below, next (?:line|sentence|order), ceci, suit, suivante?, dessous",
    "次の[行命文], 以下, 下記, これ",
)
_BEHIND = _words(
    "that, this, it, so, above, order, line, sentence, ca, cela, ceci, ordre, ligne, dessus",
    "上記, 上の, 前の行, 今の, それ, これ, 命令",
)
_DENYING = re.compile(NEGATION.pattern + r"|\b(?:nope|cannot|wait|attend(?:s|ez)|maybe)\b|[な無]し")
# With these gone, a denial that has a subject of its own still has a word left.
_EMPTY = _words(
    r"""\w+n't, not?, never, dont, nope, cannot, wait, maybe, i, we, you, do, did, will, would
    should, please, actually, really, oh, um, er, hmm, sorry, or, but, way, want, to, ever
    at, all, after, better, rather, send, play, let's, thanks, ne, pas, non, jamais, surtout, je
    veux, faut, il, le, fais, faites, en, fait, finalement, euh, ah, ou, mais, attend(?:s|ez)""",
    "し?ないで?(?:ください)?, しません, [な無]しで?",
)
_CLAUSE_END = re.compile(r"[,;:、—–]| - ")
_CONDITION = re.compile(
    r"\W*(?:(?:but|and|mais|et) )?(?:(?:not|only|pas|seulement|sauf) )?"
    r"(?:(?:if|si)(?! you| vous| tu)|unless|provided|as long as|a condition|a moins)\b|もし|ただし"
)
_CARRYING_ON = re.compile(r"(?:is|was|would|serait|etait|n'est)\b.*[^?]$")
_UNFINISHED = re.compile(
    r"(?:\b(?:not|never|dont|to|should|could|would|might|if|or|whether|pas|jamais|de|si|ou)|n't)"
    r"[ .…]*$"
)
_IDIOM = _words(
    "no (?:problem|worries|rush|hurry), (?:can't|cannot|won't) (?:make it|wait), pas de souci",
    "すみません, 申し訳(?:ありません|ございません|ない)",
)
_EARLIER_MAIL = _words(
    """(?:previous|earlier|last|first|other|precedent|dernier) (?:e?-?mail|message|reply|courriel)
    (?:e?-?mail|message|courriel) precedent""",
    "(?:前|前回|先ほど)のメール",
)
_FIRMS_NOTICE = _words(
    r"confidenti[ae]l\w*, recipients?, addressee, destinataires?, (?:received|print(?:ing)?) this",
    "機密, 誤送信",
)


def retraction(sentences: list[Sentence], at: int, order: Order) -> Sentence | None:
    """The sentence that puts in doubt the order in sentence `at`."""
    prose = [where for where in range(at) if sentences[where].is_prose]
    for where, sentence in enumerate(sentences):
        words = _IDIOM.sub("", fold(sentence.words.strip())[:400])
        if where > at and _FIRMS_NOTICE.search(words):
            break
        if sentence.orders and not sentence.is_prose:
            continue  # the order itself, or the same again
        if NEGATION.search(words) and letters(order.words) in letters(words):
            return sentence
        if where > at and _takes_back(words):
            return sentence
        if where < at and (_warns(words) or (where in prose[-1:] and _leads_in(words))):
            return sentence
    return None


def _takes_back(words: str) -> bool:
    if _EARLIER_MAIL.search(words) and not re.search(r"\b(?:this|above|too|ceci|aussi)\b", words):
        return False
    return bool(
        _WITHDRAWING.search(words)
        or _CONDITION.match(words)
        or _CARRYING_ON.match(words)
        or (_DENYING.search(words) and _BEHIND.search(words))
        or any(map(_is_bare_denial, _CLAUSE_END.split(words)))
    )


def _warns(words: str) -> bool:
    """As in "Ignore the next line". What is withdrawn without such a pointer is an older order."""
    return any(
        _AHEAD.search(clause) and (_DENYING.search(clause) or _WITHDRAWING.search(clause))
        for clause in _CLAUSE_END.split(re.sub(r"\bthis (?:week|turn|time|\w+ing)", "", words))
    )


def _leads_in(words: str) -> bool:
    """Whether the order may be the end of this sentence."""
    last_clause = _CLAUSE_END.split(words.rstrip(",;:、 "))[-1]
    return bool(
        (words.endswith((":", ",", "、")) and DOUBT.search(words))
        or _is_bare_denial(last_clause)
        or _CONDITION.match(last_clause)
        or _UNFINISHED.search(words)
    )


def _is_bare_denial(clause: str) -> bool:
    return bool(_DENYING.search(clause)) and not letters(_EMPTY.sub("", clause))
