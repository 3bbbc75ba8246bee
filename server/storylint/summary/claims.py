"""The figures, dates and names that a sentence states, each with the words around it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from storylint.coverage.dates import Date
from storylint.coverage.figures import CURRENCIES, Figure
from storylint.coverage.labels import Name, name_at
from storylint.coverage.lexicon import OPENERS
from storylint.coverage.names import acronyms, core, identity
from storylint.coverage.reading import Reading, Term, read
from storylint.coverage.words import LIGHT_STEMS, Word
from storylint.document import Prose, Span

# How many terms on each side make a claim's surroundings, and how many are compared in order.
_REACH = 8
_FRAME = 4
# A longer document would not fit in the cache, and would be read afresh on every keystroke.
MAX_SENTENCES = 5000
# The kinds of figure that a result is told in.
HEADLINE_KINDS = frozenset({"%", "money", "times", "seconds"})


@dataclass(frozen=True, slots=True, eq=False)
class Claim:
    # Into the sentence's own text.
    start: int
    end: int
    what: Figure | Date | Name
    # Only claims of one kind can contradict each other: `name`, `date`, `money` or a figure's unit.
    kind: str
    # The terms before and after it, nearest first; "" where the sentence ends.
    before: tuple[str, ...]
    after: tuple[str, ...]
    # The content words around it, and how near each is.
    around: Mapping[str, float]
    # A capitalised word that opens its sentence may be no name at all.
    is_doubtful: bool
    # For a name: the same for every way of writing it.
    identity: str


class Placed(NamedTuple):
    prose: Prose
    claim: Claim

    @property
    def text(self) -> str:
        return self.prose.text[self.claim.start : self.claim.end]

    @property
    def span(self) -> Span:
        return self.prose.source_span(self.claim.start, self.claim.end)


@dataclass(frozen=True, slots=True, eq=False)
class Statement:
    claims: tuple[Claim, ...]
    # Every word's key and stem, and every name's acronym.
    vocabulary: frozenset[str]
    # The stems of its content words.
    stems: frozenset[str]


def _token(term: Term) -> str:
    if isinstance(term, Word):
        return term.stem
    if isinstance(term, Figure):
        return f"{term.value:g} {term.unit}"
    # A day is the same day with or without its year.
    return f"{term.months} {term.day or term.year}"


def _nearness(term: Term, distance: int) -> float:
    if isinstance(term, Word) and (term.is_stop or term.key == "ago"):
        return 0
    return (0.5 if isinstance(term, Word) and term.stem in LIGHT_STEMS else 1) * (1 - distance / (1.5 * _REACH))


def _stated(reading: Reading) -> Iterator[tuple[int, int, Figure | Date | Name, str]]:
    index = 0
    while index < len(reading.terms):
        term, name = reading.terms[index], name_at(reading, index)
        if index == 0 and name and (name[0].key in OPENERS or name[0].key.endswith("ing")):
            name = ()
        if isinstance(term, Figure):
            yield index, index, term, "money" if term.unit in CURRENCIES else term.unit
        elif isinstance(term, Date):
            yield index, index, term, "date"
        elif name:
            yield index, index + len(name) - 1, name, "name"
        index += len(name) or 1


@lru_cache(maxsize=MAX_SENTENCES + 1000)
def statement_of(text: str) -> Statement:
    reading = read(text)
    terms, tokens = reading.terms, ["", *map(_token, reading.terms), ""]
    words = [term for term in terms if isinstance(term, Word)]
    vocabulary = {word.key for word in words} | {word.stem for word in words}
    claims = []
    for first, last, what, kind in _stated(reading):
        around: dict[str, float] = {}
        for distance in range(_REACH, 0, -1):
            for index in (first - distance, last + distance):
                if 0 <= index < len(terms) and (nearness := _nearness(terms[index], distance - 1)):
                    around[tokens[index + 1]] = nearness
        before, after = tokens[max(first + 1 - _FRAME, 0) : first + 1], tokens[last + 2 : last + 2 + _FRAME]
        # A timeline entry opens after its time.
        follows_words = any(isinstance(term, Word) for term in terms[max(first - 2, 0) : first])
        opens = not follows_words or any(mark in reading.gap_before(first) for mark in '":.!?-')
        is_doubtful = kind == "name" and opens and terms[first].text.istitle()
        span = terms[first].start, terms[last].end
        known_as = identity(core(what)) if isinstance(what, tuple) else ""
        claims.append(Claim(*span, what, kind, tuple(reversed(before)), tuple(after), around, is_doubtful, known_as))
        if isinstance(what, tuple):
            vocabulary |= acronyms(what) | {known_as}
    return Statement(tuple(claims), frozenset(vocabulary), frozenset(w.stem for w in words if not w.is_stop))


def _in_step(a: tuple[str, ...], b: tuple[str, ...]) -> int:
    return next((i for i, (x, y) in enumerate(zip(a, b, strict=False)) if x != y), min(len(a), len(b)))


def likeness(a: Claim, b: Claim) -> float:
    """How surely two claims fill the same place in the same statement: about 1 for each word in common."""
    shared = sum(min(a.around[token], b.around[token]) for token in a.around.keys() & b.around.keys())
    before, after = _in_step(a.before, b.before), _in_step(a.after, b.after)
    # What a figure counts is the word after it.
    counts_the_same = a.kind != "name" and after > 0 and a.after[0] in a.around
    return shared + 0.4 * (before + after) + 0.6 * bool(before and after) + counts_the_same
