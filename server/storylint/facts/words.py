"""Words, reduced to what they mean: `stabbed` and `stabbing`, `stole` and `theft`, `organise` and `organize`."""

import re
import unicodedata
from dataclasses import dataclass

import Stemmer

from storylint.facts import lexicon
from storylint.facts.stretch import Stretch
from storylint.memory import by_word, remembered

_STEMMER = Stemmer.Stemmer("english", 0)
_LETTERS = re.compile(r"[^\W\d_]{2,}")
_AMERICAN = (
    (re.compile(r"(?<=\w{3})([iy])s(?=(e[drs]?|ing|ations?)$)"), r"\1z"),
    (re.compile(r"(?<=\w{3})our(?=(s|ed|ing|al)?$)"), "or"),
    (re.compile(r"(?<=\w[tb])re(?=s?$)"), "er"),
    (re.compile(r"(?<=cen|fen)ce(?=s?$)"), "se"),
    (re.compile(r"(?<=gram)me(?=s?$)|(?<=log)ue(?=s?$)"), ""),
)


@dataclass(frozen=True, slots=True)
class Word(Stretch):
    # In lower case, with no accents or punctuation.
    key: str
    stem: str
    # Whether "not", "never" or the like governs it.
    is_negated: bool

    @property
    def is_capitalised(self) -> bool:
        return not self.text.islower() and any(map(str.isupper, self.text))

    @property
    def is_acronym(self) -> bool:
        return len(self.key) > 1 and self.text.removesuffix("s").isupper()

    @property
    def is_name_like(self) -> bool:
        return (self.is_capitalised and not self.is_stop) or (
            any(map(str.isdigit, self.key)) and not self.key.isdigit()
        )

    @property
    def is_stop(self) -> bool:
        return self.key in lexicon.STOP_WORDS and not self.is_acronym


def fold(text: str) -> str:
    """`Apšega` is `apsega`, and `U.S.` is `us`."""
    if text.isascii() and text.isalnum():
        return text.lower()
    return "".join(c for c in unicodedata.normalize("NFKD", text.casefold()) if c.isalnum() or c in "+#")


def _root(key: str) -> str:
    key = lexicon.IRREGULAR_FORMS.get(key, key)
    for british, american in _AMERICAN:
        key = british.sub(american, key)
    return str(_STEMMER.stemWord(key))


_SENSES = {_root(word): _root(first) for word, first in lexicon.SYNONYMS.items()}


@by_word(20_000)
def stem(key: str) -> str:
    root = _root(key)
    return _SENSES.get(root, root)


LIGHT_STEMS = frozenset(map(stem, lexicon.LIGHT_WORDS))
_OPPOSITES = {frozenset(map(stem, pair.split("/"))) for pair in lexicon.OPPOSITES.split()}


def are_opposites(a: Word, b: Word) -> bool:
    shorter, longer = sorted((a.key, b.key), key=len)
    by_prefix = len(shorter) > 4 and longer.removesuffix(shorter) in ("un", "in", "non", "dis", "de", "im")
    return by_prefix or frozenset((a.stem, b.stem)) in _OPPOSITES


@remembered
def content_stems(text: str) -> frozenset[str]:
    words = _LETTERS.findall(text.lower())
    return frozenset(stem(word) for word in words if word not in lexicon.STOP_WORDS)
