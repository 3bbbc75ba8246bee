"""Reads a text as dates, times, figures and words, in order."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace

from storylint.facts import lexicon
from storylint.facts.clocks import find_clocks
from storylint.facts.dates import Date, find_dates
from storylint.facts.figures import Figure
from storylint.facts.quantities import find_figures
from storylint.facts.stretch import Stretch, blank_out
from storylint.facts.words import Word, fold, stem
from storylint.memory import remembered

Term = Word | Figure | Date

_LETTER = r"(?:[^\W_]|[\u0300-\u036f])"
_WORD = re.compile(
    rf"""(?P<negation>\b(?:\w{{2,6}}[ ]?)?n't\b) | (?P<clitic>'[ ]?(?:s|re|ve|ll|d|m)\b)
    | (?:[^\W\d_]\.){{2,}}                             # U.S.
    | \b(?:[^\W\d_]+-){{1,4}}\d{_LETTER}*(?:-\d+)*     # eu-west-1
    | {_LETTER}+(?:(?:'(?!s\b|re\b|ve\b|ll\b|d\b|m\b)|&){_LETTER}+)?(?:\.js\b|\+\+|\#)?""",
    re.IGNORECASE | re.VERBOSE,
)
_PLAIN = str.maketrans("’‘\u00a0\u202f\u2009\u2011\tıİſ", "''   - iIs")
_SENTENCE_END = re.compile(r"[.!?][\"'”)]*\s|\n\s*\n")
_CLAUSE_END = re.compile(r"[.,;:!?()—]")
_CLAUSE_WORDS = frozenset({"and", "but", "because", "after", "until", "when", "so", "only", "who", "which", "while"})
# How many words a negation reaches, not counting stop words.
_NEGATION_REACH = 3


@dataclass(frozen=True, slots=True)
class Terms:
    text: str
    terms: tuple[Term, ...]
    # Which sentence each term is in.
    sentences: tuple[int, ...]
    # In text that is all in one case, capitals say nothing about names.
    is_cased: bool

    def with_figures(self, figures: Mapping[int, Figure]) -> "Terms":
        """With these in place of the terms that start where they do."""
        return replace(self, terms=tuple(figures.get(term.start, term) for term in self.terms))

    def gap_before(self, index: int) -> str:
        return self.text[self.terms[index - 1].end if index else 0 : self.terms[index].start]

    def word_beside(self, index: int, step: int) -> Word | None:
        """The next word to the left (-1) or right (1), unless punctuation or a figure parts them."""
        other = index + step
        if not 0 <= other < len(self.terms) or self.sentences[other] != self.sentences[index]:
            return None
        term = self.terms[other]
        is_joined = self.gap_before(max(index, other)).strip() in ("", "-", ".", "&")
        return term if is_joined and isinstance(term, Word) else None

    def quote(self, first: int, last: int) -> str:
        return self.text[self.terms[first].start : self.terms[last].end]


def _find_words(text: str) -> list[Word]:
    words: list[Word] = []
    reach = 0
    for found in _WORD.finditer(text):
        if found["clitic"]:
            continue
        key = "not" if found["negation"] else fold(found[0])
        if reach and (key in _CLAUSE_WORDS or _CLAUSE_END.search(text, words[-1].end, found.start())):
            reach = 0
        words.append(Word(*found.span(), found[0], key, stem(key), reach > 0))
        if key in lexicon.NEGATIONS:
            reach = _NEGATION_REACH
        elif reach and key not in lexicon.STOP_WORDS:
            reach -= 1
    return words


def _is_abbreviation(term: Term) -> bool:
    return isinstance(term, Word) and (len(term.key) == 1 or term.key in lexicon.TITLES or term.key == "st")


def read(text: str, *, points_group: bool = False) -> Terms:
    """`points_group` says that the document writes a thousand as 1.000."""
    text = text.translate(_PLAIN)
    clocks = list(find_clocks(text))
    # A zone's name stays a word, but the digits of UTC+2 are no figure.
    offsets = [Stretch(c.end, c.zone_end, "") for c in clocks if c.zone and not c.zone.key]
    stated: list[Term] = [*clocks, *find_dates(blank_out(text, [*clocks, *offsets]))]
    stated += find_figures(blank_out(text, [*stated, *offsets]), points_group=points_group)
    terms = sorted([*stated, *_find_words(blank_out(text, stated))], key=lambda term: term.start)
    sentences = [0] * len(terms)
    for i in range(1, len(terms)):
        ends = _SENTENCE_END.search(text, terms[i - 1].end, terms[i].start) and not _is_abbreviation(terms[i - 1])
        sentences[i] = sentences[i - 1] + bool(ends)
    return Terms(text, tuple(terms), tuple(sentences), not (text.islower() or text.isupper()))


# A case's labels and texts are matched against one another many times over.
read_cached: Callable[[str], Terms] = remembered(read)
