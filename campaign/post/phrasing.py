"""The words of orders, and of what people put around them. Every pattern is for folded text."""

import re


def either(phrases: str) -> str:
    """Patterns with a comma and a space, or a line break, between them."""
    return "(?:" + "|".join(re.split(r",\s+|\n\s*", phrases.strip())) + ")"


_HELLO = either("""
    hi, hello, hey, hiya, dear, greetings, (?:good )?(?:morning|afternoon|evening), bonjour, bonsoir
    salut, coucou, chere?
    こんにちは, こんばんは, おはよう(?:ございます)?, お(?:疲れ|つかれ)(?:様|さま)です
    (?:いつも)?お世話になって(?:おり|い)ます""")
_THANKS = either("""
    (?:many )?thanks(?: a lot| again| in advance)?, thank you(?: very much)?, thx, ty, ta, cheers
    (?:best |kind )?regards, best, good luck, see you, merci(?: beaucoup| bien| d'avance)?
    (?:bien )?cordialement, cdlt, amicalement, a bientot, bonne (?:journee|soiree)
    以上(?:です)?, ありがとう(?:ございます)?
    (?:どうぞ)?(?:よろしく|宜しく)(?:お(?:願|ねが)い(?:いた|致)?します)?""")
_PLEASE = either("""
    please, pls, plz, kindly, s'? ?il (?:vous|te) plait, s\\.?v\\.?p, stp
    お(?:願|ねが)い(?:いた|致)?します
    (?:for )?this turn, (?:for )?turn \\d+, (?:pour )?ce tour(?:-ci)?, (?:pour le )?tour \\d+, now
    instead, plutot, again""")
_LEAD = either("""
    (?:here is |here's |voici )?(?:my |our |the |new |mon |nouvel )*(?:orders?|ordres?)(?: is| est)?
    ok(?:ay)?, right, so, alright, yes, oui, bon, alors, donc, actually, sorry, finalement, desolee?
    correction, (?:i )?changed my mind, (?:i|we)(?: ?'ll| will| want to| ?'d like to| would like to)
    i, we, let's, (?:je vais|je veux|je souhaite|je voudrais|nous allons), je, j', nous, on
    veuillez, merci de, (?:私の|今回の|今ターンの)?(?:命令|指示)は?
    (?:今回|今ターン|このターン|ターン ?\\d+|私)は?, では, はい""")
_EDGE = r"(?:(?<![a-z])|(?![a-z]))"
_FILLER = f"(?:{_HELLO}(?: all| there| everyone| a tous)?|{_PLEASE}|{_LEAD}|{_THANKS})"
OPENING = re.compile(f"(?:merci de |{_FILLER}{_EDGE}) ?")
CLOSING = re.compile(f" ?{_EDGE}(?:{_PLEASE}|{_THANKS})$")
SALUTE = re.compile(f"(?:{_HELLO}|{_THANKS}){_EDGE}(?: ?[\\w'-]+){{0,1}}(?: [\\w'-]+){{0,2}}$")
NAMING = re.compile(r"\w{1,12}(?:さん|様|さま|殿|です)$")

_POLITE = (
    r"(?: ?(?:を|で|に)?(?:する|します|しました|せよ|しろ|しよう|しましょう"
    r"|したい(?:です|と思います)?|(?:いた|致)します"
    r"|して(?:ください|下さい)?|させて(?:ください|いただきます)"
    r"|です|お(?:願|ねが)い(?:いた|致)?します|願います|で)ね?)?"
)
_TO = r"(?:(?:to|towards?|into|in|at|on|vers|sur|a|au|aux|en|dans|de|pour)\b)"
_VERBS = {
    "scout": (
        """(?:send(?:ing)? (?:out )?(?:the |my |some |a )?)?scout(?:s|ing)?(?: out)?, explore[rz]?
        (?:(?:envoyer|envoyez|envoie|envoyons|envoi) (?:des |les |mes |un |d'))?eclaireurs?
        reconnaitre, reconnais(?:sance|sez)?, eclairer, recon""",
        "偵察(?:隊?を(?:送る|送ります|派遣|出す|出します))?, ていさつ, 斥候",
    ),
    "fortify": (
        "fortify(?:ing)?, fortifie[rz]?, fortifions, fortification",
        "要塞化, 防御を固める",
    ),
    "fall_back": (
        """fall(?:ing)?[ _-]?back, retreat, withdraw
        (?:se |me |nous )?repli(?:er?|ez(?:-vous)?|ons)?
        (?:battre en )?retraite""",
        "後退, 撤退, 退却",
    ),
}
# Each has the verb, and a pattern whose groups are the readings of the zone's name.
FORMS = [
    (verb, re.compile(pattern))
    for verb, (western, japanese) in _VERBS.items()
    for pattern in (
        f"{either(western)}(?![a-z])[ :>=→-]*({_TO}?[ :]*(.*))",
        f"((.*?) ?(?:を|へと?|に|まで|の)?) ?{either(japanese)}{_POLITE}",
        f"{either(japanese)}[ :>=→-]*((.+?){_POLITE})",
    )
]
HOLD = re.compile(
    r"(?:hold(?:ing)?|tenir|tiens|tenez|tenons)(?: (?:(?:my|our|the|la|ma) )?positions?| here)?"
    f"|(?:その場で|現在地で)?(?:待機|たいき){_POLITE}"
)
HOLD_IN = re.compile(f"(?:hold (?:in|at)|tenir a) (.+)|(.+)で待機{_POLITE}")
BARE_ZONE = re.compile(f"((?:(?:go )?{_TO} )?(.+?)[へに]?{_POLITE})")
CONFIRM = re.compile(
    r"(?:confirm(?:ed|e[rz]?)?|agreed?|accept(?:ed|er?)?|d'accord)"
    r"(?: (?:(?:the|this|le|ce) )?(?:result|resultat))?"
    f"|(?:結果を)?(?:確認|承認|確定|同意){_POLITE}"
)
DISPUTE = re.compile(
    r"(?:disputed?|disagree|conteste[rz]?)(?: (?:(?:the|this|le|ce) )?(?:result|resultat))?"
    r"(?:$|(?= because| car | parce ))"
    f"|(?:結果に)?異議(?:あり(?:ます)?|があります|を申し立て(?:る|ます)|申し立て)?{_POLITE}$"
)
VERB = re.compile(
    "|".join(either(words) for pair in _VERBS.values() for words in pair) + "|hold|tenir|待機"
)

# A line that ends, or one that begins, in the middle of a sentence.
DANGLING = re.compile(
    r"(?:\b(?:not|never|dont|to|should|could|would|might|may|will|i|we|you|he|she|they|if|or|and"
    r"|whether|pas|jamais|de|si|ou|et|je)|n't|'ll)$"
)
CONTINUING = re.compile(
    r"(?:(?:if|unless|or|but|is|was|would|only|next turn|si|sauf|ou|mais|serait)\b|(?:on|off)\W*$"
    r"|\?|しな|しませ|する[かの]|すべ|は[しや])"
)
NEGATION = re.compile(r"\b(?:not|never|dont|no|pas|jamais|non)\b|n't|ない|ません|やめ")
DOUBT = re.compile(
    NEGATION.pattern + r"|\b(?:if|unless|maybe|perhaps|might|could|should|said|says|example"
    r"|si|peut-etre|exemple|(?:last|next|previous) (?:turn|time)"
    r"|tour (?:dernier|precedent|prochain))\b"
    r"|もし|前回|例"
)
