"""The words of orders, and of what people put around them. Every pattern is for folded text."""

import re


def either(phrases: str) -> str:
    """Patterns with a comma and a space, or a line break, between them."""
    return "(?:" + "|".join(re.split(r",\s+|\n\s*", phrases.strip())) + ")"


def any_word(western: str, japanese: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![a-z]){either(western)}(?:(?<![a-z])|(?![a-z]))|{either(japanese)}")


_HELLO = either("""
    hi, hello, hey, hiya, dear, greetings, (?:good )?(?:morning|afternoon|evening), bonjour, bonsoir
    salut, coucou, chere?
    こんにちは, こんばんは, おはよう(?:ございます)?, お(?:疲れ|つかれ)(?:様|さま)(?:です|でした)?
    (?:いつも)?お世話になって(?:おり|い)ます""")
_THANKS = either("""
    (?:many )?thanks(?: a lot| again| in advance| so much)?, thank you(?: very much| so much)?, thx
    ty, ta, cheers, (?:best |kind |warm )?regards, (?:all the )?best(?: wishes)?, good luck
    (?:yours )?sincerely, yours, bye, take care, see (?:you|ya), merci(?: beaucoup| bien| d'avance)?
    (?:bien )?cordialement, cdlt, amicalement, amities, bien a (?:vous|toi), bises, a\\+
    a (?:bientot|plus|la prochaine), bonne (?:journee|soiree|semaine)
    以上(?:です)?, (?:どうも)?ありがとう(?:ございます|ございました)?
    (?:どうぞ|また|次回も)?(?:よろしく|宜しく)(?:お(?:願|ねが)い(?:いた|致)?します)?""")
_APOLOGY = either("""
    (?:sorry|apologies) (?:for (?:the |my |being )(?:delay|late(?: reply| answer)?)|it's late)
    (?:desolee?|pardon) (?:pour le|du) retard
    (?:返信が)?(?:遅れて|遅くなって|遅くなり)(?:すみません|申し訳(?:ありません|ございません))""")
_PLEASE = either("""
    please, pls, plz, kindly, s'? ?il (?:vous|te) plait, s\\.?v\\.?p, stp
    お(?:願|ねが)い(?:いた|致)?します
    (?:for )?this turn, (?:for )?turn \\d+, (?:pour )?ce tour(?:-ci)?, (?:pour le )?tour \\d+, now
    instead, plutot, again""")
_LEAD = either("""
    (?:here is |here's |voici )?(?:my |our |the |new |mon |nouvel )*(?:orders?|ordres?)(?: is| est)?
    ok(?:ay)?, right, so, alright, yes, oui, bon, alors, donc, actually, sorry, finalement, desolee?
    correction, (?:i )?changed my mind, (?:i|we)(?: ?'ll| will| want to| ?'d like to| would like to)
    here you go, i, we, let's
    (?:je vais|je veux|je souhaite|je voudrais|nous allons), je, j', nous, on
    veuillez, merci de, (?:私の|今回の|今ターンの)?(?:命令|指示)は?
    (?:今回|今ターン|このターン|ターン ?\\d+|私)は?, では, はい""")
_EDGE = r"(?:(?<![a-z])|(?![a-z]))"
_FILLER = f"(?:{_APOLOGY}|{_HELLO}(?: all| there| everyone| a tous)?|{_PLEASE}|{_LEAD}|{_THANKS})"
FAREWELL = re.compile(f"{_THANKS}{_EDGE}[ ,.!、。-]*")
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
VERBS = {verb: any_word(*words) for verb, words in _VERBS.items()} | {
    "hold": any_word("hold(?:ing)?, tenir, tiens, tenons, stay (?:put|where \\w+ a[mr]e?)", "待機")
}
VERB = re.compile(
    "|".join(either(words) for pair in _VERBS.values() for words in pair) + "|hold|tenir|待機"
)
NO_OBJECT = re.compile(
    r"(?: (?:it|here|there|then|too|instead|after all|ici|plutot|(?:\w+ )?position"
    rf"|{_PLEASE}))* ?(?:[,;.!?)]|$)"
)

# A word on a result, and what may stand beside a confirmation.
_RESULT = r"(?: (?:with |avec )?(?:(?:the|this|that|le|ce) )?(?:result|report|resultat|rapport))?"
_GAME = r"(?:game|match|battle|fight|partie|bataille)"
_GOOD = r"(?:good|great|nice|fun|close|lovely|belle|bonne|beau|super|chouette)"
_SPORTING = either(f"""
    (?:(?:it|that) was a |what a |c'etait une )?{_GOOD} {_GAME}(?: last \\w+| yesterday)?
    gg(?:wp)?, wp, well (?:played|done|fought), congrat(?:ulation)?s(?: on the win)?, bien joue
    bravo, felicitations, (?:it|that) was (?:great )?fun, c'etait (?:sympa|super|chouette)
    (?:thanks|thank you) for (?:the|an?) (?:{_GOOD} )?(?:{_GAME}|report|reminder)
    merci pour (?:la|le|cette) (?:{_GOOD} )?(?:{_GAME}|rapport)
    see you (?:soon|next (?:time|week|turn)|(?:on )?[a-z]+day|at the club)
    have a (?:good|nice|great) (?:day|evening|week|weekend), a (?:lun|mar|mercre|jeu|vendre|same)di
    (?:対戦|ご?報告)ありがとう(?:ございます|ございました)?, 楽しかったです
    (?:いい|良い)(?:試合|勝負)でした, おめでとう(?:ございます)?""")
_YES = either("""
    yes, yep, yeah, ok(?:ay)?, sure, fine, all (?:good|correct), no (?:problem|worries|objections?)
    (?:that's |that is |looks )(?:right|correct|good|fine)(?: to me)?, correct, oui, parfait
    c'est (?:bon|exact|correct|(?:bien )?ca), pas de (?:souci|probleme)
    はい, 了解(?:です|しました)?, (?:問題|間違い)(?:ありません|ないです)
    異議(?:なし|は?ありません)""")
COURTESY = re.compile(
    f"(?:and |et )?(?:{_SPORTING}|{_APOLOGY}|{_HELLO}|{_THANKS}|{_YES}){_EDGE}"
    r"(?: (?:all|there|everyone|both|to you|mate|a (?:tous|toi|vous))\b)? ?"
    r"|[^\Wぁ-ん]{1,12}(?:さん|様|さま|殿)"
)
PLEASE = re.compile(r"(?:please|pls|svp|stp|s'il (?:vous|te) plait)\b ?")
# 確認します may mean "I shall check", and 確認お願いします means "please check".
CONFIRM = re.compile(
    r"(?!(?:i|we) \w+ed)"
    r"(?:(?:i|we|je|j'|nous|je suis|c'est|(?:happy|(?:i'd|i would) like) to|result|resultat) ?)?"
    r"(?:confirm(?:ed|er?|ons)?|agreed?|accept(?:ed|er?|ons)?|d'accord)"
    rf"{_RESULT}(?![a-z]) ?"
    r"|(?:この)?(?:結果[をに]?)?(?:(?:承認|確定|同意)(?:(?:いた|致)?します|でお願いします|する$)"
    r"|(?:確認|承認|確定|同意)(?:(?:いた|致)?しました|済み(?:です)?|です|$))"
)
DISPUTE = re.compile(
    r"(?:dispute|contester)(?= (?:if|si|pas) \S+ \S)|"  # the word as a letter asks, then a reason
    rf"(?:(?:{_HELLO}|{_PLEASE}|{_LEAD}|must|have to|dois){_EDGE} ?){{0,4}}"
    rf"(?:(?:disputed?|disagree|conteste[rz]?){_RESULT}(?![a-z])"
    r"(?! (?:pas(?! d'accord)|rien|nothing|is|isn't|would|or|ou|if|si|withdrawn|not needed)\b)"
    r"|(?:この)?(?:結果に)?異議(?:あり(?:ます)?|があります|を?申し立て(?:る|ます)?)?"
    rf"{_POLITE}(?![ぁ-ん]|無| ?(?:な[しい]|は?ありません)))"
)

# An answer to a challenge.
_CHALLENGE = r"(?: (?:it|(?:(?:the|this|your|le|ce|ton|votre) )?(?:challenge|defi)))?"
_SPEAKER = r"(?:(?:i|we|je|j'|nous|challenge|defi)(?:'ll| must| have to| dois| gladly)? ?)?"
ACCEPT = re.compile(
    rf"(?!(?:i|we) \w+ed){_SPEAKER}(?:accept(?:ed|er?|ons)?|releve|agreed?|d'accord|you're on)"
    rf"{_CHALLENGE}(?![a-z]) ?"
    r"|(?:(?:この)?挑戦を)?(?:(?:受諾|承諾)(?:(?:いた|致)?します|する$|$)|受け(?:ます|る$|て立ちます))"
)
DECLINE = re.compile(
    rf"(?!(?:i|we) \w+ed){_SPEAKER}(?:decline[dr]?|refuse[dr]?){_CHALLENGE}(?![a-z]) ?"
    r"|(?:(?:この)?挑戦を|今回は)?(?:辞退(?:(?:いた|致)?します|する$|$)|お断りします|断(?:ります|る$))"
)
BARE_YES = re.compile(r"(?:yes|yep|yeah|oui|はい)(?: please)?")
BARE_NO = re.compile(r"(?:no|nope|non|いいえ)(?: thanks| thank you| merci)?")
REGRET = re.compile(r"sorry|desolee?|すみません|申し訳ありません")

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
    NEGATION.pattern + r"|\b(?:if|unless|maybe|perhaps|might|could|should|said|says|wrote|ecrit"
    r"|example"
    r"|si|peut-etre|exemple|(?:last|next|previous) (?:turn|time)"
    r"|tour (?:dernier|precedent|prochain))\b"
    r"|もし|前回|例"
)

# Words that no name, title or address has in it.
SPEECH = any_word(
    r"""i, me, my, we, you, your, it, its, that, this, is, was, were, are, has, had, have, did, not?
    \w+n't, never, nope, nah, but, if, or, unless, except, only, yet, still, maybe, perhaps, should
    actually, instead, rather, sorry, please, wait, later, tomorrow, soon, p\.? ?s, nb, edit, update
    won, wins?, winner, lost, los[es]r?, draw, beat, dead, died, killed, alive, survived, wounded
    models?, casualt\w+, scores?, points?, results?, wrong, incorrect, false, unfair, cheat\w*, liar
    nevermind, \w{6,}ly, hold, stop, undo, forget, scratch, provisional, under, protest\w*
    lies?, mistake, error, oops, cancel\w*, correction, kidding, joking, jk, nothing, pending
    dispute\w*, disagree\w*, reject\w*, refuse\w*, denied, confirm\w*, agreed?, ignore\w*
    je, j', tu, nous, vous, il, elle, mon, mes, c'est, pas, non, mais, si, ou, sauf, plutot, demain
    gagn\w+, perd\w+, vainqueur, nul, morte?s?, figurines?, resultat, faux, erreur, trich\w+
    conteste\w*, annule\w*, attend\w+, desolee?, pardon""",
    r"""\?, 勝[利者], 敗[北者], 引分, 誤, 違, 不[可服正同承], 未, 否, 保留, [訂修]正, 変更
    取消, 撤回, 中止, ダメ, 駄目, ミス, キャンセル
    却下, 反対, 異議, 確認, 承認, 結果, 死亡, 生存, 損害, 冗談, 追伸, \d体""",
)

# What takes an order back, or makes it hang on something.
TAKING_BACK = any_word(
    r"""ignore[rz]?, disregard, retract, revoke, rescind, undo, belay, never ?mind, correction
    (?:cancel|scratch|scrap|strike|forget|delete|drop|skip) (?:about )?(?:that|this|it|my|what|all)
    (?:scrub|leave) (?:that|it)(?=\W*$), on reflection, (?:a la|apres) reflexion
    (?:cancel|scratch|scrap|forget|delete) the (?:order|above|line), ^(?:order )?cancel(?:l?ed)?
    cancel(?=\W*$), changed? my mind, second thoughts?, kidding, joking, jk, take (?:that|it) back
    oops, whoops, mistake, typo, wrong(?: zone| order| one| place|(?=\W*$)), in error, i meant?
    hold (?:on|off), (?:instead|plutot)(?=\W*$), make (?:that|it) \w+(?=\W*$)
    not (?:yet|really|sure|final), (?:\w+n't|not|never) .{0,30}(?:above|order|line|final|decided)
    (?:\w+n't|not|never) .{0,30}(?:that|this)(?= ?(?:[^\w ]|$|(?:is|was|after|any|yet|now|move)))
    (?:\w+n't|not) (?:\w+ )?(?:that|this) (?:one|zone|e?-?mail|message|reply)
    withdraw (?:that|this|it|my), let me think, the other one, ^next turn(?=\W*$), je retire
    ^(?:or|ou), ^(?:is|was(?! good| great| nice| fun)|would|serait|etait|n'est)(?= .*[^?]$)
    pas .{0,30}(?:ca|cela|ordre), (?<!ai )oublie[rz]?(?! pas)
    annule[rz]?, laissez? tomber, pas compte, change d'avis, plaisante, erreur
    trompee?, oups, pas encore, faites rien, rectificati(?:f|on)""",
    """取り?消, 撤回, キャンセル, やめ, 中止, 冗談, 無視, 間違, 訂正, 誤送信, 待って
    ^いや, ^それとも, ^または, (?:やっぱり?|やはり|それは|今のは|命令は)、?[な無]し
    (?:命令|上記|それ).{0,12}(?:ない|ません)""",
)
CONDITION = re.compile(
    r"\W*(?:(?:but|and|mais|et) )?(?:(?:not|only|pas|seulement|sauf) )?"
    r"(?:(?:if|si)(?! you| any| vous| tu| quelqu)|unless|provided"
    r"|(?<=only )when|as long as|a condition|a moins)\b"
    r"|もし|ただし|はしな"
)
DENIAL = re.compile(NEGATION.pattern + r"|\b(?:nope|nah|cannot|wait|attend[sez]+|maybe)\b|[な無]し")
# With these gone, a denial that is about something else still has a word left.
FILLER = any_word(
    r"""\w+n't, not?, never, dont, nope, nah, cannot, wait, maybe, i, we, you, do, did, will, would
    should, please, actually, really, oh, um, er, hmm, sorry, or, but, way, want, to, ever, it, this
    so, mean, think, at, all, after, better, rather, send, play, let's, thanks, ne, pas, non, jamais
    surtout, je, veux, faut, il, le, fais, faites, en, fait, finalement, euh, ah, ou, mais
    attend(?:s|ez), enfin""",
    "し?ないで?(?:ください)?, しません, [な無]しで?",
)
UNFINISHED = re.compile(
    r"(?:\b(?:not|never|dont|to|should|could|would|might|if|or|whether|but|except|than|avoid"
    r"|pas|jamais|de|si|ou|sauf)|n't|以外)[ .…:]*$"
)
EXCEPTING = any_word("but, except, avoid, anywhere, other than, sauf, partout, eviter", "以外, 除")
WARNING = re.compile(
    r"(?:\b(?:ignore[rz]?|disregard|not|pas)\b|n't)[^,;]{0,30}"
    r"\b(?:next (?:line|order)|follow(?:s|ing)|below|this(?=\W*$)|suit|suivante?|dessous)\b"
    r"|\bnot an order|\bpas un ordre|\bjoke\b"
    r"|(?:次の[行命文]|以下|下記).*(?:無視|ない|冗談)"
)
IDIOM = any_word(
    r"no (?:problem|worries|rush|hurry), (?:can't|cannot|won't) (?:make it|wait), pas de souci",
    "すみません, 申し訳(?:ありません|ございません|ない)",
)
# "Ignore my last mail" is about another reply, unless it takes in this one too.
EARLIER_MAIL = re.compile(
    r"^(?!.*\b(?:this|above|too|ceci|aussi)\b).*(?:(?:前|前回|先ほど)のメール"
    r"|(?:previous|earlier|last|first|other|precedent|dernier) (?:e?-?mail|message|reply|courriel)"
    r"|(?:mail|message|courriel) precedent)"
)
