"""Somebody else's words. They are not the writer's to mend, but they need a speaker."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from storylint.batches import places_where
from storylint.document import Document, Sentence, Span
from storylint.facts.statement import Statement, once_a_statement
from storylint.memory import remembered

# A single mark opens after a space and closes after punctuation, which no apostrophe does.
_QUOTED = re.compile(r"""\"([^"]+)(?:"|$)|(?<![^\s(:])'([A-Z].{12,}?[.,!?])'(?!\w)|«([^»]+)»|„([^"]+)\"""")
_MARK = re.compile(r"""["«„]|(?<![^\s(:])'[A-Z]""")


class Quotation(NamedTuple):
    # The sentences that it runs through.
    sentences: range
    # The sentence that it opens in and the one that it closes in, each with the offset of its mark, if it has one.
    opening: tuple[Sentence, int]
    closing: tuple[Sentence, int]
    words: str
    # The rest of its paragraph.
    before: str
    after: str
    has_marks: bool

    @property
    def span(self) -> Span:
        (first, start), (last, end) = self.opening, self.closing
        if not self.has_marks:
            return Span(first.start, last.end)
        return Span(first.source_span(start, start + 1).start, last.source_span(end, end + 1).end)


class _Marked(NamedTuple):
    """A quotation in its paragraph. Each end is a sentence's number and an offset into that sentence."""

    opening: tuple[int, int]
    closing: tuple[int, int]
    words: str
    before: str
    after: str


@remembered
def _marked(texts: tuple[str, ...]) -> tuple[_Marked, ...]:
    text, starts = " ".join(texts), [0, *accumulate(len(own) + 1 for own in texts)]

    def place(offset: int) -> tuple[int, int]:
        index = bisect_right(starts, offset) - 1
        return index, offset - starts[index]

    return tuple(
        _Marked(place(m.start()), place(m.end() - 1), m[m.lastindex or 0], text[: m.start()], text[m.end() :])
        for m in _QUOTED.finditer(text)
    )


def _in_paragraph(first: int, sentences: Sequence[Sentence]) -> Iterator[Quotation]:
    for (one, start), (other, end), words, before, after in _marked(tuple([s.text for s in sentences])):
        opening, closing = sentences[one], sentences[other]
        if not (opening.verbatim and any(code.start <= start < code.end for code in opening.verbatim)):
            indices = range(first + one, first + other + 1)
            yield Quotation(indices, (opening, start), (closing, end), words, before, after, True)


@once_a_statement
def _has_mark(statement: Statement) -> bool:
    return bool(_MARK.search(statement.terms.text))


_with_marks = places_where(_has_mark)


def quotations_of(document: Document, statements: Sequence[Statement]) -> Iterator[Quotation]:
    blocks = {sentence.block for sentence in document.sentences if sentence.kind == "quote"}
    for block in sorted(blocks.union(document.sentences[index].block for index in _with_marks(statements))):
        indices = document.blocks[block].sentences
        sentences = document.sentences[indices.start : indices.stop]
        found = list(_in_paragraph(indices.start, sentences))
        if sentences[0].kind == "quote" and not any(
            2 * len(q.words) > sum(len(s.text) for s in sentences) for q in found
        ):
            words = " ".join(sentence.text for sentence in sentences)
            found = [Quotation(indices, (sentences[0], 0), (sentences[-1], 0), words, "", "", False)]
        yield from found


class Quoted:
    """The sentences that are more somebody else's than the writer's. Rules ask about few, so each is judged then."""

    def __init__(self, document: Document, quotations: Sequence[Quotation]) -> None:
        self._sentences, self._quotations = document.sentences, quotations
        self._stops = [quotation.sentences.stop for quotation in quotations]

    def __contains__(self, index: int) -> bool:
        for place in range(bisect_right(self._stops, index), len(self._stops)):
            if index not in (quotation := self._quotations[place]).sentences:
                break
            span, sentence = quotation.span, self._sentences[index]
            if 3 * (min(span.end, sentence.end) - max(span.start, sentence.start)) > sentence.end - sentence.start:
                return True
        return False
