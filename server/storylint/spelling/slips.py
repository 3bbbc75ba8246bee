"""Whether a word is one slip of the hand or the ear away from a common word."""

import re
from collections.abc import Iterator
from string import ascii_lowercase

from storylint.spelling.forms import commonness, is_listed

_COMMON = 200
# A word this long is seldom near another by chance, so it need not be common.
_DISTINCTIVE_LENGTH = 9
# Any three or four letters are one edit from some word, so it must be one that every draft uses.
_EVERYDAY = 20_000
# Words that open sentences, and are like no name.
_OPENERS = frozenset(
    "about after again could every might other should since their there these those under until where which while"
    " would".split()
)
_BESIDE = {
    key: row[max(0, at - 1) : at] + row[at + 1 : at + 2]
    for row in ("qwertyuiop", "asdfghjkl", "zxcvbnm")
    for at, key in enumerate(row)
}
_SOUND_ALIKE = ("aei", "ou", "iy", "ao", "eo", "cs", "sz")


def _swaps(word: str) -> Iterator[str]:
    for at in range(len(word) - 1):
        yield word[:at] + word[at + 1] + word[at] + word[at + 2 :]


def misspelt_from(word: str) -> Iterator[str]:
    """Undoes the classic misspellings: a swap, a letter wrongly single or double, a lost apostrophe, a wrong vowel."""
    yield from _swaps(word)
    if contraction := re.search(r"(?<=n)t$|(?:ve|re|ll)$", word):
        yield f"{word[: contraction.start()]}'{contraction[0]}"
    for at, letter in enumerate(word[1:], 1):
        before, after = word[:at], word[at + 1 :]
        yield before + after if before[-1] == letter else before + 2 * letter + after
        if after:
            yield from (before + other + after for group in _SOUND_ALIKE if letter in group for other in group)
    # The e or y that an ending keeps, drops or changes: truely, managment, trys.
    if ending := re.search(r"(?:ing|able|ly|ment|ful|ness|ity|ed|s)$", word):
        stem = word[: ending.start()]
        stems = (
            (stem[:-1] + "i", stem[:-1] + "ie") if stem.endswith("y") else (stem[:-1],) if stem.endswith("e") else ()
        )
        yield from (other + ending[0] for other in (*stems, stem + "e", stem + "al"))


def _mistyped_from(word: str) -> Iterator[str]:
    """Undoes a letter missed, added or hit in place of its neighbour.

    The first letter is rarely wrong, and another last letter often makes a name.
    """
    for at in range(1, len(word)):
        yield from (word[:at] + letter + word[at:] for letter in ascii_lowercase)
        if at < len(word) - 1:
            yield from (word[:at] + letter + word[at + 1 :] for letter in ("", *_BESIDE.get(word[at], "")))


def _any_common(words: Iterator[str]) -> bool:
    return any(is_listed(word, 1 if len(word) >= _DISTINCTIVE_LENGTH else _COMMON) for word in words)


def likeliest_meant(word: str) -> str | None:
    """The commonest word one slip away; a swap is likelier than a misspelling, and that than a stray key."""
    for candidates in (_swaps(word), misspelt_from(word), _mistyped_from(word)):
        if listed := [other for other in candidates if other != word and is_listed(other)]:
            return max(listed, key=commonness)
    return None


def is_swap(word: str) -> bool:
    return _any_common(_swaps(word))


def is_misspelling(word: str) -> bool:
    return _any_common(misspelt_from(word))


def is_mistyping(word: str, *, of_rare_words: bool = True) -> bool:
    others = _mistyped_from(word)
    return _any_common(others) if of_rare_words else any(is_listed(other, _COMMON) for other in others)


def is_slip_for_opener(word: str) -> bool:
    """A short word with a capital is taken for a name, unless it is as near to one of these as `Sould` is."""
    return not _OPENERS.isdisjoint((*_swaps(word), *_mistyped_from(word)))


def _edits(word: str) -> Iterator[str]:
    for at in range(len(word) + 1):
        yield word[:at] + word[at + 1 :]
        yield from (word[:at] + letter + word[at + cut :] for letter in ascii_lowercase for cut in (0, 1))


def could_be_typo(word: str) -> bool:
    """Whether a short word is like a common one. If not, it is a short form such as `pvc`, or a tool's name."""
    if not re.search("[aeiouy]", word):
        vowelled = (word[:at] + vowel + word[at:] for at in range(1, len(word) + 1) for vowel in "aeiou")
        return any(is_listed(other, _EVERYDAY) for other in vowelled)
    return any(is_listed(other, _EVERYDAY if len(word) < 4 else _COMMON) for other in _edits(word))
