"""The figures, dates and names that a sentence states, each with the words around it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from storylint.facts.clocks import Clock
from storylint.facts.dates import Date
from storylint.facts.figures import Figure
from storylint.facts.lexicon import OPENERS
from storylint.facts.names import Name, core, identity, name_at
from storylint.facts.terms import Term, Terms
from storylint.facts.units import CURRENCIES
from storylint.facts.words import LIGHT_STEMS, Word

# How many terms on each side make an entry's surroundings, and how many are compared in order.
_REACH = 8
_FRAME = 4
# The kinds of figure that a result is told in.
HEADLINE_KINDS = frozenset({"%", "money", "times", "seconds"})


@dataclass(frozen=True, slots=True, eq=False)
class Entry:
    # Into the sentence's own text.
    start: int
    end: int
    what: Figure | Date | Name
    # Only entries of one kind can contradict each other: `name`, `date`, `money` or a figure's unit.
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


def _stated(text: Terms) -> Iterator[tuple[int, int, Figure | Date | Name, str]]:
    index = 0
    while index < len(text.terms):
        term, name = text.terms[index], name_at(text, index)
        if index == 0 and name and (name[0].key in OPENERS or name[0].key.endswith("ing")):
            name = ()
        if isinstance(term, Figure):
            yield index, index, term, "money" if term.unit in CURRENCIES else term.unit
        elif isinstance(term, Date):
            yield index, index, term, "date"
        elif name:
            yield index, index + len(name) - 1, name, "name"
        index += len(name) or 1


def entries_of(text: Terms) -> Iterator[Entry]:
    terms, tokens = text.terms, ["", *map(_token, text.terms), ""]
    # Every time in a report may end in "UTC", which says nothing of what happened then.
    zones = {term.zone.name.lower() for term in terms if isinstance(term, Clock) and term.zone}
    telling = [not (isinstance(term, Word) and term.key in zones) for term in terms]
    for first, last, what, kind in _stated(text):
        around: dict[str, float] = {}
        for distance in range(_REACH, 0, -1):
            for index in (first - distance, last + distance):
                if 0 <= index < len(terms) and telling[index] and (nearness := _nearness(terms[index], distance - 1)):
                    around[tokens[index + 1]] = nearness
        before, after = tokens[max(first + 1 - _FRAME, 0) : first + 1], tokens[last + 2 : last + 2 + _FRAME]
        # A timeline entry opens after its time.
        follows_words = any(isinstance(term, Word) for term in terms[max(first - 2, 0) : first])
        opens = not follows_words or any(mark in text.gap_before(first) for mark in '":.!?-')
        is_doubtful = kind == "name" and opens and terms[first].text.istitle()
        span = terms[first].start, terms[last].end
        known_as = identity(core(what)) if isinstance(what, tuple) else ""
        yield Entry(*span, what, kind, tuple(reversed(before)), tuple(after), around, is_doubtful, known_as)


def _in_step(a: tuple[str, ...], b: tuple[str, ...]) -> int:
    return next((i for i, (x, y) in enumerate(zip(a, b, strict=False)) if x != y), min(len(a), len(b)))


def likeness(a: Entry, b: Entry) -> float:
    """How surely two entries fill the same place in the same statement: about 1 for each word in common."""
    shared = sum(min(a.around[token], b.around[token]) for token in a.around.keys() & b.around.keys())
    before, after = _in_step(a.before, b.before), _in_step(a.after, b.after)
    # What a figure counts is the word after it.
    counts_the_same = a.kind != "name" and after > 0 and a.after[0] in a.around
    return shared + 0.4 * (before + after) + 0.6 * bool(before and after) + counts_the_same
