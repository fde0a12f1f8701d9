"""For tests that hold what a hex game shows against what its dice then do."""

from random import Random

from rulesets.phrases import Phrase


class QuickDice(Random):
    """It ignores labels, so one state can be played out many times."""

    def roll(self, sides, label):
        return self.randint(1, sides)


def english(words):
    if isinstance(words, Phrase):
        return words.text % {name: english(word) for name, word in words.words.items()}
    return " and ".join(map(english, words)) if isinstance(words, list) else words
