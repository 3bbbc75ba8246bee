"""Splits a label into the parts that a text must state: names, dates, figures and other words."""

from dataclasses import dataclass

from storylint.facts.dates import Date
from storylint.facts.figures import Figure
from storylint.facts.names import Name, name_at
from storylint.facts.terms import Terms
from storylint.facts.words import LIGHT_STEMS, Word

_AUXILIARIES = frozenset({"is", "are", "was", "were", "has", "have", "had", "will", "did", "does"})
_LONGEST_PHRASE = 6


@dataclass(frozen=True, slots=True)
class Part:
    what: Name | Word | Figure | Date
    weight: float
    # A phrase is never kept without it.
    is_essential: bool

    @property
    def key(self) -> str:
        last = self.what[-1] if isinstance(self.what, tuple) else self.what
        return last.stem if isinstance(last, Word) else last.text


def _name_in(label: Terms, index: int) -> Name:
    name = name_at(label, index)
    # A label's first capital may be only that of a sentence.
    is_first_word = index == 0 and len(name) == 1 and name[0].text.istitle() and name[0].text.isalpha()
    return () if is_first_word and label.word_beside(0, 1) else name


def parts_of(label: Terms) -> list[Part]:
    parts: list[Part] = []
    index = 0
    while index < len(label.terms):
        term, name = label.terms[index], _name_in(label, index)
        if name:
            # In "Leeds, England" the second name only says where the first is.
            qualifies = bool(parts) and label.gap_before(index).strip() in (",", "(")
            # In "expired TLS certificate" the acronym only says what kind.
            after = label.word_beside(index, 1)
            describes = len(name) == 1 and term.text.isupper() and term.text.isalpha() and after and not after.is_stop
            parts.append(Part(name, 0.2 if qualifies else 1 if describes else 1.5, not (qualifies or describes)))
        elif not isinstance(term, Word):
            is_count = isinstance(term, Figure) and term.unit in ("", "ordinal")
            parts.append(Part(term, 1 if is_count else 2, True))
        elif not term.is_stop and not _is_hedge(label, index):
            parts.append(Part(term, _weight(term, is_last=term is label.terms[-1]), False))
        index += len(name) or 1
    return parts or [Part(term, 1, True) for term in label.terms]


def _weight(word: Word, is_last: bool) -> float:
    if word.stem in LIGHT_STEMS:
        return 0.4
    # A phrase's last word says what the thing is ("kitchen knife"), and a capital says which ("Kafka upgrade").
    return 1.5 if is_last or word.is_capitalised else 1


def _is_hedge(label: Terms, index: int) -> bool:
    start = label.terms[index].start
    return any(isinstance(t, Figure) and t.start - t.hedge_length <= start for t in label.terms[index + 1 : index + 4])


def is_statement(label: Terms, parts: list[Part]) -> bool:
    """Is it a whole sentence, which a summary may put in its own words, and not a name or a phrase?"""
    has_verb = any(isinstance(term, Word) and term.key in _AUXILIARIES for term in label.terms)
    is_closed = label.text.rstrip().endswith(".")
    return len(parts) > _LONGEST_PHRASE or (len(parts) > 1 and (has_verb or is_closed))
