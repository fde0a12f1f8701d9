"""Replies put together at random, from seeds, out of pieces whose meaning is known."""

from random import Random

import pytest

from campaign.mail_parsing.quoting import own_words
from campaign.mail_parsing.understanding import Understood, understand

ZONES = {name: name for name in ("Corte", "Bavella", "Porto Vecchio", "バベラ")}
WORDS = ["confirm", "Confirmed", "Agreed", "Je confirme", "d'accord", "承認します", "確認"]
GREETINGS = ["Hi", "Hello Bob", "Bonjour", "お疲れ様です", "Good game"]
THANKS = ["thanks", "Well played", "Merci beaucoup", "belle partie", "よろしくお願いします"]
SIGNATURES = ["", "Ann", "Cheers,\nAnn", "Ann Smith\nAcme Ltd\n+33 1 23 45 67 89", "山田太郎"]
QUOTES = [
    "",
    "Sent from my iPhone",
    "On 25 Dec 2026, Supplyline wrote:\n> Confirm the result",
    "From: Supplyline\nSent: Friday\n\nBob won in Porto Vecchio.\n-- \nSupplyline",
]
SAID = [
    "but I won", "two sergeants got away", "Not The Casualties", "only the first half", "as if",
    "count again", "under protest", "once Bob fixes the list", "BOB LOST", "really?", "3 to 1",
    "sous réserve", "il manque un blessé", "sauf les pertes", "après vérification", "Mais Non",
    "でも私の勝ちです", "損害は1体", "あとで見ます", "ちがいます", "保留", "👎", "❌",
]  # fmt: skip
JOINTS = [", ", ". ", "! ", "\n", ".\n\n", " - ", "。"]


def polite(dice, word):
    before, after = (dice.sample(each, dice.randrange(3)) for each in (GREETINGS, THANKS))
    return [*before, word, *after]


def read(dice, pieces, expecting, postscript=""):
    body = "".join(piece + dice.choice(JOINTS) for piece in pieces)
    text = "\n\n".join([body, dice.choice(SIGNATURES), postscript, dice.choice(QUOTES)])
    return understand(own_words(text), ZONES, expecting, "Ann"), text


@pytest.mark.parametrize("seed", range(5))
def test_courtesies_never_stop_a_confirmation(seed):
    dice = Random(seed)
    for _ in range(100):
        found, text = read(dice, polite(dice, dice.choice(WORDS)), "result")
        assert found == Understood("confirm"), text


@pytest.mark.parametrize("seed", range(5))
def test_anything_but_a_courtesy_stops_a_confirmation(seed):
    dice = Random(seed)
    for _ in range(200):
        pieces = polite(dice, dice.choice(WORDS))
        nonsense = " ".join("".join(dice.choices("bcdghklmuy", k=5)) for _ in range(2))
        said = dice.choice([*SAID, nonsense, nonsense])
        at = dice.randrange(len(pieces) + 2)
        is_postscript = at > len(pieces)
        pieces[at:at] = [] if is_postscript else [said]
        found, text = read(dice, pieces, "result", said if is_postscript else "")
        assert found != Understood("confirm"), text


@pytest.mark.parametrize("seed", range(5))
def test_an_order_stands_unless_the_words_after_it_name_another_zone(seed):
    dice = Random(seed)
    chat = ["I am away this week", "je ramène les décors", "来週は休みます", "my dice hate me"]
    for _ in range(40):
        order = dice.choice(["scout Corte\n", "Explorer Corte.\n", "Corteを偵察します。\n"])
        later = dice.sample(chat, 2)
        found, text = read(dice, [order + later[0], later[1]], "order")
        assert found == Understood("scout", "Corte"), text
        later[1] += " " + dice.choice(["bavella", "PORTO-VECCHIO", "バベラ"])
        found, text = read(dice, [order + later[0], later[1]], "order")
        assert not isinstance(found, Understood), text
