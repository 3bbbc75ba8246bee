"""Names in running text, and when two ways of writing one are the same."""

from collections.abc import Sequence

from rapidfuzz import fuzz

from storylint.facts import lexicon
from storylint.facts.terms import Term, Terms
from storylint.facts.words import Word

Name = tuple[Word, ...]
_NAME_JOINTS = frozenset({"of", "de", "van", "von", "der", "da", "la", "al", "bin"})
KNOWN_AS = {alias.replace("_", "").replace(".", ""): first for alias, first in lexicon.ALIASES.items()}
_NEAR_MISS = 75


def name_at(text: Terms, index: int) -> Name:
    """The run of capitalised words that starts here, if any."""
    words: list[Word] = []
    word: Term | None = text.terms[index]
    while isinstance(word, Word) and (
        word.is_name_like or (words and (word.key in _NAME_JOINTS or word.text in ("A", "I", "One")))
    ):
        words.append(word)
        is_initial = len(word.key) == 1 or word.key in lexicon.TITLES or word.key == "st"
        word = text.word_beside(index + len(words) - 1, 1)
        if word and "." in text.gap_before(index + len(words)) and not is_initial:
            break
    while words and words[-1].key in _NAME_JOINTS and not words[-1].is_capitalised:
        words.pop()
    return tuple(words)


def identity(words: Sequence[Word]) -> str:
    """The same for `GitHub` and `Git Hub`, and for `UK` and `Britain`."""
    joined = "".join(word.key for word in words)
    return KNOWN_AS.get(joined, joined)


def acronyms(words: Sequence[Word]) -> set[str]:
    if len(words) < 2:
        return set()
    return {"".join(word.key[:1] for word in words if keep_all or not word.is_stop) for keep_all in (True, False)}


def is_near_miss(a: str, b: str) -> bool:
    """`Austria` and `Australia`, `EC2` and `EC3`."""
    is_renumbered = a.rstrip("0123456789") == b.rstrip("0123456789")
    return a != b and (is_renumbered or (min(len(a), len(b)) > 3 and fuzz.ratio(a, b) >= _NEAR_MISS))


def core(name: Sequence[Word]) -> list[Word]:
    """A name without "Dr", "Ltd" or "of"."""
    kept = [w for w in name if w.key not in lexicon.TITLES and w.key not in lexicon.LEGAL_FORMS]
    return [w for w in kept if not w.is_stop or len(w.key) == 1] or list(name)
