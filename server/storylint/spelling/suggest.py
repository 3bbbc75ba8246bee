"""Corrections for a misspelt word. They cost far more than the check, so they wait until a fix is asked for."""

from math import log10
from string import ascii_lowercase

from storylint.memory import by_word
from storylint.spelling.dictionary import corrections, words_beginning
from storylint.spelling.forms import commonness
from storylint.spelling.slips import misspelt_from

_MOST = 3
# In tenfold steps of frequency: what an edit costs, what a classic misspelling gains, and how far behind the best
# a suggestion may be.
_EDIT_COST, _CLASSIC_GAIN, _MARGIN = 4, 3, 3


def _nearest(key: str) -> list[str]:
    from rapidfuzz import process
    from rapidfuzz.distance import OSA

    classic = set(misspelt_from(key))
    first_letters = (letter + rest for letter in ("", *ascii_lowercase) for rest in (key, key[1:]))
    choices = {*words_beginning(key[0]), *first_letters, *classic}
    choices |= {choice.replace("iz", "is") for choice in choices if "iz" in choice and "z" not in key}
    near = process.extract(key, list(choices), scorer=OSA.distance, score_cutoff=1 if len(key) < 5 else 2, limit=None)
    scores = {
        choice: log10(count) - _EDIT_COST * edits + _CLASSIC_GAIN * (choice in classic)
        for choice, edits, _ in near
        if choice != key and choice not in corrections() and (count := commonness(choice))
    }
    best = sorted(scores, key=lambda choice: (-scores[choice], choice))[:_MOST]
    return [choice for choice in best if scores[choice] >= scores[best[0]] - _MARGIN]


@by_word(256)
def _suggestions(word: str) -> tuple[str, ...]:
    key = word.lower()
    choices = [corrections()[key]] if key in corrections() else _nearest(key)
    return tuple(choice.capitalize() if word[0].isupper() else choice for choice in choices)


def suggestions(word: str) -> tuple[str, ...]:
    """The likeliest first, capitalised as the word is."""
    return _suggestions(word)
