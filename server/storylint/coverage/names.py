"""Finds a name in a text by its parts, its initials, its acronym or another name for the same thing."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from storylint.facts import lexicon
from storylint.facts.names import KNOWN_AS, acronyms, core, identity, is_near_miss
from storylint.facts.terms import Terms
from storylint.facts.words import Word

_LONGEST_NAME = 6

# The first and last index of some terms.
Run = tuple[int, int]


@dataclass(frozen=True, slots=True)
class Sighting:
    """Where a text states one part of a label, or else where it states something in its place."""

    hits: Sequence[Run] = ()
    rival: Run | None = None


def _runs_from(text: Terms, first: int) -> Iterator[list[Word]]:
    word, words = text.terms[first], []
    for index in range(first, first + _LONGEST_NAME):
        if not isinstance(word, Word):
            return
        words.append(word)
        yield words
        if not (following := text.word_beside(index, 1)):
            return
        word = following


def _is_whole(name: Sequence[Word], words: Sequence[Word], text: Terms) -> bool:
    has_capitals = not text.is_cased or (words[0].is_capitalised and words[-1].is_capitalised)
    if identity(words) == identity(name):
        # "US" is not "us", nor "Go" "go".
        return has_capitals or (len(identity(words)) > 3 and not words[0].is_stop and len(words[0].key) > 2)
    if len(words) == len(name):
        return all(a.stem == b.stem or _abbreviates(a, b) for a, b in zip(name, words, strict=True)) and (
            len(name) > 1 or not _abbreviates(name[0], words[0])
        )
    if len(words) == 1 and (
        not (words[0].text.islower() or words[0].text.istitle()) or (not text.is_cased and len(name) > 2)
    ):
        return words[0].key in acronyms(name)
    return (
        len(name) == 1
        and name[0].is_acronym
        and name[0].key in acronyms(words)
        and (has_capitals or len(name[0].key) > 2)
        and not (words[0].is_stop or words[-1].is_stop)
    )


def _abbreviates(a: Word, b: Word) -> bool:
    """`J.` or `Chris` for a longer name; not `Daniel` for `Daniela`."""
    short, long = sorted((a.key, b.key), key=len)
    is_short_form = len(short) == 1 or 3 <= len(short) <= len(long) - 3
    return a.is_capitalised and b.is_capitalised and long.startswith(short) and is_short_form


def _is_other_name(word: Word | None, name: Sequence[Word]) -> bool:
    if not word or not word.is_capitalised or (word.is_stop and len(word.key) > 1) or word.text in ("A", "I"):
        return False
    is_plain = word.key in lexicon.TITLES | lexicon.LEGAL_FORMS | lexicon.OPENERS or word.key.endswith("ing")
    return not is_plain and not any(word.key == part.key or _abbreviates(word, part) for part in name)


def _by_parts(name: Sequence[Word], text: Terms) -> Sighting:
    hits, keys = [], [part.key for part in name]
    for index, word in enumerate(text.terms):
        if not isinstance(word, Word) or word.key not in keys or len(word.key) == 1:
            continue
        if text.is_cased and not word.is_capitalised:
            continue
        place, before = keys.index(word.key), text.word_beside(index, -1)
        if place > 0 and _is_other_name(before, name):
            return Sighting(rival=(index - 1, index))
        if place < len(name) - 1 and _is_other_name(text.word_beside(index, 1), name):
            return Sighting(rival=(index, index + 1))
        # "In Leeds" is not Leeds City Council, and "York" is not New York.
        is_its_place = place == 0 and before and before.key == "in" and keys[-1] in lexicon.COMMON_NAME_PARTS
        lacks_prefix = keys[0] in lexicon.PLACE_PREFIXES and not (before and before.key in keys)
        if word.key not in lexicon.COMMON_NAME_PARTS | lexicon.PLACE_PREFIXES and not (is_its_place or lacks_prefix):
            hits.append((index, index))
    return Sighting(hits)


def find_name(name: Sequence[Word], text: Terms) -> Sighting:
    parts = core(name)
    hits, rival = [], None
    initials = {name[0].key[:1], parts[0].key[:1]}
    for index, word in enumerate(text.terms):
        if not isinstance(word, Word):
            continue
        might_start = word.key[:1] in initials or word.stem == name[0].stem or identity(parts) in KNOWN_AS.values()
        for words in _runs_from(text, index) if might_start else ():
            if _is_whole(name, words, text) or _is_whole(parts, words, text):
                before, last = text.word_beside(index, -1), index + len(words) - 1
                if before and before.is_capitalised and before.key in lexicon.PLACE_PREFIXES and len(name) == 1:
                    rival = (index - 1, last)
                else:
                    hits.append((index, last))
                break
    if hits:
        return Sighting(hits)
    partly = _by_parts(parts, text) if len(parts) > 1 else Sighting()
    return partly if partly.hits or partly.rival else Sighting(rival=rival or _near_miss(parts, text))


def _near_miss(name: Sequence[Word], text: Terms) -> Run | None:
    for index, word in enumerate(text.terms):
        if isinstance(word, Word) and word.is_name_like and any(is_near_miss(word.key, part.key) for part in name):
            return index, index
    return None
