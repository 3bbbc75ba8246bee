"""Whether a correction is safe to make with nobody looking. An unknown word may be a name or a tool."""

import re

from storylint.spelling.dictionary import corrections
from storylint.spelling.forms import commonness
from storylint.spelling.slips import is_mistyping, is_swap, misspelt_from
from storylint.spelling.suggest import suggestions

# A shorter word is one stray key from some common word by chance.
_TELLING_LENGTH = 7
# A word with a capital may be a name, unless it is a swap away from a word that is commoner than any name.
_EVERYDAY = 20_000


def _undoubled(word: str) -> str:
    return re.sub(r"(.)\1", r"\1", word)


def is_sure_of(word: str) -> bool:
    """Of its first suggestion."""
    key = word.lower()
    if key in corrections():
        return word.islower()
    if not (found := suggestions(word)):
        return False
    best, is_alone = found[0].lower(), len(found) == 1
    if not word.islower():
        return is_alone and is_swap(key) and sorted(best) == sorted(key) and commonness(best) >= _EVERYDAY
    if is_alone:
        return best in misspelt_from(key) or (len(key) >= _TELLING_LENGTH and is_mistyping(key))
    doublings = [other for other in found if _undoubled(other) == _undoubled(key)]
    return len(best) >= _TELLING_LENGTH and doublings == [best]
