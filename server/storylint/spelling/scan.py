"""Which words of a draft are misspelt. A word is judged by itself, by its capital, and by the rest of the draft."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from storylint.document import Edit, Heading, Prose, Span
from storylint.memory import by_word, recall, remembered
from storylint.spelling.dictionary import corrections
from storylint.spelling.forms import is_listed, is_regular_form, is_variant, is_well_formed
from storylint.spelling.slips import (
    could_be_typo,
    is_misspelling,
    is_mistyping,
    is_slip_for_opener,
    is_swap,
    likeliest_meant,
)

_WORD = re.compile(r"[^\W\d_]+(?:'[^\W\d_]+)*")
# Marks of a file name, domain, handle, path, flag or identifier, in a run of text without spaces.
_IDENTIFIER = re.compile(
    r"[\d_@#$=\\<>{}|~^\u0300-\u036f]|\w[.:(]\w|^\W*[-./]\w|/.*[/-]|-.*/|\w/\W*$|::|\(\)|\w[\[\]*]\w"
)
_OPENS_CLAUSE = re.compile(r"(?:^\W*|[:.!?][^\w&]+|\s\")$")
_VOWEL = re.compile("[aeiouy]")
_LONGEST_WORD, _LONGEST_RUN = 30, 100
# Shorter words are one slip from too many others for that to mean much.
_TELLING_LENGTH = 6


@dataclass(frozen=True, slots=True)
class _Unlisted:
    start: int
    word: str
    key: str
    # Capitalised where only a name would be.
    is_name: bool
    is_suspect: bool
    # Wrong however often the draft uses it.
    is_slip: bool


@dataclass(frozen=True, slots=True)
class Misspelling:
    word: str
    span: Span


@by_word(16384)
def _is_known(key: str) -> bool:
    stem = re.sub(r"'(?:d|ll|re|ve|ed|ing)$", "", key)
    return key not in corrections() and (is_listed(key) or is_listed(stem) or is_regular_form(key) or is_variant(key))


@remembered
def _judge(key: str, is_capitalised: bool, is_name: bool) -> tuple[bool, bool]:
    """Whether an unlisted word is suspect, and whether it is a slip."""
    is_long = len(key) >= _TELLING_LENGTH
    if is_name:
        return is_long and is_swap(key), False
    if key in corrections() or (is_capitalised and is_slip_for_opener(key)):
        return True, True
    if not _VOWEL.search(key):
        return not is_capitalised and could_be_typo(key), False
    if is_well_formed(key):
        is_slip = is_misspelling(key) and (is_long or not is_capitalised)
        return is_slip or (is_long and is_mistyping(key, of_rare_words=False)), is_slip
    is_slip = is_swap(key) or (len(key) > 3 and is_misspelling(key)) or (is_long and is_mistyping(key))
    return is_slip or (not is_capitalised and (is_long or could_be_typo(key))), is_slip


def _plain_words(text: str) -> Iterator[re.Match[str]]:
    for run in re.finditer(r"[^\s—–…]+", text):
        if len(word := run[0]) <= _LONGEST_RUN and (word.isalpha() or not _IDENTIFIER.search(word)):
            yield from _WORD.finditer(text, *run.span())


def _unlisted(text: str, is_heading: bool) -> tuple[_Unlisted, ...]:
    """Nothing from a passage in another language."""
    found, lower_case = [], 0
    for match in _plain_words(text):
        word = match[0].removesuffix("'s")
        key = word.lower()
        lower_case += word.islower()
        if not 2 < len(word) <= _LONGEST_WORD or _is_known(key):
            continue
        is_capitalised = not word.islower()
        before = text[max(0, match.start() - 8) : match.start()]
        is_name = is_capitalised and not is_heading and not _OPENS_CLAUSE.search(before)
        # Acronyms, camelCase and foreign words are not ours to judge.
        if word[1:].islower() and word.isascii():
            is_suspect, is_slip = _judge(key, is_capitalised, is_name)
            # A part of `add-ons` or `aws-ebs-csi-driver` need be no word, so only a plain slip counts there.
            if "-" in (before[-1:], text[match.end() : match.end() + 1]) and key not in corrections():
                is_suspect = is_slip = is_slip and len(key) > 3
            found.append(_Unlisted(match.start(), word, key, is_name, is_suspect, is_slip))
        else:
            found.append(_Unlisted(match.start(), word, key, True, False, False))
    strange = sum(word.word.islower() and not word.is_slip for word in found)
    is_foreign = strange >= 3 and strange >= 0.4 * lower_case
    return () if is_foreign else tuple(found)


_in_heading, _in_sentence = partial(_unlisted, is_heading=True), partial(_unlisted, is_heading=False)


def plain_mends(text: str) -> list[Edit]:
    """Corrections of the lower-case words in a sentence that are one slip from a listed word."""
    suspects = (word for word in recall(_in_sentence)(text) if word.is_suspect and word.word.islower())
    meant = ((word, corrections().get(word.key) or likeliest_meant(word.key)) for word in suspects)
    return [Edit(word.start, word.start + len(word.word), other) for word, other in meant if other]


@remembered
def _keys(entries: frozenset[str]) -> frozenset[str]:
    return frozenset(_WORD.findall(" ".join(entries).lower().replace("’", "'")))


def is_accepted(word: str, accepted: frozenset[str]) -> bool:
    key, known = word.lower(), _keys(accepted)
    return key in known or key.removesuffix("s") in known


def misspellings(passages: Sequence[Prose], accepted: frozenset[str] = frozenset()) -> Iterator[Misspelling]:
    """`accepted` holds the writer's own words and phrases."""
    in_heading, in_sentence = recall(_in_heading), recall(_in_sentence)
    unlisted = [(p, word) for p in passages for word in (in_heading if isinstance(p, Heading) else in_sentence)(p.text)]
    uses = Counter(word.key.removesuffix("s") for _, word in unlisted)
    names = {word.key for _, word in unlisted if word.is_name and not word.is_suspect}
    for prose, word in unlisted:
        if not word.is_suspect or is_accepted(word.word, accepted):
            continue
        if word.key in names and word.word != word.key:
            continue
        end = word.start + len(word.word)
        is_verbatim = any(span.start < end and word.start < span.end for span in prose.verbatim)
        if not is_verbatim and (word.is_slip or uses[word.key.removesuffix("s")] == 1):
            yield Misspelling(word.word, prose.source_span(word.start, end))
